#include "core/math/special.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "core/math/boost_policy.h"
#include "core/math/constants.h"
#include "core/math/elementary.h"
#include "core/math/normal.h"

namespace replicast {
namespace {

using Student = boost::math::students_t_distribution<double, BoostPolicy>;

// Boost's quantile underflows below p = 1e-100 when df is small. With a = df / 2 and
// x = df / (df + t^2),  2 p = x^a sqrt(1 - x) 2F1(a + 1/2, 1; a + 1; x) / (a B(a, 1/2)).
// Solving for the x of x^a gains more than two digits in each step, because |log p| is large.
double far_student_quantile(double p, double df) noexcept {
  const double a = 0.5 * df;
  const double lead = std::log(2.0 * p) + std::log(a * gamma_ratio(a, 0.5) / kInvSqrtPi);
  double log_x = lead / a;
  for (int step = 0; step < 7; ++step) {
    const double x = std::exp(log_x);
    double series = 1.0, term = 1.0;
    for (int k = 0; term > 0.01 * kEpsilon; ++k) {
      term *= x * (a + 0.5 + k) / (a + 1.0 + k);
      series += term;
    }
    log_x = (lead - 0.5 * log_one_plus(-x) - std::log(series)) / a;
  }
  return std::sqrt(-df * std::expm1(log_x)) * std::exp(-0.5 * log_x);
}

}  // namespace

double log_gamma(double x) noexcept { return boost::math::lgamma(x, BoostPolicy()); }

double gamma_ratio(double x, double delta) noexcept {
  return boost::math::tgamma_delta_ratio(x, delta, BoostPolicy());
}

double student_tail(double t, double df) noexcept { return cdf(complement(Student(df), t)); }

double student_tail_quantile(double p, double df) noexcept {
  if (p < 1e-80 && df < 2000.0) return far_student_quantile(p, df);
  if (df > 1e8 && p > 0.0 && p < 1.0) {
    // Here the Cornish-Fisher expansion is exact to rounding, and Boost loses three digits.
    const double z = normal_tail_quantile(p), u = z * z;
    return z * (1.0 + ((u + 1.0) / 4.0 + ((5.0 * u + 16.0) * u + 3.0) / (96.0 * df)) / df);
  }
  return quantile(complement(Student(df), p));
}

}  // namespace replicast
