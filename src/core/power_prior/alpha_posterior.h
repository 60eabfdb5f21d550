// The posterior of the power parameter alpha, on the coordinate u = logit(alpha).
#pragma once

#include <optional>
#include <vector>

#include "core/math/quadrature.h"
#include "core/power_prior/alpha_rule.h"
#include "core/shortest_interval.h"

namespace replicast {

// The alpha of highest posterior density. With the uniform prior it is the empirical Bayes
// estimate.
double alpha_mode(const PowerPriorModel& model, const BetaDistribution& prior) noexcept;

class AlphaPosterior : public SearchableDistribution {
 public:
  // Empty if it cannot be had to ten digits. With Reach::tails each probability is an integral of
  // its own, and otherwise it is looked up in a table.
  static std::optional<AlphaPosterior> create(const PowerPriorModel& model, const BetaPrior& prior,
                                              Reach reach);

  double probability(double alpha, Tail tail) const;
  double quantile(double p, Tail tail) const;

  DistributionPoint at(double u) const override;
  DistributionPoint at_near(double u, const DistributionPoint& known) const override;
  double position(double u) const override { return logistic(u); }
  Bracket bracket(double p, Tail tail) const override;
  std::vector<double> turning_points() const override;

 private:
  AlphaPosterior(const PowerPriorModel& model, const BetaDistribution& prior, double log_total,
                 Reach reach) noexcept;

  double density(double u) const noexcept;
  DistributionPoint without_tails(double u) const noexcept;
  std::vector<Panel> tabulate(double low, double high) const;
  double direct_mass(double low, double high) const;

  PowerPriorModel model_;
  BetaDistribution prior_;
  double log_total_;
  Reach reach_;
  SignChanges turns_;  // of the density of u
  std::vector<Panel> table_;
};

}  // namespace replicast
