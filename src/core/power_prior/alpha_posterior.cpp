#include "core/power_prior/alpha_posterior.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

double total_of(const std::vector<Panel>& panels) noexcept {
  double total = panels.empty() ? kNaN : 0.0;
  for (const Panel& panel : panels) total += panel.integral;
  return total;
}

}  // namespace

double alpha_mode(const PowerPriorModel& model, const BetaDistribution& prior) noexcept {
  // Of two poles, the steeper is the mode.
  const double exponent_at_0 = prior.a() + model.root_power() - 1.0,
               exponent_at_1 = prior.b() - 1.0;
  if (std::min(exponent_at_0, exponent_at_1) < 0.0)
    return exponent_at_0 < exponent_at_1 ? 0.0 : 1.0;

  const auto height = [&](double u) {
    return model.log_joint(prior, Proportion::from_logit(u), -1.0);
  };
  double best = height(-kInfinity) > height(kInfinity) ? -kInfinity : kInfinity;
  for (const double u : model.turning_points(prior, -1.0)) {
    if (height(u) >= height(best)) best = u;
  }
  return logistic(best);
}

AlphaPosterior::AlphaPosterior(const PowerPriorModel& model, const BetaDistribution& prior,
                               double log_total, Reach reach) noexcept
    : model_(model),
      prior_(prior),
      log_total_(log_total),
      reach_(reach),
      turns_(model.turning_points(prior, 0.0)) {}

std::optional<AlphaPosterior> AlphaPosterior::create(const PowerPriorModel& model,
                                                     const BetaPrior& prior, Reach reach) {
  const auto log_total = integrate_alpha(model, prior);
  if (!log_total) return std::nullopt;
  AlphaPosterior posterior(model, prior, *log_total, reach);
  posterior.table_ = posterior.tabulate(-kInfinity, kInfinity);
  // The table and the total come from unrelated rules, so each checks the other.
  if (!(std::abs(total_of(posterior.table_) - 1.0) < 1e-10)) return std::nullopt;
  return posterior;
}

double AlphaPosterior::density(double u) const noexcept {
  return model_.joint(prior_, Proportion::from_logit(u), log_total_);
}

// The density is monotone between turning points. Each such stretch is cut into panels that double
// in width from its high end, until what is left is negligible.
std::vector<Panel> AlphaPosterior::tabulate(double low, double high) const {
  std::vector<Sample> knots{{low, density(low)}};
  for (const double u : turns_) {
    if (u > low && u < high) knots.push_back({u, density(u)});
  }
  knots.push_back({high, density(high)});
  double tallest = 0.0;
  for (const Sample& knot : knots) tallest = std::max(tallest, knot.value);
  if (tallest < 1e-300) return {{low, high, 0.0, 0.0}};
  const double negligible =
      1e-15 * tallest * std::min({prior_.a() + model_.root_power(), prior_.b(), 1.0});

  std::vector<double> breaks;
  breaks.reserve(16);
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const bool falls = knots[i - 1].value > knots[i].value;
    const Sample top = knots[falls ? i - 1 : i];
    const double end = knots[falls ? i : i - 1].x;
    if (top.value <= negligible) continue;
    const Proportion alpha = Proportion::from_logit(top.x);
    double width = 3.5 / (std::sqrt(1.0 + model_.curvature(prior_, alpha.value)) +
                          0.5 * std::abs(model_.log_joint_slope(prior_, alpha, 0.0)));
    breaks.push_back(top.x);
    for (double u = top.x; u != end && (u == top.x || density(u) > negligible); width *= 2.0) {
      u = falls ? std::min(u + width, end) : std::max(u - width, end);
      breaks.push_back(u);
    }
  }
  std::sort(breaks.begin(), breaks.end());
  return integrate_panels([this](double u) { return density(u); }, breaks, 1e-11);
}

double AlphaPosterior::direct_mass(double low, double high) const {
  return total_of(tabulate(low, high));
}

