#include "core/power_prior/beta_prior.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <mutex>

#include "core/math/special.h"

namespace replicast {

class BetaPrior::Rules {
 public:
  // Beyond this size the trapezoid rule is as fast.
  static constexpr int kLargest = 64;

  const std::vector<Node>& get(int size, double x, double y) {
    const int slot = size <= 16 ? (size + 1) / 2 : (size + 19) / 4;  // 2, 4, ... 16, 20, 24, ...
    if (!ready_[slot].load(std::memory_order_acquire)) {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (!ready_[slot]) {
        rules_[slot] = gauss_jacobi(slot <= 8 ? 2 * slot : 4 * slot - 16, x + 0.5, y);
        const double mean_root = gamma_ratio(x + y, 0.5) / gamma_ratio(x, 0.5);  // E sqrt(alpha)
        for (Node& node : rules_[slot]) node.weight *= mean_root;
        ready_[slot].store(true, std::memory_order_release);
      }
    }
    return rules_[slot];
  }

 private:
  static constexpr std::size_t kSlots = (kLargest + 19) / 4 + 1;
  std::array<std::vector<Node>, kSlots> rules_;
  std::array<std::atomic<bool>, kSlots> ready_{};
  std::mutex mutex_;
};

BetaPrior BetaPrior::with_rules(double x, double y) {
  BetaPrior prior(x, y);
  // Outside this range the nodes crowd so closely that their weights lose digits.
  if (std::min(x, y) >= 1e-2 && std::max(x, y) <= 1e4) prior.rules_ = std::make_shared<Rules>();
  return prior;
}

const BetaPrior& BetaPrior::uniform() {
  static const BetaPrior prior = with_rules(1.0, 1.0);
  return prior;
}

// The default priors of the two tests keep their rules between calls.
BetaPrior BetaPrior::reusable(double x, double y) {
  static const BetaPrior discounting = with_rules(1.0, 2.0);
  if (x == 1.0 && y == 1.0) return uniform();
  return x == 1.0 && y == 2.0 ? discounting : with_rules(x, y);
}

const std::vector<Node>* BetaPrior::rule(double size) const {
  if (!rules_ || !(size <= Rules::kLargest)) return nullptr;
  return &rules_->get(static_cast<int>(size) + (size < Rules::kLargest ? 1 : 0), a(), b());
}

}  // namespace replicast
