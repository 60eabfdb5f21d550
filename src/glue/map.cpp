#include "glue/map.h"

#include <algorithm>

namespace replicast {
namespace detail {

std::size_t recycled_size(std::initializer_list<std::size_t> sizes) {
  if (std::min(sizes) == 0) return 0;
  const std::size_t rows = std::max(sizes);
  for (const std::size_t size : sizes) {
    if (rows % size == 0) continue;
    package_function("warn_recycling")(static_cast<double>(size), static_cast<double>(rows));
    break;
  }
  return rows;
}

void FailureTally::add(std::size_t row) noexcept {
  ++count_;
  std::size_t first = first_;
  while (row < first && !first_.compare_exchange_weak(first, row)) {
  }
}

void FailureTally::warn(const char* reason, std::size_t rows) const {
  if (reason == nullptr || count_ == 0) return;
  package_function("warn_failures")(reason, static_cast<double>(count_), static_cast<double>(rows),
                                    static_cast<double>(first_ + 1));
}

}  // namespace detail

SEXP named(std::initializer_list<const char*> names, SEXP columns) {
  Rcpp::List list(columns);
  list.names() = Rcpp::CharacterVector(names.begin(), names.end());
  return list;
}

}  // namespace replicast
