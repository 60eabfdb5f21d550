#include "core/math/polynomial.h"

#include <cmath>

#include "core/math/roots.h"

namespace replicast {
namespace {

constexpr double kLogRange = 700.0;

// log(positive terms / negative terms) at exp(u). It has the polynomial's sign, but is close to a
// line in u, so Newton's method needs no good start.
Tangent log_balance(const Quintic& polynomial, std::size_t lowest, std::size_t highest,
                    double u) noexcept {
  const double ratio = std::exp(-std::abs(u));  // powers descend from the dominant end
  double power = 1.0, gains = 0.0, losses = 0.0, gain_degree = 0.0, loss_degree = 0.0;
  for (std::size_t step = 0; step <= highest - lowest; ++step, power *= ratio) {
    const std::size_t degree = u < 0.0 ? lowest + step : highest - step;
    const double term = polynomial.coefficients[degree] * power;
    const double gain = std::max(term, 0.0), loss = gain - term;
    gains += gain;
    losses += loss;
    gain_degree += gain * static_cast<double>(degree);
    loss_degree += loss * static_cast<double>(degree);
  }
  return {std::log(gains / losses), gain_degree / gains - loss_degree / losses};
}

}  // namespace

// By Descartes' rule, one change of sign among the coefficients means one root. With more, the
// roots of a derivative, which has one term less, cut the axis into pieces with at most one each.
SignChanges log_sign_changes(const Quintic& polynomial) noexcept {
  const auto& c = polynomial.coefficients;
  std::size_t lowest = c.size(), highest = 0, changes = 0;
  for (std::size_t i = 0; i < c.size(); ++i) {
    if (c[i] == 0.0) continue;
    if (lowest == c.size()) {
      lowest = i;
    } else if ((c[i] < 0.0) != (c[highest] < 0.0)) {
      ++changes;
    }
    highest = i;
  }
  SignChanges roots, cuts;
  if (changes == 0) return roots;
  if (changes > 1) {
    Quintic derivative = polynomial;  // of polynomial / x^lowest, times x^(lowest + 1)
    for (std::size_t i = lowest; i <= highest; ++i) {
      derivative.coefficients[i] *= static_cast<double>(i - lowest);
    }
    cuts = log_sign_changes(derivative);
  }

  double low = -kLogRange;
  bool negative_at_low = c[lowest] < 0.0;
  for (std::size_t piece = 0; piece <= cuts.count; ++piece) {
    const bool is_last = piece == cuts.count;
    const double high = is_last ? kLogRange : cuts.at[piece];
    const bool negative_at_high =
        (is_last ? c[highest] : log_balance(polynomial, lowest, highest, high).value) < 0.0;
    if (negative_at_low != negative_at_high) {
      const double sign = negative_at_low ? 1.0 : -1.0;
      const auto rising = [&](double u) {
        const Tangent balance = log_balance(polynomial, lowest, highest, u);
        return Tangent{sign * balance.value, sign * balance.slope};
      };
      const double start = cuts.count == 0 ? 0.0
                           : is_last       ? low + 1.0
                                           : std::max(high - 1.0, 0.5 * (low + high));
      roots.at[roots.count++] = newton_root(rising, low, high, start, 1e-7);
    }
    low = high;
    negative_at_low = negative_at_high;
  }
  return roots;
}

}  // namespace replicast
