// Summaries of groups of forecasts.
#include <cmath>
#include <numeric>
#include <tuple>
#include <vector>

#include "core/evaluation/binary.h"
#include "core/evaluation/calibration.h"
#include "core/evaluation/paired.h"
#include "core/forecast.h"
#include "core/math/normal.h"
#include "core/parallel.h"
#include "core/scores.h"
#include "glue/groups.h"
#include "glue/map.h"

using namespace replicast;

namespace {

// The core marks what a group cannot support as NaN, and R's tables use NA.
template <class... Value>
auto with_na(Value... value) {
  return std::tuple((std::isnan(value) ? NA_REAL : value)...);
}

double mean_of(const Numbers& column, const Rows& rows) {
  checkpoint();
  double sum = 0.0;
  for (const std::size_t row : rows) sum += column[row];
  return sum / static_cast<double>(rows.size());
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP evaluate_estimates_cpp(const Rcpp::IntegerVector& group, int count, const Rcpp::List& scored) {
  const Numbers covered(scored["covered"]), qs(scored["qs"]), ls(scored["ls"]),
      crps(scored["crps"]), pit(scored["pit"]), u(scored["u"]), sd(scored["sd"]);
  const auto kernel = [&](const Rows& rows) {
    const ScoreTests tests = test_scores(gather(u, rows), gather(sd, rows));
    const UniformityTest uniformity = test_uniformity(gather(pit, rows));
    return with_na(mean_of(covered, rows), mean_of(qs, rows), mean_of(ls, rows),
                   mean_of(crps, rows), tests.z_ls, tests.z_crps, tests.chisq_dss, tests.chisq_crps,
                   tests.harmonic_mean_p, uniformity.statistic, uniformity.p);
  };
  return named({"coverage", "qs", "ls", "crps", "zLs", "zCrps", "chisqDss", "chisqCrps",
                "pCalibration", "ks", "pKs"},
               map_rows(kernel, split_rows(group, count)));
}

// [[Rcpp::export(rng = false)]]
SEXP evaluate_significance_cpp(const Rcpp::IntegerVector& group, int count, SEXP log_odds,
                               const Rcpp::LogicalVector& significant, double confidence) {
  const Numbers forecast(log_odds);
  const int* success = LOGICAL_RO(significant);
  const double z = normal_central_quantile(confidence);
  const auto kernel = [&](const Rows& rows) {
    Outcomes outcomes;
    for (const std::size_t row : rows) {
      (success[row] != 0 ? outcomes.successes : outcomes.failures).push_back(forecast[row]);
    }
    const BinaryScores scores = score_outcomes(outcomes);
    const Estimate slope = calibration_slope(outcomes, z), auc = area_under_curve(outcomes, z);
    return std::tuple_cat(
        std::tuple(static_cast<int>(outcomes.successes.size())),
        with_na(scores.expected, scores.p_expected, scores.brier, scores.brier_normalised,
                scores.z_spiegelhalter, scores.p_spiegelhalter, slope.value, slope.lower,
                slope.upper, auc.value, auc.lower, auc.upper));
  };
  return named(
      {"observed", "expected", "pExpected", "brier", "brierNorm", "zSpiegelhalter",
       "pSpiegelhalter", "slope", "slopeLower", "slopeUpper", "auc", "aucLower", "aucUpper"},
      map_rows(kernel, split_rows(group, count)));
}

// [[Rcpp::export(rng = false)]]
SEXP success_rates_cpp(SEXP successes, SEXP n, double confidence) {
  const auto kernel = [z = normal_central_quantile(confidence)](double successes, double n) {
    const Estimate rate = n > 0.0 ? success_rate(successes, n, z) : Estimate{};
    return with_na(rate.value, rate.lower, rate.upper);
  };
  return named({"rate", "lower", "upper"}, map_rows(kernel, Numbers(successes), Numbers(n)));
}

// `score` and `reference_score` are aligned; a pair counts if both methods scored it.
// [[Rcpp::export(rng = false)]]
SEXP compare_scores_cpp(const Rcpp::IntegerVector& group, int count, SEXP score,
                        SEXP reference_score, double confidence) {
  const Numbers own(score), reference(reference_score);
  const auto kernel = [&](const Rows& rows) {
    Rows shared;
    std::vector<double> differences;
    for (const std::size_t row : rows) {
      if (std::isnan(own[row] - reference[row])) continue;
      shared.push_back(row);
      differences.push_back(own[row] - reference[row]);
    }
    const Estimate difference = mean_with_interval(differences, confidence);
    return std::tuple_cat(
        std::tuple(static_cast<int>(shared.size())),
        with_na(mean_of(own, shared), mean_of(reference, shared), difference.value,
                difference.lower, difference.upper, signed_rank_p(differences)));
  };
  return named({"n", "mean", "referenceMean", "difference", "lower", "upper", "pValue"},
               map_rows(kernel, split_rows(group, count)));
}

// Mean scores for each group and, varying fastest, each tau.
// [[Rcpp::export(rng = false)]]
SEXP tau_scores_cpp(const Rcpp::IntegerVector& group, int count, const Rcpp::List& pairs,
                    bool pooled, bool shrinks, SEXP tau) {
  const Numbers to(pairs["to"]), so(pairs["so"]), tr(pairs["tr"]), sr(pairs["sr"]), grid(tau);
  const EffectPrior prior = shrinks ? EffectPrior::empirical_bayes : EffectPrior::predictive;
  const auto kernel = [&](const Rows& rows, double tau) {
    double qs = 0.0, ls = 0.0, crps = 0.0;
    std::size_t step = 0;
    for (const std::size_t i : rows) {
      checkpoint_at(step++);
      const Component normal =
          forecast_effect(prior, to[i], so[i], tau).with_noise(pooled ? sr[i] : norm2(sr[i], tau));
      const Scores scores = score(NormalMixture(normal), tr[i]);
      qs += scores.quadratic;
      ls += scores.logarithmic;
      crps += scores.crps;
    }
    const auto n = static_cast<double>(rows.size());
    return with_na(qs / n, ls / n, crps / n);
  };
  return named({"qs", "ls", "crps"},
               map_rows(kernel, Blocks(split_rows(group, count), grid.size()), grid));
}
