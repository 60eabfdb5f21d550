// Marginal likelihoods and Bayes factors of the power prior, as logarithms. An empty result means
// that the integral over alpha could not be had to ten digits.
#pragma once

#include <optional>

#include "core/pair.h"
#include "core/power_prior/beta_prior.h"
#include "core/power_prior/model.h"

namespace replicast {

std::optional<double> log_marginal_likelihood(const Pair& pair, const BetaPrior& prior,
                                              const InitialPrior& initial = {});

// BF01 of no effect against the power prior with a flat initial prior, and a fixed alpha if given.
std::optional<double> log_bf_effect(const Pair& pair, const BetaPrior& prior,
                                    std::optional<double> alpha = std::nullopt);

// BFdc of different effects, alpha ~ prior, against a common effect, alpha = 1. Given a unit
// variance, "different" is alpha = 0 and the initial prior is N(0, unit_variance).
std::optional<double> log_bf_compatibility(const Pair& pair, const BetaPrior& prior,
                                           std::optional<double> unit_variance);

}  // namespace replicast
