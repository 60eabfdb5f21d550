// The drop-ins for BayesRep.
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/bayes_factors.h"
#include "glue/map.h"
#include "glue/shapes.h"

namespace replicast {
namespace {

// A Bayes factor that overflowed is NA with a warning, because NaN means undefined.
OnFailure on_overflow() { return {"a z-value or the ratio of standard errors overflows", NA_REAL}; }

// TRUE or FALSE for each row, as 1 or 0.
Numbers flags(SEXP x, const char* name) {
  if (TYPEOF(x) != LGLSXP) stop_argument(name, "TRUE or FALSE", x);
  Numbers values(x);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) stop_argument(name, "TRUE or FALSE", x, i + 1);
  }
  return values;
}

// Maps kernel(pair, rest...) over `studies`, a list of to, so, tr and sr, or of zo, zr and c.
template <class Kernel, class... Input>
SEXP map_studies(const Rcpp::List& studies, const Kernel& kernel, const Input&... rest) {
  if (studies.size() == 3) {
    const Numbers zo = numbers(studies[0], "zo"), zr = numbers(studies[1], "zr");
    const Numbers c = numbers(studies[2], "c", kPositive, "`c` is the variance ratio so^2 / sr^2.");
    const auto from_z = [&](double zo, double zr, double c, auto... others) {
      const double sr = 1.0 / std::sqrt(c);
      return kernel(Pair{zo, 1.0, zr * sr, sr}, others...);
    };
    return named_like(map_rows(on_overflow(), from_z, zo, zr, c, rest...), studies[0]);
  }
  const Numbers to = numbers(studies[0], "to"), so = numbers(studies[1], "so", kPositive);
  const Numbers tr = numbers(studies[2], "tr"), sr = numbers(studies[3], "sr", kPositive);
  const auto from_estimates = [&](double to, double so, double tr, double sr, auto... others) {
    return kernel(Pair{to, so, tr, sr}, others...);
  };
  return named_like(map_rows(on_overflow(), from_estimates, to, so, tr, sr, rest...), studies[0]);
}

Advocate advocate(double truncate) noexcept {
  return truncate != 0.0 ? Advocate::truncated : Advocate::whole;
}

std::optional<double> from_log(double log_bf, double keep_log) noexcept {
  return unless_nan(keep_log != 0.0 ? log_bf : std::exp(log_bf));
}

// R's round(), which is slow, is needed only next to a tie.
double round_default(double x) {
  const double scale = x < 10.0 ? 10.0 : 1.0, nearest = std::nearbyint(x * scale);
  return std::abs(x * scale - nearest) < 0.499 ? nearest / scale : R::fround(x, x < 10.0 ? 1 : 0);
}

// The text of a rounded factor, which is negative if it is shown as an inverse.
SEXP factor_text(double rounded, bool capped) {
  if (capped && std::isinf(rounded)) return Rf_mkChar(rounded < 0.0 ? "< 1/1000" : "> 1000");
  const Rcpp::Shield<SEXP> number(Rf_ScalarReal(std::abs(rounded)));
  const Rcpp::Shield<SEXP> text(Rf_coerceVector(number, STRSXP));
  return Rf_mkChar(((rounded < -1.0 ? "1/" : "") + std::string(CHAR(STRING_ELT(text, 0)))).c_str());
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// `sceptic` is `ss` for estimates and `g` for z-values.
// [[Rcpp::export(rng = false)]]
SEXP bf_replication_cpp(const Rcpp::List& studies, SEXP sceptic, SEXP truncate, SEXP log) {
  const bool is_variance = studies.size() == 3;
  const Numbers spread = numbers(sceptic, is_variance ? "g" : "ss", kNonNegative);
  const Numbers truncated = flags(truncate, "truncate"), keep_log = flags(log, "log");
  const auto kernel = [=](const Pair& pair, double spread, double truncated, double keep_log) {
    const double sd = is_variance ? std::sqrt(spread) : spread;
    return from_log(log_bf_replication(pair, sd, advocate(truncated)), keep_log);
  };
  return map_studies(studies, kernel, spread, truncated, keep_log);
}

// [[Rcpp::export(rng = false)]]
SEXP bf_sceptical_cpp(const Rcpp::List& studies, SEXP truncate) {
  const auto kernel = [](const Pair& pair, double truncated) -> std::optional<double> {
    const std::optional<double> log_bf = log_bf_sceptical(pair, advocate(truncated));
    return log_bf ? unless_nan(std::exp(*log_bf)) : kNaN;
  };
  return map_studies(studies, kernel, flags(truncate, "truncate"));
}

// [[Rcpp::export(rng = false)]]
SEXP bf_equality_cpp(const Rcpp::List& studies, SEXP tau, SEXP log) {
  const Numbers heterogeneity = numbers(tau, "tau", kNonNegative), keep_log = flags(log, "log");
  const auto kernel = [](const Pair& pair, double tau, double keep_log) {
    return from_log(log_bf_equality(pair, tau), keep_log);
  };
  return map_studies(studies, kernel, heterogeneity, keep_log);
}

// `digits` is NULL for the default format. Each distinct text is made once.
// [[Rcpp::export(rng = false)]]
SEXP format_bf_cpp(SEXP bf, SEXP digits) {
  const Numbers factors = numbers(bf, "BF", {0.0, kInfinity, Ends::closed, "0 or more"});
  const bool capped = Rf_isNull(digits) != FALSE;
  const auto round = [](double factor, auto... decimals) {
    const double size = factor < 1.0 ? 1.0 / factor : factor, sign = factor < 1.0 ? -1.0 : 1.0;
    if constexpr (sizeof...(decimals) == 0) {
      return sign * (size > 1000.0 ? kInfinity : round_default(size));
    } else {
      return sign * R::fround(size, decimals...);
    }
  };
  const Numbers rounded(capped ? map_rows(round, factors)
                               : map_rows(round, factors, numbers(digits, "digits", kNonNegative)));

  Rcpp::CharacterVector result(rounded.size());
  std::unordered_map<double, SEXP> texts;  // `result` protects them
  for (R_xlen_t i = 0; i < result.size(); ++i) {
    SEXP text = NA_STRING;
    if (!std::isnan(rounded[i])) {
      const auto [entry, is_new] = texts.try_emplace(rounded[i]);
      if (is_new) entry->second = factor_text(rounded[i], capped);
      text = entry->second;
    }
    SET_STRING_ELT(result, i, text);
  }
  return named_like(result, bf);
}
