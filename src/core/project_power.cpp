#include "core/project_power.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

constexpr double kNegligible = 1e-14;
constexpr double kUnderflowDistance = 39.0;  // the normal density is 0 beyond this

// P(X >= x) for X ~ N(mean, 1), or P(|X| >= x) for two sides.
double tail_beyond(double x, double mean, Sides sides) noexcept {
  return normal_tail(x - mean) + (sides == Sides::two ? normal_tail(x + mean) : 0.0);
}

// The root of what a coordinate `v` on the boundary adds to the curvature of the log integrand.
double bend(double v, double mean) noexcept {
  return std::sqrt(v) * std::sqrt(v + std::max(v - mean, 0.0));
}

// The mass of independent N(low, 1) and N(high, 1), low <= high, on the positive pairs (x, t) with
// (x^2 - z^2) (t^2 - z^2) >= c z^4. Two sides add the mirror images, and need low >= 0.
//
// The boundary is t = hypot(z, w), x = z hypot(1, z sqrt(c) / w), and the mass is the integral of
// phi(t - high) Q(x - low) w^2 / t over log(w). The region is convex, so the integrand has a single
// peak, which the mirror images never exceed. It is analytic and vanishes at both ends, so the
// trapezoidal rule, marching outwards, converges geometrically. The larger mean has the narrower
// feature, which as a density also limits the range.
double success_mass(double low, double high, double c, double z, Sides sides) noexcept {
  const double both_significant = tail_beyond(z, low, sides) * tail_beyond(z, high, sides);
  if (z == 0.0 || c < 1e-40 || both_significant == 0.0) return both_significant;
  const double root_c = std::sqrt(c), corner = z * std::sqrt(1.0 + root_c);
  if (corner - high > kUnderflowDistance) return 0.0;

  const auto x_at = [&](double w) { return z * norm2(1.0, z * root_c / w); };
  const double first_t = std::max(high, corner) + 0.25;
  const double first_w = std::sqrt(first_t - z) * std::sqrt(first_t + z);
  // The step is limited by the peak's width, and by the strip in which the integrand is analytic.
  const double step = 1.0 / norm2(1.5 * norm2(bend(first_t, high), bend(x_at(first_w), low)), 8.0);
  // `moved` is w - first_w, which keeps its digits where t is too large to show a step.
  const auto term_at = [&](double w, double moved) {
    const double t = norm2(z, w);
    double density = normal_density((first_t - high) + moved * ((w + first_w) / (t + first_t)));
    if (sides == Sides::two) density += normal_density(t + high);
    return density * (w / t) * (w * step) * tail_beyond(x_at(w), low, sides);
  };
  double sum = term_at(first_w, 0.0);
  for (const double growth : {std::expm1(step), std::expm1(-step)}) {
    for (double w = first_w, moved = 0.0;;) {
      moved += w * growth;
      w += w * growth;
      const double term = term_at(w, moved);
      sum += term;
      // The first terms can underflow although the peak, at a larger t, does not.
      const bool before_peak = sum == 0.0 && growth > 0.0 && moved < kUnderflowDistance;
      if (!(term > kNegligible * sum) && !before_peak) break;
    }
  }
  return sum;
}

}  // namespace

double sceptical_project_power(double mean, double c, double critical, Sides sides) noexcept {
  const double original = sides == Sides::one ? mean : std::abs(mean);
  const double replication = original * std::sqrt(c);
  const auto [low, high] = std::minmax(original, replication);
  return std::min(success_mass(low, high, c, critical, sides), 1.0);
}

}  // namespace replicast
