#include "core/threshold_design.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// The first root of a function that is positive at `start`, scanning in constant ratios up to
// `end`, or infinity. A dip below 0 between two steps shows as a local minimum, which is then
// refined.
double first_root(RealFunction f, double start, double end) {
  constexpr double kRatio = 1.3;
  if (start >= end) return kInfinity;
  Sample last{start, f(start)}, before = last;
  if (last.value <= 0.0) return start;
  while (last.x < end) {
    const Sample next{last.x * kRatio, f(last.x * kRatio)};
    if (next.value <= 0.0) return find_root(f, last, next);
    const double depth = std::max(before.value, next.value) - last.value;
    if (last.value < before.value && last.value < next.value && last.value < depth) {
      const Sample lowest = find_minimum(f, before.x, next.x);
      if (lowest.value <= 0.0) return find_root(f, before, lowest);
    }
    before = last;
    last = next;
  }
  return kInfinity;
}

}  // namespace

TrueEffect design_prior(EffectPrior prior, double zo, double h, double shrinkage) noexcept {
  const double tau = prior == EffectPrior::conditional ? 0.0 : std::sqrt(h);
  const Component effect = forecast_effect(prior, zo, 1.0, tau).with_noise(tau);
  const double kept = prior == EffectPrior::empirical_bayes ? 1.0 : 1.0 - shrinkage;
  return {kept * effect.mean, effect.sd};
}

double threshold_power(TrueEffect effect, double c, double threshold, Sides directions) noexcept {
  if (std::isinf(threshold)) return threshold > 0.0 ? 0.0 : 1.0;
  const double root_c = std::sqrt(c), spread = norm2(1.0, effect.sd * root_c);
  const double hurdle = threshold / spread, shift = effect.mean * (root_c / spread);
  const double power = normal_tail(hurdle - shift);
  return directions == Sides::one ? power : std::min(power + normal_tail(hurdle + shift), 1.0);
}

// With x = sqrt(1 / c + prior_sd^2), t = critical and u = z_power, the target is met where
// m - t x = u sqrt(x^2 + d), d = sd^2 - prior_sd^2. Squaring gives a quadratic in x. Its root is
// taken in the form that does not cancel, and counts only if it solves the unsquared equation.
double threshold_sample_size(TrueEffect effect, double z_power, double critical,
                             double prior_sd) noexcept {
  const double t = critical, u = z_power;
  if (std::isinf(prior_sd)) return kNaN;
  if (u <= -t) return 0.0;
  const double unit = std::max({std::abs(effect.mean), effect.sd, prior_sd});
  const double m = effect.mean / unit, sd = effect.sd / unit, least_x = prior_sd / unit;
  const double d = (sd - least_x) * (sd + least_x), a = (t - u) * (t + u);
  const double root = std::sqrt(m * m + d * a);
  const bool same_signs = m * t * u > 0.0;
  const double x = same_signs ? (m * m - u * u * d) / (m * t + u * root) : (m * t - u * root) / a;
  // (m - t x) / u, which must be the non-negative square root.
  const double spread =
      same_signs ? (m * m + t * t * d) / (t * root + m * u) : (t * root - m * u) / a;
  // 1 / c is x^2 - prior_sd^2 and also spread^2 - sd^2. The smaller squares cancel less.
  const double whole = sd < least_x ? spread : x, part = std::min(sd, least_x);
  if (!(whole > part && x > 0.0 && x < kInfinity && spread >= 0.0)) return kNaN;
  return square(1.0 / (unit * std::sqrt(whole - part) * std::sqrt(whole + part)));
}

// The target is met exactly when the zr that is exceeded with that probability is a success. That
// takes one null tail for each c, where the power would take a critical value.
double controlled_sample_size(TrueEffect effect, double z_power, double zo,
                              const ScepticalLevel& level) noexcept {
  const double u = z_power, nominal = level.nominal(), size = std::abs(zo);
  if (size == 0.0) return kNaN;
  if (nominal == 0.0) return threshold_sample_size(effect, u, 0.0);
  if (u <= -nominal && size > nominal) return 0.0;
  if (u >= 0.0 && effect.mean <= u * effect.sd) return kNaN;

  const auto shortfall = [&](double root_c) {
    const double c = root_c * root_c;
    const double zr = effect.mean * root_c - u * norm2(1.0, effect.sd * root_c);
    const double z = z_sceptical(size, std::max(zr, 0.0), c);
    return sceptical_log_null_tail(z, c) - level.controlled_log_tail();
  };
  // Both z-values must pass nominal / sqrt(1 + sqrt(c)), a lower bound of the critical value.
  const double pace = std::max(effect.mean, 0.0) + std::max(-u, 0.0) * effect.sd + 0.5 * nominal;
  double start = std::max((nominal + u) / pace, square(nominal / size) - 1.0);
  if (u > 0.0) start = std::max(start, std::sqrt(threshold_sample_size(effect, u, 0.0)));
  if (!(start > 0.0)) start = kEpsilon / pace;
  // Unless zr grows with c, the shortfall has reached its limit 17 decades on.
  const bool grows = effect.mean > u * effect.sd;
  constexpr double kSmallestRoot = 1e-165, kLargestRoot = 1e154;  // where c leaves the doubles
  start = std::max(start, kSmallestRoot);
  const double end = grows ? kLargestRoot : std::min(1e17 * std::max(start, 1.0), kLargestRoot);
  const double root_c = first_root(shortfall, start, end);
  return std::isinf(root_c) && !grows ? kNaN : root_c * root_c;
}

}  // namespace replicast
