// Reads and checks a binding's arguments. A drop-in has a few microseconds for a whole call, which
// checks in R would use up; R still words the errors.
#pragma once

#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

#include "core/interval.h"
#include "core/math/constants.h"
#include "glue/columns.h"
#include "glue/runtime.h"

namespace replicast {

enum class Ends { open, closed, closed_below, closed_above };

// The values that an argument may take, and the words that complete "`x` must be ...".
struct Domain {
  double low;
  double high;
  Ends ends;
  const char* rule;

  // False for NA and NaN, which pass through.
  constexpr bool excludes(double x) const noexcept {
    const bool has_low = ends == Ends::closed || ends == Ends::closed_below;
    const bool has_high = ends == Ends::closed || ends == Ends::closed_above;
    return x < low || x > high || (!has_low && x == low) || (!has_high && x == high);
  }

  // The same values as a closed range, which takes two comparisons to test.
  Interval closed() const noexcept {
    return {excludes(low) ? std::nextafter(low, high) : low,
            excludes(high) ? std::nextafter(high, low) : high};
  }
};

inline constexpr Domain kAnyNumber{-kInfinity, kInfinity, Ends::closed, "a number"};
inline constexpr Domain kFinite{-kInfinity, kInfinity, Ends::open, "finite"};
inline constexpr Domain kPositive{0.0, kInfinity, Ends::open, "positive and finite"};
inline constexpr Domain kPositiveOrInfinite{0.0, kInfinity, Ends::closed_above, "positive"};
inline constexpr Domain kNonNegative{0.0, kInfinity, Ends::closed_below, "0 or more, and finite"};
inline constexpr Domain kProbability{0.0, 1.0, Ends::open, "above 0 and below 1"};
inline constexpr Domain kUnitInterval{0.0, 1.0, Ends::closed, "from 0 to 1"};

// A numeric vector, or a logical one that is all NA, with every value in the domain or missing.
Numbers numbers(SEXP x, const char* name, const Domain& domain = kFinite, const char* hint = "");

// Exactly one such number. It may be NA.
double one_number(SEXP x, const char* name, const Domain& domain = kFinite);

// One TRUE or FALSE.
bool flag(SEXP x, const char* name);

// The number of draws that `x` asks of a table with `rows`. As in rnorm(), a vector asks for as
// many as it is long.
std::size_t count_draws(SEXP x, std::size_t rows, const char* table_name);

enum class Matching { abbreviated, exact };

// For each string of x, its position among the choices.
std::vector<int> match_choices(SEXP x, const char* name, std::initializer_list<const char*> choices,
                               Matching matching);

// A character vector as values of an enum whose members are in the order of `choices`.
template <class Enum>
Values<Enum> options(SEXP x, const char* name, std::initializer_list<const char*> choices,
                     Matching matching = Matching::abbreviated) {
  std::vector<Enum> values;
  for (const int position : match_choices(x, name, choices, matching)) {
    values.push_back(static_cast<Enum>(position));
  }
  return Values<Enum>(std::move(values));
}

}  // namespace replicast
