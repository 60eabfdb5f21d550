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

// The centre and half-width of an interval: on the log scale for a `ratio`. The logarithms of the
// two limits can cancel, so each takes the logarithm of a product or ratio, plus its rounding
// error.
inline double interval_centre(double lower, double upper, bool ratio) noexcept {
  if (!ratio) return 0.5 * lower + 0.5 * upper;
  const double product = lower * upper;
  if (!std::isnormal(product)) return 0.5 * (std::log(lower) + std::log(upper));
  return 0.5 * (std::log(product) + std::fma(lower, upper, -product) / product);
}

inline double interval_radius(double lower, double upper, bool ratio) noexcept {
  if (!ratio) return 0.5 * upper - 0.5 * lower;
  const double growth = (upper - lower) / lower, factor = 1.0 + growth;
  if (std::isinf(factor)) return 0.5 * (std::log(upper) - std::log(lower));
  return 0.5 * (std::log(factor) + (growth - (factor - 1.0)) / factor);
}

}  // namespace replicast
