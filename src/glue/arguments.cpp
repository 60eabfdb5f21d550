#include "glue/arguments.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace replicast {
namespace {

bool is_numeric(SEXP x) {
  if (TYPEOF(x) == LGLSXP) {
    const int* values = LOGICAL_RO(x);
    return std::all_of(values, values + Rf_xlength(x), [](int v) { return v == NA_LOGICAL; });
  }
  if (TYPEOF(x) != REALSXP && TYPEOF(x) != INTSXP) return false;
  // These classes store something other than the number that they show.
  const auto inherits = [x](const char* name) { return Rf_inherits(x, name) != FALSE; };
  const auto coded = {"factor", "Date", "POSIXt", "difftime", "integer64"};
  return Rf_isObject(x) == FALSE || std::none_of(coded.begin(), coded.end(), inherits);
}

// The position of the choice that `text` names, or -1 if there is none or more than one.
int match_choice(std::string_view text, std::initializer_list<const char*> choices,
                 Matching matching) {
  int position = 0, abbreviated = -1, abbreviations = 0;
  for (const std::string_view choice : choices) {
    if (choice == text) return position;
    if (choice.substr(0, text.size()) == text) {
      abbreviated = position;
      ++abbreviations;
    }
    ++position;
  }
  return matching == Matching::abbreviated && abbreviations == 1 ? abbreviated : -1;
}

[[noreturn]] void stop_choice(SEXP x, const char* name, std::initializer_list<const char*> choices,
                              std::size_t position) {
  const std::vector<std::string> words(choices.begin(), choices.end());
  const auto rule = Rcpp::as<std::string>(package_function("choice_rule")(words));
  stop_argument(name, rule.c_str(), x, position);
}

}  // namespace

Numbers numbers(SEXP x, const char* name, const Domain& domain, const char* hint) {
  if (!is_numeric(x)) stop_argument(name, "numeric", x);
  check_size(Rf_xlength(x));  // a sequence such as 1:1e10 takes no memory until it is read
  Numbers values(x);
  if (!domain.excludes(-kInfinity) && !domain.excludes(kInfinity)) return values;
  const Interval range = domain.closed();
  const double* outside = std::find_if(values.begin(), values.end(), [range](double value) {
    return value < range.lower || value > range.upper;
  });
  if (outside != values.end()) {
    const bool looks_like_percent = domain.high == 1.0 && *outside > 1.0 && *outside <= 100.0;
    const std::string advice =
        looks_like_percent && *hint == '\0'
            ? tfm::format("If that is a percentage, write %g.", *outside / 100.0)
            : hint;
    stop_argument(name, domain.rule, x, outside - values.begin() + 1, advice.c_str());
  }
  return values;
}

double one_number(SEXP x, const char* name, const Domain& domain) {
  const Numbers values = numbers(x, name, domain);
  if (values.size() != 1) stop_argument(name, "a single number", x);
  return values[0];
}

bool flag(SEXP x, const char* name) {
  if (TYPEOF(x) != LGLSXP || Rf_xlength(x) != 1 || LOGICAL_ELT(x, 0) == NA_LOGICAL) {
    stop_argument(name, "TRUE or FALSE", x);
  }
  return LOGICAL_ELT(x, 0) != 0;
}

std::size_t count_draws(SEXP x, std::size_t rows, const char* table_name) {
  constexpr Domain kCount{0.0, 1e18, Ends::closed, "a whole number, 0 or more"};
  const double draws =
      Rf_xlength(x) > 1 ? static_cast<double>(Rf_xlength(x)) : one_number(x, "x", kCount);
  if (draws != std::floor(draws)) stop_argument("x", kCount.rule, x);
  if (draws > 0.0 && rows == 0) {
    const std::string name = std::string("nrow(") + table_name + ")";
    stop_argument(name.c_str(), "1 or more, to draw from", Rcpp::IntegerVector(1));
  }
  return static_cast<std::size_t>(draws);
}

std::vector<int> match_choices(SEXP x, const char* name, std::initializer_list<const char*> choices,
                               Matching matching) {
  if (TYPEOF(x) != STRSXP) stop_choice(x, name, choices, 0);
  std::vector<int> positions(Rf_xlength(x));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    SEXP text = STRING_ELT(x, static_cast<R_xlen_t>(i));
    positions[i] = text == NA_STRING ? -1 : match_choice(CHAR(text), choices, matching);
    if (positions[i] < 0) stop_choice(x, name, choices, i + 1);
  }
  return positions;
}

}  // namespace replicast
