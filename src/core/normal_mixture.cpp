#include "core/normal_mixture.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// Sums below this are redone in logarithms, before underflow can cost digits.
constexpr double kSmallestSum = 1e-280;

double component_mass(const Component& component, Interval interval) noexcept {
  if (component.sd == 0.0) {
    return interval.lower <= component.mean && component.mean <= interval.upper ? 1.0 : 0.0;
  }
  const double low = standardise(interval.lower, component);
  if (interval.upper == kInfinity) return normal_tail(low);
  const double high = standardise(interval.upper, component);
  return low > -high ? normal_tail(low) - normal_tail(high) : normal_cdf(high) - normal_cdf(low);
}

// The normal score at x less its target z, with the slope that turns a Newton step into Halley's.
// Empty where plain sums would lose digits.
std::optional<Tangent> halley_tangent(const NormalMixture& mixture, double x, double z,
                                      double unit) noexcept {
  const Tail tail = z > 0.0 ? Tail::upper : Tail::lower;
  double mass = 0.0, density = 0.0, decline = 0.0;  // the last two per `unit` of x
  for (const Component& component : mixture) {
    const double u = standardise(x, component), precision = unit / component.sd;
    const auto [phi, far_tail] = normal_values(u);
    const double part = component.weight * precision * phi;
    mass += component.weight * signed_tail(orient(u, tail), far_tail);
    density += part;
    decline += part * precision * u;
  }
  if (!(mass > kSmallestSum && mass < 0.999 && density > kSmallestSum)) return std::nullopt;
  const double score = orient(normal_tail_quantile(mass), tail);
  const double slope = density / normal_density(score);
  const double bend = 0.5 * (score - z) * (score - decline / density / slope);
  return Tangent{score - z, slope * std::clamp(1.0 - bend, 0.5, 2.0) / unit};
}

}  // namespace

double NormalMixture::pooled_sd() const noexcept {
  const double centre = mean();
  double unit = 0.0;  // keeps the squares in range
  for (const Component& component : *this) {
    unit = std::max({unit, component.sd, std::abs(component.mean - centre)});
  }
  double variance = 0.0;
  for (const Component& component : *this) {
    variance +=
        component.weight * (square(component.sd / unit) + square((component.mean - centre) / unit));
  }
  return unit * std::sqrt(variance);
}

double NormalMixture::density(double x) const noexcept {
  double sum = 0.0;
  for (const Component& component : *this) {
    sum += component.weight * normal_density(standardise(x, component)) / component.sd;
  }
  return sum;
}

double NormalMixture::log_density(double x) const noexcept {
  if (size_ == 1) return normal_log_density(standardise(x, *first_)) - std::log(first_->sd);
  const double plain = density(x);
  if (plain * first_->sd > kSmallestSum && plain > kSmallestSum) return std::log(plain);
  double sum = -kInfinity;
  for (const Component& component : *this) {
    sum = log_add(sum, std::log(component.weight) - std::log(component.sd) +
                           normal_log_density(standardise(x, component)));
  }
  return sum;
}

double NormalMixture::summed_probability(double x, Tail tail) const noexcept {
  double sum = 0.0;
  for (const Component& component : *this) {
    sum += component.weight * normal_tail(orient(standardise(x, component), tail));
  }
  return std::min(sum, 1.0);
}

double NormalMixture::log_probability(double x, Tail tail) const noexcept {
  if (size_ == 1) return normal_log_tail(orient(standardise(x, *first_), tail));
  const double plain = probability(x, tail);
  if (plain > 0.9) {
    return log_one_plus(-probability(x, tail == Tail::upper ? Tail::lower : Tail::upper));
  }
  if (plain > kSmallestSum) return std::log(plain);
  double sum = -kInfinity;
  for (const Component& component : *this) {
    sum = log_add(
        sum, std::log(component.weight) + normal_log_tail(orient(standardise(x, component), tail)));
  }
  return sum;
}

double NormalMixture::mass(Interval interval) const noexcept {
  if (interval.lower > interval.upper) return 0.0;
  double sum = 0.0;
  for (const Component& component : *this) {
    sum += component.weight * component_mass(component, interval);
  }
  return std::min(sum, 1.0);
}

double NormalMixture::normal_score(double x) const noexcept {
  if (size_ == 1) return standardise(x, *first_);
  const Tail tail = x > mean() ? Tail::upper : Tail::lower;
  const double plain = probability(x, tail);
  return orient(plain > kSmallestSum && plain <= 0.9
                    ? normal_tail_quantile(plain)
                    : normal_log_tail_quantile(log_probability(x, tail)),
                tail);
}

double NormalMixture::solve_normal_score(double z) const noexcept {
  // The components' own quantiles bracket the mixture's.
  double low = kInfinity, high = -kInfinity, start = 0.0, narrowest = kInfinity;
  for (const Component& component : *this) {
    const double own = component.mean + z * component.sd;
    low = std::min(low, own);
    high = std::max(high, own);
    start += component.weight * own;
    narrowest = std::min(narrowest, component.sd);
  }
  if (!(low < high)) return start;
  // Halley's error is the cube of its last step, and Newton's the square.
  const bool is_moderate = std::abs(z) < 8.0;
  const auto tangent_at = [&](double x) {
    if (is_moderate) {
      if (const auto tangent = halley_tangent(*this, x, z, narrowest)) return *tangent;
    }
    const double score = normal_score(x);
    return Tangent{score - z, std::exp(log_density(x) - normal_log_density(score))};
  };
  return newton_root(tangent_at, low, high, start, (is_moderate ? 2e-5 : 1e-7) * narrowest);
}

double NormalMixture::quantile(double p, Tail tail) const noexcept {
  const double z = orient(normal_tail_quantile(p), tail);
  return std::isfinite(z) ? from_normal_score(z) : z;
}

double NormalMixture::quantile_of_log(double log_p, Tail tail) const noexcept {
  const double z = orient(normal_log_tail_quantile(log_p), tail);
  return std::isfinite(z) ? from_normal_score(z) : z;
}

double NormalMixture::draw(double uniform, double normal) const noexcept {
  const Component* chosen = begin();
  for (; chosen + 1 != end() && uniform > chosen->weight; ++chosen) uniform -= chosen->weight;
  return chosen->mean + chosen->sd * normal;
}

}  // namespace replicast
