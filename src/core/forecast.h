// The forecasts of Pawel and Held (2020), which are also the design priors.
#pragma once

#include <cmath>

#include "core/math/elementary.h"
#include "core/normal_mixture.h"

namespace replicast {

// The prior of the overall effect theta, given an original estimate ~ N(theta, so^2 + tau^2).
enum class EffectPrior {
  conditional,      // theta is the original estimate
  predictive,       // flat initial prior: methods N and H
  empirical_bayes,  // N(0, g) with the g that makes the original most likely: methods S and SH
};

// theta ~ N(mean, sd^2), where `shrinkage` is the weight that the mean gives to the original.
struct EffectForecast {
  double shrinkage;
  double mean;
  double sd;

  // The forecast of theta plus independent normal noise: heterogeneity, sampling error or both.
  Component with_noise(double noise_sd) const noexcept { return {1.0, mean, norm2(sd, noise_sd)}; }
};

// max(1 - spread^2 / distance^2, 0), in factors that keep their digits near 0.
inline double empirical_bayes_shrinkage(double distance, double spread) noexcept {
  const double size = std::abs(distance);
  return size > spread ? (size - spread) / size * (1.0 + spread / size) : 0.0;
}

// An original with standard deviation `spread` around theta, shrunk towards `centre`.
inline EffectForecast shrink_original(double to, double spread, double shrinkage,
                                      double centre = 0.0) noexcept {
  return {shrinkage, shrinkage * to + (1.0 - shrinkage) * centre, std::sqrt(shrinkage) * spread};
}

inline EffectForecast forecast_effect(EffectPrior prior, double to, double so,
                                      double tau) noexcept {
  if (prior == EffectPrior::conditional) return {1.0, to, 0.0};
  const double spread = norm2(so, tau);
  if (prior == EffectPrior::predictive) return {1.0, to, spread};
  return shrink_original(to, spread, empirical_bayes_shrinkage(to, spread));
}

// Where a replication estimate is significant in the direction of the original, which counts as
// positive at 0. `critical` is the one-sided critical z-value.
struct SignificanceRegion {
  Tail tail;
  double boundary;

  SignificanceRegion(double to, double sr, double critical) noexcept
      : tail(to < 0.0 ? Tail::lower : Tail::upper), boundary(orient(critical * sr, tail)) {}

  bool contains(double tr) const noexcept { return orient(tr - boundary, tail) >= 0.0; }
};

}  // namespace replicast
