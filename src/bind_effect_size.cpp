// Effect sizes, for R/effect-size.R.
#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/effect/report.h"
#include "core/effect/text.h"
#include "glue/map.h"

namespace replicast {
namespace {

// An input of map_rows(): columns named as in kFieldNames, each of length 1 or `rows`.
class Reports {
  struct Column {
    Field field;
    Numbers values;
  };

 public:
  struct ReportCursor {
    const std::vector<Column>& columns;
    Report report;
    std::size_t row;

    const Report& next() noexcept {
      for (const Column& column : columns) report.set(column.field, column.values[row]);
      ++row;
      return report;
    }
  };

  Reports(const Rcpp::List& fields, std::size_t rows) : rows_(rows) {
    SEXP names = Rf_getAttrib(fields, R_NamesSymbol);
    for (R_xlen_t i = 0; i < fields.size(); ++i) {
      const auto found = std::find(kFieldNames.begin(), kFieldNames.end(),
                                   std::string_view(CHAR(STRING_ELT(names, i))));
      const Column column{static_cast<Field>(found - kFieldNames.begin()),
                          Numbers(VECTOR_ELT(fields, i))};
      if (found == kFieldNames.end()) Rcpp::stop("unknown field");
      if (column.values.size() == 1) {
        constants_.set(column.field, column.values[0]);
      } else if (column.values.size() == rows) {
        columns_.push_back(column);
      } else {
        Rcpp::stop("a field has the wrong length");
      }
    }
  }

  std::size_t size() const noexcept { return rows_; }
  ReportCursor from(std::size_t row) const noexcept { return {columns_, constants_, row}; }

 private:
  std::size_t rows_;
  std::vector<Column> columns_;
  Report constants_;
};

// A row's scale, design and remark share one integer on their way to being words. Each has a byte,
// which holds its position counted from 1, or 0 for NA.
int pack_codes(const Reading& reading) noexcept {
  const Effect& effect = reading.effect;
  const int remark = static_cast<int>(reading.remark) << 16;
  if (std::isnan(effect.estimate)) return remark;
  return (static_cast<int>(effect.scale) + 1) | (static_cast<int>(effect.design) + 1) << 8 | remark;
}

Rcpp::CharacterVector spell(const Rcpp::IntegerVector& codes, int byte, SEXP words) {
  Rcpp::CharacterVector text(codes.size());
  const SEXP* word = STRING_PTR_RO(words);
  R_xlen_t row = 0;
  for (const int packed : codes) {
    const int code = packed >> 8 * byte & 0xFF;
    SET_STRING_ELT(text, row++, code == 0 ? NA_STRING : word[code - 1]);
  }
  return text;
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// `scales`, `designs` and `remarks` are the words for the members of those enums.
// [[Rcpp::export(rng = false)]]
SEXP effect_size_cpp(const Rcpp::List& fields, double rows, bool correct, bool scale_describes,
                     SEXP scales, SEXP designs, SEXP remarks) {
  const auto kernel = [options = ReadingOptions{correct, scale_describes}](const Report& report) {
    const Reading reading = read_effect(report, options);
    const Effect& effect = reading.effect;
    return std::tuple(unless_nan(effect.estimate), unless_nan(effect.se), unless_nan(effect.size.n),
                      unless_nan(effect.size.n1), unless_nan(effect.size.n2),
                      unless_nan(effect.risk1), unless_nan(effect.risk2), pack_codes(reading));
  };
  const Rcpp::List mapped = map_rows(kernel, Reports(fields, static_cast<std::size_t>(rows)));
  const Rcpp::IntegerVector codes = mapped[7];
  return named({"estimate", "se", "scale", "n", "n1", "n2", "design", "risk1", "risk2", "note"},
               Rcpp::List::create(mapped[0], mapped[1], spell(codes, 0, scales), mapped[2],
                                  mapped[3], mapped[4], spell(codes, 1, designs), mapped[5],
                                  mapped[6], spell(codes, 2, remarks)));
}

// The fields that any of the strings gives, and each string's TextProblem.
// [[Rcpp::export(rng = false)]]
Rcpp::List parse_reports_cpp(const Rcpp::CharacterVector& text) {
  const R_xlen_t rows = text.size();
  Rcpp::IntegerVector problems(rows);
  Rcpp::List fields;
  std::array<double*, kFieldNames.size()> columns{};
  for (R_xlen_t row = 0; row < rows; ++row) {
    if (row % 65536 == 65535) Rcpp::checkUserInterrupt();
    SEXP string = STRING_ELT(text, row);
    if (string == NA_STRING) continue;
    const auto [report, problem] = parse_report(CHAR(string));
    problems[row] = static_cast<int>(problem);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!report.has(static_cast<Field>(i))) continue;
      if (columns[i] == nullptr) {
        Rcpp::NumericVector column(rows, NA_REAL);
        fields.push_back(column, std::string(kFieldNames[i]));
        columns[i] = column.begin();
      }
      columns[i][row] = report[static_cast<Field>(i)];
    }
  }
  return Rcpp::List::create(Rcpp::Named("fields") = fields, Rcpp::Named("problem") = problems);
}
