// Power and sample size for any criterion and any forecast of the true effect.
#pragma once

#include "core/criteria/criteria.h"
#include "core/normal_mixture.h"

namespace replicast {

// Equal sites, whose mean estimate is judged. `analysed_tau` is the heterogeneity that the analysis
// adds to each site's standard error: tau for random effects, and 0 for a fixed effect.
struct Sites {
  double count;
  double analysed_tau;
};

// The probability of success as a function of a site's standard error.
class PowerCurve {
 public:
  // `effect` forecasts the mean of the sites' true effects, in the original's direction.
  PowerCurve(const Test& test, NormalMixture effect, Sites sites) noexcept;

  double operator()(double sr) const;

  // The limits for a study of no size and for one of infinite size.
  double smallest_study() const;
  double largest_study() const;

  bool is_mixture() const noexcept { return effect_.size() > 1; }
  bool fades() const noexcept { return test_.fades(); }

  // The standard errors between which the curve can change quickly.
  Interval active_range() const noexcept;

  // The sr with the power `target`, if the criterion has a direct route to it; otherwise NaN.
  double direct_solution(double target) const;

 private:
  const Test& test_;
  NormalMixture effect_;
  double root_count_;
  double analysed_tau_;
};

struct Design {
  // The largest sr whose power reaches the target: NaN if none does, and infinite if a study of no
  // size does.
  double sr;
  // The largest sr up to which the power stays at the target or above, or NaN if the largest
  // studies fall short.
  double safe_sr;
  // The supremum of the power. NaN if a solver failed.
  double max_power;
};

Design find_design(const PowerCurve& power, double target);

}  // namespace replicast
