// Integrates over the posterior of alpha, to a relative error of 1e-12.
#pragma once

#include <optional>
#include <vector>

#include "core/power_prior/beta_prior.h"
#include "core/power_prior/model.h"

namespace replicast {

enum class Reach {
  bulk,   // the nodes give any probability of theta to 1e-13
  tails,  // they give it to ten digits, down to 1e-290
};

// The log of the integral of L(alpha) against the prior. If `nodes` is given, it receives values
// of alpha with posterior weights. Empty if the error cannot be held.
std::optional<double> integrate_alpha(const PowerPriorModel& model, const BetaPrior& prior,
                                      std::vector<Node>* nodes = nullptr,
                                      Reach reach = Reach::bulk);

}  // namespace replicast
