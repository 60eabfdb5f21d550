// ppRep's functions. `arguments` is list(tr, sr, to, so, x, y, m, v, alpha) throughout.
#include <cmath>
#include <optional>
#include <tuple>

#include "core/memo.h"
#include "core/power_prior/densities.h"
#include "core/power_prior/marginal_likelihood.h"
#include "core/power_prior/summaries.h"
#include "glue/power_prior_column.h"

using namespace replicast;

namespace {

constexpr OnFailure kFailure{kQuadratureFailure};

// Maps a kernel that gives a logarithm, and undoes it unless `log` is TRUE.
template <class Kernel, class... Input>
SEXP map_logs(SEXP log, Kernel kernel, const Input&... input) {
  const auto wanted = [kernel, wants_log = flag(log, "log")](const auto&... value) mutable {
    std::optional<double> result = kernel(value...);
    if (result && std::isnan(*result)) result.reset();
    if (result && !wants_log) result = std::exp(*result);
    return result;
  };
  return map_rows(kFailure, wanted, input...);
}

auto remembered_density() {
  return memo<PowerPriorCase>(
      [](const PowerPriorCase& row) { return PosteriorDensity(row.pair(), row.prior()); });
}

using Bounds = std::optional<std::tuple<double, double>>;

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP marginal_likelihood_cpp(SEXP arguments, SEXP log) {
  const auto kernel = [](const PowerPriorCase& row) {
    return log_marginal_likelihood(row.pair(), *row.beta, row.initial());
  };
  return map_logs(log, kernel, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP joint_density_cpp(SEXP theta, SEXP alpha, SEXP arguments, SEXP log) {
  const Numbers effect = numbers(theta, "theta", kAnyNumber);
  const Numbers power = numbers(alpha, "alpha", kUnitInterval);
  const auto kernel = [density = remembered_density()](double theta, double alpha,
                                                       const PowerPriorCase& row) mutable {
    return density(row).joint(theta, alpha);
  };
  return map_logs(log, kernel, effect, power, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP alpha_density_cpp(SEXP alpha, SEXP arguments, SEXP log) {
  const Numbers power = numbers(alpha, "alpha", kUnitInterval);
  const auto kernel = [density = remembered_density()](double alpha,
                                                       const PowerPriorCase& row) mutable {
    return density(row).of_alpha(alpha);
  };
  return map_logs(log, kernel, power, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP effect_density_cpp(SEXP theta, SEXP arguments, SEXP log) {
  const Numbers effect = numbers(theta, "theta", kAnyNumber);
  const auto kernel = [density = remembered_density()](double theta,
                                                       const PowerPriorCase& row) mutable {
    return density(row).of_effect(theta);
  };
  return map_logs(log, kernel, effect, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP alpha_interval_cpp(SEXP level, SEXP arguments) {
  const Numbers mass = numbers(level, "level", kProbability);
  const auto kernel = [](double mass, const PowerPriorCase& row) -> Bounds {
    const auto interval = alpha_interval(row.pair(), row.prior(), mass);
    return interval ? Bounds({interval->lower, interval->upper}) : std::nullopt;
  };
  return map_rows(kFailure, kernel, mass, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP effect_interval_cpp(SEXP level, SEXP arguments) {
  const Numbers mass = numbers(level, "level", kProbability);
  const auto kernel = [](double mass, const PowerPriorCase& row) -> Bounds {
    const auto effect = summarise_effect(row.pair(), row.prior(), mass);
    return effect ? Bounds({effect->interval.lower, effect->interval.upper}) : std::nullopt;
  };
  return map_rows(kFailure, kernel, mass, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP bf_effect_cpp(SEXP arguments, SEXP log) {
  const auto kernel = [](const PowerPriorCase& row) {
    return log_bf_effect(row.pair(), *row.beta, row.alpha());
  };
  return map_logs(log, kernel, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP bf_compatibility_cpp(SEXP arguments, SEXP uv, SEXP log) {
  constexpr Domain kAboveOne{1.0, kInfinity, Ends::open, "above 1 and finite"};
  numbers(VECTOR_ELT(arguments, 5), "y", kAboveOne, "The prior of alpha must favour discounting.");
  const PowerPriorColumn cases(arguments);
  const auto kernel = [](const PowerPriorCase& row, std::optional<double> unit_variance) {
    return log_bf_compatibility(row.pair(), *row.beta, unit_variance);
  };
  return map_logs(log, kernel, cases, OptionalNumbers(numbers(uv, "uv", kPositive)));
}
