// The standard normal distribution. Each tail is computed directly, never as 1 minus the other.
#pragma once

#include <cmath>

#include "core/math/constants.h"

namespace replicast {

inline double normal_log_density(double z) noexcept { return -0.5 * z * z - kLogSqrt2Pi; }

inline double normal_density(double z) noexcept { return kInvSqrt2Pi * std::exp(-0.5 * z * z); }

// Q(z) = P(Z > z)
inline double normal_tail(double z) noexcept { return 0.5 * std::erfc(z * kInvSqrt2); }

// Phi(z) = P(Z <= z)
inline double normal_cdf(double z) noexcept { return normal_tail(-z); }

// Q(z) / phi(z), also where both underflow.
double mills_ratio(double z) noexcept;

// log Q(z), also where Q(z) underflows or rounds to 1.
double normal_log_tail(double z) noexcept;

// The z with Q(z) = p.
double normal_tail_quantile(double p) noexcept;

// The z with log Q(z) = log_p.
double normal_log_tail_quantile(double log_p) noexcept;

// The z with P(|Z| <= z) = mass: the half-width of a central interval.
double normal_central_quantile(double mass) noexcept;

}  // namespace replicast
