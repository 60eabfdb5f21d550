#include "core/scores.h"

#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

// What the scores need of X ~ N(0, sd^2) at a point y, from one exponential and one tail.
struct NormalAt {
  double density;
  double cdf;
  double mean_distance;  // E|X - y|

  NormalAt(double y, double sd) noexcept {
    const auto [phi, tail] = normal_values(y / sd);
    density = phi / sd;
    cdf = signed_tail(-y, tail);
    mean_distance = std::abs(y) * (1.0 - 2.0 * tail) + 2.0 * sd * phi;
  }
};

}  // namespace

// X - X' is a mixture over pairs of components, and the integral of f^2 is its density at 0.
Scores score(const NormalMixture& forecast, double observed) noexcept {
  Scores scores{0.0, -forecast.log_density(observed), 0.0, 0.0};
  for (const Component* one = forecast.begin(); one != forecast.end(); ++one) {
    const NormalAt at(observed - one->mean, one->sd);
    const double own = one->weight * kInvSqrtPi;  // the pair of this component with itself
    scores.quadratic += one->weight * (0.5 * own / one->sd - 2.0 * at.density);
    scores.crps += one->weight * (at.mean_distance - own * one->sd);
    scores.pit += one->weight * at.cdf;
    for (const Component* other = forecast.begin(); other != one; ++other) {
      const NormalAt between(one->mean - other->mean, norm2(one->sd, other->sd));
      scores.quadratic += 2.0 * one->weight * other->weight * between.density;
      scores.crps -= one->weight * other->weight * between.mean_distance;
    }
  }
  return scores;
}

}  // namespace replicast
