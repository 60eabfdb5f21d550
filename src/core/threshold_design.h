// Power and relative sample size c = so^2 / sr^2 when success means that zr reaches a threshold
// (Micheloud and Held 2022). All is in units of so and in the direction of the original.
#pragma once

#include "core/forecast.h"
#include "core/sceptical.h"

namespace replicast {

// The replication's true effect is N(mean, sd^2), so zr ~ N(mean sqrt(c), 1 + sd^2 c).
struct TrueEffect {
  double mean;
  double sd;
};

// The design prior given zo, which keeps its sign, and h = tau^2 / so^2. The conditional prior
// ignores h, and the empirical Bayes one ignores `shrinkage`, the share by which the original is
// reduced.
TrueEffect design_prior(EffectPrior prior, double zo, double h, double shrinkage) noexcept;

// P(zr >= threshold), or P(|zr| >= threshold) if two directions count.
double threshold_power(TrueEffect effect, double c, double threshold,
                       Sides directions = Sides::one) noexcept;

// The least c >= 0 at which the threshold `critical` sqrt(1 + prior_sd^2 c) is reached with
// probability Phi(z_power), or NaN if there is none. `prior_sd` is 0 for a test of significance and
// sceptical_prior_sd() for the sceptical p-value.
double threshold_sample_size(TrueEffect effect, double z_power, double critical,
                             double prior_sd = 0.0) noexcept;

// The same for the controlled sceptical p-value, whose critical value moves with c. `level` must be
// of the controlled type.
double controlled_sample_size(TrueEffect effect, double z_power, double zo,
                              const ScepticalLevel& level) noexcept;

}  // namespace replicast
