#include "glue/success_arguments.h"

namespace replicast {

Numbers variance_ratios(SEXP c, const Domain& domain) {
  return numbers(c, "c", domain, "`c` is the variance ratio so^2 / sr^2.");
}

Numbers strict_flags(SEXP strict) {
  if (TYPEOF(strict) != LGLSXP) stop_argument("strict", "TRUE or FALSE", strict);
  return Numbers(strict);
}

Numbers target_powers(SEXP power) {
  if (power == R_NilValue) package_function("stop_not_given")("`power`", "the target, such as 0.8");
  return numbers(power, "power", kProbability);
}

void require_power_above_level(std::size_t rows, SEXP power, const Numbers& targets,
                               const Numbers& levels) {
  const auto too_low = [](double target, double level) { return target <= level; };
  refuse_rows(rows, power, "power", "above `level`", too_low, targets, levels);
}

Values<Sides> sides_options(SEXP alternative) {
  return options<Sides>(alternative, "alternative", {"one.sided", "two.sided"});
}

Values<EffectPrior> design_prior_options(SEXP design_prior) {
  return options<EffectPrior>(design_prior, "designPrior", {"conditional", "predictive", "EB"});
}

int match_one_choice(SEXP x, const char* name, std::initializer_list<const char*> choices,
                     Matching matching) {
  const std::vector<int> positions = match_choices(x, name, choices, matching);
  int expected = 0;
  const bool is_default = positions.size() == choices.size() &&
                          std::all_of(positions.begin(), positions.end(),
                                      [&](int position) { return position == expected++; });
  if (positions.size() != 1 && !is_default) stop_argument(name, "a single string", x);
  return positions[0];
}

Sides two_sided_by_default(SEXP alternative) {
  const int position = match_one_choice(alternative, "alternative", {"two.sided", "one.sided"});
  return position == 0 ? Sides::two : Sides::one;
}

std::size_t recycled_length(std::initializer_list<SEXP> arguments) {
  R_xlen_t longest = 0;
  for (SEXP x : arguments) {
    if (x != R_NilValue && Rf_xlength(x) == 0) return 0;
    longest = std::max(longest, Rf_xlength(x));
  }
  return longest;
}

}  // namespace replicast
