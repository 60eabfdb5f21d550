#pragma once

#include <cmath>

namespace replicast {

// Takes values to units near so, in the original's direction. The unit is a power of 2, so
// that no ratio changes by a bit. Within the stated ranges no formula of the core overflows; a
// value beyond them, or a missing one, makes the frame unusable.
class Frame {
 public:
  Frame(double to, double so) noexcept
      : unit_(std::ldexp(1.0, std::ilogb(so))), sign_(to < 0.0 ? -1.0 : 1.0) {}

  double estimate(double value) noexcept {
    const double scaled = sign_ * value / unit_;
    usable_ &= std::abs(scaled) <= 1e50 && (value == 0.0 || std::isnormal(scaled));
    return scaled;
  }
  double spread(double value) noexcept { return within(value, 0.0, 1e50); }
  double margin(double value) noexcept { return within(value, 1e-50, 1e50); }
  double standard_error(double value) noexcept { return within(value, 1e-75, 1e75); }

  double unit() const noexcept { return unit_; }
  bool is_usable() const noexcept { return usable_; }

 private:
  double within(double value, double low, double high) noexcept {
    const double scaled = value / unit_;
    usable_ &= scaled >= low && scaled <= high;
    return scaled;
  }

  double unit_;
  double sign_;
  bool usable_ = true;
};

}  // namespace replicast
