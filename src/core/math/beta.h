#pragma once

namespace replicast {

// A point of [0, 1] with the logarithms of its distances from both ends, which keep their digits
// where the point itself rounds to 0 or 1.
struct Proportion {
  double value;
  double log_value;
  double log_complement;

  static Proportion from_value(double value) noexcept;
  static Proportion from_logit(double u) noexcept;
};

class BetaDistribution {
 public:
  BetaDistribution(double a, double b) noexcept;

  double a() const noexcept { return a_; }
  double b() const noexcept { return b_; }

  // log(p^(a + extra_a) (1 - p)^(b + extra_b) / B(a, b)), with its limits at 0 and 1. Extras of -1
  // give the density of p, and extras of 0 that of logit(p).
  double log_kernel(const Proportion& p, double extra_a, double extra_b) const noexcept;

 private:
  double a_;
  double b_;
  bool concentrated_;
  // -log B(a, b), or if concentrated the log kernel at the mean, with extras of 0.
  double log_scale_;
};

}  // namespace replicast
