#include "core/effect/participants.h"

#include <algorithm>

#include "core/math/elementary.h"

namespace replicast {
namespace {

constexpr double kSmallestGroup = 2.0;

// The slack lets a size survive the trip to its standard error and back.
double round_up(double n, double least) noexcept {
  return std::max(std::ceil(n * (1.0 - 16.0 * kEpsilon) - 1e-9), least);
}

}  // namespace

SizeModel::SizeModel(const Effect& original, double allocation) noexcept
    : original_se_(original.se) {
  SampleSize size = original.size;
  if (original.design == StudyDesign::correlation) {
    offset_ = 3.0;
    if (size.n > offset_) {
      information_ = size.n - offset_;
    } else if (const std::optional<Effect> fisher = convert_scale(original, Scale::z)) {
      information_ = 1.0 / square(fisher->se);
    }
    return;
  }
  if (original.design == StudyDesign::two_groups && !size.has_groups()) {
    size.n1 = size.n2 = 0.5 * size.n;
  }
  if (size.has_groups()) {
    share_ = std::isnan(allocation) ? size.n1 / size.n : allocation;
    other_share_ = std::isnan(allocation) ? size.n2 / size.n : 1.0 - allocation;
    weigh_groups(original, size);
  }
  information_ = information(size);
}

// Also enlarges `size` by the halves that an empty cell added to the original's table.
void SizeModel::weigh_groups(const Effect& original, SampleSize& size) noexcept {
  if (original.design == StudyDesign::two_groups) {
    const std::optional<Effect> smd = convert_scale(original, Scale::smd);
    if (smd) common_ = 0.5 * square(smd->estimate);
    return;
  }
  double p1 = original.risk1, p2 = original.risk2;
  if (std::isnan(p1 + p2)) return;
  if (std::min(p1, p2) == 0.0 || std::max(p1, p2) == 1.0) {
    p1 = (p1 * size.n1 + 0.5) / (size.n1 + 1.0);
    p2 = (p2 * size.n2 + 0.5) / (size.n2 + 1.0);
    size = {size.n + 2.0, size.n1 + 1.0, size.n2 + 1.0};
  }
  const bool is_risk = original.design == StudyDesign::risk_ratio;
  const auto weight = [=](double p) { return is_risk ? (1.0 - p) / p : 1.0 / (p * (1.0 - p)); };
  weight1_ = weight(p1);
  weight2_ = weight(p2);
}

double SizeModel::information(const SampleSize& size) const noexcept {
  if (!has_groups()) return size.n > offset_ ? size.n - offset_ : kNaN;
  return 1.0 / (weight1_ / size.n1 + weight2_ / size.n2 + common_ / size.n);
}

SampleSize SizeModel::size_for(double se) const noexcept {
  const double ratio = original_se_ / se, needed = information_ * ratio * ratio;
  if (std::isnan(needed)) return {};
  if (!has_groups()) return {round_up(needed + offset_, std::max(offset_ + 1.0, kSmallestGroup))};
  const SampleSize exact = split(needed / information(split(1.0)));
  const double n1 = round_up(exact.n1, kSmallestGroup), n2 = round_up(exact.n2, kSmallestGroup);
  return {n1 + n2, n1, n2};
}

double SizeModel::se_at(const SampleSize& size) const noexcept {
  return original_se_ * (std::sqrt(information_) / std::sqrt(information(size)));
}

}  // namespace replicast
