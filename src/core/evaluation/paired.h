// Compares two methods through the differences of their scores on the same pairs.
#pragma once

#include <vector>

#include "core/evaluation/binary.h"

namespace replicast {

// The mean with Student's interval.
Estimate mean_with_interval(const std::vector<double>& values, double confidence);

// The two-sided p-value of Wilcoxon's signed-rank test. Like stats::wilcox.test(), exact for fewer
// than 50 differences without ties or zeros, and otherwise normal with a continuity correction.
double signed_rank_p(const std::vector<double>& differences);

}  // namespace replicast
