// The learned forecast "L": what past replications say about the true effect in the next one.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "core/math/elementary.h"
#include "core/normal_mixture.h"

namespace replicast {

// The four components of a learned forecast: absent, real, and the wide form of each.
struct LearnedForecast {
  std::array<Component, 4> components;

  // The forecast of the effect plus independent normal noise: heterogeneity, sampling error or
  // both.
  LearnedForecast with_noise(double noise_sd) const noexcept {
    LearnedForecast noisy = *this;
    for (Component& component : noisy.components) component.sd = norm2(component.sd, noise_sd);
    return noisy;
  }

  NormalMixture mixture() const& noexcept { return {components.data(), components.size()}; }
  NormalMixture mixture() const&& = delete;
};

// With v = spread^2 (to^2 + so^2), the replication's true effect is
//   absent, N(0, tau^2),                               with weight (1 - p_wide) (1 - p_real),
//   real,   N(fraction to, tau^2 + v),                 with weight (1 - p_wide) p_real,
//   wide,   N(either mean, tau^2 + v + tau_wide^2),    with weight p_wide / 2 each.
// The log odds of p_real move from `weak` to `strong` as |to / so| passes z_mid.
struct LearnedModel {
  static constexpr std::size_t kCoefficients = 8;
  // The power of z in strength(). Selection for significance piles chance findings up just past
  // z = 2, and they die out over the next two units.
  static constexpr double kSteepness = 6.0;

  double weak;
  double strong;
  double z_mid;
  double fraction;
  double spread;
  double tau;
  double p_wide;
  double tau_wide;

  // From what model_coefficients() returns in R: the order above, with probabilities for log odds.
  static LearnedModel from_coefficients(const double* c) noexcept {
    return {logit(c[0]), logit(c[1]), c[2], c[3], c[4], c[5], c[6], c[7]};
  }

  std::array<double, kCoefficients> coefficients() const noexcept {
    return {logistic(weak), logistic(strong), z_mid, fraction, spread, tau, p_wide, tau_wide};
  }

  // z^6 / (z^6 + z_mid^6): from 0 for the weakest original to 1 for the strongest.
  double strength(double to, double so) const noexcept {
    const double ratio_squared = square(z_mid * (so / to));
    return 1.0 / (1.0 + ratio_squared * square(ratio_squared));
  }

  // The replication's true effect, heterogeneity included and sampling error not. `unit` is the
  // size of one Fisher z on the scale of `to` and `so`: learned_unit() in R.
  LearnedForecast true_effect(double to, double so, double unit = 1.0) const noexcept {
    const double p_real = logistic(weak + (strong - weak) * strength(to, so));
    const double mean = fraction * to;
    const double absent_sd = unit * tau;
    const double real_sd = norm2(absent_sd, norm2(spread * to, spread * so));
    const double wide_sd = norm2(real_sd, unit * tau_wide);
    return {{{{(1.0 - p_wide) * (1.0 - p_real), 0.0, absent_sd},
              {(1.0 - p_wide) * p_real, mean, real_sd},
              {0.5 * p_wide, 0.0, wide_sd},
              {0.5 * p_wide, mean, wide_sd}}}};
  }

  // The mean of one of this model's forecasts, as a share of the original estimate.
  double shrinkage(const LearnedForecast& forecast) const noexcept {
    return fraction * (forecast.components[1].weight + forecast.components[3].weight);
  }
};

}  // namespace replicast
