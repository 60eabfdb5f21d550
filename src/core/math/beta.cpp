#include "core/math/beta.h"

#include <algorithm>
#include <boost/math/special_functions/log1p.hpp>
#include <cmath>

#include "core/math/boost_policy.h"
#include "core/math/constants.h"
#include "core/math/elementary.h"
#include "core/math/special.h"

namespace replicast {
namespace {

// From here on, three terms of Stirling's series give full precision.
constexpr double kLarge = 100.0;

// log Gamma(x) - ((x - 1/2) log x - x + log sqrt(2 pi))
double stirling_remainder(double x) noexcept {
  const double inverse_square = 1.0 / (x * x);
  return (1.0 / 12.0 - inverse_square * (1.0 / 360.0 - inverse_square / 1260.0)) / x;
}

// The three log gammas cancel when an argument is large, so their large parts go analytically.
double log_beta(double a, double b) noexcept {
  const double small = std::min(a, b), large = std::max(a, b);
  if (large < kLarge) return log_gamma(a) + log_gamma(b) - log_gamma(a + b);
  return log_gamma(small) + small * (1.0 - std::log(a + b)) -
         (large - 0.5) * log_one_plus(small / large) + stirling_remainder(large) -
         stirling_remainder(a + b);
}

// log(p^exponent), where 0^0 is 1.
double log_power(double log_p, double exponent) noexcept {
  return exponent == 0.0 ? 0.0 : exponent * log_p;
}

}  // namespace

Proportion Proportion::from_value(double value) noexcept {
  return {value, std::log(value), log_one_plus(-value)};
}

Proportion Proportion::from_logit(double u) noexcept {
  // log1p(odds) as log(sum) and a correction for the rounding of sum, at half the cost.
  const double odds = std::exp(-std::abs(u)), sum = 1.0 + odds, larger = 1.0 / sum;
  const double log_sum = std::log(sum) + (odds - (sum - 1.0)) * larger;
  return {u < 0.0 ? odds * larger : larger, std::min(u, 0.0) - log_sum,
          -std::max(u, 0.0) - log_sum};
}

BetaDistribution::BetaDistribution(double a, double b) noexcept
    : a_(a),
      b_(b),
      concentrated_(std::min(a, b) >= kLarge),
      log_scale_(concentrated_
                     ? 0.5 * std::log(a / (a + b) * b) - kLogSqrt2Pi + stirling_remainder(a + b) -
                           stirling_remainder(a) - stirling_remainder(b)
                     : -log_beta(a, b)) {}

double BetaDistribution::log_kernel(const Proportion& p, double extra_a,
                                    double extra_b) const noexcept {
  if (!concentrated_) {
    return log_scale_ + log_power(p.log_value, a_ + extra_a) +
           log_power(p.log_complement, b_ + extra_b);
  }
  if (std::isinf(p.log_value) || std::isinf(p.log_complement)) return -kInfinity;
  // a log(p / mean) + b log((1 - p) / (1 - mean)). The terms linear in p - mean cancel exactly, so
  // they are left out of both.
  const double mean = a_ / (a_ + b_), rest = b_ / (a_ + b_);
  const double gap = mean < 0.5 ? p.value - mean : rest - std::exp(p.log_complement);
  const auto curved_part = [](double log_share, double centre, double offset) {
    return std::abs(offset) < 0.1 * centre ? boost::math::log1pmx(offset / centre, BoostPolicy())
                                           : log_share - std::log(centre) - offset / centre;
  };
  return log_scale_ + a_ * curved_part(p.log_value, mean, gap) +
         b_ * curved_part(p.log_complement, rest, -gap) + extra_a * p.log_value +
         extra_b * p.log_complement;
}

}  // namespace replicast
