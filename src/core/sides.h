// One- and two-sided p-values and levels of a standard normal statistic.
#pragma once

#include <cmath>

#include "core/math/normal.h"

namespace replicast {

enum class Sides { one, two };

// The z-value whose p-value is `level`. Halving would round a subnormal level, perhaps to 0.
inline double critical_z(double level, Sides sides) noexcept {
  if (sides == Sides::one) return normal_tail_quantile(level);
  return level > 1e-300 ? normal_tail_quantile(0.5 * level)
                        : normal_log_tail_quantile(std::log(level) - kLog2);
}

inline double p_value(double z, Sides sides) noexcept {
  return sides == Sides::one ? normal_tail(z) : 2.0 * normal_tail(std::abs(z));
}

// The two-sided p-value of a pair of studies, or its one-sided version in the original's direction.
inline double p_value_of_pair(double two_sided, double zo, double zr, Sides sides) noexcept {
  if (sides == Sides::two) return two_sided;
  const bool same_sign = (zo > 0.0) == (zr > 0.0) && (zo < 0.0) == (zr < 0.0);
  return same_sign ? 0.5 * two_sided : 1.0 - 0.5 * two_sided;
}

}  // namespace replicast
