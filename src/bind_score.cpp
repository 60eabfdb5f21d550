// Scores of single forecasts.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/forecast.h"
#include "core/math/normal.h"
#include "core/memo.h"
#include "core/scores.h"
#include "glue/forecast_column.h"
#include "glue/map.h"

using namespace replicast;

// [[Rcpp::export(rng = false)]]
SEXP score_estimates_cpp(SEXP forecasts, SEXP lower, SEXP upper, SEXP tr) {
  const auto kernel = [](const NormalMixture& forecast, double lower, double upper, double tr) {
    const Scores scores = score(forecast, tr);
    return std::tuple(scores.quadratic, scores.logarithmic, scores.crps, scores.pit,
                      std::min(tr - lower, upper - tr) >= 0.0);
  };
  return named(
      {"qs", "ls", "crps", "pit", "covered"},
      map_rows(kernel, ForecastColumn(forecasts), Numbers(lower), Numbers(upper), Numbers(tr)));
}

// [[Rcpp::export(rng = false)]]
SEXP score_significance_cpp(SEXP p, SEXP to, SEXP tr, SEXP sr, SEXP level) {
  const auto kernel = [critical = memo<double>(normal_tail_quantile)](
                          std::optional<double> p, double to, double tr, double sr,
                          double level) mutable {
    const bool significant = SignificanceRegion(to, sr, critical(level)).contains(tr);
    return std::tuple(significant, p ? square(static_cast<double>(significant) - *p) : NA_REAL);
  };
  return named({"significant", "brier"}, map_rows(kernel, OptionalNumbers(Numbers(p)), Numbers(to),
                                                  Numbers(tr), Numbers(sr), Numbers(level)));
}

// Phi^-1(PIT), and the log odds of significance from the two tails: the probabilities themselves
// round to 0 or 1.
// [[Rcpp::export(rng = false)]]
SEXP calibration_inputs_cpp(SEXP forecasts, SEXP p, SEXP to, SEXP tr, SEXP sr, SEXP level) {
  const auto kernel = [critical = memo<double>(normal_tail_quantile)](
                          const NormalMixture& forecast, double p, double to, double tr, double sr,
                          double level) mutable {
    const double u = forecast.normal_score(tr);
    if (p > 1e-300 && p < 0.999) return std::tuple(u, logit(p));
    const SignificanceRegion region(to, sr, critical(level));
    const bool rare = p < 0.5;
    const Tail rare_tail = rare == (region.tail == Tail::upper) ? Tail::upper : Tail::lower;
    const double log_rare = forecast.log_probability(region.boundary, rare_tail);
    const double log_odds_of_rare = log_rare - log_complement(log_rare);
    return std::tuple(u, rare ? log_odds_of_rare : -log_odds_of_rare);
  };
  return named({"u", "logOdds"}, map_rows(kernel, ForecastColumn(forecasts), Numbers(p),
                                          Numbers(to), Numbers(tr), Numbers(sr), Numbers(level)));
}
