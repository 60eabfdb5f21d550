#include <cmath>
#include <optional>

#include "core/memo.h"
#include "core/project_power.h"
#include "core/sceptical.h"
#include "core/threshold_design.h"
#include "glue/success_arguments.h"

using namespace replicast;

namespace {

Values<ScepticalType> type_options(SEXP type) {
  return options<ScepticalType>(type, "type", {"golden", "nominal", "controlled"});
}

bool lacks_critical_value(double level, Sides sides) { return sides == Sides::one && level > 0.5; }

// The three arguments that set the critical value, in a call with `rows` results.
struct ScepticalLevels {
  Numbers level;
  Values<Sides> sides;
  Values<ScepticalType> type;

  ScepticalLevels(std::size_t rows, SEXP levels, SEXP alternative, SEXP types)
      : level(numbers(levels, "level", kProbability)),
        sides(sides_options(alternative)),
        type(type_options(types)) {
    refuse_rows(rows, levels, "level", "at most 0.5 when it is one-sided", lacks_critical_value,
                level, sides);
  }
};

auto level_memo() {
  return memo<double, Sides, ScepticalType>([](double level, Sides sides, ScepticalType type) {
    return ScepticalLevel(level, sides, type);
  });
}

// The critical value, computed again only as far as its arguments change.
auto critical_memo() {
  return memo<double, double, Sides, ScepticalType>(
      [prepared = level_memo()](double level, double c, Sides sides, ScepticalType type) mutable {
        return prepared(level, sides, type).critical(c);
      });
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP z_sceptical_cpp(SEXP zo, SEXP zr, SEXP c) {
  const Numbers original = numbers(zo, "zo"), replication = numbers(zr, "zr");
  return shaped_like(map_rows(z_sceptical, original, replication, variance_ratios(c)), {zo, zr, c});
}

// [[Rcpp::export(rng = false)]]
SEXP p_sceptical_cpp(SEXP zo, SEXP zr, SEXP c, SEXP alternative, SEXP type) {
  const Numbers original = numbers(zo, "zo"), replication = numbers(zr, "zr");
  const Numbers ratio = variance_ratios(c);
  const auto sides = sides_options(alternative);
  return named_like(map_rows(p_sceptical, original, replication, ratio, sides, type_options(type)),
                    zo);
}

// `c` is NULL if it was left out.
// [[Rcpp::export(rng = false)]]
SEXP level_sceptical_cpp(SEXP level, SEXP c, SEXP alternative, SEXP type) {
  const Numbers levels = numbers(level, "level", kProbability);
  const Numbers ratio = c == R_NilValue ? Numbers(Rcpp::NumericVector::create(NA_REAL))
                                        : variance_ratios(c, kAnyNumber);
  const auto sides = sides_options(alternative);
  const auto types = type_options(type);
  const std::size_t rows = recycled_length({level, c, alternative, type});
  const auto check_ratio = [&](double value, ScepticalType type) {
    if (type != ScepticalType::controlled) return false;
    if (c == R_NilValue) {
      package_function("stop_not_given")("`c`", "the controlled level depends on it");
    }
    return kNonNegative.excludes(value);
  };
  refuse_rows(rows, c, "c", kNonNegative.rule, check_ratio, ratio, types);
  const auto too_high = [](double level, Sides sides, ScepticalType type) {
    return type == ScepticalType::controlled && lacks_critical_value(level, sides);
  };
  refuse_rows(rows, level, "level", "at most 0.5 when it is one-sided and controlled", too_high,
              levels, sides, types);
  const auto threshold = [critical = critical_memo()](double level, std::optional<double> c,
                                                      Sides sides, ScepticalType type) mutable {
    if (type == ScepticalType::nominal) return level;
    if (type == ScepticalType::controlled && !c) return NA_REAL;
    return p_value(critical(level, c.value_or(1.0), sides, type), sides);
  };
  return named_like(map_rows(threshold, levels, OptionalNumbers(ratio), sides, types), level);
}

// [[Rcpp::export(rng = false)]]
SEXP type_one_error_sceptical_cpp(SEXP level, SEXP c, SEXP alternative, SEXP type) {
  const ScepticalLevels levels(recycled_length({level, c, alternative, type}), level, alternative,
                               type);
  const auto rate = [critical = critical_memo()](double c, double level, Sides sides,
                                                 ScepticalType type) mutable {
    if (type == ScepticalType::controlled) return level * level;
    const double tail = std::exp(sceptical_log_null_tail(critical(level, c, sides, type), c));
    return sides == Sides::one ? 0.25 * tail : tail;
  };
  return named_like(map_rows(rate, variance_ratios(c), levels.level, levels.sides, levels.type),
                    level);
}

// [[Rcpp::export(rng = false)]]
SEXP project_power_sceptical_cpp(SEXP level, SEXP c, SEXP alpha, SEXP power, SEXP alternative,
                                 SEXP type) {
  const ScepticalLevels levels(recycled_length({level, c, alpha, power, alternative, type}), level,
                               alternative, type);
  const Numbers ratio = variance_ratios(c), alphas = numbers(alpha, "alpha", kProbability);
  const Numbers powers = numbers(power, "power", kProbability);
  const auto detected_mean = [](double alpha, double power, Sides sides) {
    return critical_z(alpha, sides) - normal_tail_quantile(power);
  };
  const auto project_power = [critical = critical_memo(),
                              mean = memo<double, double, Sides>(detected_mean)](
                                 double c, double alpha, double power, double level, Sides sides,
                                 ScepticalType type) mutable {
    return sceptical_project_power(mean(alpha, power, sides), c, critical(level, c, sides, type),
                                   sides);
  };
  return named_like(
      map_rows(project_power, ratio, alphas, powers, levels.level, levels.sides, levels.type),
      level);
}

// [[Rcpp::export(rng = false)]]
SEXP effect_size_sceptical_cpp(SEXP zo, SEXP c, SEXP level, SEXP alternative, SEXP type) {
  const Numbers original = numbers(zo, "zo"), ratio = variance_ratios(c, kNonNegativeOrInfinite);
  const std::size_t rows = recycled_length({zo, c, level, alternative, type});
  const ScepticalLevels levels(rows, level, alternative, type);
  const auto unbounded = [](double c, ScepticalType type) {
    return std::isinf(c) && type == ScepticalType::controlled;
  };
  refuse_rows(rows, c, "c", "finite for the controlled type", unbounded, ratio, levels.type);
  const auto least = [critical = critical_memo()](double zo, double c, double level, Sides sides,
                                                  ScepticalType type) mutable {
    return unless_nan(sceptical_least_effect(zo, c, critical(level, c, sides, type)));
  };
  const OnFailure too_weak{"`zo` is too small for any replication to succeed", NA_REAL};
  return named_like(
      map_rows(too_weak, least, original, ratio, levels.level, levels.sides, levels.type), zo);
}

// [[Rcpp::export(rng = false)]]
SEXP power_sceptical_cpp(SEXP zo, SEXP c, SEXP level, SEXP prior, SEXP alternative, SEXP type,
                         SEXP shrinkage, SEXP h, SEXP strict) {
  const Numbers original = numbers(zo, "zo"), ratio = variance_ratios(c);
  const ScepticalLevels levels(
      recycled_length({zo, c, level, prior, alternative, type, shrinkage, h, strict}), level,
      alternative, type);
  const DesignPriors priors(prior, h, shrinkage);
  const auto power = [critical = critical_memo()](double zo, double c, double strict, double level,
                                                  Sides sides, ScepticalType type,
                                                  EffectPrior prior, double h,
                                                  double shrinkage) mutable {
    const double threshold = sceptical_threshold(zo, c, critical(level, c, sides, type));
    return threshold_power(design_prior(prior, std::abs(zo), h, shrinkage), c, threshold,
                           strict != 0.0 ? sides : Sides::one);
  };
  return named_like(map_rows(power, original, ratio, strict_flags(strict), levels.level,
                             levels.sides, levels.type, priors.kind, priors.h, priors.shrinkage),
                    zo);
}

// [[Rcpp::export(rng = false)]]
SEXP sample_size_sceptical_cpp(SEXP zo, SEXP power, SEXP level, SEXP alternative, SEXP type,
                               SEXP prior, SEXP shrinkage, SEXP h) {
  const Numbers original = numbers(zo, "zo"), targets = target_powers(power);
  const std::size_t rows =
      recycled_length({zo, power, level, alternative, type, prior, shrinkage, h});
  const ScepticalLevels levels(rows, level, alternative, type);
  const DesignPriors priors(prior, h, shrinkage);
  require_power_above_level(rows, power, targets, levels.level);
  const auto size = [prepared = level_memo(), quantile = memo<double>(normal_tail_quantile)](
                        double zo, double power, double level, Sides sides, ScepticalType type,
                        EffectPrior prior, double h, double shrinkage) mutable {
    const TrueEffect effect = design_prior(prior, std::abs(zo), h, shrinkage);
    const ScepticalLevel& sceptical = prepared(level, sides, type);
    const double z_power = -quantile(power);
    if (type == ScepticalType::controlled) {
      return unless_nan(controlled_sample_size(effect, z_power, zo, sceptical));
    }
    const double critical = sceptical.critical(1.0);
    return unless_nan(
        threshold_sample_size(effect, z_power, critical, sceptical_prior_sd(zo, critical)));
  };
  return named_like(
      map_rows(OnFailure{"no sample size reaches that power"}, size, original, targets,
               levels.level, levels.sides, levels.type, priors.kind, priors.h, priors.shrinkage),
      zo);
}
