// Small telescopes (Simonsohn 2015): can the replication reject an effect that the original could
// barely have detected?
#pragma once

#include <cmath>

#include "core/math/normal.h"

namespace replicast {

// The effect, in units of so, for which the original had a power of 1/3 at two-sided 0.05:
// z(0.025) - z(1/3).
inline constexpr double kSmallEffect = 1.5292366852445967;

// The chance of rejecting `small_effect` at a one-sided `critical` z-value, if there is no effect.
inline double telescopes_power(double small_effect, double sr, double critical) noexcept {
  return normal_cdf(std::abs(small_effect) / sr - critical);
}

// The sr / so at which that chance is `power`.
inline double telescopes_relative_se(double power, double critical) noexcept {
  return kSmallEffect / (critical - normal_tail_quantile(power));
}

}  // namespace replicast
