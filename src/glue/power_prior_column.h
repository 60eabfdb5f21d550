// A pair with its power prior as one input of map_rows(), from arguments that recycle.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <tuple>

#include "core/pair.h"
#include "core/power_prior/effect_posterior.h"
#include "glue/map.h"

namespace replicast {

inline constexpr const char* kQuadratureFailure =
    "ten digits are out of reach, as the inputs differ by too many orders of magnitude";

// One row: tr, sr, to, so, x, y, m, v and alpha, which is NaN if it has its Beta prior.
struct PowerPriorCase {
  std::array<double, 9> values;
  const BetaPrior* beta;

  Pair pair() const noexcept { return {values[2], values[3], values[0], values[1]}; }
  InitialPrior initial() const noexcept { return {values[6], values[7]}; }
  std::optional<double> alpha() const noexcept { return unless_nan(values[8]); }
  PowerPriorModel model() const noexcept { return PowerPriorModel(pair(), initial()); }
  PowerPrior prior() const noexcept { return {*beta, initial(), alpha()}; }

  // For Memo.
  bool operator==(const PowerPriorCase& other) const noexcept {
    return std::equal(values.begin(), values.end() - 1, other.values.begin()) &&
           alpha() == other.alpha();
  }
};

template <>
inline bool detail::is_missing(const PowerPriorCase& row) noexcept {
  return std::any_of(row.values.begin(), row.values.end() - 1,
                     [](double x) { return std::isnan(x); });
}

class PowerPriorColumn {
 public:
  class CaseCursor {
   public:
    CaseCursor(const PowerPriorColumn& column, std::size_t row)
        : cursors_(std::apply([row](const auto&... each) { return std::array{each.from(row)...}; },
                              column.columns_)),
          beta_(column.shared_beta_) {}

    PowerPriorCase next() noexcept {
      PowerPriorCase row{};
      for (std::size_t i = 0; i < cursors_.size(); ++i) row.values[i] = cursors_[i].next();
      const double x = row.values[4], y = row.values[5];
      if (!beta_ || beta_->a() != x || beta_->b() != y) beta_.emplace(x, y);
      row.beta = &*beta_;
      return row;
    }

   private:
    std::array<Cursor<double>, 9> cursors_;
    std::optional<BetaPrior> beta_;
  };

  // `arguments` is list(tr, sr, to, so, x, y, m, v, alpha).
  explicit PowerPriorColumn(SEXP arguments);

  std::size_t size() const noexcept { return size_; }
  CaseCursor from(std::size_t row) const { return {*this, row}; }

 private:
  std::array<Numbers, 9> columns_;
  std::size_t size_;
  std::optional<BetaPrior> shared_beta_;  // if all rows have one prior
};

}  // namespace replicast
