#pragma once

#include <vector>

namespace replicast {

struct Node {
  double position;
  double weight;
};

// The Gauss rule with `size` nodes for the mean of a function under Beta(a, b).
std::vector<Node> gauss_jacobi(int size, double a, double b);

}  // namespace replicast
