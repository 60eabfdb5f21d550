#include "core/math/special.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include "core/math/boost_policy.h"

namespace replicast {
namespace {

using Student = boost::math::students_t_distribution<double, BoostPolicy>;

}  // namespace

double log_gamma(double x) noexcept { return boost::math::lgamma(x, BoostPolicy()); }

double gamma_ratio(double x, double delta) noexcept {
  return boost::math::tgamma_delta_ratio(x, delta, BoostPolicy());
}

double student_tail(double t, double df) noexcept { return cdf(complement(Student(df), t)); }

double student_tail_quantile(double p, double df) noexcept {
  return quantile(complement(Student(df), p));
}

}  // namespace replicast
