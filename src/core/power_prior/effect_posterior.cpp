#include "core/power_prior/effect_posterior.h"

namespace replicast {

std::optional<EffectPosterior> effect_posterior(const Pair& pair, const PowerPrior& prior,
                                                Reach reach) {
  const PowerPriorModel model(pair, prior.initial);
  if (!model.is_in_range()) return std::nullopt;
  if (prior.alpha) return EffectPosterior{{model.effect_given(*prior.alpha)}, *prior.alpha};

  std::vector<Node> nodes;
  nodes.reserve(64);
  if (!integrate_alpha(model, prior.beta, &nodes, reach)) return std::nullopt;
  EffectPosterior posterior{{}, 0.0};
  posterior.components.reserve(nodes.size());
  for (const Node& node : nodes) {
    posterior.components.push_back(model.effect_given(node.position, node.weight));
    posterior.alpha_mean += node.weight * node.position;
  }
  return posterior;
}

}  // namespace replicast
