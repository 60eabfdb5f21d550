// Where each Bayes factor of core/bayes_factors.h reaches exp(log_level) < 1, for to >= 0.
#pragma once

#include "core/bayes_factors.h"
#include "core/criteria/region.h"
#include "core/math/function_ref.h"

namespace replicast {

// log_bf_normal() <= log_level. Here the level may also be 1 or more.
Region normal_bf_region(double sr, double null_sd, NormalPrior alternative,
                        double log_level) noexcept;

// log_bf_replication() <= log_level, for a sceptic_sd below `to`, or of 0. Empty if it is infinite.
Region replication_bf_region(double to, double so, double sr, double sceptic_sd, Advocate advocate,
                             double log_level) noexcept;

// log_bf_equality() >= -log_level
Region equality_bf_region(double to, double so, double sr, double tau, double log_level) noexcept;

// The root of a concave `excess` that is positive at 0, on the side of `step`, which is its scale.
double concave_root(RealFunction excess, double step);

}  // namespace replicast
