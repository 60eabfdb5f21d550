// The standard normal distribution. Each tail is computed directly, never as 1 minus the other.
#pragma once

#include <array>
#include <cmath>

#include "core/math/constants.h"

namespace replicast {

inline double normal_log_density(double z) noexcept { return -0.5 * z * z - kLogSqrt2Pi; }

inline double normal_density(double z) noexcept { return kInvSqrt2Pi * std::exp(-0.5 * z * z); }

namespace detail {

using TailSeries = std::array<double, 10>;

// In Estrin's order, whose products do not wait for each other as Horner's do.
inline double sum_series(const TailSeries& c, double h) noexcept {
  const double h2 = h * h, h4 = h2 * h2;
  const double high = (c[4] + c[5] * h) + h2 * (c[6] + c[7] * h) + h4 * (c[8] + c[9] * h);
  return c[0] + (c[1] * h + h2 * (c[2] + c[3] * h) + h4 * high);
}

// Taylor coefficients of Q(z) exp(z^2 / 2) at z = 0, 1/8, ..., 8.
extern const std::array<TailSeries, 65> kTailSeries;

}  // namespace detail

// phi(z), and the smaller tail Q(|z|).
struct NormalValues {
  double density;
  double far_tail;
};

// Both from one exponential. std::erfc takes up to two of its own and branches on the size of z,
// which makes it three times as slow on varied input, for the same accuracy.
inline NormalValues normal_values(double z) noexcept {
  const double size = std::abs(z), bell = std::exp(-0.5 * z * z);
  if (!(size < 8.0)) return {kInvSqrt2Pi * bell, 0.5 * std::erfc(size * kInvSqrt2)};
  const int nearest = (static_cast<int>(16.0 * size) + 1) / 2;
  const double scaled = detail::sum_series(detail::kTailSeries[nearest], size - 0.125 * nearest);
  return {kInvSqrt2Pi * bell, bell * scaled};
}

// Q(z) from Q(|z|), without a branch that a random sign would mispredict.
inline double signed_tail(double z, double far_tail) noexcept {
  const double sign = std::copysign(1.0, z);
  return 0.5 * (1.0 - sign) + sign * far_tail;
}

// Q(z) = P(Z > z)
inline double normal_tail(double z) noexcept { return signed_tail(z, normal_values(z).far_tail); }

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
