#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace replicast {

// Takes values to units near so, in the original's direction. The unit is a power of 2, so
// that no ratio changes by a bit. Within the stated ranges no formula of the core overflows; a
// value beyond them, or a missing one, makes the frame unusable.
class Frame {
 public:
  Frame(double to, double so) noexcept
      : unit_(power_of_two(so)), per_unit_(1.0 / unit_), sign_(to < 0.0 ? -1.0 : 1.0) {}

  double estimate(double value) noexcept {
    const double scaled = sign_ * value * per_unit_;
    usable_ &= std::abs(scaled) <= 1e50 && (value == 0.0 || std::isnormal(scaled));
    return scaled;
  }
  double spread(double value) noexcept { return within(value, 0.0, 1e50); }
  double margin(double value) noexcept { return within(value, 1e-50, 1e50); }
  double standard_error(double value) noexcept { return within(value, 1e-75, 1e75); }

  double unit() const noexcept { return unit_; }
  bool is_usable() const noexcept { return usable_; }

 private:
  // The bits of the exponent alone, which is several times as quick as std::ilogb and std::ldexp.
  static double power_of_two(double value) noexcept {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    bits &= std::uint64_t{0x7FF} << 52;
    std::memcpy(&value, &bits, sizeof bits);
    return std::max(value, std::numeric_limits<double>::min());
  }

  double within(double value, double low, double high) noexcept {
    const double scaled = value * per_unit_;
    usable_ &= scaled >= low && scaled <= high;
    return scaled;
  }

  double unit_;
  double per_unit_;
  double sign_;
  bool usable_ = true;
};

}  // namespace replicast
