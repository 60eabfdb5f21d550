#include "core/power_prior/alpha_rule.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "core/math/roots.h"

namespace replicast {
namespace {

// The size of Gauss rule that a flat-prior pair needs. The smooth part of its likelihood,
//   g(alpha) = integral of N(theta | d, r) exp(-alpha theta^2 / 2) over theta,
// is a Laplace transform, so on the Bernstein ellipse of [0, 1] through -delta it is largest at
// -delta. With rho that ellipse's parameter, n nodes err by at most
// 4 g(-delta) rho^(-2 n) / (1 - 1 / rho), and by Jensen the integral is at least g(E alpha). The
// bound holds inside the integral over theta, and so covers theta's distribution function too.
double gauss_size(const PowerPriorModel& model, const BetaPrior& prior) {
  struct Ellipse {
    double delta, log_factor, nodes_per_log;
  };
  static const auto ellipses = [] {
    std::array<Ellipse, 16> table{};
    double delta = 1.0 / 64.0;
    for (Ellipse& ellipse : table) {
      const double rho = square(std::sqrt(delta) + std::sqrt(1.0 + delta));
      ellipse = {delta, std::log(4.0 / (1.0 - 1.0 / rho)), 0.5 / std::log(rho)};
      delta *= 1.6;
    }
    return table;
  }();
  // log(1e12), and 3.2 for the factors (1 + r alpha)^(-1/2) at r delta <= 0.9.
  const double mean = (prior.a() + 0.5) / (prior.a() + 0.5 + prior.b());
  const double needed = 27.7 + 3.2 + model.likelihood(mean).misfit;
  double size = kInfinity;
  for (const Ellipse& ellipse : ellipses) {
    if (model.r() * ellipse.delta > 0.9) break;
    const double growth = -model.likelihood(-ellipse.delta).misfit;
    size = std::min(size, (needed + ellipse.log_factor + growth) * ellipse.nodes_per_log);
  }
  return size;
}

double apply_gauss(const PowerPriorModel& model, const std::vector<Node>& rule,
                   std::vector<Node>* nodes) {
  double sum = 0.0;
  for (const Node& node : rule) {
    const PowerPriorModel::Likelihood at = model.likelihood(node.position);
    const double term = node.weight * std::sqrt(at.squared_factor) * std::exp(-at.misfit);
    sum += term;
    if (nodes != nullptr) nodes->push_back({node.position, term});
  }
  return sum;
}

// The trapezoid rule in t, where logit(alpha) = t - exp(left - t) + exp(t - right). Between `left`
// and `right` the integrand has its features; outside it is an exponential, which the map makes
// vanish within a few steps. The error falls geometrically as the step does.
class Trapezoid {
 public:
  Trapezoid(const PowerPriorModel& model, const BetaPrior& prior, Reach reach) noexcept
      : model_(model), prior_(prior) {
    const bool tails = reach == Reach::tails;
    left_ = -std::log((tails ? 1600.0 : 1.0) * (2.0 + prior.b() + model.steepness())) - kMargin;
    right_ = std::log(4.0 + prior.a() + (tails ? 700.0 : 0.0)) + kMargin;
    // A tail with a small exponent is long, and small alphas weigh more in theta's variance.
    const double flattest = std::min({prior.a() + model.root_power(), prior.b(), 1.0});
    negligible_ = tails ? 1e-305 : 1e-15 * flattest / (1.0 + std::min(model.r(), 1e6));

    const SignChanges turns = model.turning_points(prior, 0.0);
    std::array<double, 5> heights{};
    for (std::size_t i = 0; i < turns.count; i += 2) {
      heights[i] = model.log_joint(prior, Proportion::from_logit(turns.at[i]), 0.0);
      shift_ = std::max(shift_, heights[i]);
    }
    // With a flat prior the integrand is a mixture of Beta kernels tilted by exp(-lambda alpha), so
    // a step that suits the sharpest of them is enough. Otherwise convergence must be seen.
    const double sharpest = model.largest_curvature(prior);
    step_is_enough_ = model.is_flat() && sharpest <= 30.0;
    double curvature = tails || step_is_enough_ ? sharpest : 0.0;
    for (std::size_t i = 0; i < turns.count; i += 2) {
      if (turns.count > 1 && std::exp(heights[i] - shift_) < 1e-3 * negligible_) continue;
      first_peak_ = std::min(first_peak_, turns.at[i]);
      last_peak_ = turns.at[i];
      if (!step_is_enough_) {
        curvature = std::max(curvature, model.curvature(prior, logistic(last_peak_)));
      }
    }
    // Where the Fourier transform of exp(a u - e^u), |Gamma(a + i omega)|, is down by 1e-13.
    step_ = 2.0 * kPi / std::sqrt(kPerCurvature * curvature + kFloor);
  }

