#include "core/learned_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "core/math/bfgs.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

constexpr std::size_t kSize = LearnedModel::kCoefficients;

// The coefficients on scales without bounds: logarithms and log odds.
using Parameters = std::array<double, kSize>;

constexpr LearnedModel kPriorCentre{0.0, 1.5, 3.0, 0.75, 0.3, 0.05, 0.2, 0.3};
constexpr Parameters kPriorSd{1.0, 1.0, 0.3, 0.25, 0.5, 0.5, 0.7, 0.5};

// Added to each density, so that a pair more than about six standard deviations outside the widest
// component, as a typing error would be, has no pull on the fit.
constexpr double kDensityFloor = 1e-9;

// Sums run over blocks of this many pairs, in a fixed order.
constexpr std::size_t kBlockSize = 256;

Parameters to_parameters(const LearnedModel& model) noexcept {
  return {model.weak,
          model.strong,
          std::log(model.z_mid),
          model.fraction,
          std::log(model.spread),
          std::log(model.tau),
          logit(model.p_wide),
          std::log(model.tau_wide)};
}

LearnedModel to_model(const Parameters& p) noexcept {
  return {p[0],           p[1],           std::exp(p[2]), p[3],
          std::exp(p[4]), std::exp(p[5]), logistic(p[6]), std::exp(p[7])};
}

struct Likelihood {
  double density;
  Parameters score;  // the gradient of log(density + kDensityFloor)
};

Likelihood pair_likelihood(const LearnedModel& model, const TrainingPair& pair) noexcept {
  const LearnedForecast effect = model.true_effect(pair.to, pair.so);
  // Each component's part of the density, and that part's derivatives by mean and half variance.
  std::array<double, 4> part{}, by_mean{}, by_variance{};
  for (std::size_t k = 0; k < part.size(); ++k) {
    const Component& component = effect.components[k];
    const double precision = 1.0 / norm2(component.sd, pair.sr);
    const double residual = (pair.tr - component.mean) * precision;
    part[k] = component.weight * normal_density(residual) * precision;
    if (!(part[k] > 0.0)) continue;
    by_mean[k] = part[k] * residual * precision;
    by_variance[k] = part[k] * (square(residual) - 1.0) * square(precision);
  }
  const double narrow = part[0] + part[1], wide = part[2] + part[3];
  const double density = narrow + wide;
  if (!(density > kEpsilon * kDensityFloor)) return {0.0, {}};

  const double strength = model.strength(pair.to, pair.so);
  const double by_log_odds = part[1] - narrow * effect.components[1].weight / (1.0 - model.p_wide);
  const double by_strength = by_log_odds * (model.strong - model.weak);
  const double by_wide_variance = by_variance[2] + by_variance[3];
  const double by_real_variance = by_variance[1] + by_wide_variance;
  const double spread = model.spread * norm2(pair.to, pair.so);
  Parameters score{by_log_odds * (1.0 - strength),
                   by_log_odds * strength,
                   -by_strength * LearnedModel::kSteepness * strength * (1.0 - strength),
                   (by_mean[1] + by_mean[3]) * pair.to,
                   by_real_variance * spread * spread,
                   (by_variance[0] + by_real_variance) * square(model.tau),
                   wide - density * model.p_wide,
                   by_wide_variance * square(model.tau_wide)};
  const double inverse = 1.0 / (density + kDensityFloor);
  for (double& element : score) element *= inverse;
  return {density, score};
}

// The weight of a pair in each group: size^(-1/3), scaled so that the pairs' weights sum to Kish's
// effective sample size. Groups of equal size then have weight 1.
std::vector<double> group_weights(const TrainingPairs& pairs) {
  // Each entry is first the group's size.
  std::vector<double> weights(*std::max_element(pairs.group, pairs.group + pairs.size()));
  for (std::size_t i = 0; i < pairs.size(); ++i) ++weights[pairs[i].group];
  double sum = 0.0, sum_of_squares = 0.0;
  for (double& weight : weights) {
    const double size = weight;
    weight = 1.0 / std::cbrt(std::max(size, 1.0));
    sum += size * weight;
    sum_of_squares += size * square(weight);
  }
  for (double& weight : weights) weight *= sum / sum_of_squares;
  return weights;
}

