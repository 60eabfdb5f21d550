#include "core/shortest_interval.h"

#include <algorithm>
#include <cmath>

#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// An interval with the required mass. As the mass left below it grows, its length falls while the
// density is higher at b than at a, and rises while it is lower.
struct Window {
  DistributionPoint a;
  DistributionPoint b;

  double length() const noexcept { return b.position - a.position; }
  double tilt() const noexcept { return a.log_height - b.log_height; }
};

// A point whose tail is p to within `tolerance` in its normal score. Halley's method works on that
// score, which is nearly linear in x.
DistributionPoint find_tail(const SearchableDistribution& distribution, double p, Tail tail,
                            Bracket bracket, double tolerance) {
  const double target = normal_tail_quantile(p), sign = tail == Tail::upper ? 1.0 : -1.0;
  std::optional<DistributionPoint> last;
  const auto tangent_at = [&](double x) {
    last = last ? distribution.at_near(x, *last) : distribution.at(x);
    const double score = normal_tail_quantile(tail == Tail::upper ? last->above : last->below);
    const double miss = sign * (score - target), slope = last->rate / normal_density(score);
    const double bend = 0.5 * miss * (last->rate_slope / slope + sign * score);
    return Tangent{std::abs(miss) < tolerance ? 0.0 : miss,
                   slope * std::clamp(1.0 - bend, 0.5, 2.0)};
  };
  const double root = newton_root(tangent_at, bracket.low, bracket.high, bracket.guess, 0.0);
  return std::isnan(root) || !last ? distribution.at(kNaN) : *last;
}

// One more Newton step from such a point, which squares its error.
double last_step(const DistributionPoint& near, double p, Tail tail) noexcept {
  const double step = (tail == Tail::upper ? near.above - p : p - near.below) / near.rate;
  // In a valley without density, any point is the quantile to rounding.
  return std::abs(step * near.rate_slope) < 0.01 ? near.x + step : near.x;
}

class Search {
 public:
  Search(const SearchableDistribution& distribution, double mass)
      : distribution_(distribution), slack_(1.0 - mass), tolerance_(1e-5 * std::min(mass, 0.1)) {}

  // With one mode there is one minimum: against an end of the range, or where the heights agree.
  std::optional<Interval> run_unimodal() const {
    if (std::isfinite(distribution_.position(kInfinity))) {
      const Window ends{distribution_.at(-kInfinity), distribution_.at(kInfinity)};
      const bool at_start = ends.tilt() > 0.0;
      const DistributionPoint& end = at_start ? ends.a : ends.b;
      if (end.log_height > -kInfinity) {
        const Tail tail = at_start ? Tail::upper : Tail::lower;
        const DistributionPoint other = quantile(slack_, tail);
        const double x = last_step(other, slack_, tail);
        if (other.log_height <= end.log_height) {
          return positions({std::min(x, end.x), std::max(x, end.x)});
        }
      }
    }
    constexpr Interval kAnywhere{-kInfinity, kInfinity};
    const auto guess = [this](Tail tail) {
      return distribution_.at(distribution_.bracket(0.5 * slack_, tail).guess);
    };
    const auto found = polish({guess(Tail::lower), guess(Tail::upper)}, kAnywhere, kAnywhere);
    return found ? std::optional(positions(*found)) : std::nullopt;
  }

  // Between two windows at which an end passes a turning point, both heights are monotone.
  std::optional<Interval> run(const std::vector<double>& turning_points) {
    const Window first{distribution_.at(-kInfinity), quantile(slack_, Tail::upper)};
    const Window last{quantile(slack_, Tail::lower), distribution_.at(kInfinity)};
    std::vector<Window> knots{first, last};
    for (const double x : turning_points) {
      const DistributionPoint turn = distribution_.at(x);
      if (turn.below < slack_) knots.push_back({turn, quantile(slack_ - turn.below, Tail::upper)});
      if (turn.above < slack_) knots.push_back({quantile(slack_ - turn.above, Tail::lower), turn});
    }
    for (const Window& knot : knots) {
      if (std::isnan(knot.a.x) || std::isnan(knot.b.x)) return std::nullopt;
      bound_ = std::min(bound_, knot.length());
    }
    std::sort(knots.begin() + 2, knots.end(), [](const Window& one, const Window& other) {
      return one.a.x + one.b.x < other.a.x + other.b.x;
    });
    std::rotate(knots.begin() + 1, knots.begin() + 2, knots.end());

    if (std::isfinite(first.length()) && !(first.tilt() < 0.0)) {
      consider({-kInfinity, last_step(first.b, slack_, Tail::upper)});
    }
    if (std::isfinite(last.length()) && !(last.tilt() > 0.0)) {
      consider({last_step(last.a, slack_, Tail::lower), kInfinity});
    }
    for (std::size_t i = 1; i < knots.size(); ++i) {
      explore(knots[i - 1], knots[i], turning_points.empty() ? 0 : kHalvings);
    }
    return best_;
  }

 private:
  // How finely a stretch is searched in which both heights move the same way, and so may cross
  // more than once.
  static constexpr int kHalvings = 5;

