// Between z-values, p-values and confidence limits.
#pragma once

#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/sides.h"

namespace replicast {

// `one_sided` and `greater` are the same test.
enum class Alternative { two_sided, one_sided, less, greater };

inline double z_to_p(double z, Alternative alternative) noexcept {
  if (alternative == Alternative::less) return normal_cdf(z);
  return p_value(z, alternative == Alternative::two_sided ? Sides::two : Sides::one);
}

inline double p_to_z(double p, Alternative alternative) noexcept {
  if (alternative == Alternative::less) return -normal_tail_quantile(p);
  return critical_z(p, alternative == Alternative::two_sided ? Sides::two : Sides::one);
}

// The centre and half-width of an interval: on the log scale for a `ratio`. Each takes one
// logarithm, of the limits' product or quotient. Near 1 that would lose digits, and log1p() serves.
inline double interval_centre(double lower, double upper, bool ratio) noexcept {
  if (!ratio) return 0.5 * lower + 0.5 * upper;
  const double product = lower * upper;
  if (!std::isnormal(product)) return 0.5 * (std::log(lower) + std::log(upper));
  const bool near_one = std::abs(product - 1.0) < 0.01;
  return 0.5 * (near_one ? log_one_plus(std::fma(lower, upper, -1.0)) : std::log(product));
}

inline double interval_radius(double lower, double upper, bool ratio) noexcept {
  if (!ratio) return 0.5 * upper - 0.5 * lower;
  const double quotient = upper / lower;
  if (std::isinf(quotient)) return 0.5 * (std::log(upper) - std::log(lower));
  return 0.5 * (quotient < 1.01 ? log_one_plus((upper - lower) / lower) : std::log(quotient));
}

}  // namespace replicast
