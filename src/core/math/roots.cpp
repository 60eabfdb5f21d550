#include "core/math/roots.h"

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cstdint>
#include <utility>

#include "core/math/boost_policy.h"

namespace replicast {
namespace {

constexpr std::uintmax_t kMaxEvaluations = 500;

}  // namespace

double find_root(RealFunction f, Sample one, Sample other, double absolute_tolerance) {
  if (one.value == 0.0) return one.x;
  if (other.value == 0.0) return other.x;
  if (other.x < one.x) std::swap(one, other);
  const bool brackets =
      (one.value < 0.0 && other.value > 0.0) || (one.value > 0.0 && other.value < 0.0);
  if (!brackets || !(one.x < other.x)) return kNaN;

  const auto is_narrow = [absolute_tolerance](double low, double high) {
    return high - low <= std::max(absolute_tolerance, 4.0 * kEpsilon * std::abs(low));
  };
  std::uintmax_t evaluations = kMaxEvaluations;
  const auto [low, high] = boost::math::tools::toms748_solve(
      f, one.x, other.x, one.value, other.value, is_narrow, evaluations, BoostPolicy());
  return is_narrow(low, high) ? 0.5 * low + 0.5 * high : kNaN;
}

Sample find_minimum(RealFunction f, double low, double high) {
  // Boost's tolerance has an absolute part, so the search runs on [0, 1] to be free of units.
  const auto position = [=](double share) { return low + share * (high - low); };
  std::uintmax_t evaluations = kMaxEvaluations;
  const auto [share, value] = boost::math::tools::brent_find_minima(
      [&](double share) { return f(position(share)); }, 0.0, 1.0,
      std::numeric_limits<double>::digits / 2, evaluations);
  if (evaluations >= kMaxEvaluations) return {kNaN, kNaN};
  return {position(share), value};
}

}  // namespace replicast
