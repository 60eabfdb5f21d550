#include "core/evaluation/calibration.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/math/elementary.h"
#include "core/math/kolmogorov.h"
#include "core/math/normal.h"
#include "core/math/regression.h"
#include "core/math/sort.h"
#include "core/parallel.h"
#include "core/scores.h"

namespace replicast {
namespace {

// The variance of the CRPS of a calibrated standard normal forecast: 1/3 - (4 - sqrt(12)) / pi.
constexpr double kCrpsVariance = 1.0 / 3.0 - (4.0 - 3.4641016151377546) / kPi;
// Standard deviations closer than this, relatively, differ by rounding only.
constexpr double kSameSd = 1e-10;

double harmonic_mean_p(const ScoreTests& tests) {
  double count = 0.0, sum = 0.0;
  for (const double p :
       {2.0 * normal_tail(std::abs(tests.z_ls)), 2.0 * normal_tail(std::abs(tests.z_crps)),
        std::exp(-0.5 * tests.chisq_dss), std::exp(-0.5 * tests.chisq_crps)}) {
    if (std::isnan(p)) continue;
    count += 1.0;
    sum += 1.0 / p;
  }
  return count / sum;
}

}  // namespace

// Each regression is taken on the score's excess over its expectation, so that the null hypothesis
// is a line of zeros. Weighting the CRPS by 1 / sd^2 is regressing crps / sd on 1 / sd.
ScoreTests test_scores(const std::vector<double>& u, const std::vector<double>& sd) {
  ScoreTests tests;
  const std::size_t n = u.size();
  if (n < 2) return tests;

  const auto [smallest, largest] = std::minmax_element(sd.begin(), sd.end());
  const Component standard{1.0, 0.0, 1.0};
  std::vector<double> dss_excess, crps_excess, log_sd, inverse_sd;
  for (auto* column : {&dss_excess, &crps_excess, &log_sd, &inverse_sd}) {
    checkpoint();
    column->resize(n);
  }
  double dss_sum = 0.0, crps_sum = 0.0, variance_sum = 0.0;
  for (std::size_t i = 0; i < n; ++i) {
    checkpoint_at(i);
    const double relative_sd = sd[i] / *largest;
    dss_excess[i] = 0.5 * (square(u[i]) - 1.0);
    crps_excess[i] = score(NormalMixture(standard), u[i]).crps - kInvSqrtPi;
    log_sd[i] = std::log(relative_sd);
    inverse_sd[i] = *smallest / sd[i];
    dss_sum += dss_excess[i];
    crps_sum += relative_sd * crps_excess[i];
    variance_sum += square(relative_sd);
  }
  tests.z_ls = dss_sum * std::sqrt(2.0 / static_cast<double>(n));
  tests.z_crps = crps_sum / std::sqrt(kCrpsVariance * variance_sum);
  if (n > 2 && *smallest < *largest * (1.0 - kSameSd)) {
    tests.chisq_dss = wald_test_of_line(log_sd, dss_excess);
    tests.chisq_crps = wald_test_of_line(inverse_sd, crps_excess);
  }
  tests.harmonic_mean_p = harmonic_mean_p(tests);
  return tests;
}

UniformityTest test_uniformity(std::vector<double> pit) {
  if (pit.size() < 2) return {};
  sort_numbers(pit);
  const auto n = static_cast<double>(pit.size());
  double distance = 0.0, below = 0.0;
  for (const double value : pit) {
    distance = std::max({distance, value - below / n, (below + 1.0) / n - value});
    below += 1.0;
  }
  const bool exact = n < 100.0 && std::adjacent_find(pit.begin(), pit.end()) == pit.end();
  return {distance, exact ? kolmogorov_exact_tail(distance, static_cast<int>(n))
                          : kolmogorov_limit_tail(std::sqrt(n) * distance)};
}

}  // namespace replicast
