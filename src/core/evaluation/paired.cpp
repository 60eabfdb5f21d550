#include "core/evaluation/paired.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/sort.h"
#include "core/math/special.h"

namespace replicast {
namespace {

// P(V <= v), from the number of subsets of the ranks 1..n with each sum.
double signed_rank_cdf(std::size_t v, std::size_t n) {
  std::vector<double> subsets(v + 1, 0.0);
  subsets[0] = 1.0;
  for (std::size_t rank = 1; rank <= n; ++rank) {
    for (std::size_t sum = v; sum >= rank; --sum) subsets[sum] += subsets[sum - rank];
  }
  return std::ldexp(std::accumulate(subsets.begin(), subsets.end(), 0.0), -static_cast<int>(n));
}

}  // namespace

Estimate mean_with_interval(const std::vector<double>& values, double confidence) {
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  if (n < 2.0) return {mean};
  double unit = 0.0, squares = 0.0;  // the unit keeps the squares in range
  for (const double value : values) unit = std::max(unit, std::abs(value - mean));
  for (const double value : values) squares += unit > 0.0 ? square((value - mean) / unit) : 0.0;
  const double reach = student_tail_quantile(0.5 * (1.0 - confidence), n - 1.0) * unit *
                       std::sqrt(squares / (n * (n - 1.0)));
  return {mean, mean - reach, mean + reach};
}

double signed_rank_p(const std::vector<double>& differences) {
  std::vector<double> gains, losses;
  for (const double difference : differences) {
    if (difference > 0.0) gains.push_back(difference);
    if (difference < 0.0) losses.push_back(-difference);
  }
  const std::size_t size = gains.size() + losses.size();
  if (differences.size() < 2 || size == 0) return kNaN;
  sort_numbers(gains);
  sort_numbers(losses);

  // Merges the two lists; each run of equal sizes shares its mean rank.
  double ranked = 0.0, rank_sum = 0.0, ties = 0.0;
  for (std::size_t gain = 0, loss = 0; gain + loss < size;) {
    const double value = std::min(gain < gains.size() ? gains[gain] : kInfinity,
                                  loss < losses.size() ? losses[loss] : kInfinity);
    const std::size_t first_gain = gain;
    while (gain < gains.size() && gains[gain] == value) ++gain;
    while (loss < losses.size() && losses[loss] == value) ++loss;
    const double run = static_cast<double>(gain + loss) - ranked;
    rank_sum += static_cast<double>(gain - first_gain) * (ranked + 0.5 * (run + 1.0));
    ties += run * (run * run - 1.0);
    ranked += run;
  }

  const double centre = ranked * (ranked + 1.0) / 4.0, distance = std::abs(rank_sum - centre);
  if (size < 50 && size == differences.size() && ties == 0.0) {
    return std::min(2.0 * signed_rank_cdf(static_cast<std::size_t>(centre - distance), size), 1.0);
  }
  const double variance = centre * (2.0 * ranked + 1.0) / 6.0 - ties / 48.0;
  return 2.0 * normal_tail(std::max(distance - 0.5, 0.0) / std::sqrt(variance));
}

}  // namespace replicast
