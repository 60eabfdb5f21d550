// The posterior of the effect theta: a mixture of normals, one for each value of alpha.
#pragma once

#include <optional>
#include <vector>

#include "core/power_prior/alpha_rule.h"

namespace replicast {

// What the analysis assumes: alpha is fixed if given, and otherwise has the Beta prior.
struct PowerPrior {
  const BetaPrior& beta;
  InitialPrior initial;
  std::optional<double> alpha;
};

struct EffectPosterior {
  std::vector<Component> components;
  double alpha_mean;

  NormalMixture mixture() const noexcept { return {components.data(), components.size()}; }
};

// Empty if it cannot be had to ten digits.
std::optional<EffectPosterior> effect_posterior(const Pair& pair, const PowerPrior& prior,
                                                Reach reach = Reach::bulk);

// What it takes to resolve a probability p, or 1 - p.
inline Reach reach_for(double p) noexcept {
  return p < 1e-3 || p > 1.0 - 1e-3 ? Reach::tails : Reach::bulk;
}

}  // namespace replicast
