// Include from .cpp files under core/math only.
#pragma once

#include <boost/math/policies/policy.hpp>

namespace replicast {

// No promotion to long double, which costs up to ten times the time, and no exceptions: a failure
// comes back as NaN or an infinity, so callers check the result.
using BoostPolicy = boost::math::policies::policy<
    boost::math::policies::promote_double<false>,
    boost::math::policies::domain_error<boost::math::policies::ignore_error>,
    boost::math::policies::pole_error<boost::math::policies::ignore_error>,
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>,
    boost::math::policies::evaluation_error<boost::math::policies::ignore_error>,
    boost::math::policies::rounding_error<boost::math::policies::ignore_error>>;

}  // namespace replicast
