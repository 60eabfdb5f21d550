// Proper scores of a forecast (Gneiting and Raftery 2007). Smaller is better.
#pragma once

#include "core/normal_mixture.h"

namespace replicast {

struct Scores {
  double quadratic;    // integral of f^2, minus 2 f(y)
  double logarithmic;  // -log f(y)
  double crps;         // E|X - y| - E|X - X'| / 2
  double pit;          // F(y)
};

Scores score(const NormalMixture& forecast, double observed) noexcept;

}  // namespace replicast
