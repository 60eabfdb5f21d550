#include <cmath>
#include <optional>

#include "core/interim.h"
#include "core/memo.h"
#include "core/threshold_design.h"
#include "glue/success_arguments.h"

using namespace replicast;

// [[Rcpp::export(rng = false)]]
SEXP power_significance_cpp(SEXP zo, SEXP c, SEXP level, SEXP prior, SEXP alternative, SEXP h,
                            SEXP shrinkage, SEXP strict) {
  const Numbers original = numbers(zo, "zo"), ratio = variance_ratios(c);
  const Numbers levels = numbers(level, "level", kProbability);
  const DesignPriors priors(prior, h, shrinkage);
  const auto sides = sides_options(alternative);
  const Numbers both_ways = strict_flags(strict);
  const auto power = [critical = memo<double, Sides>(critical_z)](
                         double zo, double c, double level, Sides sides, double strict,
                         EffectPrior prior, double h, double shrinkage) mutable {
    const TrueEffect effect = design_prior(prior, std::abs(zo), h, shrinkage);
    return threshold_power(effect, c, critical(level, sides), strict != 0.0 ? sides : Sides::one);
  };
  return named_like(map_rows(power, original, ratio, levels, sides, both_ways, priors.kind,
                             priors.h, priors.shrinkage),
                    zo);
}

// [[Rcpp::export(rng = false)]]
SEXP sample_size_significance_cpp(SEXP zo, SEXP power, SEXP level, SEXP alternative, SEXP prior,
                                  SEXP h, SEXP shrinkage) {
  const Numbers original = numbers(zo, "zo"), targets = target_powers(power);
  const Numbers levels = numbers(level, "level", kProbability);
  const auto sides = sides_options(alternative);
  const DesignPriors priors(prior, h, shrinkage);
  require_power_above_level(recycled_length({zo, power, level, alternative, prior, h, shrinkage}),
                            power, targets, levels);
  const auto size = [critical = memo<double, Sides>(critical_z),
                     quantile = memo<double>(normal_tail_quantile)](
                        double zo, double power, double level, Sides sides, EffectPrior prior,
                        double h, double shrinkage) mutable {
    if (zo == 0.0 && prior == EffectPrior::conditional) return kInfinity;
    return threshold_sample_size(design_prior(prior, std::abs(zo), h, shrinkage), -quantile(power),
                                 critical(level, sides));
  };
  return named_like(
      map_rows(size, original, targets, levels, sides, priors.kind, priors.h, priors.shrinkage),
      zo);
}

// [[Rcpp::export(rng = false)]]
SEXP effect_size_significance_cpp(SEXP zo, SEXP c, SEXP level, SEXP alternative) {
  const Numbers original = numbers(zo, "zo"), ratio = variance_ratios(c, kNonNegativeOrInfinite);
  const Numbers levels = numbers(level, "level", kProbability);
  const auto least = [critical = memo<double, Sides>(critical_z)](double zo, double c, double level,
                                                                  Sides sides) mutable {
    return critical(level, sides) / std::sqrt(c) / std::abs(zo);
  };
  return named_like(map_rows(least, original, ratio, levels, sides_options(alternative)), zo);
}

// [[Rcpp::export(rng = false)]]
SEXP power_interim_cpp(SEXP zo, SEXP zi, SEXP c, SEXP f, SEXP level, SEXP prior, SEXP analysis,
                       SEXP alternative, SEXP shrinkage) {
  const Numbers original = numbers(zo, "zo"), interim = numbers(zi, "zi");
  const Numbers ratio = variance_ratios(c), fraction = numbers(f, "f", kUnitInterval);
  const Numbers levels = numbers(level, "level", kProbability);
  const auto priors = options<InterimPrior>(prior, "designPrior",
                                            {"conditional", "informed predictive", "predictive"});
  const auto analyses = options<AnalysisPrior>(analysis, "analysisPrior", {"flat", "original"});
  const auto sides = sides_options(alternative);
  const Numbers reduction = numbers(shrinkage, "shrinkage", kShrinkage);
  const auto power = [critical = memo<double, Sides>(critical_z)](
                         double zo, double zi, double c, double f, double level, InterimPrior prior,
                         AnalysisPrior analysis, Sides sides, double shrinkage) mutable {
    return interim_power((1.0 - shrinkage) * std::abs(zo), zo < 0.0 ? -zi : zi, c, f,
                         critical(level, sides), prior, analysis);
  };
  return named_like(map_rows(OnFailure{nullptr, NA_REAL}, power, original, interim, ratio, fraction,
                             levels, priors, analyses, sides, reduction),
                    zo);
}
