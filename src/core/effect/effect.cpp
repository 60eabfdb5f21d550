#include "core/effect/effect.h"

#include "core/math/elementary.h"
#include "core/math/special.h"

namespace replicast {
namespace {

constexpr double kLogisticSd = 1.81379936423421785059;  // pi / sqrt(3)

// sqrt(h) in r = d / sqrt(d^2 + h). Where the sizes are known, this r is t / sqrt(t^2 + df).
double d_per_sinh_z(const Effect& effect) noexcept {
  const auto [n, n1, n2] = effect.size;
  if (effect.design == StudyDesign::paired) return std::isnan(n) ? 1.0 : std::sqrt((n - 1.0) / n);
  return effect.size.has_groups() ? std::sqrt((n - 2.0) / n1 + (n - 2.0) / n2) : 2.0;
}

}  // namespace

double hedges_factor(double df) noexcept {
  if (df < 42.0) return 1.0 / (gamma_ratio(0.5 * (df - 1.0), 0.5) * std::sqrt(0.5 * df));
  // The asymptotic series of Gamma(y + 3/4) / (Gamma(y + 1/4) sqrt(y)), which is even in y. The
  // first term left out is below 3e-16.
  const double y = 0.5 * df - 0.75, u = 1.0 / (y * y);
  const double series =
      1.0 + u * (1.0 / 64 + u * (-19.0 / 8192 + u * (631.0 / 524288 - u * (174317.0 / 134217728))));
  return std::sqrt(1.0 - 1.5 / df) * series;
}

std::optional<Effect> convert_scale(Effect effect, Scale target) noexcept {
  if (effect.scale == target) return effect;
  const auto converts = [&](Scale scale) {
    return scale == Scale::z || scale == Scale::smd ||
           (scale == Scale::log_odds_ratio && effect.design != StudyDesign::paired);
  };
  if (!converts(effect.scale) || !converts(target)) return std::nullopt;

  double &estimate = effect.estimate, &se = effect.se;
  if (effect.scale == Scale::z) {
    const double unit = d_per_sinh_z(effect);
    se *= unit * std::cosh(estimate);
    estimate = unit * std::sinh(estimate);
  } else if (effect.scale == Scale::log_odds_ratio) {
    se /= kLogisticSd;
    estimate /= kLogisticSd;
  }
  if (target == Scale::z) {
    const double unit = d_per_sinh_z(effect);
    se /= norm2(estimate, unit);
    estimate = inverse_sinh(estimate / unit);
  } else if (target == Scale::log_odds_ratio) {
    se *= kLogisticSd;
    estimate *= kLogisticSd;
  }
  effect.scale = target;
  return effect;
}

}  // namespace replicast
