#include "core/power_prior/model.h"

#include <algorithm>

namespace replicast {

PowerPriorModel::PowerPriorModel(const Pair& pair, const InitialPrior& initial) noexcept
    : pair_(pair),
      prior_mean_(initial.mean),
      d_((pair.tr - pair.to) / pair.so),
      r_(square(pair.sr / pair.so)),
      w_(pair.so / initial.variance * pair.so),
      prior_gap_(w_ > 0.0 ? w_ * ((pair.tr - initial.mean) / pair.so) : 0.0),
      prior_pull_(w_ > 0.0 ? w_ * ((initial.mean - pair.to) / pair.so) : 0.0) {}

bool PowerPriorModel::is_in_range() const noexcept {
  constexpr double kRatio = 1e20;
  return std::abs(d_) <= kRatio && r_ <= square(kRatio) && w_ <= square(kRatio) &&
         std::abs(prior_pull_) <= kRatio * std::max(w_, 1.0);
}

double PowerPriorModel::log_joint(const BetaDistribution& prior, const Proportion& alpha,
                                  double extra) const noexcept {
  const Likelihood at = likelihood(alpha.value);
  return prior.log_kernel(alpha, root_power() + extra, extra) + 0.5 * std::log(at.squared_factor) -
         at.misfit;
}

// (log L)' = (p s - gap (d p + pull (1 + 2 r p))) / (2 p^2 s^2),  gap = d alpha + prior_gap
double PowerPriorModel::log_joint_slope(const BetaDistribution& prior, const Proportion& alpha,
                                        double extra) const noexcept {
  const double a = alpha.value, rest = std::exp(alpha.log_complement);
  const double p = a + w_, s = 1.0 + r_ * p;
  const double likelihood_slope =
      is_flat() ? -0.5 * (r_ * s + d_ * d_) / (s * s)
                : 0.5 * (s - (d_ * a + prior_gap_) / p * (d_ * p + prior_pull_ * (s + r_ * p))) /
                      (p * s * s);
  return (prior.a() + root_power() + extra) * rest - (prior.b() + extra) * a +
         a * rest * likelihood_slope;
}

// The same slope times 2 p^2 s^2 is a quintic. In the odds of alpha, a linear function of alpha is
// the polynomial of its values at 0 and 1, over the positive 1 + odds.
SignChanges PowerPriorModel::turning_points(const BetaDistribution& prior,
                                            double extra) const noexcept {
  using Line = Polynomial<2>;
  const auto opposed = [this](double p) { return -d_ * p - prior_pull_ * (1.0 + 2.0 * r_ * p); };
  const auto ps = Line{w_, w_ + 1.0} * Line{1.0 + r_ * w_, 1.0 + r_ * (w_ + 1.0)};
  const auto likelihood_part =
      ps + Line{prior_gap_, d_ + prior_gap_} * Line{opposed(w_), opposed(w_ + 1.0)};
  return log_sign_changes(ps * ps * Line{2.0 * (prior.a() + extra), -2.0 * (prior.b() + extra)} +
                          Line{0.0, 1.0} * Line{1.0, 0.0} * Line{1.0, 1.0} * likelihood_part);
}

double PowerPriorModel::curvature(const BetaDistribution& prior, double alpha) const noexcept {
  const double p = alpha + w_;
  const double from_likelihood =
      is_flat() ? 0.5 : square(alpha / p) * (0.5 + prior_pull_ * (prior_pull_ / p));
  return (prior.a() + from_likelihood) * square(1.0 - alpha) + prior.b() * square(alpha);
}

double PowerPriorModel::largest_curvature(const BetaDistribution& prior) const noexcept {
  // alpha^2 / p^3 is largest at alpha = 2 w.
  const double alpha = std::min(2.0 * w_, 1.0), p = alpha + w_;
  const double from_pull = is_flat() ? 0.0 : square(alpha / p) * prior_pull_ * (prior_pull_ / p);
  return std::max(prior.a() + 0.5 + from_pull, prior.b());
}

double PowerPriorModel::steepness() const noexcept {
  const double from_prior = is_flat() ? 0.0 : 1.0 / w_ + square(prior_pull_ / w_);
  return std::min(0.5 * d_ * d_ + 2.0 * r_ + from_prior, 1e60);
}

Component PowerPriorModel::effect_given(double alpha, double weight) const noexcept {
  const double inverse_s = 1.0 / (1.0 + r_ * (alpha + w_)), pooled = r_ * inverse_s;
  return {weight, inverse_s * pair_.tr + pooled * alpha * pair_.to + pooled * w_ * prior_mean_,
          pair_.sr * std::sqrt(inverse_s)};
}

}  // namespace replicast
