// A mixture of normals: a forecast, a design prior or the power-prior posterior of the effect.
#pragma once

#include <cstddef>

#include "core/interval.h"
#include "core/math/normal.h"

namespace replicast {

struct Component {
  double weight;
  double mean;
  double sd;
};

enum class Tail { lower, upper };

inline double standardise(double x, const Component& component) noexcept {
  return (x - component.mean) / component.sd;
}

// The lower tail at z is the upper tail at -z. A product, because a branch would be mispredicted
// where the tail follows the sign of the data.
inline double orient(double z, Tail tail) noexcept { return (2 * static_cast<int>(tail) - 1) * z; }

// A view of components that the caller owns, so that a million forecasts allocate nothing. Weights
// sum to 1. Every sd is positive, except that mass() also takes point masses.
class NormalMixture {
 public:
  NormalMixture(const Component* first, std::size_t size) noexcept : first_(first), size_(size) {}
  explicit NormalMixture(const Component& only) noexcept : NormalMixture(&only, 1) {}
  explicit NormalMixture(const Component&& temporary) = delete;

  const Component* begin() const noexcept { return first_; }
  const Component* end() const noexcept { return first_ + size_; }
  std::size_t size() const noexcept { return size_; }

  double mean() const noexcept {
    double sum = 0.0;
    for (const Component& component : *this) sum += component.weight * component.mean;
    return sum;
  }
  double sd() const noexcept { return size_ == 1 ? first_->sd : pooled_sd(); }
  double density(double x) const noexcept;
  double log_density(double x) const noexcept;
  double probability(double x, Tail tail) const noexcept {
    return size_ == 1 ? normal_tail(orient(standardise(x, *first_), tail))
                      : summed_probability(x, tail);
  }
  double log_probability(double x, Tail tail) const noexcept;
  // P(lower <= X <= upper), from the tails that do not cancel; 0 for an empty interval.
  double mass(Interval interval) const noexcept;
  double quantile(double p, Tail tail) const noexcept;
  double quantile_of_log(double log_p, Tail tail) const noexcept;
  // A draw, from a uniform variate that picks the component and a standard normal one.
  double draw(double uniform, double normal) const noexcept;

  // The x whose lower tail is Phi(z). Quantiles are found on this scale, where the distribution
  // function is close to a line and neither tail loses digits.
  double from_normal_score(double z) const noexcept {
    return size_ == 1 ? first_->mean + z * first_->sd : solve_normal_score(z);
  }
  // Phi^-1(P(X <= x)), the inverse of from_normal_score().
  double normal_score(double x) const noexcept;

 private:
  double pooled_sd() const noexcept;
  double summed_probability(double x, Tail tail) const noexcept;
  double solve_normal_score(double z) const noexcept;

  const Component* first_;
  std::size_t size_;
};

}  // namespace replicast
