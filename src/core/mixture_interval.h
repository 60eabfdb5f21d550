#pragma once

#include <optional>

#include "core/normal_mixture.h"

namespace replicast {

// The shortest single interval that holds `mass`, or empty if the search fails.
std::optional<Interval> shortest_interval(const NormalMixture& mixture, double mass);

}  // namespace replicast
