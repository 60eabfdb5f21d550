#include "glue/forecast_column.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "glue/arguments.h"

namespace replicast {
namespace {

SEXP find_column(SEXP table, std::string_view name) {
  if (TYPEOF(table) != VECSXP || Rf_inherits(table, "data.frame") == FALSE) return R_NilValue;
  SEXP names = Rf_getAttrib(table, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (name == CHAR(STRING_ELT(names, i))) return VECTOR_ELT(table, i);
  }
  return R_NilValue;
}

SEXP required_column(SEXP forecasts, const char* name) {
  SEXP column = find_column(forecasts, name);
  if (column == R_NilValue) {
    const std::string hint = std::string("It has no column `") + name + "`.";
    stop_argument("forecasts", "a result of forecastReplication()", forecasts, 0, hint.c_str());
  }
  return column;
}

// Whether any of a text column is `wanted`, or for `is_wanted` = false is not. A column of another
// type, such as a factor, is left to R.
bool may_have(SEXP column, SEXP wanted, bool is_wanted) {
  if (TYPEOF(column) != STRSXP) return column != R_NilValue;
  SEXP source = repetition_of(column).values;
  const SEXP* first = STRING_PTR_RO(source);
  return std::any_of(first, first + Rf_xlength(source),
                     [=](SEXP text) { return (text == wanted) == is_wanted; });
}

}  // namespace

ForecastColumn::LearnedRows::LearnedRows(const Rcpp::List& inputs)
    : model(inputs["model"]),
      to(inputs["to"]),
      so(inputs["so"]),
      sr(inputs["sr"]),
      unit(inputs["unit"]) {
  const Numbers coefficients(inputs["coefficients"]);
  for (std::size_t at = 0; at < coefficients.size(); at += LearnedModel::kCoefficients) {
    models.push_back(LearnedModel::from_coefficients(coefficients.begin() + at));
  }
}

ForecastColumn::ForecastColumn(SEXP forecasts)
    : mean_(numbers(required_column(forecasts, "mean"), "forecasts$mean")),
      sd_(numbers(required_column(forecasts, "sd"), "forecasts$sd", kPositive)) {
  if (mean_.size() != sd_.size()) stop_argument("forecasts", "a table of plain columns", forecasts);
  if (size() == 0 ||
      !(may_have(find_column(forecasts, "model"), NA_STRING, false) ||
        may_have(find_column(forecasts, "method"), PRINTNAME(Rf_install("L")), true))) {
    return;
  }
  const Rcpp::RObject inputs = package_function("learned_inputs")(forecasts);
  if (!inputs.isNULL()) learned_.emplace(Rcpp::List(inputs));
}

NormalMixture ForecastColumn::ForecastCursor::rebuild(const LearnedRows& learned,
                                                      std::size_t row) noexcept {
  const auto at = [row](const Numbers& column) { return column.from(row).next(); };
  const double so = at(learned.so), sr = at(learned.sr);
  const LearnedModel& model = learned.models[static_cast<std::size_t>(learned.model[row]) - 1];
  forecast_ = model.true_effect(at(learned.to), so, at(learned.unit)).with_noise(sr);
  // The row's inputs may have been edited since it was forecast.
  const bool usable = so > 0.0 && sr > 0.0 && std::isfinite(forecast_.components[3].sd);
  return usable ? forecast_.mixture() : NormalMixture(forecast_.components.data(), 0);
}

}  // namespace replicast