  double shift() const noexcept { return shift_; }

  // The integral of exp(log joint - shift), and the sum of the terms that went into `nodes`.
  struct Result {
    double integral;
    double sum;
  };

  std::optional<Result> integrate(std::vector<Node>* nodes) {
    if (!std::isfinite(shift_) || !(step_ > 0.0)) return std::nullopt;
    const auto tangent_at = [this](double t) {
      const double below = std::exp(left_ - t), above = std::exp(t - right_);
      return Tangent{t - below + above - first_peak_, 1.0 + below + above};
    };
    const double start = newton_root(tangent_at, left_ - 8.0, right_ + 8.0,
                                     std::clamp(first_peak_, left_, right_), std::sqrt(step_));
    double sum = walk(start, nodes);
    if (step_is_enough_ && std::isfinite(sum)) return Result{step_ * sum, sum};
    for (int halving = 0; halving < 8 && std::isfinite(sum); ++halving) {
      const double midpoints = walk(start + 0.5 * step_, nodes);
      const double change = std::abs(sum - midpoints) / (sum + midpoints);
      sum += midpoints;
      step_ /= 2.0;
      // `change` is the error of the coarser rule, and halving the step about squares it.
      if (change < 1e-9) return Result{step_ * sum, sum};
    }
    return std::nullopt;
  }

 private:
  static constexpr double kMargin = 1.0;
  static constexpr double kPerCurvature = 72.0;
  static constexpr double kFloor = 420.0;
  static constexpr int kMaxSteps = 200000;

  // Sums the terms at start + k step, outwards until past the peaks and negligible.
  double walk(double start, std::vector<Node>* nodes) const {
    double sum = 0.0;
    for (const double step : {step_, -step_}) {
      const double first = step > 0.0 ? start : start + step;
      const double growth = std::exp(step), decay = 1.0 / growth;
      double below = std::exp(left_ - first), above = std::exp(first - right_);
      for (int k = 0;; ++k, below *= decay, above *= growth) {
        if (k == kMaxSteps) return kNaN;
        const double u = first + k * step - below + above;
        const Proportion alpha = Proportion::from_logit(u);
        const double height = model_.joint(prior_, alpha, shift_);
        const double term = height * (1.0 + below + above);
        sum += term;
        if (height > negligible_) {
          if (nodes != nullptr) nodes->push_back({alpha.value, term});
        } else if (step > 0.0 ? !(u < last_peak_) : !(u > first_peak_)) {
          break;
        }
      }
    }
    return sum;
  }

  const PowerPriorModel& model_;
  const BetaPrior& prior_;
  double left_;
  double right_;
  double negligible_;  // relative to the highest peak
  double shift_ = -kInfinity;
  double first_peak_ = kInfinity;
  double last_peak_ = -kInfinity;
  double step_;
  bool step_is_enough_;
};

void normalise(std::vector<Node>* nodes, double sum) noexcept {
  if (nodes == nullptr) return;
  for (Node& node : *nodes) node.weight /= sum;
}

}  // namespace

std::optional<double> integrate_alpha(const PowerPriorModel& model, const BetaPrior& prior,
                                      std::vector<Node>* nodes, Reach reach) {
  const bool prior_in_range =
      std::min(prior.a(), prior.b()) >= 1e-10 && std::max(prior.a(), prior.b()) <= 1e10;
  if (!model.is_in_range() || !prior_in_range) return std::nullopt;
  if (nodes != nullptr) nodes->clear();

  if (model.is_flat() && reach == Reach::bulk) {
    if (const std::vector<Node>* rule = prior.rule(gauss_size(model, prior))) {
      const double sum = apply_gauss(model, *rule, nodes);
      normalise(nodes, sum);
      return std::log(sum);
    }
  }
  Trapezoid trapezoid(model, prior, reach);
  const auto result = trapezoid.integrate(nodes);
  if (!result) return std::nullopt;
  normalise(nodes, result->sum);
  return trapezoid.shift() + std::log(result->integral);
}

}  // namespace replicast
