// Calibration of a group of forecasts of the estimate. What a group cannot support is NaN.
#pragma once

#include <vector>

#include "core/math/constants.h"

namespace replicast {

// The four score-based tests of Held, Rufibach and Balabdaoui (2010).
struct ScoreTests {
  double z_ls = kNaN;
  double z_crps = kNaN;
  double chisq_dss = kNaN;
  double chisq_crps = kNaN;
  double harmonic_mean_p = kNaN;
};

// `u` is Phi^-1(PIT), which is (tr - mean) / sd for a normal forecast.
ScoreTests test_scores(const std::vector<double>& u, const std::vector<double>& sd);

struct UniformityTest {
  double statistic = kNaN;
  double p = kNaN;
};

// Kolmogorov-Smirnov. Like stats::ks.test(), exact for fewer than 100 values without ties.
UniformityTest test_uniformity(std::vector<double> pit);

}  // namespace replicast
