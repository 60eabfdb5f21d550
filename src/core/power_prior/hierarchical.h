// The power prior gives the replication's effect the same posterior as a normal hierarchical model
// with alpha = so^2 / (2 tau^2 + so^2) = (1 - I2) / (1 + I2), where I2 = tau^2 / (so^2 + tau^2).
#pragma once

#include <cmath>

#include "core/math/beta.h"
#include "core/math/elementary.h"

namespace replicast {

inline double alpha_from_tau(double tau, double so) noexcept {
  return 1.0 / (1.0 + 2.0 * square(tau / so));
}

inline double tau_from_alpha(double alpha, double so) noexcept {
  return so * std::sqrt(0.5 * (1.0 - alpha)) / std::sqrt(alpha);
}

// This map is its own inverse.
inline double swap_alpha_and_i2(double value) noexcept { return (1.0 - value) / (1.0 + value); }

inline double i2_from_tau(double tau, double so) noexcept { return 1.0 / (1.0 + square(so / tau)); }

inline double tau_from_i2(double i2, double so) noexcept { return so * std::sqrt(i2 / (1.0 - i2)); }

// The generalised beta is the law of t when lambda t / (lambda t + 1 - t) ~ Beta(a, b).
inline double generalised_beta_log_density(double t, const BetaDistribution& beta,
                                           double lambda) noexcept {
  if (t < 0.0 || t > 1.0) return -kInfinity;
  const Proportion share = Proportion::from_logit(logit(t) + std::log(lambda));
  return beta.log_kernel(share, -1.0, -1.0) + std::log(lambda) -
         2.0 * std::log(lambda * t + (1.0 - t));
}

}  // namespace replicast
