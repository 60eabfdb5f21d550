// Special functions from Boost.Math. Unlike std::lgamma and parts of Rmath, they are thread-safe.
#pragma once

namespace replicast {

double log_gamma(double x) noexcept;

// Gamma(x) / Gamma(x + delta), without the cancellation of a difference of log_gamma.
double gamma_ratio(double x, double delta) noexcept;

// P(T > t) for Student's distribution, and its inverse.
double student_tail(double t, double df) noexcept;
double student_tail_quantile(double p, double df) noexcept;

}  // namespace replicast
