#pragma once

namespace replicast {

struct Interval {
  double lower;
  double upper;
};

}  // namespace replicast
