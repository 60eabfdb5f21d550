// Groups of rows as an input of map_rows(), for kernels that summarise a group.
#pragma once

#include <cstddef>
#include <vector>

#include "core/parallel.h"
#include "glue/columns.h"

namespace replicast {

using Rows = std::vector<std::size_t>;

// The rows of each group, in order. `group` numbers the rows from 1 to `count`; NA leaves one out.
inline Values<Rows> split_rows(const Rcpp::IntegerVector& group, int count) {
  std::vector<std::size_t> sizes(count);
  for (const int number : group) {
    if (number != NA_INTEGER) ++sizes.at(number - 1);
  }
  std::vector<Rows> rows(count);
  for (int i = 0; i < count; ++i) rows[i].reserve(sizes[i]);
  std::size_t row = 0;
  for (const int number : group) {
    if (number != NA_INTEGER) rows[number - 1].push_back(row);
    ++row;
  }
  return Values<Rows>(std::move(rows));
}

inline std::vector<double> gather(const Numbers& column, const Rows& rows) {
  checkpoint();
  std::vector<double> values(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) values[i] = column[rows[i]];
  return values;
}

}  // namespace replicast
