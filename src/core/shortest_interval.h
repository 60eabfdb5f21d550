// The shortest single interval that holds a given mass, for any number of modes.
#pragma once

#include <optional>
#include <vector>

#include "core/interval.h"
#include "core/normal_mixture.h"

namespace replicast {

// A distribution at the coordinate x, which runs over the whole real line.
struct DistributionPoint {
  double x;
  double position;    // the variable itself, increasing in x; lengths are measured in it
  double below;       // P(X <= x)
  double above;       // P(X > x)
  double rate;        // the derivative of `below` in x
  double rate_slope;  // the derivative of log(rate) in x
  double log_height;  // of the density of `position`
  double slope;       // the derivative of `log_height` in x
};

// Finite coordinates on either side of a quantile, and a guess at it.
struct Bracket {
  double low;
  double high;
  double guess;
};

class SearchableDistribution {
 public:
  virtual ~SearchableDistribution() = default;

  // x may be infinite.
  virtual DistributionPoint at(double x) const = 0;
  // The same, for a distribution that can save work by knowing a point nearby.
  virtual DistributionPoint at_near(double x, const DistributionPoint& /*known*/) const {
    return at(x);
  }
  virtual double position(double x) const = 0;
  // For 0 < p < 1.
  virtual Bracket bracket(double p, Tail tail) const = 0;
  // The coordinates of the density's modes and antimodes. May be empty if it has no antimode.
  virtual std::vector<double> turning_points() const = 0;
};

// The coordinate at which the tail is p, for 0 < p < 1.
double solve_quantile(const SearchableDistribution& distribution, double p, Tail tail);

// In positions. Empty if the search fails.
std::optional<Interval> shortest_interval(const SearchableDistribution& distribution, double mass);

}  // namespace replicast
