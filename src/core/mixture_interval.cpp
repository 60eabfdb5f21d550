#include "core/mixture_interval.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/math/normal.h"
#include "core/math/roots.h"
#include "core/shortest_interval.h"

namespace replicast {
namespace {

// The coordinate is the distance from the tallest component's mean, in the mixture's sd.
class SearchableMixture : public SearchableDistribution {
 public:
  explicit SearchableMixture(const NormalMixture& mixture)
      : origin_(std::max_element(mixture.begin(), mixture.end(),
                                 [](const Component& one, const Component& other) {
                                   return one.weight / one.sd < other.weight / other.sd;
                                 })
                    ->mean),
        unit_(mixture.sd()) {
    parts_.reserve(mixture.size());
    for (const Component& component : mixture) {
      parts_.push_back({component.weight, (component.mean - origin_) / unit_, component.sd / unit_,
                        unit_ / component.sd});
    }
  }

  double position(double x) const override { return origin_ + unit_ * x; }

  DistributionPoint at(double x) const override {
    DistributionPoint point{x, position(x), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0};
    for (const Part& part : parts_) {
      const double z = (x - part.mean) * part.precision;
      const auto [phi, far_tail] = normal_values(z);
      const double density = part.weight * part.precision * phi;
      point.below += part.weight * signed_tail(-z, far_tail);
      point.above += part.weight * signed_tail(z, far_tail);
      point.rate += density;
      point.slope -= density * z * part.precision;
    }
    point.below = std::min(point.below, 1.0);
    point.above = std::min(point.above, 1.0);
    point.log_height = std::log(point.rate);
    point.slope /= point.rate;
    point.rate_slope = point.slope;
    return point;
  }

  Bracket bracket(double p, Tail tail) const override {
    const double z = (tail == Tail::upper ? 1.0 : -1.0) * normal_tail_quantile(p);
    Bracket bracket{kInfinity, -kInfinity, 0.0};
    for (const Part& part : parts_) {
      const double own = part.mean + z * part.sd;
      bracket = {std::min(bracket.low, own), std::max(bracket.high, own),
                 bracket.guess + part.weight * own};
    }
    return bracket;
  }

  // All lie between the extreme means. The walk slows down on approaching a narrow component, so
  // that it cannot step over a mode.
  std::vector<double> turning_points() const override {
    const auto [lowest, highest] = std::minmax_element(
        parts_.begin(), parts_.end(),
        [](const Part& one, const Part& other) { return one.mean < other.mean; });
    std::vector<std::pair<Sample, Sample>> crossings;
    for (Sample from{lowest->mean, 1.0}; from.x < highest->mean;) {
      const double x = std::max(from.x + safe_step(from.x), std::nextafter(from.x, kInfinity));
      const Sample to = x < highest->mean ? Sample{x, gradient(x)} : Sample{highest->mean, -1.0};
      if ((from.value > 0.0) != (to.value > 0.0)) crossings.emplace_back(from, to);
      from = to;
    }
    std::vector<double> points;
    if (crossings.size() < 2) return points;
    points.reserve(crossings.size());
    for (const auto& [from, to] : crossings) {
      // A height is flat at its turning point, so a rough location serves.
      points.push_back(
          find_root([this](double x) { return gradient(x); }, from, to, 0.02 * (to.x - from.x)));
    }
    return points;
  }

 private:
  struct Part {
    double weight;
    double mean;
    double sd;
    double precision;  // 1 / sd
  };

  double safe_step(double x) const noexcept {
    double step = kInfinity;
    for (const Part& part : parts_) {
      step = std::min(step, std::max(0.6 * part.sd, 0.4 * std::abs(x - part.mean)));
    }
    return step;
  }

  // The slope of the log density; 0 where the density underflows.
  double gradient(double x) const noexcept {
    double density = 0.0, derivative = 0.0;
    for (const Part& part : parts_) {
      const double z = (x - part.mean) * part.precision;
      const double own = part.weight * part.precision * normal_density(z);
      density += own;
      derivative -= own * z * part.precision;
    }
    return density > 0.0 ? derivative / density : 0.0;
  }

  double origin_;
  double unit_;
  std::vector<Part> parts_;
};

}  // namespace

std::optional<Interval> shortest_interval(const NormalMixture& mixture, double mass) {
  if (mixture.size() > 1) return shortest_interval(SearchableMixture(mixture), mass);
  const double z = normal_central_quantile(mass);
  return Interval{mixture.from_normal_score(-z), mixture.from_normal_score(z)};
}

}  // namespace replicast
