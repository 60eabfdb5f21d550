#include "core/power_prior/densities.h"

#include <cmath>

#include "core/math/normal.h"

namespace replicast {

PosteriorDensity::PosteriorDensity(const Pair& pair, const PowerPrior& prior)
    : pair_(pair),
      beta_(prior.beta),
      initial_(prior.initial),
      fixed_alpha_(prior.alpha),
      model_(pair, prior.initial),
      log_total_(prior.alpha ? std::nullopt : integrate_alpha(model_, beta_)) {}

std::optional<double> PosteriorDensity::of_alpha(double alpha) const noexcept {
  if (!log_total_) return std::nullopt;
  if (alpha < 0.0 || alpha > 1.0) return -kInfinity;
  return model_.log_joint(beta_, Proportion::from_value(alpha), -1.0) - *log_total_;
}

double PosteriorDensity::of_effect_given(double theta, double alpha) const noexcept {
  const Component normal = model_.effect_given(alpha);
  return NormalMixture(normal).log_density(theta);
}

// The prior density of theta is the marginal likelihood of a replication that found it exactly. So
// each theta gets the rule that suits it, and far tails keep their digits.
std::optional<double> PosteriorDensity::of_effect(double theta) const {
  if (fixed_alpha_ && model_.is_in_range()) return of_effect_given(theta, *fixed_alpha_);
  if (!log_total_) return std::nullopt;
  const double log_likelihood =
      normal_log_density((theta - pair_.tr) / pair_.sr) - std::log(pair_.sr);
  if (std::isinf(log_likelihood)) return log_likelihood;
  const auto log_prior =
      integrate_alpha(PowerPriorModel({pair_.to, pair_.so, theta, 0.0}, initial_), beta_);
  if (!log_prior) return std::nullopt;
  return log_likelihood + *log_prior - *log_total_;
}

std::optional<double> PosteriorDensity::joint(double theta, double alpha) const noexcept {
  const auto marginal = of_alpha(alpha);
  if (!marginal || std::isinf(*marginal)) return marginal;
  return *marginal + of_effect_given(theta, alpha);
}

}  // namespace replicast
