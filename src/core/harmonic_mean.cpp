#include "core/harmonic_mean.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// A sum of terms given as logarithms, and the mean of a value that they weight.
class LogWeightedMean {
 public:
  void add(double log_weight, double value) noexcept {
    const double relative = std::exp(-std::abs(log_weight - largest_));
    const bool is_largest = log_weight > largest_;
    const double old_share = is_largest ? relative : 1.0, new_share = is_largest ? 1.0 : relative;
    weight_ = old_share * weight_ + new_share;
    total_ = old_share * total_ + new_share * value;
    largest_ = std::max(largest_, log_weight);
  }
  double log_sum() const noexcept { return largest_ + std::log(weight_); }
  double mean() const noexcept { return total_ / weight_; }

 private:
  double largest_ = std::numeric_limits<double>::lowest();
  double weight_ = 0.0;
  double total_ = 0.0;
};

}  // namespace

HarmonicMeanTest::HarmonicMeanTest(const double* estimate, const double* se, bool common_se,
                                   const double* weight, std::size_t studies,
                                   HarmonicAlternative alternative)
    : estimate_(estimate),
      scale_(weight, weight + studies),
      range_{estimate[0], estimate[0]},
      alternative_(alternative) {
  double total = 0.0;
  for (double& scale : scale_) total += scale = std::sqrt(scale);
  const double per_total = 1.0 / total;
  Interval range = range_;
  for (std::size_t i = 0; i < studies; ++i) {
    scale_[i] = std::max(scale_[i] * per_total * se[common_se ? 0 : i],
                         std::numeric_limits<double>::denorm_min());
    range = {std::min(range.lower, estimate[i]), std::max(range.upper, estimate[i])};
  }
  range_ = range;
  const double directions = alternative == HarmonicAlternative::two_sided ? 1.0 : 0.0;
  sign_probability_ = alternative == HarmonicAlternative::none
                          ? 1.0
                          : std::exp2(directions - static_cast<double>(studies));
}

// `sum` is zH^-2. Where it overflows or underflows, the p-value has reached its limit.
double HarmonicMeanTest::p_from_sum(double sum) const noexcept {
  return 2.0 * normal_tail(1.0 / std::sqrt(sum)) * sign_probability_;
}

double HarmonicMeanTest::p_value(double mu) const noexcept {
  const bool above = range_.lower >= mu && alternative_ != HarmonicAlternative::less;
  const bool below = range_.upper <= mu && alternative_ != HarmonicAlternative::greater;
  if (!above && !below && alternative_ != HarmonicAlternative::none) return kNaN;
  double sum = 0.0;
  for (std::size_t i = 0; i < scale_.size(); ++i) sum += square(scale_[i] / (estimate_[i] - mu));
  return p_from_sum(sum);
}

double HarmonicMeanTest::critical(double conf_level) const noexcept {
  if (conf_level < 0.5) {
    const double mass = (conf_level - (1.0 - sign_probability_)) / sign_probability_;
    return mass > 0.0 ? normal_central_quantile(mass) : 0.0;
  }
  const double alpha = 1.0 - conf_level;
  return alpha < sign_probability_ ? normal_tail_quantile(0.5 * alpha / sign_probability_) : 0.0;
}

// The first mu with zH = critical on the way from an estimate in `direction`, 1 or -1. Up to the
// next estimate zH is a power mean of linear functions, and so concave: Newton's method rises to
// the root from below and never overshoots. It works on the distance, so no digit depends on units.
double HarmonicMeanTest::limit_beyond(double estimate, double direction,
                                      double critical) const noexcept {
  const auto lead = [&](std::size_t i) { return direction * (estimate - estimate_[i]); };
  double distance = 0.0;
  for (std::size_t i = 0; i < scale_.size(); ++i) {
    if (lead(i) >= 0.0) distance = std::max(distance, critical * scale_[i] - lead(i));
  }
  while (distance > 0.0) {
    double sum = 0.0, slope = 0.0;  // (critical / zH)^2, and its fall with log(distance) over 2
    for (std::size_t i = 0; i < scale_.size(); ++i) {
      const double apart = lead(i) + distance, term = square(critical * scale_[i] / apart);
      sum += term;
      slope += term * (distance / apart);
    }
    const double next = distance + distance * (sum * (std::sqrt(sum) - 1.0) / slope);
    if (!(slope > 0.0 && next > distance * (1.0 + kEpsilon))) break;
    distance = next;
  }
  return estimate + direction * distance;
}

Interval HarmonicMeanTest::outer_limits(double critical) const noexcept {
  return {alternative_ == HarmonicAlternative::less ? -kInfinity
                                                    : limit_beyond(range_.lower, -1.0, critical),
          alternative_ == HarmonicAlternative::greater ? kInfinity
                                                       : limit_beyond(range_.upper, 1.0, critical)};
}

std::vector<double> HarmonicMeanTest::distinct_estimates() const {
  std::vector<double> distinct(estimate_, estimate_ + scale_.size());
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  return distinct;
}

// At the dip, sum(scale^2 / distance^3) is the same on both sides. The log of their ratio is nearly
// linear in u, the logit of the position in the gap.
HarmonicDip HarmonicMeanTest::dip(Interval gap) const noexcept {
  const double width = gap.upper - gap.lower;
  const auto distance = [&](std::size_t i, double left, double right) {
    return estimate_[i] <= gap.lower ? (gap.lower - estimate_[i]) / width + left
                                     : (estimate_[i] - gap.upper) / width + right;
  };
  const auto imbalance = [&](double u) {
    const double left = logistic(u), right = logistic(-u);
    LogWeightedMean below, above;
    for (std::size_t i = 0; i < scale_.size(); ++i) {
      const double apart = distance(i, left, right);
      (estimate_[i] <= gap.lower ? below : above)
          .add(2.0 * std::log(scale_[i]) - 3.0 * std::log(apart), left * right / apart);
    }
    return Tangent{above.log_sum() - below.log_sum(), 3.0 * (above.mean() + below.mean())};
  };
  const double u = newton_root(imbalance, -700.0, 700.0, 0.0, 1e-8);
  const double left = width * logistic(u), right = width * logistic(-u);
  double sum = 0.0;
  for (std::size_t i = 0; i < scale_.size(); ++i) {
    const bool is_below = estimate_[i] <= gap.lower;
    sum += square(scale_[i] /
                  (is_below ? gap.lower - estimate_[i] + left : estimate_[i] - gap.upper + right));
  }
  return {u < 0.0 ? gap.lower + left : gap.upper - right, p_from_sum(sum)};
}

Interval HarmonicMeanTest::rejected(Interval gap, double critical) const noexcept {
  return {limit_beyond(gap.lower, 1.0, critical), limit_beyond(gap.upper, -1.0, critical)};
}

double harmonic_p_bound(double alpha, double n, double patterns, BoundType type) noexcept {
  if (alpha == 0.0) return 0.0;
  const double critical = normal_tail_quantile(std::min(patterns * alpha, 0.5));
  return normal_tail(critical / (type == BoundType::necessary ? n : std::sqrt(n)));
}

}  // namespace replicast
