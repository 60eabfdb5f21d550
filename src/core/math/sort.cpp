#include "core/math/sort.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace replicast {

void sort_numbers(std::vector<double>& values) {
  boost::sort::pdqsort_branchless(values.begin(), values.end());
}

}  // namespace replicast
