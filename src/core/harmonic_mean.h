// The harmonic mean chi-squared test of Held (2020), and the confidence sets that invert it.
#pragma once

#include <cstddef>
#include <vector>

#include "core/interval.h"

namespace replicast {

// `none` tests for an effect in any study, whatever the signs.
enum class HarmonicAlternative { greater, less, two_sided, none };

// The lowest p-value between two neighbouring estimates.
struct HarmonicDip {
  double mu;
  double p;
};

// The statistic is zH(mu) = sum(sqrt(w)) / sqrt(sum(w se^2 / (estimate - mu)^2)).
class HarmonicMeanTest {
 public:
  // At least one study, with finite values. `se` has one entry if `common_se`. The estimates are
  // borrowed.
  HarmonicMeanTest(const double* estimate, const double* se, bool common_se, const double* weight,
                   std::size_t studies, HarmonicAlternative alternative);

  // The probability under the null hypothesis that the signs suit the alternative, which is also
  // the largest p-value.
  double sign_probability() const noexcept { return sign_probability_; }

  // NaN if the signs of estimate - mu do not suit the alternative.
  double p_value(double mu) const noexcept;

  // The zH at which the p-value is 1 - conf_level, or 0 if it is never that high.
  double critical(double conf_level) const noexcept;

  // From the least to the greatest mu that is not rejected.
  Interval outer_limits(double critical) const noexcept;

  // The distinct estimates, in increasing order.
  std::vector<double> distinct_estimates() const;

  // For neighbouring distinct estimates: the dip, and the mu between them that are rejected, if the
  // dip is low enough for there to be any.
  HarmonicDip dip(Interval gap) const noexcept;
  Interval rejected(Interval gap, double critical) const noexcept;

 private:
  double p_from_sum(double sum) const noexcept;
  double limit_beyond(double estimate, double direction, double critical) const noexcept;

  const double* estimate_;
  std::vector<double> scale_;  // se sqrt(w) / sum(sqrt(w))
  Interval range_;
  HarmonicAlternative alternative_;
  double sign_probability_;
};

enum class BoundType { necessary, sufficient };

// The bound that each of n equally weighted one-sided p-values must, or need only, stay under for
// the test to be significant at `alpha`. `patterns` is 2^(n - 1).
double harmonic_p_bound(double alpha, double n, double patterns, BoundType type) noexcept;

}  // namespace replicast
