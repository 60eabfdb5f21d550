#include "core/bayes_factors.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

// The original's log Bayes factor of no effect against N(0, (sd so)^2).
double log_bf_original(double zo, double sd) noexcept {
  const double spread = norm2(1.0, sd);
  return std::log(spread) - 0.5 * square(zo * (sd / spread));
}

}  // namespace

// With the two predictive sds s0 and s1 and the z-scores u0 and u1 under them, this is
// log(s1 / s0) + (u1 - u0) (u1 + u0) / 2. Where sr dominates both sds, the differences are formed
// from the priors alone.
double log_bf_normal(double tr, double sr, double null_sd, NormalPrior alternative) noexcept {
  const double s0 = norm2(sr, null_sd), s1 = norm2(sr, alternative.sd);
  const double u0 = tr / s0, u1 = (tr - alternative.mean) / s1;
  if (s0 < 0.5 * s1 || s1 < 0.5 * s0) return log_ratio(s1, s0) + 0.5 * (u1 - u0) * (u1 + u0);
  const double excess = (null_sd - alternative.sd) / s1 * ((null_sd + alternative.sd) / (s0 + s1));
  return 0.5 * (u0 * excess - alternative.mean / s1) * (u1 + u0) - log_one_plus(excess);
}

// Truncation multiplies by Phi(zo) / Phi(z), where z is the pooled z-value. Far below 0, log Phi(z)
// would cancel against the other squares, so they are combined through zo^2 + zr^2 = z^2 + u1^2.
double log_bf_replication(const Pair& pair, double sceptic_sd, Advocate advocate) noexcept {
  const auto whole = [&] {
    return log_bf_normal(pair.tr, pair.sr, sceptic_sd, {pair.to, pair.so});
  };
  if (advocate == Advocate::whole) return whole();
  const double zo = std::abs(pair.to) / pair.so,
               zr = (pair.to < 0.0 ? -pair.tr : pair.tr) / pair.sr;
  const double both = norm2(pair.so, pair.sr), z = zo * (pair.sr / both) + zr * (pair.so / both);
  if (z > -3.0) return whole() + std::log(normal_cdf(zo) / normal_cdf(z));
  const double s0 = norm2(pair.sr, sceptic_sd);
  return log_ratio(both, s0) + 0.5 * (square(zo) + square(zr * (sceptic_sd / s0))) + kLogSqrt2Pi +
         log_ratio(normal_cdf(zo), mills_ratio(-z));
}

// With w = sd^2 / (1 + sd^2) the equation is zo^2 w + log(1 - w) + 2 log_level = 0, which is
// concave and rises up to w = 1 - 1 / zo^2. Lambert's W solves it too, but underflows and cancels.
double sufficiently_sceptical_sd(double zo, double log_level) noexcept {
  const double z2 = zo * zo;
  if (!(z2 > 1.0) || z2 - 1.0 - std::log(z2) + 2.0 * log_level < 0.0) return kInfinity;
  const auto tangent_at = [&](double w) {
    return Tangent{z2 * w + log_one_plus(-w) + 2.0 * log_level, z2 - 1.0 / (1.0 - w)};
  };
  const double start = -2.0 * log_level / z2;
  const double w = newton_root(tangent_at, 0.0, 1.0 - 1.0 / z2, start, 1e-11 * start);
  return std::sqrt(w / (1.0 - w));
}

// The two Bayes factors cross at one sd between 0 and sqrt(zo^2 - 1), where the original's is
// least. That sd can be tiny, so the root is found in x = log(sd zo).
std::optional<double> log_bf_sceptical(const Pair& pair, Advocate advocate) noexcept {
  const double zo = std::abs(pair.to) / pair.so;
  const double unit = std::ldexp(1.0, std::ilogb(pair.so));  // keeps sd so in range, exactly
  const Pair scaled{pair.to / unit, pair.so / unit, pair.tr / unit, pair.sr / unit};
  const auto gap = [&](double sd) {
    return log_bf_replication(scaled, sd * scaled.so, advocate) - log_bf_original(zo, sd);
  };
  const double widest = zo > 1.0 ? std::sqrt(zo - 1.0) * std::sqrt(zo + 1.0) : 0.0;
  const double at_widest = gap(widest), at_zero = gap(0.0);
  if (std::isnan(at_widest) || std::isnan(at_zero) || !std::isnormal(scaled.sr)) return kNaN;
  if (at_widest <= 0.0) return log_bf_original(zo, widest);
  if (at_zero > 0.0) return std::nullopt;

  // asinh keeps the sign and the root, and tames the growth of the squares.
  const auto tame = [](double value) { return inverse_sinh(std::clamp(value, -1e300, 1e300)); };
  const auto gap_at = [&](double x) { return tame(gap(std::exp(x) / zo)); };
  constexpr double kNegligible = -20.0;  // below this x the original's Bayes factor rounds to 1
  const Sample low{kNegligible, gap_at(kNegligible)};
  if (low.value >= 0.0) return 0.0;
  const Sample high{std::log(widest) + std::log(zo), tame(at_widest)};
  return log_bf_original(zo, std::exp(find_root(gap_at, low, high, 1e-15)) / zo);
}

double log_bf_equality(const Pair& pair, double tau) noexcept {
  return log_bf_normal(pair.tr - pair.to, norm2(pair.so, pair.sr), 0.0, {0.0, kSqrt2 * tau});
}

}  // namespace replicast
