#include "core/interim.h"

#include <cmath>

#include "core/math/normal.h"

namespace replicast {
namespace {

// P(N(margin, variance) >= 0), where the variance may be 0.
double chance_of_margin(double margin, double variance) noexcept {
  if (variance == 0.0) return margin >= 0.0 ? 1.0 : 0.0;
  return normal_cdf(margin / std::sqrt(variance));
}

}  // namespace

// Each margin is scaled so that zi has a coefficient of at most 1, and no sum is Inf - Inf.
std::optional<double> interim_power(double zo, double zi, double c, double f, double critical,
                                    InterimPrior prior, AnalysisPrior analysis) noexcept {
  const double rest = 1.0 - f, root_f = std::sqrt(f);
  if (prior == InterimPrior::informed_predictive) {
    // The precisions of the original pooled with the interim data and with all data, as roots.
    const double so_far = std::sqrt(1.0 + c * f), in_all = std::sqrt(1.0 + c);
    const double share = std::sqrt(c) / in_all, hurdle = critical * so_far / in_all;
    if (analysis == AnalysisPrior::original) {
      const double pooled = zo / so_far + std::sqrt(c) * root_f / so_far * zi;
      return chance_of_margin(pooled - hurdle, rest * (c / (1.0 + c)));
    }
    const double expected = root_f * in_all / so_far * zi + rest * share / so_far * zo;
    return chance_of_margin(expected - hurdle, rest);
  }
  if (analysis == AnalysisPrior::original) return std::nullopt;
  if (prior == InterimPrior::predictive) return chance_of_margin(zi - root_f * critical, rest);
  return chance_of_margin(root_f * zi + rest * std::sqrt(c) * zo - critical, rest);
}

}  // namespace replicast
