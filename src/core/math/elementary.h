// Elementary functions in forms that neither overflow nor cancel.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/math/constants.h"

namespace replicast {

constexpr double square(double x) noexcept { return x * x; }

// sqrt(a^2 + b^2). std::hypot costs several times the plain formula, so it serves only where the
// squares leave the range of a double. `b` is often a heterogeneity of 0, which needs no root.
inline double norm2(double a, double b) noexcept {
  if (b == 0.0) return std::abs(a);
  const double sum = a * a + b * b;
  return sum > 1e-290 && sum < 1e290 ? std::sqrt(sum) : std::hypot(a, b);
}

// log(1 + x): the logarithm of the rounded sum, plus what rounding took from it. As accurate as
// std::log1p, which in glibc takes three times as long.
inline double log_one_plus(double x) noexcept {
  const double sum = 1.0 + x;
  return sum > 0.0 && sum < kInfinity ? std::log(sum) + (x - (sum - 1.0)) / sum : std::log(sum);
}

// std::atanh and std::asinh, by way of that logarithm.
inline double inverse_tanh(double x) noexcept {
  return std::copysign(0.5 * log_one_plus(2.0 * std::abs(x) / (1.0 - std::abs(x))), x);
}

inline double inverse_sinh(double x) noexcept {
  if (!(std::abs(x) < 1e150)) return std::asinh(x);
  return std::copysign(log_one_plus(std::abs(x) + x * x / (1.0 + std::sqrt(1.0 + x * x))), x);
}

// log(a / b) for positive a and b, also next to a = b and where a / b leaves the range of a double.
inline double log_ratio(double a, double b) noexcept {
  const double ratio = a / b;
  if (ratio > 0.5 && ratio < 2.0) return log_one_plus((a - b) / b);
  return std::isnormal(ratio) ? std::log(ratio) : std::log(a) - std::log(b);
}

// log(exp(a) + exp(b))
inline double log_add(double a, double b) noexcept {
  const double high = std::max(a, b);
  return std::isinf(high) ? high : high + log_one_plus(std::exp(-std::abs(a - b)));
}

// log(1 - exp(x)) for x <= 0
inline double log_complement(double x) noexcept {
  return x > -kLog2 ? std::log(-std::expm1(x)) : log_one_plus(-std::exp(x));
}

inline double logit(double p) noexcept { return std::log(p / (1.0 - p)); }

inline double logistic(double u) noexcept { return 1.0 / (1.0 + std::exp(-u)); }

}  // namespace replicast
