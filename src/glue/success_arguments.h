// The arguments that the replacements for ReplicationSuccess share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "core/conversions.h"
#include "core/forecast.h"
#include "core/sides.h"
#include "glue/map.h"
#include "glue/shapes.h"

namespace replicast {

inline constexpr Domain kPValue{0.0, 1.0, Ends::closed_above, "above 0 and at most 1"};
inline constexpr Domain kShrinkage{0.0, 1.0, Ends::closed_below, "0 or more, and below 1"};
inline constexpr Domain kNonNegativeOrInfinite{0.0, kInfinity, Ends::closed, "0 or more"};

// The argument `c`.
Numbers variance_ratios(SEXP c, const Domain& domain = kNonNegative);

// The argument `strict`: 1, 0 or NA for each element.
Numbers strict_flags(SEXP strict);

// The argument `power` of a sample size, which is NULL if the user left it out.
Numbers target_powers(SEXP power);

// Stops unless each target exceeds its level, in a call that has `rows` results.
void require_power_above_level(std::size_t rows, SEXP power, const Numbers& targets,
                               const Numbers& levels);

Values<Sides> sides_options(SEXP alternative);
Values<EffectPrior> design_prior_options(SEXP design_prior);

// The three arguments that set a design prior.
struct DesignPriors {
  Values<EffectPrior> kind;
  Numbers h;
  Numbers shrinkage;

  DesignPriors(SEXP design_prior, SEXP heterogeneity, SEXP reduction)
      : kind(design_prior_options(design_prior)),
        h(numbers(heterogeneity, "h", kNonNegative)),
        shrinkage(numbers(reduction, "shrinkage", kShrinkage)) {}
};

// The position of one string among the choices. As in match.arg(), all the choices in their order
// stand for the first.
int match_one_choice(SEXP x, const char* name, std::initializer_list<const char*> choices,
                     Matching matching = Matching::abbreviated);

template <class Enum>
Enum one_option(SEXP x, const char* name, std::initializer_list<const char*> choices,
                Matching matching = Matching::abbreviated) {
  return static_cast<Enum>(match_one_choice(x, name, choices, matching));
}

// The one `alternative` of a function whose default is two-sided.
Sides two_sided_by_default(SEXP alternative);

// The length that the arguments recycle to. NULL stands for one that was left out.
std::size_t recycled_length(std::initializer_list<SEXP> arguments);

// A rule between arguments: stops, blaming `x`, at the first of `rows` recycled rows for which
// `breaks` is true.
template <class Rule, class... Input>
void refuse_rows(std::size_t rows, SEXP x, const char* name, const char* rule, Rule breaks,
                 const Input&... input) {
  if (rows == 0 || ((input.size() == 0) || ...)) return;
  if (((input.size() == 1) && ...)) rows = 1;
  const auto scan = [&](auto... cursor) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (breaks(cursor.next()...)) stop_argument(name, rule, x, row % Rf_xlength(x) + 1);
    }
  };
  scan(input.from(0)...);
}

}  // namespace replicast
