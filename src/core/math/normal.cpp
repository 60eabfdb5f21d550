#include "core/math/normal.h"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/math/boost_policy.h"
#include "core/math/elementary.h"

namespace replicast {
namespace {

// Beyond this z, eight terms of the asymptotic series give full precision; Q underflows at 37.5.
constexpr double kAsymptoticFrom = 30.0;

// R(z) = Q(z) exp(z^2 / 2) solves R' = z R - 1 / sqrt(2 pi), which gives each term from the last
// two.
std::array<detail::TailSeries, 65> expand_tail() noexcept {
  std::array<detail::TailSeries, 65> table{};
  double z = 0.0;
  for (detail::TailSeries& c : table) {
    c[0] = 0.5 * std::erfc(z * kInvSqrt2) * std::exp(0.5 * z * z);
    c[1] = z * c[0] - kInvSqrt2Pi;
    for (std::size_t k = 2; k < c.size(); ++k) {
      c[k] = (z * c[k - 1] + c[k - 2]) / static_cast<double>(k);
    }
    z += 0.125;
  }
  return table;
}

double quantile_by_boost(double p) noexcept {
  return kSqrt2 * boost::math::erfc_inv(2.0 * p, BoostPolicy());
}

// The quantile from 2^-14 to 1/2 as Taylor series, at a fifth of the cost of Boost's. The leading
// bits of p pick one of 32 cells in each octave. A cell's series is taken at its upper end, so that
// the quantile keeps its relative accuracy next to 1/2, and its terms fall like 33^-k.
class QuantileTable {
 public:
  static constexpr double kLeast = 0x1p-14;

  QuantileTable() noexcept {
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const double end =
          std::ldexp(kLeast * static_cast<double>(33 + i % 32) / 32.0, static_cast<int>(i / 32));
      cells_[i] = {end, expand(quantile_by_boost(end))};
    }
  }

  double operator()(double p) const noexcept {
    const auto& [end, c] = cells_[cell_of(p) - cell_of(kLeast) - 1];
    return detail::sum_series(c, p - end);
  }

 private:
  struct Cell {
    double end;
    detail::TailSeries series;
  };

  static std::size_t cell_of(double p) noexcept {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &p, sizeof bits);
    return static_cast<std::size_t>((bits - 1) >> 47);
  }

  // The slope w = -1 / phi(z) solves w' = z w^2, which gives each term from the earlier ones.
  static detail::TailSeries expand(double at) noexcept {
    detail::TailSeries z{at}, w{-1.0 / normal_density(at)}, w2{};
    for (std::size_t k = 0; k + 1 < z.size(); ++k) {
      const auto order = static_cast<double>(k + 1);
      for (std::size_t i = 0; i <= k; ++i) w2[k] += w[i] * w[k - i];
      for (std::size_t i = 0; i <= k; ++i) w[k + 1] += z[i] * w2[k - i] / order;
      z[k + 1] = w[k] / order;
    }
    return z;
  }

  std::array<Cell, std::size_t{13} * 32> cells_{};
};

}  // namespace

const std::array<detail::TailSeries, 65> detail::kTailSeries = expand_tail();

double mills_ratio(double z) noexcept {
  if (z < kAsymptoticFrom) {
    const NormalValues at = normal_values(z);
    return signed_tail(z, at.far_tail) / at.density;
  }
  // (1 - 1/z^2 + 3/z^4 - 15/z^6 + ...) / z
  const double inverse_square = 1.0 / (z * z);
  double series = 1.0;
  for (int odd = 15; odd >= 1; odd -= 2) series = 1.0 - odd * inverse_square * series;
  return series / z;
}

double normal_log_tail(double z) noexcept {
  if (z < 0.0) return log_one_plus(-normal_tail(-z));
  if (z < kAsymptoticFrom) return std::log(normal_tail(z));
  return normal_log_density(z) + std::log(mills_ratio(z));
}

double normal_tail_quantile(double p) noexcept {
  static const QuantileTable table;
  const double smaller = std::min(p, 1.0 - p);
  if (smaller > QuantileTable::kLeast) return std::copysign(table(smaller), 0.5 - p);
  return smaller >= 0.0 ? quantile_by_boost(p) : kNaN;
}

double normal_log_tail_quantile(double log_p) noexcept {
  if (log_p > -kLog2) return -normal_tail_quantile(-std::expm1(log_p));
  if (!(log_p < -700.0)) return normal_tail_quantile(std::exp(log_p));
  // Newton's method on the concave log Q, whose slope is -1 / mills_ratio. The start is within 0.13
  // of the root, so four steps reach full precision; for huge z the start already has it.
  double z = kSqrt2 * std::sqrt(-log_p);
  for (int step = 0; step < 4 && z < 1e10; ++step) {
    z += (normal_log_tail(z) - log_p) * mills_ratio(z);
  }
  return z;
}

double normal_central_quantile(double mass) noexcept {
  return kSqrt2 * boost::math::erf_inv(mass, BoostPolicy());
}

}  // namespace replicast
