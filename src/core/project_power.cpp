#include "core/project_power.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

constexpr double kNegligible = 1e-14;
constexpr double kUnderflowDistance = 39.0;  // the normal density is 0 beyond this

// The mass of independent N(low, 1) and N(high, 1), low <= high, on the positive pairs (x, t) with
// (x^2 - z^2) (t^2 - z^2) >= c z^4. An absolute error of `floor` does not matter.
//
// The boundary is t = hypot(z, w), x = z hypot(1, z sqrt(c) / w), and the mass is the integral of
// phi(t - high) Q(x - low) w^2 / t over log(w). The region is convex, so the integrand has a single
// peak. It is analytic and vanishes at both ends, so the trapezoidal
// rule, marching outwards, converges geometrically. The larger mean has the narrower feature, which
// as a density also limits the range.
double quadrant_mass(double low, double high, double c, double z, double floor) noexcept {
  const double bound = normal_tail(z - low) * normal_tail(z - high);
  if (bound <= floor) return 0.0;
  if (z == 0.0 || c < 1e-40) return bound;
  const double root_c = std::sqrt(c), corner = z * std::sqrt(1.0 + root_c);
  if (corner - high > kUnderflowDistance) return 0.0;

  // The march starts at or before the peak.
  const double first_t = std::max(high, corner) + 0.25;
  const double first_w = std::sqrt(first_t - z) * std::sqrt(first_t + z);
  const auto x_at = [&](double w) { return z * norm2(1.0, z * root_c / w); };
  // The root of the log integrand's curvature, to which each coordinate adds v^2 + v (v - mean).
  const auto bend = [](double v, double mean) {
    return std::sqrt(v) * std::sqrt(v + std::max(v - mean, 0.0));
  };
  const double sharpness = norm2(bend(first_t, high), bend(x_at(first_w), low));
  // For an error of exp(-nats), the peak's width allows a step of order 1 / sqrt(nats), and the
  // strip in which the integrand is analytic one of order 1 / nats.
  const double tolerance = std::clamp(floor / bound, kNegligible, 1e-3),
               nats = -std::log(tolerance);
  const double step = 1.0 / norm2(0.27 * std::sqrt(nats) * sharpness, 0.25 * nats);
  double sum = 0.0;
  // `moved` is w - first_w, which keeps its digits where t is too large to show a step.
  const auto march = [&](double growth, bool skip_first) {
    for (double w = first_w, moved = 0.0;; skip_first = false) {
      if (!skip_first) {
        const double t = norm2(z, w), x = x_at(w);
        const double offset = (first_t - high) + moved * ((w + first_w) / (t + first_t));
        const double term = normal_density(offset) * (w / t) * (w * step) * normal_tail(x - low);
        sum += term;
        const bool before_peak = sum == 0.0 && growth > 0.0 && offset < kUnderflowDistance;
        if (!(term > tolerance * sum) && !before_peak) return;
      }
      moved += w * growth;
      w += w * growth;
    }
  };
  march(std::expm1(step), false);
  march(std::expm1(-step), true);
  return sum;
}

}  // namespace

double sceptical_project_power(double mean, double c, double critical, Sides sides) noexcept {
  double power = 0.0;
  const auto add_quadrant = [&](double zo, double zr) {
    power += quadrant_mass(std::min(zo, zr), std::max(zo, zr), c, critical, kNegligible * power);
  };
  const double original = sides == Sides::one ? mean : std::abs(mean);
  const double replication = original * std::sqrt(c);
  add_quadrant(original, replication);
  if (sides == Sides::two) {
    add_quadrant(original, -replication);
    add_quadrant(-original, replication);
    add_quadrant(-original, -replication);
  }
  return std::min(power, 1.0);
}

}  // namespace replicast
