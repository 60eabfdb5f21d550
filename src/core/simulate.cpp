#include "core/simulate.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

// For independent X ~ N(0, own^2) and Y ~ N(0, other^2), a draw of X given X + Y = sum.
double draw_summand(double sum, double own, double other, double normal) noexcept {
  const double share = own / norm2(own, other);
  return square(share) * sum + share * other * normal;
}

}  // namespace

// The chance of publication is (1 - bias) + bias 1[significant], so the published estimates are a
// mixture of each component's whole distribution and its significant tails.
PublishedPairs::PublishedPairs(const std::vector<Component>& effects, Selection selection,
                               double so, double tau)
    : so_(so), tau_(tau) {
  std::vector<double>& weights = cumulative_weights_;
  const auto add_piece = [&](const Piece& piece, double chance) {
    if (chance == 0.0) return;
    pieces_.push_back(piece);
    weights.push_back(std::log(piece.effect.weight) + std::log(chance) + piece.log_mass);
  };
  for (const Component& effect : effects) {
    add_piece({effect, 1.0, 0.0}, 1.0 - selection.bias);
    if (selection.bias == 0.0) continue;
    const double spread = norm2(effect.sd, norm2(so, tau));
    const auto add_tail = [&](double direction) {
      const double from = selection.critical * (so / spread) - direction * effect.mean / spread;
      add_piece({effect, direction, normal_log_tail(from)}, selection.bias);
    };
    add_tail(1.0);
    if (selection.two_sided) add_tail(-1.0);
  }
  const double largest = *std::max_element(weights.begin(), weights.end());
  double sum = 0.0;
  for (double& weight : weights) weight = sum += std::exp(weight - largest);
}

std::optional<SimulatedPair> PublishedPairs::draw(double sr, Variates variates) const noexcept {
  const std::vector<double>& weights = cumulative_weights_;
  if (std::isnan(weights.back())) return std::nullopt;
  const auto chosen =
      std::upper_bound(weights.begin(), weights.end() - 1, variates.uniform() * weights.back());
  const Piece& piece = pieces_[chosen - weights.begin()];

  // The original estimate first, by inversion within its tail; then what it is the sum of.
  const double z = piece.log_mass == 0.0
                       ? variates.normal()
                       : normal_log_tail_quantile(piece.log_mass + std::log(variates.uniform()));
  const double noise = norm2(so_, tau_);
  const double deviation = piece.direction * z * norm2(piece.effect.sd, noise);
  const double own = draw_summand(deviation, piece.effect.sd, noise, variates.normal());
  SimulatedPair pair{};
  pair.to = piece.effect.mean + deviation;
  pair.theta = piece.effect.mean + own;
  pair.theta_o = pair.theta + draw_summand(deviation - own, tau_, so_, variates.normal());
  pair.theta_r = pair.theta + tau_ * variates.normal();
  pair.tr = pair.theta_r + sr * variates.normal();
  if (!std::isfinite(pair.to) || !std::isfinite(pair.theta_o) || !std::isfinite(pair.tr)) {
    return std::nullopt;
  }
  return pair;
}

}  // namespace replicast