  Interval positions(Interval coordinates) const {
    return {distribution_.position(coordinates.lower), distribution_.position(coordinates.upper)};
  }

  // Newton's method on both ends at once, for the mass and for equal heights. Empty unless it
  // reaches a minimum of the length without leaving the ranges.
  std::optional<Interval> polish(Window window, Interval a_range, Interval b_range) const {
    for (int iteration = 0; iteration < 12; ++iteration) {
      const auto& [a, b] = window;
      const double outside = a.below + b.above, surplus = outside * std::log(outside / slack_);
      const double determinant = b.rate * a.slope - a.rate * b.slope;
      const double step_a = (surplus * b.slope - window.tilt() * b.rate) / determinant;
      const double step_b = (surplus * a.slope - window.tilt() * a.rate) / determinant;
      const Interval next{a.x + step_a, b.x + step_b};
      if (!(determinant > 0.0 && next.lower < next.upper && next.lower >= a_range.lower &&
            next.lower <= a_range.upper && next.upper >= b_range.lower &&
            next.upper <= b_range.upper)) {
        return std::nullopt;
      }
      const auto change = [&](const DistributionPoint& end, double step) {
        return std::abs(step) * (std::abs(end.slope) + end.rate / outside);
      };
      if (change(a, step_a) + change(b, step_b) < 1e-6) return next;
      window = {distribution_.at_near(next.lower, a), distribution_.at_near(next.upper, b)};
    }
    return std::nullopt;
  }

  DistributionPoint quantile(double p, Tail tail) const {
    return find_tail(distribution_, p, tail, distribution_.bracket(p, tail), tolerance_);
  }

  DistributionPoint quantile_between(double p, Tail tail, double low, double high) const {
    const Bracket own = distribution_.bracket(p, tail);
    const Bracket both{std::max(own.low, low), std::min(own.high, high), own.guess};
    return find_tail(distribution_, p, tail, both.low < both.high ? both : own, tolerance_);
  }

  Window halfway(const Window& left, const Window& right) const {
    return {
        quantile_between(0.5 * (left.a.below + right.a.below), Tail::lower, left.a.x, right.a.x),
        quantile_between(0.5 * (left.b.above + right.b.above), Tail::upper, left.b.x, right.b.x)};
  }

  void consider(Interval coordinates) {
    const Interval candidate = positions(coordinates);
    const double length = candidate.upper - candidate.lower;
    if (!best_ || length < best_->upper - best_->lower) best_ = candidate;
    bound_ = std::min(bound_, length);
  }

  void explore(const Window& left, const Window& right, int halvings) {
    if (left.b.position - right.a.position > bound_ * (1.0 + 1e-4)) return;
    const auto [a_low, a_high] = std::minmax(left.a.log_height, right.a.log_height);
    const auto [b_low, b_high] = std::minmax(left.b.log_height, right.b.log_height);
    const bool parallel =
        (left.a.log_height < right.a.log_height) == (left.b.log_height < right.b.log_height);
    if (halvings > 0 && parallel && a_low < b_high && b_low < a_high) {
      const Window middle = halfway(left, right);
      bound_ = std::min(bound_, middle.length());
      explore(left, middle, halvings - 1);
      explore(middle, right, halvings - 1);
    } else if (left.tilt() < 0.0 && right.tilt() >= 0.0) {
      descend(left, right);
    }
  }

  // Finds the minimum between a window that is still shortening and one that is lengthening.
  void descend(Window left, Window right) {
    Window middle = left;
    for (int halving = 0; halving < 60; ++halving) {
      middle = halfway(left, right);
      // The ranges' ends are only as exact as the quantiles, so they get a margin.
      const auto range = [](double low, double high) {
        const double margin = 0.01 * (high - low);
        return std::isfinite(margin) ? Interval{low - margin, high + margin}
                                     : Interval{low - 1e-3, high + 1e-3};
      };
      const auto found = polish(middle, range(left.a.x, right.a.x), range(left.b.x, right.b.x));
      if (found) return consider(*found);
      (middle.tilt() < 0.0 ? left : right) = middle;
    }
    // The heights are equal to rounding, or equal only where one tail has next to no mass left. So
    // it is the other end that can make the mass exact.
    const auto& [a, b] = middle;
    consider(a.below > b.above ? Interval{last_step(a, slack_ - b.above, Tail::lower), b.x}
                               : Interval{a.x, last_step(b, slack_ - a.below, Tail::upper)});
  }

  const SearchableDistribution& distribution_;
  double slack_;      // the mass outside the interval
  double tolerance_;  // of the quantiles that guide the search
  double bound_ = kInfinity;
  std::optional<Interval> best_;
};

}  // namespace

double solve_quantile(const SearchableDistribution& distribution, double p, Tail tail) {
  return last_step(find_tail(distribution, p, tail, distribution.bracket(p, tail), 1e-7), p, tail);
}

std::optional<Interval> shortest_interval(const SearchableDistribution& distribution, double mass) {
  Search search(distribution, mass);
  const std::vector<double> turning_points = distribution.turning_points();
  const auto quick = turning_points.empty() ? search.run_unimodal() : std::nullopt;
  return quick ? quick : search.run(turning_points);
}

}  // namespace replicast
