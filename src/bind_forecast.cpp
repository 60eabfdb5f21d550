// Forecasts, and their distribution functions.
#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/forecast.h"
#include "core/learned_model.h"
#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "glue/forecast_column.h"
#include "glue/map.h"

using namespace replicast;

namespace {

enum class Method { naive, shrinkage, heterogeneity, shrinkage_heterogeneity, learned, external };

Tail tail_of(SEXP lower_tail) { return flag(lower_tail, "lower.tail") ? Tail::lower : Tail::upper; }

}  // namespace

// One block of rows per method; the block of an "external" method is left NA. The replication's own
// heterogeneity is `tau` too, unless the table is `pooled` and has it in `sr` already. The learned
// `model` has its own, and is converted by `unit`.
// [[Rcpp::export(rng = false)]]
SEXP forecast_cpp(SEXP method, SEXP to, SEXP so, SEXP sr, SEXP tau, bool pooled, SEXP model,
                  SEXP unit, double confidence, double level) {
  using Row = std::tuple<double, double, double, double, double, double>;
  const double reach = normal_central_quantile(confidence), critical = normal_tail_quantile(level);
  const LearnedModel learned = LearnedModel::from_coefficients(Numbers(model).begin());
  const auto kernel = [=](Method method, double to, double so, double sr,
                          std::optional<double> given_tau,
                          std::optional<double> given_unit) -> std::optional<Row> {
    const auto describe = [&](const NormalMixture& forecast, double shrinkage) {
      const SignificanceRegion region(to, sr, critical);
      const double lower = forecast.from_normal_score(-reach);
      return Row{forecast.mean(),
                 forecast.sd(),
                 lower,
                 std::max(forecast.from_normal_score(reach), lower),  // two roots may coincide
                 shrinkage,
                 forecast.probability(region.boundary, region.tail)};
    };
    if (method == Method::learned) {
      if (!given_unit) return std::nullopt;
      const LearnedForecast forecast = learned.true_effect(to, so, *given_unit).with_noise(sr);
      return describe(forecast.mixture(), learned.shrinkage(forecast));
    }
    const bool shrinks = method == Method::shrinkage || method == Method::shrinkage_heterogeneity;
    const bool varies =
        method == Method::heterogeneity || method == Method::shrinkage_heterogeneity;
    if (method == Method::external || (varies && !given_tau)) return std::nullopt;
    const double tau = varies ? *given_tau : 0.0;
    const EffectForecast effect = forecast_effect(
        shrinks ? EffectPrior::empirical_bayes : EffectPrior::predictive, to, so, tau);
    const Component normal = effect.with_noise(pooled ? sr : norm2(sr, tau));
    return describe(NormalMixture(normal), effect.shrinkage);
  };
  const Numbers original(to);
  const Blocks methods(options<Method>(method, "method", {"N", "S", "H", "SH", "L", "external"}),
                       original.size());
  return named({"mean", "sd", "lower", "upper", "shrinkage", "pSignificant"},
               map_rows({nullptr, NA_REAL}, kernel, methods, original, Numbers(so), Numbers(sr),
                        OptionalNumbers(Numbers(tau)), OptionalNumbers(Numbers(unit))));
}

// [[Rcpp::export(rng = false)]]
SEXP forecast_density_cpp(SEXP x, SEXP forecasts, SEXP log) {
  const bool wants_log = flag(log, "log");
  const auto kernel = [=](double x, const NormalMixture& forecast) {
    return wants_log ? forecast.log_density(x) : forecast.density(x);
  };
  return map_rows(kernel, numbers(x, "x", kAnyNumber), ForecastColumn(forecasts));
}

// [[Rcpp::export(rng = false)]]
SEXP forecast_probability_cpp(SEXP x, SEXP forecasts, SEXP lower_tail, SEXP log_p) {
  const Tail tail = tail_of(lower_tail);
  const bool wants_log = flag(log_p, "log.p");
  const auto kernel = [=](double x, const NormalMixture& forecast) {
    return wants_log ? forecast.log_probability(x, tail) : forecast.probability(x, tail);
  };
  return map_rows(kernel, numbers(x, "x", kAnyNumber), ForecastColumn(forecasts));
}

// [[Rcpp::export(rng = false)]]
SEXP forecast_quantile_cpp(SEXP x, SEXP forecasts, SEXP lower_tail, SEXP log_p) {
  constexpr Domain kLogProbability{-kInfinity, 0.0, Ends::closed,
                                   "0 or less, as a log probability"};
  const Tail tail = tail_of(lower_tail);
  const bool is_log = flag(log_p, "log.p");
  const auto kernel = [=](double p, const NormalMixture& forecast) {
    return is_log ? forecast.quantile_of_log(p, tail) : forecast.quantile(p, tail);
  };
  return map_rows(kernel, numbers(x, "x", is_log ? kLogProbability : kUnitInterval),
                  ForecastColumn(forecasts));
}

// [[Rcpp::export]]
SEXP forecast_draw_cpp(SEXP x, SEXP forecasts) {
  const ForecastColumn column(forecasts);
  Rcpp::NumericVector draws(allocate_result(REALSXP, count_draws(x, column.size(), "forecasts")));
  const R_xlen_t count = draws.size();
  if (count == 0) return draws;
  // R's generator allows no threads.
  auto cursor = column.from(0);
  double* out = draws.begin();
  for (R_xlen_t i = 0; i < count; ++i) {
    if (i % 1000000 == 999999) Rcpp::checkUserInterrupt();
    const NormalMixture forecast = cursor.next();
    const double uniform = forecast.size() > 1 ? R::unif_rand() : 0.0;
    out[i] = forecast.size() == 0 ? NA_REAL : forecast.draw(uniform, R::norm_rand());
  }
  return draws;
}

// 95% of true correlations around 0 lie within a range of 2 tanh(1.96 tau).
// [[Rcpp::export(rng = false)]]
SEXP tau_from_spread_cpp(SEXP spread) {
  constexpr Domain kSpread{0.0, 2.0, Ends::closed_below, "0 or more and below 2"};
  const double z = normal_central_quantile(0.95);
  return map_rows([z](double spread) { return inverse_tanh(0.5 * spread) / z; },
                  numbers(spread, "spread", kSpread));
}

// [[Rcpp::export(rng = false)]]
SEXP spread_from_tau_cpp(SEXP tau) {
  const double z = normal_central_quantile(0.95);
  return map_rows([z](double tau) { return 2.0 * std::tanh(z * tau); },
                  numbers(tau, "tau", kNonNegative));
}
