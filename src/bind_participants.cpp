// Numbers of participants, for R/participants.R.
#include <optional>
#include <tuple>

#include "core/effect/participants.h"
#include "glue/map.h"

namespace replicast {
namespace {

using Maybe = std::optional<double>;

// Maps kernel(model, x) over the studies that describe_originals() lists.
template <class Kernel>
SEXP map_size_models(const Rcpp::List& studies, SEXP x, const Kernel& kernel) {
  const auto column = [&](const char* name) { return Numbers(static_cast<SEXP>(studies[name])); };
  const auto maybe = [&](const char* name) { return OptionalNumbers(column(name)); };
  const auto row = [&](double value, double to, double so, double scale, double design, Maybe n,
                       Maybe n1, Maybe n2, Maybe risk1, Maybe risk2, Maybe allocation) {
    const Effect original{
        to,
        so,
        static_cast<Scale>(static_cast<int>(scale)),
        static_cast<StudyDesign>(static_cast<int>(design)),
        {n1 && n2 ? *n1 + *n2 : n.value_or(kNaN), n1.value_or(kNaN), n2.value_or(kNaN)},
        risk1.value_or(kNaN),
        risk2.value_or(kNaN)};
    return kernel(SizeModel(original, allocation.value_or(kNaN)), value);
  };
  return map_rows({nullptr, NA_REAL}, row, Numbers(x), column("to"), column("so"), column("scale"),
                  column("design"), maybe("n"), maybe("n1"), maybe("n2"), maybe("risk1"),
                  maybe("risk2"), maybe("allocation"));
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// [[Rcpp::export(rng = false)]]
SEXP participants_for_se_cpp(const Rcpp::List& studies, SEXP se) {
  const auto kernel = [](const SizeModel& model, double needed) {
    const SampleSize size = model.size_for(needed);
    return std::tuple(unless_nan(size.n), unless_nan(size.n1), unless_nan(size.n2),
                      unless_nan(model.se_at(size)), model.is_known());
  };
  return named({"n", "n1", "n2", "se", "known"}, map_size_models(studies, se, kernel));
}

// [[Rcpp::export(rng = false)]]
SEXP se_for_participants_cpp(const Rcpp::List& studies, SEXP n) {
  return map_size_models(studies, n, [](const SizeModel& model, double total) {
    return unless_nan(model.se_at(model.split(total)));
  });
}
