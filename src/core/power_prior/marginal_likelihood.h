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

// BF01 of no effect against the power prior, with a flat initial prior.
std::optional<double> log_bf_effect(const Pair& pair, const BetaPrior& prior);
double log_bf_effect_given(const Pair& pair, double alpha) noexcept;

// BFdc of different effects, alpha ~ prior, against a common effect, alpha = 1.
std::optional<double> log_bf_compatibility(const Pair& pair, const BetaPrior& prior);

// The same for alpha = 0 against alpha = 1, with the initial prior N(0, unit_variance).
double log_bf_discarding(const Pair& pair, double unit_variance) noexcept;

}  // namespace replicast
