#pragma once

#include <optional>
#include <tuple>
#include <type_traits>

namespace replicast {

// Remembers a function's last result, so that what is constant over a vector is computed once:
//   [critical = memo<double>(normal_tail_quantile)](double z, double level) mutable { ... }
// The function must be pure. Each thread works on its own copy of a kernel, and so of the memo.
template <class Function, class... Arguments>
class Memo {
 public:
  explicit Memo(Function function) : function_(function) {}

  const auto& operator()(Arguments... arguments) {
    if (!result_ || last_ != std::tie(arguments...)) {
      result_.emplace(function_(arguments...));
      last_ = {arguments...};
    }
    return *result_;
  }

 private:
  Function function_;
  std::tuple<Arguments...> last_{};
  std::optional<std::invoke_result_t<Function, Arguments...>> result_;
};

template <class... Arguments, class Function>
Memo<Function, Arguments...> memo(Function function) {
  return Memo<Function, Arguments...>(function);
}

}  // namespace replicast
