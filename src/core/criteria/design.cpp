#include "core/criteria/design.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"

namespace replicast {
namespace {

constexpr double kDecade = 2.30258509299404568402;
// This far outside its active range, in log(sr), a power is at its limit to rounding.
constexpr double kLimitDistance = 16.0 * kDecade;
// Powers that differ by less than this share are equal to rounding.
constexpr double kNoise = 1e-14;

// Follows a power curve over x = log(sr), from the smallest study to the largest, and notes where
// it crosses the target. The curve need not be monotone, so the limit of a large study is no bound.
class Search {
 public:
  Search(const PowerCurve& power, double target) noexcept : power_(power), target_(target) {}

  Design run() {
    const Interval range = power_.active_range();
    const double low = std::log(range.lower), high = std::log(range.upper);
    Sample last = first_sample(high), before = last;
    if (std::isnan(last.value)) return {kNaN, kNaN, kNaN};
    if (last.value >= target_ * (1.0 - kNoise)) {
      design_.sr = design_.safe_sr = kInfinity;
      reached_ = true;
    }
    design_.max_power = last.value;
    // Each sample is visited one step late, once it is known whether a turn lies beside it.
    visited_ = last;
    while (last.x > low - kLimitDistance) {
      const Sample next = sample(last.x - step(last, low, high));
      if (std::isnan(next.value)) return {kNaN, kNaN, kNaN};
      visit(refine_turn(before, last, next));
      before = last;
      last = next;
    }
    visit(last);
    return design_;
  }

 private:
  Sample sample(double x) const { return {x, power_(std::exp(x))}; }

  // The limit of a study of no size, or a point beyond which a fading power cannot matter.
  Sample first_sample(double high) const {
    Sample inner = power_.fades() ? sample(high - 0.25 * kDecade) : Sample{kInfinity, kNaN};
    while (inner.x < high + kLimitDistance) {
      const Sample outer = sample(inner.x + 0.25 * kDecade);
      if (!(outer.value >= 0.5 * target_ || outer.value > inner.value)) return outer;
      inner = outer;
    }
    return sample(high + kLimitDistance);
  }

  // In the active range, twelve steps to a decade near the target or where peaks can lie close
  // together, and otherwise four. Outside it the power nears its limit like a power of sr, and the
  // steps grow with the distance.
  double step(Sample from, double low, double high) const noexcept {
    const bool is_delicate = power_.is_mixture() || std::abs(from.value - target_) < 0.05;
    const double least = kDecade / (is_delicate ? 12.0 : 4.0);
    return std::max({least, 0.6 * (from.x - high), low - from.x});
  }

  // The extreme between three samples, if the middle one is a turn that could matter; else itself.
  Sample refine_turn(Sample before, Sample middle, Sample after) const {
    const double sign = middle.value > before.value ? -1.0 : 1.0;
    const double rise = sign * (before.value - middle.value);
    const double fall = sign * (after.value - middle.value);
    if (!(rise > 0.0 && fall >= 0.0) || std::max(rise, fall) < kNoise * middle.value) return middle;
    const bool may_cross =
        reached_ && middle.value >= target_ && middle.value - target_ < std::max(rise, fall);
    if (sign > 0.0 && !may_cross) return middle;
    const Sample turn =
        find_minimum([&](double x) { return sign * sample(x).value; }, after.x, before.x);
    return turn.value < sign * middle.value ? Sample{turn.x, sign * turn.value} : middle;
  }

  void visit(Sample point) {
    design_.max_power = std::max(design_.max_power, point.value);
    // A limit that equals the target is never reached, whatever rounding says.
    if (reached_ ? point.value < target_ * (1.0 - kNoise)
                 : point.value > target_ * (1.0 + kNoise)) {
      reached_ = !reached_;
      design_.safe_sr = reached_ ? crossing(visited_, point) : kNaN;
      if (std::isnan(design_.sr)) design_.sr = design_.safe_sr;
    }
    visited_ = point;
  }

  double crossing(Sample short_of, Sample beyond) const {
    if (short_of.value >= target_) return std::exp(short_of.x);
    const auto surplus = [&](double x) { return sample(x).value - target_; };
    return std::exp(find_root(surplus, {short_of.x, short_of.value - target_},
                              {beyond.x, beyond.value - target_}, 1e-14));
  }

  const PowerCurve& power_;
  double target_;
  Design design_{kNaN, kNaN, 0.0};
  Sample visited_{};
  bool reached_ = false;
};

}  // namespace

PowerCurve::PowerCurve(const Test& test, NormalMixture effect, Sites sites) noexcept
    : test_(test),
      effect_(effect),
      root_count_(std::sqrt(sites.count)),
      analysed_tau_(sites.analysed_tau) {}

double PowerCurve::operator()(double sr) const {
  const double se = analysed_tau_ > 0.0 ? norm2(sr, analysed_tau_) : sr;
  double power = 0.0;
  const Region region = test_.region(se / root_count_);
  for (const Interval& part : region) {
    for (const Component& effect : effect_) {
      const Component estimate{effect.weight, effect.mean - region.origin(),
                               norm2(effect.sd, sr / root_count_)};
      power += NormalMixture(estimate).mass(part);
    }
  }
  return std::min(power, 1.0);
}

double PowerCurve::smallest_study() const {
  return (*this)(active_range().upper * std::exp(kLimitDistance));
}

double PowerCurve::largest_study() const {
  return (*this)(active_range().lower * std::exp(-kLimitDistance));
}

Interval PowerCurve::active_range() const noexcept {
  const Setting& setting = test_.setting();
  Interval range{setting.so, setting.so};
  const auto include = [&](double length) {
    if (!(length > 1e-50 * setting.so)) return;
    range = {std::min(range.lower, length), std::max(range.upper, length)};
  };
  include(setting.to);
  include(setting.margin);
  for (const Component& effect : effect_) include(norm2(effect.mean, effect.sd));
  return {0.1 * range.lower * root_count_, 2.0 * range.upper * root_count_};
}

double PowerCurve::direct_solution(double target) const {
  if (!test_.has_relative_size() || is_mixture() || analysed_tau_ > 0.0 || target <= 0.5) {
    return kNaN;
  }
  const double so = test_.setting().so;
  const TrueEffect effect{effect_.begin()->mean / so, effect_.begin()->sd / so};
  const double c = test_.relative_size(effect, -normal_tail_quantile(target));
  return std::isnormal(c) ? so / std::sqrt(c) * root_count_ : kNaN;
}

Design find_design(const PowerCurve& power, double target) {
  const double sr = power.direct_solution(target);
  if (std::isnan(sr)) return Search(power, target).run();
  return {sr, sr, power.largest_study()};
}

}  // namespace replicast
