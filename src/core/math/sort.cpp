#include "core/math/sort.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cstddef>

#include "core/parallel.h"

namespace replicast {
namespace {

// Longer ranges are halved first, so that no step between checkpoints takes long.
constexpr std::ptrdiff_t kLongestSort = std::ptrdiff_t{1} << 22;

void sort_range(double* first, double* last) {
  if (last - first <= kLongestSort) return boost::sort::pdqsort_branchless(first, last);
  double* middle = first + (last - first) / 2;
  std::nth_element(first, middle, last);
  checkpoint();
  sort_range(first, middle);
  checkpoint();
  sort_range(middle, last);
  checkpoint();
}

}  // namespace

void sort_numbers(std::vector<double>& values) {
  sort_range(values.data(), values.data() + values.size());
}

}  // namespace replicast
