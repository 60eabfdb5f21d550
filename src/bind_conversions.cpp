#include <cmath>

#include "core/conversions.h"
#include "glue/success_arguments.h"

using namespace replicast;

namespace {

// Maps `convert` over the inputs once for each alternative, in the shape of `like`.
template <class Convert, class... Input>
SEXP map_alternatives(Convert convert, SEXP like, SEXP alternative, const Input&... input) {
  const Blocks<Alternative> alternatives(
      options<Alternative>(alternative, "alternative",
                           {"two.sided", "one.sided", "less", "greater"}, Matching::exact),
      Rf_xlength(like));
  return crossed_like(map_rows(convert, input..., alternatives), like, alternative);
}

Numbers limits(SEXP x, const char* name, bool ratio) {
  return ratio ? numbers(x, name, kPositive, "With `ratio = TRUE` the limits are those of a ratio.")
               : numbers(x, name);
}

struct ConfidenceLimits {
  bool ratio;
  Numbers lower;
  Numbers upper;

  ConfidenceLimits(SEXP lower_limits, SEXP upper_limits, SEXP is_ratio, bool may_be_equal)
      : ratio(flag(is_ratio, "ratio")),
        lower(limits(lower_limits, "lower", ratio)),
        upper(limits(upper_limits, "upper", ratio)) {
    if (lower.size() != upper.size()) stop_argument("upper", "as long as `lower`", upper_limits);
    const auto ordered = [=](double low, double high) {
      return !(low > high) && (may_be_equal || low != high);
    };
    const double* first = std::mismatch(lower.begin(), lower.end(), upper.begin(), ordered).first;
    if (first == lower.end()) return;
    stop_argument("upper", may_be_equal ? "at least `lower`" : "above `lower`", upper_limits,
                  first - lower.begin() + 1);
  }
};

// The half-width of the interval in standard errors.
Numbers interval_quantile(SEXP conf_level) {
  const double mass = one_number(conf_level, "conf.level", kProbability);
  return Numbers(Rcpp::NumericVector::create(normal_central_quantile(mass)));
}

double interval_z(double lower, double upper, double quantile, bool ratio) {
  return interval_centre(lower, upper, ratio) / interval_radius(lower, upper, ratio) * quantile;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP z2p_cpp(SEXP z, SEXP alternative) {
  const auto convert = [](double value, Alternative side) { return z_to_p(value, side); };
  return map_alternatives(convert, z, alternative, numbers(z, "z"));
}

// [[Rcpp::export(rng = false)]]
SEXP p2z_cpp(SEXP p, SEXP alternative) {
  const auto convert = [](double value, Alternative side) { return p_to_z(value, side); };
  return map_alternatives(convert, p, alternative, numbers(p, "p", kPValue));
}

// [[Rcpp::export(rng = false)]]
SEXP ci2estimate_cpp(SEXP lower, SEXP upper, SEXP ratio, SEXP antilog) {
  const ConfidenceLimits ci(lower, upper, ratio, true);
  const bool geometric = flag(antilog, "antilog") && ci.ratio;
  const auto estimate = [geometric, ratio = ci.ratio](double low, double high) {
    return geometric ? std::sqrt(low) * std::sqrt(high) : interval_centre(low, high, ratio);
  };
  return shaped_like(map_rows(estimate, ci.lower, ci.upper), {lower, upper});
}

// [[Rcpp::export(rng = false)]]
SEXP ci2se_cpp(SEXP lower, SEXP upper, SEXP conf_level, SEXP ratio) {
  const ConfidenceLimits ci(lower, upper, ratio, true);
  const auto se = [ratio = ci.ratio](double low, double high, double quantile) {
    return interval_radius(low, high, ratio) / quantile;
  };
  const Numbers quantile = interval_quantile(conf_level);
  return shaped_like(map_rows(se, ci.lower, ci.upper, quantile), {upper, lower});
}

// [[Rcpp::export(rng = false)]]
SEXP ci2z_cpp(SEXP lower, SEXP upper, SEXP conf_level, SEXP ratio) {
  const ConfidenceLimits ci(lower, upper, ratio, false);
  const auto z = [ratio = ci.ratio](double low, double high, double quantile) {
    return interval_z(low, high, quantile, ratio);
  };
  const Numbers quantile = interval_quantile(conf_level);
  return shaped_like(map_rows(z, ci.lower, ci.upper, quantile), {lower, upper});
}

// [[Rcpp::export(rng = false)]]
SEXP ci2p_cpp(SEXP lower, SEXP upper, SEXP conf_level, SEXP ratio, SEXP alternative) {
  const ConfidenceLimits ci(lower, upper, ratio, false);
  const auto p = [ratio = ci.ratio](double low, double high, double quantile, Alternative side) {
    return z_to_p(interval_z(low, high, quantile, ratio), side);
  };
  const Numbers quantile = interval_quantile(conf_level);
  SEXP like = Rf_isArray(lower) != FALSE ? lower : upper;
  return map_alternatives(p, like, alternative, ci.lower, ci.upper, quantile);
}
