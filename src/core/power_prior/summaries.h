// Intervals and estimates from the power prior. Empty where ten digits are out of reach.
#pragma once

#include <optional>

#include "core/power_prior/effect_posterior.h"

namespace replicast {

struct EffectSummary {
  double mean;
  double sd;
  Interval interval;
  double alpha_mean;
};

// The intervals are the shortest that hold `mass`.
std::optional<EffectSummary> summarise_effect(const Pair& pair, const PowerPrior& prior,
                                              double mass);
std::optional<Interval> alpha_interval(const Pair& pair, const PowerPrior& prior, double mass);

// The alpha of highest marginal likelihood.
std::optional<double> empirical_bayes_alpha(const Pair& pair, const InitialPrior& initial);

}  // namespace replicast
