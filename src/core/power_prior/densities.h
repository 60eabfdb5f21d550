// Posterior densities of the power prior, as logarithms.
#pragma once

#include <optional>

#include "core/power_prior/effect_posterior.h"

namespace replicast {

// Holds the normalising integral, so that a grid of values needs it once. Results are empty where
// ten digits are out of reach.
class PosteriorDensity {
 public:
  PosteriorDensity(const Pair& pair, const PowerPrior& prior);

  std::optional<double> of_alpha(double alpha) const noexcept;
  std::optional<double> of_effect(double theta) const;
  std::optional<double> joint(double theta, double alpha) const noexcept;

 private:
  double of_effect_given(double theta, double alpha) const noexcept;

  Pair pair_;
  BetaPrior beta_;
  InitialPrior initial_;
  std::optional<double> fixed_alpha_;
  PowerPriorModel model_;
  std::optional<double> log_total_;
};

}  // namespace replicast
