// Draws published study pairs. Selection is sampled exactly, not by rejection, so a pair costs the
// same however rarely a study is published.
#pragma once

#include <optional>
#include <vector>

#include "core/math/variates.h"
#include "core/normal_mixture.h"

namespace replicast {

// An original is published if its z-value is beyond `critical`, and otherwise with chance 1 - bias.
struct Selection {
  double critical;
  bool two_sided;  // if not, only a positive z-value counts
  double bias;
};

// theta_o and theta_r ~ N(theta, tau^2), to ~ N(theta_o, so^2) and tr ~ N(theta_r, sr^2).
struct SimulatedPair {
  double theta, theta_o, theta_r, to, tr;
};

// The pairs whose original is published, for one `so` and `tau`.
class PublishedPairs {
 public:
  // `effects` is the distribution of theta before selection. An sd may be 0, and the weights need
  // not sum to 1.
  PublishedPairs(const std::vector<Component>& effects, Selection selection, double so, double tau);

  static constexpr int kVariatesPerPair = 6;

  // Empty if the chance of publication or a result is beyond the range of a double.
  std::optional<SimulatedPair> draw(double sr, Variates variates) const noexcept;

 private:
  // A tail of one component's distribution of `to`; all of it if log_mass is 0.
  struct Piece {
    Component effect;
    double direction;
    double log_mass;
  };

  std::vector<Piece> pieces_;
  std::vector<double> cumulative_weights_;
  double so_;
  double tau_;
};

}  // namespace replicast
