#include "core/sceptical.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// Calls add(weight, excess) for each node of a rule for the null tail. With r = sqrt(c),
//   T = exp(-z^2 (1 + r)) (2 / pi) * integral over v > 0 of exp(-z^2 g(v)) / (1 + v^2),
//   g(v) = v^2 (1 + (1 + c + v^2) / (sqrt((v^2 + c) (v^2 + 1)) + r)),
// the weights sum to T exp(z^2 (1 + r)) and `excess` is z^2 g(v). After v = b sinh(s), with b the
// least of the integrand's three scales, the trapezoidal rule converges geometrically.
template <class Add>
void for_each_null_node(double z, double root_c, Add&& add) noexcept {
  constexpr double kStep = 0.125;
  constexpr double kGrowth = 1.13314845306682631683;  // exp(kStep)
  const double z2 = z * z;
  const double width = std::sqrt(2.0 * root_c) / (z * (1.0 + root_c));
  const double b = std::min({1.0, root_c, width});
  // The fraction in g is reduced by max(r, 1), so that no product overflows.
  const double unit = std::max(root_c, 1.0), shrink = 1.0 / unit;
  const double r = root_c * shrink, constant = shrink + root_c * r;
  const double factor = 2.0 / kPi * kStep;
  double rising = 0.5 * b, falling = 0.5 * b, sum = 0.5 * factor * b;
  add(sum, 0.0);
  for (double weight = sum; weight > 1e-17 * sum; sum += weight) {
    rising *= kGrowth;
    falling *= 1.0 / kGrowth;
    const double v = rising - falling, v2 = v * v;
    const double root = std::sqrt((square(v * shrink) + r * r) * (1.0 + v2));
    const double excess = z2 * v2 * (1.0 + (constant + v2 * shrink) / (root + r));
    weight = factor * (rising + falling) / (1.0 + v2) * std::exp(-excess);
    add(weight, excess);
  }
}

// Below this c the null tail is that of c = 0 to rounding.
constexpr double kNegligibleRatio = 1e-40;

// log T - `target` as a falling function of z, with the slope that makes a Newton step Halley's.
Tangent null_tail_tangent(double z, double root_c, double target) noexcept {
  double mass = 0.0, first = 0.0, second = 0.0;
  for_each_null_node(z, root_c, [&](double weight, double excess) {
    mass += weight;
    first += weight * excess;
    second += weight * excess * excess;
  });
  const double least = z * z * (1.0 + root_c), mean = first / mass;
  const double value = std::log(mass) - least - target;
  // The first two derivatives of log T, times z and z^2.
  const double slope = -2.0 * (least + mean);
  const double curvature = slope + 4.0 * (second / mass - mean * mean);
  const double correction = std::clamp(0.5 * value * curvature / (slope * slope), -0.5, 0.5);
  return {value, slope * (1.0 - correction) / z};
}

}  // namespace

// The usual root of the quadratic divides by c - 1. Here every term is non-negative, so nothing
// cancels, and only the ratio of the z-values is squared.
double z_sceptical(double zo, double zr, double c) noexcept {
  const double smaller = std::min(std::abs(zo), std::abs(zr));
  if (smaller == 0.0) return 0.0;
  const double q = smaller / std::max(std::abs(zo), std::abs(zr));
  const double half_gap = 0.5 * (1.0 - q) * (1.0 + q);
  return smaller / std::sqrt(0.5 * (1.0 + q * q) + std::sqrt(half_gap * half_gap + c * q * q));
}

double sceptical_log_null_tail(double z, double c) noexcept {
  if (c < kNegligibleRatio) return 2.0 * (kLog2 + normal_log_tail(z));
  const double root_c = std::sqrt(c), least = z * z * (1.0 + root_c);
  // At these ends the integral's logarithm is lost in rounding.
  if (least < 1e-34 || least > 1e19) return -least;
  double mass = 0.0;
  for_each_null_node(z, root_c, [&](double weight, double /*excess*/) { mass += weight; });
  return std::min(std::log(mass), 0.0) - least;
}

double p_sceptical(double zo, double zr, double c, Sides sides, ScepticalType type) noexcept {
  const double z = z_sceptical(zo, zr, c);
  const double two_sided =
      type == ScepticalType::controlled
          ? std::exp(0.5 * sceptical_log_null_tail(z, c))
          : p_value(type == ScepticalType::golden ? z * kSqrtGolden : z, Sides::two);
  return p_value_of_pair(two_sided, zo, zr, sides);
}

ScepticalLevel::ScepticalLevel(double level, Sides sides, ScepticalType type) noexcept
    : type_(type), nominal_(critical_z(level, sides)) {
  if (type != ScepticalType::controlled) return;
  log_tail_ = 2.0 * std::log(sides == Sides::one ? 2.0 * level : level);
  critical_at_equal_sizes_ = 0.5 * normal_log_tail_quantile(log_tail_ - kLog2);  // T = 2 Q(2 z)
}

double ScepticalLevel::critical(double c) const noexcept {
  if (type_ == ScepticalType::golden) return nominal_ / kSqrtGolden;
  if (type_ == ScepticalType::nominal || c < kNegligibleRatio || !(nominal_ > 0.0)) return nominal_;
  if (c == 1.0) return critical_at_equal_sizes_;
  // y = z^2 (1 + sqrt(c)) varies little with c, and is known at c = 0 and c = 1. It is bounded by
  // its value at c = 0 and, since T <= exp(-y), by -log T.
  const double root_c = std::sqrt(c), spread = 1.0 + root_c;
  const double at_zero = square(nominal_), at_one = 2.0 * square(critical_at_equal_sizes_);
  const double guess = at_zero + (at_one - at_zero) * 1.4 * root_c / (0.4 + root_c);
  const double start = std::sqrt(guess / spread);
  const auto tangent_at = [&](double z) {
    const Tangent tangent = null_tail_tangent(z, root_c, log_tail_);
    return Tangent{-tangent.value, -tangent.slope};
  };
  // A last Halley step of 1e-5 leaves a relative error of the order of 1e-15.
  return newton_root(tangent_at, (1.0 - 1e-9) * std::sqrt(at_zero / spread),
                     std::sqrt(-log_tail_ / spread), start, 1e-5 * start);
}

double sceptical_prior_sd(double zo, double critical) noexcept {
  const double size = std::abs(zo);
  if (!(size > critical)) return kInfinity;
  const double ratio = critical / size;
  return ratio / std::sqrt((size - critical) / size * (1.0 + ratio));
}

double sceptical_threshold(double zo, double c, double critical) noexcept {
  if (!(std::abs(zo) > critical)) return kInfinity;
  return critical * norm2(1.0, sceptical_prior_sd(zo, critical) * std::sqrt(c));
}

double sceptical_least_effect(double zo, double c, double critical) noexcept {
  const double size = std::abs(zo);
  if (size < critical) return kNaN;
  if (size == critical || c == 0.0) return kInfinity;
  return critical * norm2(1.0 / std::sqrt(c), sceptical_prior_sd(zo, critical)) / size;
}

}  // namespace replicast
