#include "core/power_prior/summaries.h"

#include <algorithm>

#include "core/mixture_interval.h"
#include "core/power_prior/alpha_posterior.h"

namespace replicast {

std::optional<EffectSummary> summarise_effect(const Pair& pair, const PowerPrior& prior,
                                              double mass) {
  const auto posterior = effect_posterior(pair, prior, reach_for(std::max(mass, 0.5)));
  if (!posterior) return std::nullopt;
  const NormalMixture mixture = posterior->mixture();
  const auto interval = shortest_interval(mixture, mass);
  if (!interval) return std::nullopt;
  return EffectSummary{mixture.mean(), mixture.sd(), *interval, posterior->alpha_mean};
}

std::optional<Interval> alpha_interval(const Pair& pair, const PowerPrior& prior, double mass) {
  if (prior.alpha) return Interval{*prior.alpha, *prior.alpha};
  const auto posterior = AlphaPosterior::create(PowerPriorModel(pair, prior.initial), prior.beta,
                                                reach_for(std::max(mass, 0.5)));
  if (!posterior) return std::nullopt;
  return shortest_interval(*posterior, mass);
}

std::optional<double> empirical_bayes_alpha(const Pair& pair, const InitialPrior& initial) {
  const PowerPriorModel model(pair, initial);
  if (!model.is_in_range()) return std::nullopt;
  return alpha_mode(model, BetaPrior::uniform());
}

}  // namespace replicast
