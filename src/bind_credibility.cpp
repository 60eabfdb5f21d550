#include <cmath>
#include <optional>
#include <tuple>

#include "core/credibility.h"
#include "core/memo.h"
#include "glue/success_arguments.h"

using namespace replicast;

namespace {

// Maps report(z_box, zo, zr) over the pairs. It is NA where the original is not significant.
template <class Report>
SEXP map_box(Report report, SEXP zo, SEXP zr, SEXP c, SEXP level, Sides sides) {
  const Numbers original = numbers(zo, "zo"), replication = numbers(zr, "zr");
  const Numbers ratio = variance_ratios(c, kPositive);
  const auto kernel = [=, quantile = memo<double, Sides>(critical_z)](
                          double zo, double zr, double c, double level) mutable {
    const double critical = std::abs(quantile(level, sides));
    return std::abs(zo) > critical ? report(z_box(zo, zr, c, critical), zo, zr) : NA_REAL;
  };
  return map_rows(kernel, original, replication, ratio, numbers(level, "level", kProbability));
}

Alternative one_alternative(SEXP alternative, Matching matching) {
  return one_option<Alternative>(alternative, "alternative",
                                 {"two.sided", "one.sided", "less", "greater"}, matching);
}

double read_intrinsic_factor(SEXP type) {
  return intrinsic_factor(one_option<IntrinsicType>(type, "type", {"Held", "Matthews"}));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP z_box_cpp(SEXP zo, SEXP zr, SEXP c, SEXP level, SEXP alternative) {
  const auto report = [](double z, double /*zo*/, double /*zr*/) { return z; };
  SEXP z = map_box(report, zo, zr, c, level, two_sided_by_default(alternative));
  return shaped_like(dimensioned_like(z, {level}), {zr, zo});
}

// [[Rcpp::export(rng = false)]]
SEXP p_box_cpp(SEXP zo, SEXP zr, SEXP c, SEXP level, SEXP alternative) {
  const Sides sides = two_sided_by_default(alternative);
  const auto report = [sides](double z, double zo, double zr) {
    return p_value_of_pair(p_value(z, Sides::two), zo, zr, sides);
  };
  SEXP p = map_box(report, zo, zr, c, level, sides);
  return sides == Sides::two ? dimensioned_like(p, {zr, zo, level}) : shaped_like(p, {zo, zr});
}

// [[Rcpp::export(rng = false)]]
SEXP q_test_cpp(SEXP thetao, SEXP thetar, SEXP seo, SEXP ser) {
  const Numbers to = numbers(thetao, "thetao"), tr = numbers(thetar, "thetar");
  const Numbers so = numbers(seo, "seo", kPositive), sr = numbers(ser, "ser", kPositive);
  return shaped_like(map_rows(p_difference, to, tr, so, sr), {thetao, thetar, seo, ser});
}

// [[Rcpp::export(rng = false)]]
SEXP prediction_interval_cpp(SEXP thetao, SEXP seo, SEXP ser, SEXP tau, SEXP conf_level,
                             SEXP prior) {
  const Numbers to = numbers(thetao, "thetao"), so = numbers(seo, "seo", kPositive);
  const Numbers sr = numbers(ser, "ser", kPositive), taus = numbers(tau, "tau", kNonNegative);
  const Numbers levels = numbers(conf_level, "conf.level", kUnitInterval);
  const auto interval = [quantile = memo<double>(normal_central_quantile)](
                            double to, double so, double sr, double tau, double level,
                            EffectPrior prior) mutable {
    const double noise = prior == EffectPrior::conditional ? sr : norm2(sr, tau);
    const Component forecast = forecast_effect(prior, to, so, tau).with_noise(noise);
    const double radius = quantile(level) * forecast.sd;
    return std::tuple(forecast.mean - radius, forecast.mean, forecast.mean + radius);
  };
  Rcpp::List table(map_rows(interval, to, so, sr, taus, levels, design_prior_options(prior)));
  named({"lower", "mean", "upper"}, table);
  const int rows = Rf_length(table[0]);
  table.attr("class") = "data.frame";
  table.attr("row.names") = Rcpp::IntegerVector::create(NA_INTEGER, -rows);
  return table;
}

// `zo` is NULL if it was left out.
// [[Rcpp::export(rng = false)]]
SEXP p_replicate_cpp(SEXP po, SEXP zo, SEXP c, SEXP alternative) {
  if (zo != R_NilValue) {
    const Numbers original = numbers(zo, "zo");
    return shaped_like(map_rows(same_sign_probability, original, variance_ratios(c)), {zo, c});
  }
  if (po == R_NilValue) {
    package_function("stop_not_given")("`po` or `zo`", "the result of the original study");
  }
  const Numbers original = numbers(po, "po", kPValue), ratio = variance_ratios(c);
  const auto probability = [side = one_alternative(alternative, Matching::exact)](double p,
                                                                                  double c) {
    return same_sign_probability(p_to_z(p, side), c);
  };
  return shaped_like(dimensioned_like(map_rows(probability, original, ratio), {po}), {c});
}

// `p` is NULL if it was left out.
// [[Rcpp::export(rng = false)]]
SEXP p_intrinsic_cpp(SEXP p, SEXP z, SEXP alternative, SEXP type) {
  const bool has_p = p != R_NilValue;
  if (!has_p && z == R_NilValue) {
    package_function("stop_not_given")("`p` or `z`", "the result of the study");
  }
  const Numbers given = has_p ? numbers(p, "p", kPValue) : numbers(z, "z");
  const Alternative side = one_alternative(alternative, Matching::abbreviated);
  const auto intrinsic = [=, factor = read_intrinsic_factor(type)](double value) {
    return z_to_p((has_p ? p_to_z(value, side) : value) / factor, side);
  };
  return dimensioned_like(map_rows(intrinsic, given), {has_p ? p : z});
}

// [[Rcpp::export(rng = false)]]
SEXP threshold_intrinsic_cpp(SEXP alpha, SEXP alternative, SEXP type) {
  const Numbers levels = numbers(alpha, "alpha", kPValue);
  const Sides sides = two_sided_by_default(alternative);
  const auto threshold = [sides, factor = read_intrinsic_factor(type)](double level) {
    return p_value(factor * critical_z(level, sides), sides);
  };
  return dimensioned_like(map_rows(threshold, levels), {alpha});
}
