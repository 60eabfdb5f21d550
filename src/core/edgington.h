// Edgington's sum of one-sided p-values, po + weight * pr with weight >= 1, as a criterion of
// replication success (Held, Pawel and Micheloud 2024).
#pragma once

namespace replicast {

// P(U + weight V <= po + weight pr) for independent uniform U and V.
double p_edgington(double po, double pr, double weight = 1.0) noexcept;

// The largest pr with p_edgington <= level^2. At most 0 if none will do, 1 or more if any will.
double edgington_replication_level(double po, double level, double weight = 1.0) noexcept;

// The least zr, in the original's direction, with p_edgington <= level^2. It may be infinite.
double edgington_threshold(double po, double level, double weight = 1.0) noexcept;

}  // namespace replicast
