// The normalised power prior (Pawel, Aust, Held and Wagenmakers 2023), given alpha:
//   theta | alpha ~ N(M, V),  V = 1 / (alpha / so^2 + 1 / v),  M = V (alpha to / so^2 + m / v)
//   tr | theta ~ N(theta, sr^2)
#pragma once

#include <cmath>

#include "core/math/beta.h"
#include "core/math/elementary.h"
#include "core/math/polynomial.h"
#include "core/normal_mixture.h"
#include "core/pair.h"

namespace replicast {

// theta ~ N(mean, variance) before the original study; flat by default.
struct InitialPrior {
  double mean = 0.0;
  double variance = kInfinity;
};

// Everything is in units of so, where
//   d = (tr - to) / so,  r = sr^2 / so^2,  w = so^2 / v,  p = alpha + w,  s = 1 + r p,
// and the likelihood of alpha is N(tr | M, V + sr^2) = L(alpha) / (sqrt(2 pi) so), with
//   L = sqrt(p / s) exp(-misfit),  misfit = (d alpha + w (tr - m) / so)^2 / (2 p s).
// For a flat prior, L is sqrt(alpha) times a smooth function, and the root joins the Beta kernel.
class PowerPriorModel {
 public:
  // sr may be 0.
  explicit PowerPriorModel(const Pair& pair, const InitialPrior& initial = {}) noexcept;

  // False beyond ratios of 1e20 between the inputs, where the search for peaks would overflow.
  bool is_in_range() const noexcept;
  bool is_flat() const noexcept { return w_ == 0.0; }
  double d() const noexcept { return d_; }
  double r() const noexcept { return r_; }
  // log(1 / (sqrt(2 pi) so))
  double log_unit() const noexcept { return -kLogSqrt2Pi - std::log(pair_.so); }

  // L(alpha) = alpha^root_power() sqrt(squared_factor) exp(-misfit)
  struct Likelihood {
    double squared_factor;
    double misfit;
  };
  double root_power() const noexcept { return is_flat() ? 0.5 : 0.0; }
  Likelihood likelihood(double alpha) const noexcept {
    const double p = alpha + w_, inverse_s = 1.0 / (1.0 + r_ * p);
    if (is_flat()) return {inverse_s, 0.5 * d_ * d_ * alpha * inverse_s};
    const double gap = d_ * alpha + prior_gap_;
    return {p * inverse_s, 0.5 * gap * (gap / p) * inverse_s};
  }

  // log(prior L) as a density of alpha (`extra` = -1) or of logit(alpha) (`extra` = 0).
  double log_joint(const BetaDistribution& prior, const Proportion& alpha,
                   double extra) const noexcept;
  // exp(log_joint - shift) for logit(alpha), with one logarithm less.
  double joint(const BetaDistribution& prior, const Proportion& alpha,
               double shift) const noexcept {
    const Likelihood at = likelihood(alpha.value);
    return std::sqrt(at.squared_factor) *
           std::exp(prior.log_kernel(alpha, root_power(), 0.0) - at.misfit - shift);
  }
  // The derivative of log_joint in logit(alpha).
  double log_joint_slope(const BetaDistribution& prior, const Proportion& alpha,
                         double extra) const noexcept;
  // The logits at which that derivative changes sign. With `extra` = 0 the first is a peak.
  SignChanges turning_points(const BetaDistribution& prior, double extra) const noexcept;

  // Given theta, the integrand is log-concave in alpha. One that peaks at alpha has this curvature
  // in logit(alpha), and their mixture, the joint, has no more. It sets the step of a quadrature.
  double curvature(const BetaDistribution& prior, double alpha) const noexcept;
  double largest_curvature(const BetaDistribution& prior) const noexcept;
  // For alpha below the inverse of this, the likelihood given any likely theta is a pure power.
  double steepness() const noexcept;

  // The posterior of theta given alpha.
  Component effect_given(double alpha, double weight = 1.0) const noexcept;

 private:
  Pair pair_;
  double prior_mean_;
  double d_;
  double r_;
  double w_;
  double prior_gap_;   // w (tr - m) / so
  double prior_pull_;  // w (m - to) / so
};

}  // namespace replicast
