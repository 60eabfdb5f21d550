// A study's effect estimate, with what is known of the design behind it. Unknown numbers are NaN.
#pragma once

#include <cmath>
#include <optional>

#include "core/math/constants.h"

namespace replicast {

// In the order of `scale_names` and `design_names` in R/scales.R.
enum class Scale { z, smd, log_odds_ratio, log_risk_ratio, other };
enum class StudyDesign { correlation, two_groups, paired, odds_ratio, risk_ratio, other };

struct SampleSize {
  double n = kNaN;
  double n1 = kNaN;
  double n2 = kNaN;

  bool has_groups() const noexcept { return !std::isnan(n1 + n2); }
};

struct Effect {
  double estimate = kNaN;
  double se = kNaN;
  Scale scale = Scale::other;
  StudyDesign design = StudyDesign::other;
  SampleSize size;
  double risk1 = kNaN;  // the groups' shares of events, before any correction for an empty cell
  double risk2 = kNaN;
};

// The factor that makes a standardised mean difference unbiased (Hedges 1981), for df > 1:
// Gamma(df / 2) / (Gamma((df - 1) / 2) sqrt(df / 2)).
double hedges_factor(double df) noexcept;

// The effect on another scale, with its standard error by the delta method. Fisher's z and the log
// odds ratio meet through d. Empty where no formula applies.
std::optional<Effect> convert_scale(Effect effect, Scale target) noexcept;

}  // namespace replicast
