// The probability of success by the sceptical p-value before either study is run (Held, Micheloud
// and Pawel 2022).
#pragma once

#include "core/sides.h"

namespace replicast {

// P(z_sceptical >= critical) for independent zo ~ N(mean, 1) and zr ~ N(mean sqrt(c), 1). One side
// counts only pairs in which both are positive.
double sceptical_project_power(double mean, double c, double critical, Sides sides) noexcept;

}  // namespace replicast