DistributionPoint AlphaPosterior::without_tails(double u) const noexcept {
  const Proportion alpha = Proportion::from_logit(u);
  const double slope = model_.log_joint_slope(prior_, alpha, -1.0);
  return {u,
          alpha.value,
          0.0,
          0.0,
          model_.joint(prior_, alpha, log_total_),
          slope + 1.0 - 2.0 * alpha.value,
          model_.log_joint(prior_, alpha, -1.0),
          slope};
}

// Over a step of h on the density's own scale, the trapezoid rule with its first end correction
// errs by h^5 / 720, so the last steps of a search need no integral.
DistributionPoint AlphaPosterior::at_near(double u, const DistributionPoint& known) const {
  const double step = u - known.x;
  const double scale =
      std::sqrt(1.0 + model_.curvature(prior_, known.position)) + std::abs(known.rate_slope);
  if (!(std::abs(step) * scale < 0.01)) return at(u);
  DistributionPoint point = without_tails(u);
  const double correction = known.rate * known.rate_slope - point.rate * point.rate_slope;
  const double passed = step * (0.5 * (known.rate + point.rate) + step / 12.0 * correction);
  point.below = std::clamp(known.below + passed, 0.0, 1.0);
  point.above = std::clamp(known.above - passed, 0.0, 1.0);
  return point;
}

DistributionPoint AlphaPosterior::at(double u) const {
  DistributionPoint point = without_tails(u);
  for (const Panel& panel : table_) {
    double part = u < panel.high ? 0.0 : panel.integral;
    if (u > panel.low && u < panel.high) {
      part = integrate_panel([this](double v) { return density(v); }, panel.low, u).integral;
    }
    point.below += part;
    point.above += panel.integral - part;
  }
  if (reach_ == Reach::tails && std::isfinite(u)) {
    if (point.below < 1e-3) point.below = direct_mass(-kInfinity, u);
    if (point.above < 1e-3) point.above = direct_mass(u, kInfinity);
  }
  point.below = std::clamp(point.below, 0.0, 1.0);
  point.above = std::clamp(point.above, 0.0, 1.0);
  return point;
}

Bracket AlphaPosterior::bracket(double p, Tail tail) const {
  const bool upper = tail == Tail::upper;
  double passed = 0.0;
  for (std::size_t i = 0; i < table_.size() && p > 1e-9; ++i) {
    const Panel& panel = table_[upper ? table_.size() - 1 - i : i];
    if (passed + panel.integral >= p) {
      // The guess takes the normal score as linear across the panel.
      const double from = normal_tail_quantile(std::max(passed, 1e-16));
      const double to = normal_tail_quantile(std::min(passed + panel.integral, 1.0 - 1e-16));
      const double width = panel.high - panel.low;
      const double offset = width * (normal_tail_quantile(p) - from) / (to - from);
      // The table knows a small tail only roughly, so the quantile may lie just outside.
      return {panel.low - 0.01 * width, panel.high + 0.01 * width,
              upper ? panel.high - offset : panel.low + offset};
    }
    passed += panel.integral;
  }
  // Beyond |u| = 750, alpha is 0 or 1 in double precision.
  return {std::min(table_.front().low, -750.0), std::max(table_.back().high, 750.0),
          upper ? table_.back().low : table_.front().high};
}

std::vector<double> AlphaPosterior::turning_points() const {
  const SignChanges turns = model_.turning_points(prior_, -1.0);
  const auto slope = [this](double u) {
    return model_.log_joint_slope(prior_, Proportion::from_logit(u), -1.0);
  };
  if (turns.count == 1 && slope(turns.at[0] - 1.0) > 0.0) return {};
  return {turns.begin(), turns.end()};
}

double AlphaPosterior::probability(double alpha, Tail tail) const {
  if (alpha <= 0.0 || alpha >= 1.0) return (alpha >= 1.0) == (tail == Tail::lower) ? 1.0 : 0.0;
  const DistributionPoint point = at(logit(alpha));
  return tail == Tail::lower ? point.below : point.above;
}

double AlphaPosterior::quantile(double p, Tail tail) const {
  if (p > 0.5) return quantile(1.0 - p, tail == Tail::lower ? Tail::upper : Tail::lower);
  if (p == 0.0) return tail == Tail::lower ? 0.0 : 1.0;
  return position(solve_quantile(*this, p, tail));
}

}  // namespace replicast
