// Regressions on an intercept and one predictor.
#pragma once

#include <vector>

namespace replicast {

// The Wald statistic, chi-square with 2 df, for both least-squares coefficients of y on (1, x)
// being 0, with the estimated residual variance. Needs three points and an x that varies.
double wald_test_of_line(const std::vector<double>& x, const std::vector<double>& y);

struct Slope {
  double estimate;
  double se;
};

// The maximum-likelihood slope of a logistic regression, given the finite predictor values of the
// successes and of the failures. The two must overlap. NaN if the fit does not converge.
Slope logistic_slope(const std::vector<double>& successes, const std::vector<double>& failures);

}  // namespace replicast
