#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "core/harmonic_mean.h"
#include "core/memo.h"
#include "glue/success_arguments.h"

using namespace replicast;

namespace {

// Each gap between estimates takes a search over all the studies.
constexpr R_xlen_t kMaxStudiesWithGaps = 2000;

bool any_missing(const Numbers& x) {
  return std::any_of(x.begin(), x.end(), [](double value) { return std::isnan(value); });
}

// The studies of one analysis.
struct Studies {
  Numbers estimate;
  Numbers se;
  Numbers weight;

  Studies(SEXP estimates, const char* name, SEXP errors, SEXP w)
      : estimate(numbers(estimates, name)),
        se(numbers(errors, "se", kPositive)),
        weight(numbers(w, "w", kPositive)) {
    if (estimate.size() == 0) stop_argument(name, "at least one number", estimates);
    if (se.size() != 1 && se.size() != estimate.size()) {
      stop_argument("se", "a single number, or one for each study", errors);
    }
    if (weight.size() != estimate.size()) stop_argument("w", "one number for each study", w);
  }

  // Empty if a value is missing.
  std::optional<HarmonicMeanTest> test(HarmonicAlternative alternative) const {
    if (any_missing(estimate) || any_missing(se) || any_missing(weight)) return std::nullopt;
    return HarmonicMeanTest(estimate.begin(), se.begin(), se.size() == 1, weight.begin(),
                            estimate.size(), alternative);
  }
};

// A matrix from its two columns.
Rcpp::NumericVector two_columns(const char* first_name, std::vector<double> first,
                                const char* second_name, const std::vector<double>& second) {
  first.insert(first.end(), second.begin(), second.end());
  Rcpp::NumericVector matrix(first.begin(), first.end());
  matrix.attr("dim") = Rcpp::IntegerVector::create(static_cast<int>(second.size()), 2);
  matrix.attr("dimnames") =
      Rcpp::List::create(R_NilValue, Rcpp::CharacterVector::create(first_name, second_name));
  return matrix;
}

// A confidence set in increasing order, and the dips of the p-value between the estimates.
struct ConfidenceSet {
  std::vector<double> lower, upper, dip_mu, dip_p;

  explicit ConfidenceSet(Interval outer) : lower{outer.lower}, upper{outer.upper} {}

  void split_at_dips(const HarmonicMeanTest& test, double conf_level, double critical) {
    const std::vector<double> estimates = test.distinct_estimates();
    const std::size_t gaps = estimates.size() - 1;
    dip_mu.resize(gaps);
    dip_p.resize(gaps);
    std::vector<std::optional<Interval>> holes(gaps);
    run_parallel(gaps, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const Interval gap{estimates[i], estimates[i + 1]};
        const HarmonicDip dip = test.dip(gap);
        dip_mu[i] = dip.mu;
        dip_p[i] = dip.p;
        if (dip.p <= 1.0 - conf_level) holes[i] = test.rejected(gap, critical);
      }
    });
    for (std::size_t i = 0; i < gaps; ++i) {
      if (!holes[i]) continue;
      // Where the dip only touches the level, rounding can carry a limit past it.
      upper.insert(upper.end() - 1, std::min(holes[i]->lower, dip_mu[i]));
      lower.push_back(std::max(holes[i]->upper, dip_mu[i]));
    }
  }

  SEXP list(bool with_dips) const {
    const Rcpp::NumericVector limits = two_columns("lower", lower, "upper", upper);
    if (!with_dips) return named({"CI"}, Rcpp::List::create(limits));
    const Rcpp::NumericVector dips = two_columns("minimum", dip_mu, "pvalue_fun/gamma", dip_p);
    return named({"CI", "gamma"}, Rcpp::List::create(limits, dips));
  }
};

}  // namespace

// `name` is that of the estimates in the user's call.
// [[Rcpp::export(rng = false)]]
SEXP harmonic_mean_p_cpp(SEXP thetahat, const char* name, SEXP se, SEXP w, SEXP mu,
                         SEXP alternative, SEXP bound) {
  const Studies studies(thetahat, name, se, w);
  const Numbers nulls = numbers(mu, "mu");
  const auto test = studies.test(one_option<HarmonicAlternative>(
      alternative, "alternative", {"greater", "less", "two.sided", "none"}));
  const bool show_bound = flag(bound, "bound");
  const auto p_at = [&test](double null) { return test ? test->p_value(null) : NA_REAL; };
  const Rcpp::NumericVector p(map_rows(p_at, nulls));
  if (!show_bound || std::none_of(p.begin(), p.end(), R_IsNaN)) return p;
  return package_function("show_undefined_as_bound")(p, test->sign_probability());
}

// [[Rcpp::export(rng = false)]]
SEXP harmonic_mean_interval_cpp(SEXP thetahat, SEXP se, SEXP w, SEXP alternative, SEXP conf_level) {
  using Side = HarmonicAlternative;
  constexpr Side kSides[] = {Side::two_sided, Side::greater, Side::less, Side::none};
  const Studies studies(thetahat, "thetahat", se, w);
  const Side side = kSides[match_one_choice(alternative, "alternative",
                                            {"two.sided", "greater", "less", "none"})];
  const double level = one_number(conf_level, "conf.level", kProbability);
  const bool with_dips = side == Side::none;
  if (with_dips && Rf_xlength(thetahat) > kMaxStudiesWithGaps) {
    stop_argument("thetahat", "at most 2,000 estimates for `alternative = \"none\"`", thetahat);
  }
  const auto test = studies.test(side);
  if (!test || std::isnan(level)) return ConfidenceSet({NA_REAL, NA_REAL}).list(with_dips);

  const double critical = test->critical(level);
  if (critical == 0.0) package_function("warn_range_coverage")(test->sign_probability());
  ConfidenceSet set(test->outer_limits(critical));
  if (with_dips) set.split_at_dips(*test, level, critical);
  return set.list(with_dips);
}

// [[Rcpp::export(rng = false)]]
SEXP p_value_bound_cpp(SEXP alpha, SEXP n, SEXP type) {
  const Numbers levels = numbers(alpha, "alpha"), studies = numbers(n, "n", kPositive);
  const auto kind = one_option<BoundType>(type, "type", {"necessary", "sufficient"});
  const auto bound = [kind, patterns = memo<double>([](double n) { return std::exp2(n - 1.0); })](
                         double level, double n) mutable -> std::optional<double> {
    if (kUnitInterval.excludes(level)) return std::nullopt;
    return harmonic_p_bound(level, n, patterns(n), kind);
  };
  return shaped_like(map_rows(OnFailure{"`alpha` must be from 0 to 1"}, bound, levels, studies),
                     {n, alpha});
}
