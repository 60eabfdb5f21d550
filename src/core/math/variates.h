#pragma once

#include <cstdint>

#include "core/math/normal.h"

namespace replicast {

// Random variates by SplitMix64. R's generator allows no threads; this one
// can start anywhere in its sequence, so each row has the same variates on any thread.
class Variates {
 public:
  Variates(std::uint64_t seed, std::uint64_t skipped) noexcept : state_(seed + skipped * kStep) {}

  // The middle of one of 2^52 equal cells, so never 0 or 1.
  double uniform() noexcept {
    std::uint64_t bits = state_ += kStep;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return (static_cast<double>((bits ^ (bits >> 31)) >> 12) + 0.5) * 0x1p-52;
  }

  double normal() noexcept { return normal_tail_quantile(uniform()); }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  std::uint64_t state_;
};

}  // namespace replicast
