// What a paper reports of one result, and the effect that follows from it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/effect/effect.h"

namespace replicast {

// The fields up to `p` are statistics, of which a report has one. `paired` is 0 or 1, `sign` is -1
// or 1, and `from` and `scale` hold a Scale.
// clang-format off
enum class Field {
  r, d, g, t, f, chisq, z, mean1, events1, odds_ratio, risk_ratio, hazard_ratio, estimate, p,
  n, n1, n2, df, df1, df2, sd1, mean2, sd2, rho, events2, se, lower, upper, level, sides, sign,
  paired, from, scale
};

// The arguments of effectSize(), in the same order.
inline constexpr std::array<std::string_view, 34> kFieldNames{
  "r", "d", "g", "t", "F", "chisq", "z", "mean1", "events1", "oddsRatio", "riskRatio",
  "hazardRatio", "estimate", "p",
  "n", "n1", "n2", "df", "df1", "df2", "sd1", "mean2", "sd2", "rho", "events2", "se", "lower",
  "upper", "conf.level", "sides", "sign", "paired", "from", "scale"
};
// clang-format on

class Report {
 public:
  Report() noexcept { values_.fill(kNaN); }

  double operator[](Field field) const noexcept { return values_[index(field)]; }
  bool has(Field field) const noexcept { return (present_ & bit(field)) != 0; }
  double value_or(Field field, double other) const noexcept {
    return has(field) ? (*this)[field] : other;
  }

  // NaN clears the field.
  void set(Field field, double value) noexcept {
    values_[index(field)] = value;
    present_ = std::isnan(value) ? present_ & ~bit(field) : present_ | bit(field);
  }

  // A bit for each statistic that is present, other than p.
  std::uint64_t statistics() const noexcept { return present_ & (bit(Field::p) - 1); }

  static constexpr std::uint64_t bit(Field field) noexcept {
    return std::uint64_t{1} << index(field);
  }

 private:
  static constexpr std::size_t index(Field field) noexcept {
    return static_cast<std::size_t>(field);
  }

  std::array<double, kFieldNames.size()> values_;
  std::uint64_t present_ = 0;
};

// What there is to say about a report. R/effect-notes.R words them, in this order.
enum class Remark {
  none,
  // The effect is usable.
  equal_groups,
  empty_cell,
  no_contrast,
  lopsided_interval,
  // It is not.
  no_statistic,
  several_statistics,
  needs_n,
  needs_n1,
  needs_n2,
  needs_groups,
  needs_df,
  needs_paired,
  needs_sign,
  needs_means,
  needs_rho,
  needs_events,
  needs_interval,
  needs_se,
  needs_from,
  sizes_disagree,
  paired_with_groups,
  paired_df,
  too_small,
  several_df,
  chisq_too_large,
  too_many_events,
  outside_interval,
  sign_disagrees,
  not_convertible,
  out_of_range
};

struct Reading {
  Effect effect;
  Remark remark = Remark::none;
};

struct ReadingOptions {
  bool hedges_correction = true;
  // Whether an `estimate` without `from` is already on the scale that is asked for.
  bool scale_describes_estimate = true;
};

// An unusable report gives a NaN standard error. Each field must be in its own domain.
Reading read_effect(const Report& report, ReadingOptions options) noexcept;

}  // namespace replicast
