// Scans of columns for R: the checks of glue/arguments.h, and where groups begin.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "glue/arguments.h"

namespace replicast {
namespace {

const Domain& named_domain(const std::string& name) {
  static const std::map<std::string, Domain> domains{
      {"any", kAnyNumber},
      {"finite", kFinite},
      {"positive", kPositive},
      {"positive_or_infinite", kPositiveOrInfinite},
      {"non_negative", kNonNegative},
      {"probability", kProbability},
      {"unit", kUnitInterval},
      {"p_value", {0.0, 1.0, Ends::closed_above, "above 0 and at most 1"}},
      {"size", {1.0, kInfinity, Ends::closed_below, "1 or more, and finite"}},
      {"correlation", {-1.0, 1.0, Ends::open, "above -1 and below 1"}},
      {"correlation_size", {3.0, kInfinity, Ends::open, "above 3 and finite"}}};
  return domains.at(name);
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// [[Rcpp::export(rng = false)]]
void check_numbers_cpp(SEXP x, const std::string& name, const std::string& domain) {
  numbers(x, name.c_str(), named_domain(domain));
}

// [[Rcpp::export(rng = false)]]
double count_draws_cpp(SEXP x, int rows, const std::string& table_name) {
  return static_cast<double>(count_draws(x, rows, table_name.c_str()));
}

// The first row of each group, for groups numbered from 1 to `count`.
// [[Rcpp::export(rng = false)]]
std::vector<int> first_rows_cpp(const Rcpp::IntegerVector& group, int count) {
  std::vector<int> first(count);
  for (auto row = static_cast<int>(group.size()); row > 0; --row) first[group[row - 1] - 1] = row;
  return first;
}

// The positions at which x is outside the domain, or missing unless `optional`, and the rule.
// [[Rcpp::export(rng = false)]]
Rcpp::List find_invalid_cpp(SEXP x, const std::string& domain, bool optional = false) {
  const Domain allowed = named_domain(domain);
  const Numbers values(x);
  std::vector<int> rows;
  const auto is_valid = [range = allowed.closed(), optional](double value) {
    return (value >= range.lower && value <= range.upper) || (optional && std::isnan(value));
  };
  for (const double* at = values.begin();
       (at = std::find_if_not(at, values.end(), is_valid)) != values.end(); ++at) {
    rows.push_back(static_cast<int>(at - values.begin() + 1));
  }
  return Rcpp::List::create(Rcpp::Named("rows") = rows, Rcpp::Named("rule") = allowed.rule);
}
