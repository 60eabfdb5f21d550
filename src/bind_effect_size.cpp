// Effect sizes, for R/effect-size.R.
#include <algorithm>
#include <array>
#include <initializer_list>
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

  bool has_any(std::initializer_list<Field> fields) const noexcept {
    Report present = constants_;
    for (const Column& column : columns_) present.set(column.field, 0.0);
    return std::any_of(fields.begin(), fields.end(), [&](Field one) { return present.has(one); });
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

// The words for one byte of the codes: a single one if all rows share it.
Rcpp::CharacterVector spell(const Rcpp::IntegerVector& codes, int byte, SEXP words) {
  const auto code = [byte](int packed) { return packed >> 8 * byte & 0xFF; };
  const auto differ = [&](int one, int next) { return code(one) != code(next); };
  const bool varies = std::adjacent_find(codes.begin(), codes.end(), differ) != codes.end();
  const R_xlen_t size = varies ? codes.size() : std::min<R_xlen_t>(codes.size(), 1);
  Rcpp::CharacterVector text(size);
  const SEXP* word = STRING_PTR_RO(words);
  for (R_xlen_t row = 0; row < size; ++row) {
    const int position = code(codes[row]);
    SET_STRING_ELT(text, row, position == 0 ? NA_STRING : word[position - 1]);
  }
  return text;
}

// Computes the columns at positions I of estimate, se, n, n1, n2, risk1 and risk2 into `numbers`,
// and returns the codes.
template <std::size_t... I>
Rcpp::IntegerVector map_effects(const Reports& reports, ReadingOptions options,
                                Rcpp::List& numbers) {
  const auto kernel = [options](const Report& report) {
    const Reading reading = read_effect(report, options);
    const Effect& effect = reading.effect;
    const std::array values{effect.estimate, effect.se,    effect.size.n, effect.size.n1,
                            effect.size.n2,  effect.risk1, effect.risk2};
    return std::tuple(pack_codes(reading), unless_nan(values[I])...);
  };
  const Rcpp::List mapped = map_rows(kernel, reports);
  R_xlen_t next = 0;
  (SET_VECTOR_ELT(numbers, I, VECTOR_ELT(mapped, ++next)), ...);
  return mapped[0];
}

bool is_complete(const Rcpp::List& fields, const char* name) {
  if (!fields.containsElementNamed(name)) return false;
  const Numbers values(static_cast<SEXP>(fields[name]));
  return std::none_of(values.begin(), values.end(), [](double x) { return std::isnan(x); });
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// Each column has length 1 or `rows`. `scales`, `designs` and `remarks` are the words for the
// members of those enums.
// [[Rcpp::export(rng = false)]]
SEXP effect_size_cpp(const Rcpp::List& fields, double rows, bool correct, bool scale_describes,
                     SEXP scales, SEXP designs, SEXP remarks) {
  const Reports reports(fields, static_cast<std::size_t>(rows));
  const ReadingOptions options{correct, scale_describes};
  // Writing a column costs as much as computing a row, so none is written that can only be NA or
  // a copy of the input.
  Rcpp::List numbers(7);
  for (R_xlen_t i = 0; i < numbers.size(); ++i) numbers[i] = NA_REAL;
  const bool has_groups = is_complete(fields, "n1") && is_complete(fields, "n2");
  if (has_groups) {
    numbers[3] = static_cast<SEXP>(fields["n1"]);
    numbers[4] = static_cast<SEXP>(fields["n2"]);
  }
  const bool finds_groups =
      !has_groups && reports.has_any({Field::n1, Field::n2, Field::t, Field::f, Field::p});
  auto map = finds_groups ? map_effects<0, 1, 2, 3, 4> : map_effects<0, 1, 2>;
  if (reports.has_any({Field::events1})) {
    map = finds_groups ? map_effects<0, 1, 2, 3, 4, 5, 6> : map_effects<0, 1, 2, 5, 6>;
  }
  const Rcpp::IntegerVector codes = map(reports, options, numbers);
  return named({"estimate", "se", "scale", "n", "n1", "n2", "design", "risk1", "risk2", "note"},
               Rcpp::List::create(numbers[0], numbers[1], spell(codes, 0, scales), numbers[2],
                                  numbers[3], numbers[4], spell(codes, 1, designs), numbers[5],
                                  numbers[6], spell(codes, 2, remarks)));
}

// The fields that any of the strings gives, and each string's TextProblem.
// [[Rcpp::export(rng = false)]]
Rcpp::List parse_reports_cpp(const Rcpp::CharacterVector& text) {
  const R_xlen_t rows = text.size();
  Rcpp::IntegerVector problems(rows);
  Rcpp::List fields;
  std::array<double*, kFieldNames.size()> columns{};
  for (R_xlen_t row = 0; row < rows; ++row) {
    if (row % 65536 == 65535) {
      Rcpp::checkUserInterrupt();
      package_function("report_progress")(static_cast<double>(row) / static_cast<double>(rows));
    }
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
