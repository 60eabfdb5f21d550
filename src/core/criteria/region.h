// The replication estimates that count as a success, for an original estimate of 0 or more.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include "core/interval.h"
#include "core/math/constants.h"

namespace replicast {

// Up to two disjoint closed intervals, in ascending order, measured from an origin so that a narrow
// one far from 0 keeps its digits. An end is NaN if a solver failed.
class Region {
 public:
  Region() noexcept = default;
  explicit Region(Interval only) noexcept { add(only); }
  Region(Interval first, Interval second) noexcept {
    add(first);
    add(second);
  }

  static Region from(double lower) noexcept { return Region({lower, kInfinity}); }

  // Empty if `half_width` is negative.
  static Region around(double centre, double half_width) noexcept {
    Region region({-half_width, half_width});
    region.origin_ = centre;
    return region;
  }

  double origin() const noexcept { return origin_; }
  const Interval* begin() const noexcept { return intervals_.data(); }
  const Interval* end() const noexcept { return intervals_.data() + size_; }
  bool empty() const noexcept { return size_ == 0; }

  bool contains(double tr) const noexcept {
    return std::any_of(begin(), end(), [at = tr - origin_](const Interval& part) {
      return part.lower <= at && at <= part.upper;
    });
  }

  // The part above 0.
  Region positive() const noexcept {
    Region cut;
    cut.origin_ = origin_;
    for (const Interval& part : *this) {
      cut.add({std::max(part.lower, std::numeric_limits<double>::min() - origin_), part.upper});
    }
    return cut;
  }

 private:
  void add(Interval part) noexcept {
    const bool is_void =
        part.lower > part.upper || part.lower == kInfinity || part.upper == -kInfinity;
    if (!is_void) intervals_[size_++] = part;
  }

  std::array<Interval, 2> intervals_{};
  std::size_t size_ = 0;
  double origin_ = 0.0;
};

}  // namespace replicast
