// Between z-values, p-values and confidence limits.
#pragma once

#include <cmath>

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

// The centre and half-width of an interval: on the log scale for a `ratio`.
inline double interval_centre(double lower, double upper, bool ratio) noexcept {
  return ratio ? 0.5 * (std::log(lower) + std::log(upper)) : 0.5 * lower + 0.5 * upper;
}

inline double interval_radius(double lower, double upper, bool ratio) noexcept {
  if (!ratio) return 0.5 * upper - 0.5 * lower;
  // The difference of the logarithms cancels for close limits.
  const double growth = (upper - lower) / lower;
  return 0.5 * (growth < kInfinity ? std::log1p(growth) : std::log(upper) - std::log(lower));
}

}  // namespace replicast
