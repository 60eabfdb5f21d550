#include "glue/power_prior_column.h"

#include <algorithm>
#include <functional>

namespace replicast {
namespace {

bool is_constant(const Numbers& values) {
  return std::adjacent_find(values.begin(), values.end(), std::not_equal_to<>()) == values.end();
}

}  // namespace

PowerPriorColumn::PowerPriorColumn(SEXP arguments)
    : columns_{numbers(VECTOR_ELT(arguments, 0), "tr"),
               numbers(VECTOR_ELT(arguments, 1), "sr", kPositive),
               numbers(VECTOR_ELT(arguments, 2), "to"),
               numbers(VECTOR_ELT(arguments, 3), "so", kPositive),
               numbers(VECTOR_ELT(arguments, 4), "x", kPositive),
               numbers(VECTOR_ELT(arguments, 5), "y", kPositive),
               numbers(VECTOR_ELT(arguments, 6), "m"),
               numbers(VECTOR_ELT(arguments, 7), "v", kPositiveOrInfinite),
               numbers(VECTOR_ELT(arguments, 8), "alpha", kUnitInterval)},
      size_(std::apply([](const auto&... each) { return detail::recycled_size({each.size()...}); },
                       columns_)) {
  const Numbers &x = columns_[4], &y = columns_[5];
  if (size_ > 0 && is_constant(x) && is_constant(y)) shared_beta_ = BetaPrior::reusable(x[0], y[0]);
}

}  // namespace replicast
