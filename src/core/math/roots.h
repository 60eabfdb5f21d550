// Roots and minima of functions of one variable. Each solver returns NaN unless it converged.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/math/constants.h"
#include "core/math/function_ref.h"

namespace replicast {

struct Sample {
  double x;
  double value;
};

// The root between two samples of f with finite values of opposite sign, in either order, by
// TOMS 748. It is exact to a few ulp, or to `absolute_tolerance` where that is larger.
double find_root(RealFunction f, Sample one, Sample other, double absolute_tolerance = 0.0);

// A local minimum of f in [low, high] by Brent's method, located to about 1e-8 of the width.
Sample find_minimum(RealFunction f, double low, double high);

struct Tangent {
  double value;
  double slope;
};

// The root of a function that is negative at `low` and positive at `high`, both finite and never
// evaluated. Newton's method from `start`, with a bisection whenever a step leaves the bracket or
// fails to halve the last but one. It ends with the first Newton step below `tolerance`, which
// leaves an error of the order of its square. Boost's version has only a relative tolerance, which
// cannot be met at a root near 0.
template <class Function>
double newton_root(Function&& tangent_at, double low, double high, double start, double tolerance) {
  double x = start >= low && start <= high ? start : 0.5 * low + 0.5 * high;
  double last_step = kInfinity, step_before = kInfinity;
  for (int iteration = 0; iteration < 2200; ++iteration) {  // enough to bisect any two doubles
    const Tangent tangent = tangent_at(x);
    if (std::isnan(tangent.value)) return kNaN;
    if (tangent.value == 0.0) return x;
    (tangent.value < 0.0 ? low : high) = x;
    double next = x - tangent.value / tangent.slope;
    const double step = std::abs(next - x);
    const bool usable = std::isfinite(tangent.slope) && next >= low && next <= high;
    if (usable && step <= tolerance) return next;
    if (!usable || step > 0.5 * step_before) {
      next = 0.5 * low + 0.5 * high;
      if (next <= low || next >= high || high - low <= 1e-6 * tolerance) return next;
    }
    step_before = last_step;
    last_step = std::abs(next - x);
    x = next;
  }
  return kNaN;
}

}  // namespace replicast
