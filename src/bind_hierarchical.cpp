// The link between power priors and hierarchical models.
#include <cmath>

#include "core/memo.h"
#include "core/power_prior/hierarchical.h"
#include "glue/map.h"

using namespace replicast;

// [[Rcpp::export(rng = false)]]
SEXP from_tau_cpp(SEXP tau, SEXP so, bool wants_alpha) {
  constexpr Domain kHeterogeneity{0.0, kInfinity, Ends::closed, "0 or more"};
  const Numbers heterogeneity = numbers(tau, "tau", kHeterogeneity);
  return map_rows(wants_alpha ? alpha_from_tau : i2_from_tau, heterogeneity,
                  numbers(so, "so", kPositive));
}

// [[Rcpp::export(rng = false)]]
SEXP to_tau_cpp(SEXP value, SEXP so, bool is_alpha) {
  const Numbers share = numbers(value, is_alpha ? "alpha" : "i2", kUnitInterval);
  return map_rows(is_alpha ? tau_from_alpha : tau_from_i2, share, numbers(so, "so", kPositive));
}

// [[Rcpp::export(rng = false)]]
SEXP swap_alpha_and_i2_cpp(SEXP value, bool is_alpha) {
  return map_rows([](double share) { return swap_alpha_and_i2(share); },
                  numbers(value, is_alpha ? "alpha" : "i2", kUnitInterval));
}

// [[Rcpp::export(rng = false)]]
SEXP generalised_beta_cpp(SEXP x, SEXP shape1, SEXP shape2, SEXP lambda, SEXP log) {
  const Numbers point = numbers(x, "x", kAnyNumber), a = numbers(shape1, "shape1", kPositive),
                b = numbers(shape2, "shape2", kPositive),
                tilt = numbers(lambda, "lambda", kPositive);
  const auto make = [](double a, double b) { return BetaDistribution(a, b); };
  const auto kernel = [beta = memo<double, double>(make), wants_log = flag(log, "log")](
                          double t, double a, double b, double lambda) mutable {
    const double log_density = generalised_beta_log_density(t, beta(a, b), lambda);
    return wants_log ? log_density : std::exp(log_density);
  };
  return map_rows(kernel, point, a, b, tilt);
}
