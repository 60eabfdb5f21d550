#include "core/math/normal.h"

#include <boost/math/special_functions/erf.hpp>

#include "core/math/boost_policy.h"
#include "core/math/elementary.h"

namespace replicast {
namespace {

// Beyond this z, eight terms of the asymptotic series give full precision; Q underflows at 37.5.
constexpr double kAsymptoticFrom = 30.0;

}  // namespace

double mills_ratio(double z) noexcept {
  if (z < kAsymptoticFrom) return normal_tail(z) / normal_density(z);
  // (1 - 1/z^2 + 3/z^4 - 15/z^6 + ...) / z
  const double inverse_square = 1.0 / (z * z);
  double series = 1.0;
  for (int odd = 15; odd >= 1; odd -= 2) series = 1.0 - odd * inverse_square * series;
  return series / z;
}

double normal_log_tail(double z) noexcept {
  if (z < 0.0) return std::log1p(-normal_tail(-z));
  if (z < kAsymptoticFrom) return std::log(normal_tail(z));
  return normal_log_density(z) + std::log(mills_ratio(z));
}

double normal_tail_quantile(double p) noexcept {
  if (!(p >= 0.0 && p <= 1.0)) return kNaN;
  return kSqrt2 * boost::math::erfc_inv(2.0 * p, BoostPolicy());
}

double normal_log_tail_quantile(double log_p) noexcept {
  if (log_p > -kLog2) return -normal_tail_quantile(-std::expm1(log_p));
  if (!(log_p < -700.0)) return normal_tail_quantile(std::exp(log_p));
  // Newton's method on the concave log Q, whose slope is -1 / mills_ratio. The start is within 0.13
  // of the root, so four steps reach full precision; for huge z the start already has it.
  double z = kSqrt2 * std::sqrt(-log_p);
  for (int step = 0; step < 4 && z < 1e10; ++step) {
    z += (normal_log_tail(z) - log_p) * mills_ratio(z);
  }
  return z;
}

double normal_central_quantile(double mass) noexcept {
  return kSqrt2 * boost::math::erf_inv(mass, BoostPolicy());
}

}  // namespace replicast
