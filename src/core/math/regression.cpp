#include "core/math/regression.h"

#include <algorithm>
#include <cmath>

#include "core/math/eigen.h"
#include "core/math/elementary.h"
#include "core/parallel.h"

namespace replicast {
namespace {

using Values = Eigen::Map<const Eigen::ArrayXd>;

Values as_array(const std::vector<double>& values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

// The log likelihood of (intercept, slope), with its gradient and information.
struct Likelihood {
  double value = 0.0;
  Eigen::Vector2d gradient = Eigen::Vector2d::Zero();
  Eigen::Matrix2d information = Eigen::Matrix2d::Zero();

  // `sign` is 1 for successes and -1 for failures.
  void add(const Values& predictor, double sign, double centre, const Eigen::Vector2d& beta) {
    // Blocks stay in the cache, and a product of 512 factors up to 2 needs only one logarithm.
    constexpr Eigen::Index kBlock = 512;
    using Block = Eigen::Array<double, Eigen::Dynamic, 1, Eigen::ColMajor, kBlock, 1>;
    for (Eigen::Index start = 0; start < predictor.size(); start += kBlock) {
      const Block x = predictor.segment(start, std::min(kBlock, predictor.size() - start)) - centre;
      const Block margin = sign * (beta[0] + beta[1] * x);
      const Block odds = (-margin.abs().min(700.0)).exp();  // of the less likely outcome
      const Block likelier = (1.0 + odds).inverse();
      const Block miss = (margin > 0.0).select(odds * likelier, likelier);
      const Block weight = odds * likelier.square();
      value += margin.min(0.0).sum() + std::log(likelier.prod());
      gradient += sign * Eigen::Vector2d(miss.sum(), (miss * x).sum());
      const double cross = (weight * x).sum();
      information +=
          (Eigen::Matrix2d() << weight.sum(), cross, cross, (weight * x * x).sum()).finished();
    }
  }
};

}  // namespace

double wald_test_of_line(const std::vector<double>& x, const std::vector<double>& y) {
  const auto n = static_cast<double>(x.size());
  const double x_mean = as_array(x).mean(), y_mean = as_array(y).mean();
  const auto dx = as_array(x) - x_mean;
  const auto dy = as_array(y) - y_mean;
  const double spread = dx.square().sum(), slope = (dx * dy).sum() / spread;
  const double residual_variance = (dy - slope * dx).square().sum() / (n - 2.0);
  return (n * square(y_mean) + spread * square(slope)) / residual_variance;
}

Slope logistic_slope(const std::vector<double>& successes, const std::vector<double>& failures) {
  const Values yes = as_array(successes), no = as_array(failures);
  // Centring where the two classes overlap keeps the information well conditioned.
  const double centre =
      0.5 * (std::max(yes.minCoeff(), no.minCoeff()) + std::min(yes.maxCoeff(), no.maxCoeff()));
  const auto likelihood_at = [&](const Eigen::Vector2d& beta) {
    checkpoint();
    Likelihood likelihood;
    likelihood.add(yes, 1.0, centre, beta);
    likelihood.add(no, -1.0, centre, beta);
    return likelihood;
  };

  // Newton's method, halving any step that lowers the concave likelihood.
  Eigen::Vector2d beta(std::log(static_cast<double>(yes.size()) / static_cast<double>(no.size())),
                       0.0);
  Likelihood current = likelihood_at(beta);
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Eigen::Matrix2d covariance = current.information.inverse();
    Eigen::Vector2d step = covariance * current.gradient;
    // The step in standard errors, squared. An outlying predictor can hold the standard error down
    // for a while, so the slope must have settled too.
    const double se = std::sqrt(covariance(1, 1));
    if (step.dot(current.gradient) < 1e-18 &&
        std::abs(step[1]) < 1e-11 * (std::abs(beta[1]) + se)) {
      return {beta[1] + step[1], se};
    }
    Likelihood next = likelihood_at(beta + step);
    for (int halving = 0; halving < 60 && !(next.value >= current.value * (1.0 + 1e-12));
         ++halving) {
      step /= 2.0;
      next = likelihood_at(beta + step);
    }
    beta += step;
    current = next;
  }
  return {kNaN, kNaN};
}

}  // namespace replicast
