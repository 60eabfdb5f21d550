// The Beta(x, y) prior of the power parameter alpha.
#pragma once

#include <memory>
#include <vector>

#include "core/math/beta.h"
#include "core/math/gauss_jacobi.h"

namespace replicast {

class BetaPrior : public BetaDistribution {
 public:
  // A prior for one pair. It has no Gauss rules, which cost more than they save on one integral.
  BetaPrior(double x, double y) noexcept : BetaDistribution(x, y) {}

  // A prior for many pairs. Its rules are built on first use, by any thread, and shared by copies.
  static BetaPrior reusable(double x, double y);
  static const BetaPrior& uniform();

  // A rule of at least `size` nodes for the integral of sqrt(alpha) g(alpha) against this prior, or
  // null if there is none.
  const std::vector<Node>* rule(double size) const;

 private:
  class Rules;
  static BetaPrior with_rules(double x, double y);

  std::shared_ptr<Rules> rules_;
};

}  // namespace replicast
