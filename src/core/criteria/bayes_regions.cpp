#include "core/criteria/bayes_regions.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// The root between a point known to be outside a region and one known to be inside. Either may be
// the root itself to rounding, and then shows the wrong sign.
double boundary_between(RealFunction excess, double outside, double inside) {
  const Sample out{outside, excess(outside)};
  if (out.value <= 0.0) return outside;
  const Sample in{inside, excess(inside)};
  return in.value >= 0.0 ? inside : find_root(excess, out, in);
}

// The truncated factor is the whole one times Phi(zo) / Phi(pooled z). It exceeds 1 up to tr = 0,
// and from there on that multiplier is between Phi(zo) and 2 Phi(zo). So two regions of the whole
// factor enclose the ends. Its logarithm falls if sceptic_sd <= so, and is convex otherwise.
Region truncated_region(double to, double so, double sr, double sceptic_sd, double log_level) {
  const auto enclosing = [&](double multiplier) {
    const double shifted = log_level - std::log(multiplier * normal_cdf(to / so));
    return normal_bf_region(sr, sceptic_sd, {to, so}, shifted).positive();
  };
  const auto excess = [&](double tr) {
    return log_bf_replication({to, so, tr, sr}, sceptic_sd, Advocate::truncated) - log_level;
  };
  const Region wide = enclosing(1.0), narrow = enclosing(2.0);
  if (wide.empty()) return {};
  const Interval outer = *(wide.end() - 1);
  Interval inner{};
  if (narrow.empty()) {
    const Sample lowest = find_minimum(excess, outer.lower, outer.upper);
    if (lowest.value > 0.0) return {};
    inner = {lowest.x, lowest.x};
  } else {
    inner = *(narrow.end() - 1);
  }
  const double lower = boundary_between(excess, outer.lower, inner.lower);
  if (std::isinf(outer.upper)) return Region::from(lower);
  return Region({lower, boundary_between(excess, outer.upper, inner.upper)});
}

}  // namespace

// In units of the null's predictive sd, let the alternative's have mean m and variance 1 + r. The
// ends solve a quadratic with leading coefficient r. The near root is in the form that stays
// accurate as r passes through 0, and r is formed without sr.
Region normal_bf_region(double sr, double null_sd, NormalPrior alternative,
                        double log_level) noexcept {
  const double unit = norm2(sr, null_sd), spread = norm2(sr, alternative.sd) / unit;
  const double m = std::abs(alternative.mean) / unit;
  const double r = (alternative.sd - null_sd) / unit * ((alternative.sd + null_sd) / unit);
  const double k = (r > -0.5 ? log_one_plus(r) : 2.0 * std::log(spread)) - 2.0 * log_level;
  const double discriminant = m * m + r * k;
  if (discriminant < 0.0) return r > 0.0 ? Region::from(-kInfinity) : Region();
  const double q = m + spread * std::sqrt(discriminant);
  const double signed_unit = alternative.mean < 0.0 ? -unit : unit;
  const double near = signed_unit * ((m * m + k * spread * spread) / q);
  const double far = r == 0.0 ? signed_unit * kInfinity : signed_unit * (-q / r);
  const auto [low, high] = std::minmax(near, far);
  return r > 0.0 ? Region({-kInfinity, low}, {high, kInfinity}) : Region({low, high});
}

Region replication_bf_region(double to, double so, double sr, double sceptic_sd, Advocate advocate,
                             double log_level) noexcept {
  if (std::isinf(sceptic_sd)) return {};
  return advocate == Advocate::whole ? normal_bf_region(sr, sceptic_sd, {to, so}, log_level)
                                     : truncated_region(to, so, sr, sceptic_sd, log_level);
}

Region equality_bf_region(double to, double so, double sr, double tau, double log_level) noexcept {
  const double both = norm2(so, sr), r = 2.0 * square(tau / both);
  const double k = log_one_plus(r) + 2.0 * log_level;
  return k < 0.0 ? Region() : Region::around(to, both * std::sqrt(k * (1.0 + 1.0 / r)));
}

// The normal density in a Bayes factor makes `excess` close to a line in y = (tr / step)^2.
double concave_root(RealFunction excess, double step) {
  const auto at_square = [&](double y) { return excess(step * std::sqrt(y)); };
  Sample inner{1.0, at_square(1.0)}, outer = inner;
  if (inner.value <= 0.0) inner = {0.0, at_square(0.0)};
  if (inner.value <= 0.0) return 0.0;
  while (outer.value > 0.0 && outer.x < kInfinity) {
    inner = outer;
    outer = {4.0 * inner.x, at_square(4.0 * inner.x)};
  }
  return step * std::sqrt(find_root(at_square, inner, outer, 1e-13 * inner.x + 1e-15));
}

}  // namespace replicast
