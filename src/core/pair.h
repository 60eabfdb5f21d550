#pragma once

namespace replicast {

// The estimate and standard error of an original study and of its replication.
struct Pair {
  double to;
  double so;
  double tr;
  double sr;
};

}  // namespace replicast
