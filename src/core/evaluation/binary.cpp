#include "core/evaluation/binary.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/regression.h"
#include "core/math/sort.h"
#include "core/parallel.h"

namespace replicast {
namespace {

double count(const std::vector<double>& values) noexcept {
  return static_cast<double>(values.size());
}

// For each of the sorted `values`, the share of the sorted `others` below it, ties counting half.
template <class Visitor>
void for_each_placement(const std::vector<double>& values, const std::vector<double>& others,
                        Visitor visit) {
  checkpoint();
  std::size_t below = 0, up_to = 0;
  for (const double value : values) {
    while (below < others.size() && others[below] < value) ++below;
    while (up_to < others.size() && others[up_to] <= value) ++up_to;
    visit(0.5 * static_cast<double>(below + up_to) / count(others));
  }
}

// The squared standard error of the placements' mean.
double placement_variance(const std::vector<double>& values, const std::vector<double>& others,
                          double mean) {
  double sum = 0.0;
  for_each_placement(values, others, [&](double placement) { sum += square(placement - mean); });
  return sum / (count(values) * (count(values) - 1.0));
}

void remove_value(std::vector<double>& values, double unwanted) {
  values.erase(std::remove(values.begin(), values.end(), unwanted), values.end());
}

}  // namespace

BinaryScores score_outcomes(const Outcomes& outcomes) {
  const double observed = count(outcomes.successes), n = observed + count(outcomes.failures);
  BinaryScores scores;
  if (n == 0.0) return scores;

  double expected = 0.0, unexpected = 0.0, surplus = 0.0, squares = 0.0, excess = 0.0,
         excess_variance = 0.0;
  const auto add = [&](double log_odds, bool success) {
    const double odds = std::exp(-std::abs(log_odds)), likelier = 1.0 / (1.0 + odds);
    const double p = log_odds > 0.0 ? likelier : odds * likelier;
    const double q = log_odds > 0.0 ? odds * likelier : likelier;
    const double residual = success ? q : -p;
    expected += p;
    unexpected += q;
    surplus += residual;
    squares += square(residual);
    excess += residual * (q - p);
    excess_variance += square(q - p) * p * q;
  };
  for (const double log_odds : outcomes.successes) add(log_odds, true);
  checkpoint();
  for (const double log_odds : outcomes.failures) add(log_odds, false);
  checkpoint();

  scores.expected = expected;
  scores.brier = squares / n;
  if (observed > 0.0 && observed < n) {
    scores.brier_normalised = 1.0 - squares * n / (observed * (n - observed));
  }
  if (n < 2.0) return scores;
  scores.p_expected =
      2.0 * normal_tail(std::abs(surplus) * std::sqrt(1.0 / expected + 1.0 / unexpected));
  scores.z_spiegelhalter = excess / std::sqrt(excess_variance);
  scores.p_spiegelhalter = 2.0 * normal_tail(std::abs(scores.z_spiegelhalter));
  return scores;
}

Estimate calibration_slope(Outcomes outcomes, double z) {
  // A certainty that came true has likelihood 1 at every positive slope; one that failed has 0.
  const double given = count(outcomes.successes) + count(outcomes.failures);
  remove_value(outcomes.successes, kInfinity);
  remove_value(outcomes.failures, -kInfinity);
  const auto& [successes, failures] = outcomes;
  if (successes.empty() || failures.empty()) return {};
  const auto [lowest_yes, highest_yes] = std::minmax_element(successes.begin(), successes.end());
  const auto [lowest_no, highest_no] = std::minmax_element(failures.begin(), failures.end());
  const bool separated = *highest_no <= *lowest_yes || *highest_yes <= *lowest_no;
  if (separated || std::isinf(*lowest_yes) || std::isinf(*highest_no)) return {};

  const Slope slope = logistic_slope(successes, failures);
  if (slope.estimate <= 0.0 && count(successes) + count(failures) < given) return {};
  return {slope.estimate, slope.estimate - z * slope.se, slope.estimate + z * slope.se};
}

Estimate area_under_curve(Outcomes outcomes, double z) {
  sort_numbers(outcomes.successes);
  sort_numbers(outcomes.failures);
  const auto& [successes, failures] = outcomes;
  if (successes.empty() || failures.empty()) return {};
  double sum = 0.0;
  for_each_placement(successes, failures, [&sum](double placement) { sum += placement; });
  const double auc = sum / count(successes);
  const double se = std::sqrt(placement_variance(successes, failures, auc) +
                              placement_variance(failures, successes, 1.0 - auc));
  if (!(se > 0.0) || auc == 0.0 || auc == 1.0) return {auc};
  const double reach = z * se / (auc * (1.0 - auc));
  return {auc, logistic(logit(auc) - reach), logistic(logit(auc) + reach)};
}

// The lower end is in the form that is exactly 0 without successes.
Estimate success_rate(double successes, double n, double z) noexcept {
  const auto lower = [=](double k) {
    return k * (k / n) / (k + 0.5 * z * z + z * std::sqrt(k * (1.0 - k / n) + 0.25 * z * z));
  };
  return {successes / n, lower(successes), 1.0 - lower(n - successes)};
}

}  // namespace replicast
