#include "core/power_prior/marginal_likelihood.h"

#include <cmath>

#include "core/power_prior/alpha_rule.h"

namespace replicast {
namespace {

// log(N(gap0 | 0, sd0^2) / N(gap1 | 0, sd1^2))
double log_normal_ratio(double gap0, double sd0, double gap1, double sd1) noexcept {
  const double z0 = gap0 / sd0, z1 = gap1 / sd1;
  return 0.5 * (z1 - z0) * (z1 + z0) + log_ratio(sd1, sd0);
}

// log(N(gap | 0, sd^2) / Z) for a flat initial prior
std::optional<double> log_bf_against_prior(double gap, double sd, const Pair& pair,
                                           const BetaPrior& prior) {
  const auto log_integral = integrate_alpha(PowerPriorModel(pair), prior);
  if (!log_integral) return std::nullopt;
  return log_ratio(pair.so, sd) - 0.5 * square(gap / sd) - *log_integral;
}

}  // namespace

std::optional<double> log_marginal_likelihood(const Pair& pair, const BetaPrior& prior,
                                              const InitialPrior& initial) {
  const PowerPriorModel model(pair, initial);
  const auto log_integral = integrate_alpha(model, prior);
  if (!log_integral) return std::nullopt;
  return *log_integral + model.log_unit();
}

std::optional<double> log_bf_effect(const Pair& pair, const BetaPrior& prior,
                                    std::optional<double> alpha) {
  if (!alpha) return log_bf_against_prior(pair.tr, pair.sr, pair, prior);
  return log_normal_ratio(pair.tr, pair.sr, pair.tr - pair.to,
                          norm2(pair.sr, pair.so / std::sqrt(*alpha)));
}

std::optional<double> log_bf_compatibility(const Pair& pair, const BetaPrior& prior,
                                           std::optional<double> unit_variance) {
  if (unit_variance) {
    const double unit_sd = std::sqrt(*unit_variance);
    const double root_shrinkage = unit_sd / norm2(unit_sd, pair.so);
    return log_normal_ratio(pair.tr, norm2(pair.sr, unit_sd),
                            pair.tr - square(root_shrinkage) * pair.to,
                            norm2(pair.sr, root_shrinkage * pair.so));
  }
  const auto inverse =
      log_bf_against_prior(pair.tr - pair.to, norm2(pair.so, pair.sr), pair, prior);
  if (!inverse) return std::nullopt;
  return -*inverse;
}

}  // namespace replicast
