// Bayes factors for a replication, as logarithms, on the normal approximation of both estimates.
// They take either sign and any unit, and are NaN where a z-value's square overflows.
#pragma once

#include <optional>

#include "core/pair.h"

namespace replicast {

// The advocate's prior is N(to, so^2): whole, or cut to effects with the original's sign.
enum class Advocate { whole, truncated };

// A normal prior for the effect. An sd of 0 is a point hypothesis.
struct NormalPrior {
  double mean;
  double sd;
};

// N(tr | 0, sr^2 + null_sd^2) / N(tr | mean, sr^2 + sd^2)
double log_bf_normal(double tr, double sr, double null_sd, NormalPrior alternative) noexcept;

// The sceptic's N(0, sceptic_sd^2) against the advocate (Verhagen and Wagenmakers 2014).
double log_bf_replication(const Pair& pair, double sceptic_sd, Advocate advocate) noexcept;

// The least sceptic_sd / so for which the original's Bayes factor of no effect against the sceptic
// is exp(log_level) < 1. Infinite if the original is too weak for any.
double sufficiently_sceptical_sd(double zo, double log_level) noexcept;

// The smallest level at which the advocate beats the sufficiently sceptical prior (Pawel and Held
// 2022), or nothing if there is no such level.
std::optional<double> log_bf_sceptical(const Pair& pair, Advocate advocate) noexcept;

// Equal effects against effects that each vary with sd `tau` (Bayarri and Mayoral 2002).
double log_bf_equality(const Pair& pair, double tau) noexcept;

}  // namespace replicast
