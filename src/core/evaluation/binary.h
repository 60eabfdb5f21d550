// Evaluation of a group of forecasts of significance. What a group cannot support is NaN.
#pragma once

#include <vector>

#include "core/math/constants.h"

namespace replicast {

// The forecasts' log odds of success, split by what happened. Log odds keep apart the
// probabilities that round to 1.
struct Outcomes {
  std::vector<double> successes;
  std::vector<double> failures;
};

struct BinaryScores {
  double expected = kNaN;
  double p_expected = kNaN;
  double brier = kNaN;
  double brier_normalised = kNaN;
  double z_spiegelhalter = kNaN;
  double p_spiegelhalter = kNaN;
};

struct Estimate {
  double value = kNaN;
  double lower = kNaN;
  double upper = kNaN;
};

BinaryScores score_outcomes(const Outcomes& outcomes);

// The slope of the logistic regression of outcome on log odds, with a Wald interval of `z`
// standard errors.
Estimate calibration_slope(Outcomes outcomes, double z);

// The chance that a success was given higher odds than a failure, ties counting half. The interval
// is Wald's on the logit scale, with DeLong's standard error.
Estimate area_under_curve(Outcomes outcomes, double z);

// The share of successes in n > 0 trials, with Wilson's score interval at the critical value z.
Estimate success_rate(double successes, double n, double z) noexcept;

}  // namespace replicast
