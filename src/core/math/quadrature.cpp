#include "core/math/quadrature.h"

#include <algorithm>
#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <cmath>
#include <cstddef>

#include "core/math/boost_policy.h"
#include "core/math/constants.h"

namespace replicast {
namespace {

constexpr std::size_t kMaxHalvings = 400;

}  // namespace

Panel integrate_panel(RealFunction f, double low, double high) {
  // On [-1, 1], because Boost's releases differ in whether they rescale the error estimate.
  const double centre = 0.5 * (low + high), radius = 0.5 * (high - low);
  double difference = 0.0, magnitude = 0.0;
  const double integral =
      boost::math::quadrature::gauss_kronrod<double, 21, BoostPolicy>::integrate(
          [&](double t) { return f(centre + radius * t); }, -1.0, 1.0, 0, 0.0, &difference,
          &magnitude);
  // The difference is the error of the embedded Gauss rule, of degree 19. For an analytic f the
  // Kronrod rule, of degree 31, has about its power 1.5; the factor 200 is QUADPACK's margin.
  const double relative = magnitude > 0.0 ? std::min(200.0 * difference / magnitude, 1.0) : 0.0;
  return {low, high, radius * integral,
          std::abs(radius) * magnitude * relative * std::sqrt(relative)};
}

std::vector<Panel> integrate_panels(RealFunction f, const std::vector<double>& breaks,
                                    double tolerance) {
  std::vector<Panel> panels;
  panels.reserve(2 * breaks.size());
  for (std::size_t i = 1; i < breaks.size(); ++i) {
    if (breaks[i] > breaks[i - 1]) panels.push_back(integrate_panel(f, breaks[i - 1], breaks[i]));
  }
  for (std::size_t halving = 0; halving < kMaxHalvings; ++halving) {
    double integral = 0.0, error = 0.0;
    for (const Panel& panel : panels) {
      integral += panel.integral;
      error += panel.error;
    }
    if (!std::isfinite(integral)) break;
    if (error <= tolerance * std::abs(integral)) return panels;
    const auto worst = std::max_element(panels.begin(), panels.end(),
                                        [](Panel a, Panel b) { return a.error < b.error; });
    const double middle = 0.5 * (worst->low + worst->high);
    const Panel upper = integrate_panel(f, middle, worst->high);
    *worst = integrate_panel(f, worst->low, middle);
    panels.insert(worst + 1, upper);
  }
  return {};
}

double integrate(RealFunction f, const std::vector<double>& breaks, double tolerance) {
  if (breaks.empty() || breaks.front() == breaks.back()) return 0.0;
  const std::vector<Panel> panels = integrate_panels(f, breaks, tolerance);
  double integral = panels.empty() ? kNaN : 0.0;
  for (const Panel& panel : panels) integral += panel.integral;
  return integral;
}

}  // namespace replicast
