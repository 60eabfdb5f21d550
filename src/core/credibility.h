// Closed-form measures of an original study, or of its agreement with the replication.
#pragma once

#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/sceptical.h"

namespace replicast {

// The conflict between the replication and the sceptical prior (Box 1980). Needs |zo| > critical.
inline double z_box(double zo, double zr, double c, double critical) noexcept {
  return std::abs(zr) / norm2(1.0, sceptical_prior_sd(zo, critical) * std::sqrt(c));
}

// The predictive probability that the replication has the original's sign (Killeen 2005).
inline double same_sign_probability(double zo, double c) noexcept {
  return c == 0.0 ? 0.5 : normal_cdf(std::abs(zo) * std::sqrt(c / (1.0 + c)));
}

// The two-sided p-value for the difference of two estimates.
inline double p_difference(double to, double tr, double so, double sr) noexcept {
  return p_value((to - tr) / norm2(so, sr), Sides::two);
}

enum class IntrinsicType { held, matthews };

// A z-value is intrinsically credible if it is significant after division by this factor.
inline double intrinsic_factor(IntrinsicType type) noexcept {
  return type == IntrinsicType::held ? kSqrt2 : kSqrtGolden;
}

}  // namespace replicast
