#include "core/edgington.h"

#include <algorithm>
#include <cmath>

#include "core/math/normal.h"

namespace replicast {

// The sum has a trapezoidal density. Dividing by the weight first keeps the squares in range.
double p_edgington(double po, double pr, double weight) noexcept {
  const double sum = po + weight * pr;
  if (sum <= 1.0) return 0.5 * sum * (sum / weight);
  if (sum <= weight) return (sum - 0.5) / weight;
  const double rest = (1.0 - po) + weight * (1.0 - pr);
  return 1.0 - 0.5 * rest * (rest / weight);
}

double edgington_replication_level(double po, double level, double weight) noexcept {
  const double overall = level * level, corner = 0.5 / weight;
  if (overall <= corner) return (2.0 * level * std::sqrt(0.5 * weight) - po) / weight;
  if (overall <= 1.0 - corner) return overall + (0.5 - po) / weight;
  return 1.0 + (1.0 - po) / weight - std::sqrt(2.0 * (1.0 - level) * (1.0 + level) / weight);
}

double edgington_threshold(double po, double level, double weight) noexcept {
  return normal_tail_quantile(std::clamp(edgington_replication_level(po, level, weight), 0.0, 1.0));
}

}  // namespace replicast
