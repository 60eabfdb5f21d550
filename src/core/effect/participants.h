// Between a replication's standard error and its number of participants.
#pragma once

#include "core/effect/effect.h"

namespace replicast {

// The variance of a study with the original's design is proportional to
//   weight1 / n1 + weight2 / n2 + common / n    with two groups, and
//   1 / (n - offset)                            without.
// The original's own standard error fixes the constant, so a conversion of scale cancels.
class SizeModel {
 public:
  // `allocation` is the first group's share; NaN keeps the original's.
  SizeModel(const Effect& original, double allocation) noexcept;

  bool is_known() const noexcept { return !std::isnan(information_); }
  bool has_groups() const noexcept { return !std::isnan(share_); }

  // The smallest study that can be analysed and has at most this standard error, with each group
  // rounded up.
  SampleSize size_for(double se) const noexcept;

  // A total of n, split without rounding.
  SampleSize split(double n) const noexcept { return {n, share_ * n, other_share_ * n}; }

  // NaN for a size that gives no estimate.
  double se_at(const SampleSize& size) const noexcept;

 private:
  void weigh_groups(const Effect& original, SampleSize& size) noexcept;
  double information(const SampleSize& size) const noexcept;

  double original_se_;
  double information_ = kNaN;  // the original's
  double share_ = kNaN;
  double other_share_ = kNaN;  // 1 - share_ would lose the digits of a small group
  double weight1_ = 1.0;
  double weight2_ = 1.0;
  double common_ = 0.0;
  double offset_ = 0.0;
};

}  // namespace replicast
