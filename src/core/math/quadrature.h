// Gauss-Kronrod integration with an error estimate.
#pragma once

#include <vector>

#include "core/math/function_ref.h"

namespace replicast {

struct Panel {
  double low;
  double high;
  double integral;
  double error;
};

// The 21-point Kronrod rule on [low, high]. The integral is negative if high < low.
Panel integrate_panel(RealFunction f, double low, double high);

// Panels that cover the finite, ascending `breaks`, in order. The worst panel is halved until the
// errors sum to at most `tolerance` times the integral. Empty if that cannot be reached. A peak
// much narrower than its panel can go unseen, so put breaks at and beside every peak.
std::vector<Panel> integrate_panels(RealFunction f, const std::vector<double>& breaks,
                                    double tolerance);

// The sum of those panels, or NaN.
double integrate(RealFunction f, const std::vector<double>& breaks, double tolerance);

}  // namespace replicast