// Minus the log posterior, with the sum of squared scores as its curvature.
class Objective {
 public:
  Objective(const TrainingPairs& pairs, const Parameters& centre, double prior_width,
            TaskRunner run)
      : pairs_(pairs),
        weights_(group_weights(pairs)),
        centre_(centre),
        prior_width_(prior_width),
        run_(run) {}

  Slope<kSize> operator()(const Parameters& parameters) const {
    const LearnedModel model = to_model(parameters);
    std::vector<Slope<kSize>> blocks((pairs_.size() + kBlockSize - 1) / kBlockSize);
    run_(blocks.size(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t block = begin; block < end; ++block) blocks[block] = sum_block(model, block);
    });
    Slope<kSize> total = prior(parameters);
    for (const Slope<kSize>& block : blocks) {
      total.value += block.value;
      for (std::size_t j = 0; j < kSize; ++j) {
        total.gradient[j] += block.gradient[j];
        total.curvature[j] += block.curvature[j];
      }
    }
    return total;
  }

 private:
  Slope<kSize> prior(const Parameters& parameters) const noexcept {
    Slope<kSize> slope{};
    for (std::size_t j = 0; j < kSize; ++j) {
      slope.curvature[j] = 1.0 / square(prior_width_ * kPriorSd[j]);
      slope.gradient[j] = slope.curvature[j] * (parameters[j] - centre_[j]);
      slope.value += 0.5 * slope.gradient[j] * (parameters[j] - centre_[j]);
    }
    return slope;
  }

  Slope<kSize> sum_block(const LearnedModel& model, std::size_t block) const noexcept {
    Slope<kSize> sum{};
    const std::size_t end = std::min((block + 1) * kBlockSize, pairs_.size());
    for (std::size_t i = block * kBlockSize; i < end; ++i) {
      const Likelihood likelihood = pair_likelihood(model, pairs_[i]);
      const double weight = weights_[pairs_[i].group];
      sum.value -= weight * std::log(likelihood.density + kDensityFloor);
      for (std::size_t j = 0; j < kSize; ++j) {
        sum.gradient[j] -= weight * likelihood.score[j];
        sum.curvature[j] += weight * square(likelihood.score[j]);
      }
    }
    return sum;
  }

  const TrainingPairs& pairs_;
  std::vector<double> weights_;
  Parameters centre_;
  double prior_width_;
  TaskRunner run_;
};

}  // namespace

LearnedFit fit_learned_model(const TrainingPairs& pairs, const LearnedModel* start,
                             TaskRunner run) {
  const Parameters centre = to_parameters(start != nullptr ? *start : kPriorCentre);
  const Objective objective(pairs, centre, start != nullptr ? 0.5 : 1.0, run);
  // This leaves each parameter within about 1e-5 of the optimum.
  const double tolerance = 1e-12 * (static_cast<double>(pairs.size()) + 100.0);
  const Minimum<kSize> minimum = minimise_bfgs(objective, centre, tolerance);

  LearnedFit fit{to_model(minimum.point), minimum.converged, {}};
  std::vector<char> is_outlier(pairs.size());
  run(pairs.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      is_outlier[i] = pair_likelihood(fit.model, pairs[i]).density < kDensityFloor ? 1 : 0;
    }
  });
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (is_outlier[i] != 0) fit.outliers.push_back(i);
  }
  return fit;
}

std::vector<int> assign_folds(const std::vector<double>& group_sizes, std::size_t folds) {
  std::vector<std::size_t> order(group_sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return group_sizes[a] > group_sizes[b]; });
  using Load = std::pair<double, int>;  // a fold's size, and the fold
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (std::size_t fold = 0; fold < folds; ++fold) loads.emplace(0.0, static_cast<int>(fold));
  std::vector<int> assigned(group_sizes.size());
  for (const std::size_t group : order) {
    const auto [size, fold] = loads.top();
    loads.pop();
    loads.emplace(size + group_sizes[group], fold);
    assigned[group] = fold;
  }
  return assigned;
}

}  // namespace replicast
