// The sceptical p-value of Held (2020), with the golden level of Held, Micheloud and Pawel (2022)
// and the controlled one of Micheloud, Balabdaoui and Held (2023). c = so^2 / sr^2 is 0 or more.
#pragma once

#include "core/sides.h"

namespace replicast {

enum class ScepticalType { golden, nominal, controlled };

// The square root of the golden ratio.
inline constexpr double kSqrtGolden = 1.27201964951406896425;

// The z in [0, min(|zo|, |zr|)] with (zo^2 / z^2 - 1) (zr^2 / z^2 - 1) = c.
double z_sceptical(double zo, double zr, double c) noexcept;

// log T(z, c), where T = P(z_sceptical >= z) for independent standard normal zo and zr.
double sceptical_log_null_tail(double z, double c) noexcept;

double p_sceptical(double zo, double zr, double c, Sides sides, ScepticalType type) noexcept;

// A level for the sceptical p-value, with all that does not depend on c worked out. A one-sided
// level must be at most 1/2.
class ScepticalLevel {
 public:
  ScepticalLevel(double level, Sides sides, ScepticalType type) noexcept;

  // The z_sceptical at which p_sceptical equals the level. Only the controlled type uses c.
  double critical(double c) const noexcept;

  // The critical value of an ordinary test at this level.
  double nominal() const noexcept { return nominal_; }

  // log T at the controlled critical value, for any c.
  double controlled_log_tail() const noexcept { return log_tail_; }

 private:
  ScepticalType type_;
  double nominal_;
  double log_tail_ = 0.0;
  double critical_at_equal_sizes_ = 0.0;
};

// The standard deviation, in units of so, of the sceptical prior that leaves zo just significant:
// critical / sqrt(zo^2 - critical^2). Infinite unless |zo| > critical.
double sceptical_prior_sd(double zo, double critical) noexcept;

// The least |zr| with z_sceptical >= critical. Infinite unless |zo| > critical.
double sceptical_threshold(double zo, double c, double critical) noexcept;

// The same as a ratio of the estimates, |tr / to|, where c may be infinite. NaN if |zo| < critical.
double sceptical_least_effect(double zo, double c, double critical) noexcept;

}  // namespace replicast
