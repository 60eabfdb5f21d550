// The rows of a forecast table as an input of map_rows().
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/learned_model.h"
#include "core/normal_mixture.h"
#include "glue/columns.h"

namespace replicast {

// Yields each row's NormalMixture, valid until the next. It is empty, and so missing, for a row
// without a distribution.
class ForecastColumn {
  // What the rows of a learned model were made from: learned_inputs() in R.
  struct LearnedRows {
    explicit LearnedRows(const Rcpp::List& inputs);

    Numbers model, to, so, sr, unit;
    std::vector<LearnedModel> models;
  };

 public:
  class ForecastCursor {
   public:
    ForecastCursor(const ForecastColumn& column, std::size_t row) noexcept
        : column_(column), row_(row % column.size()) {}

    NormalMixture next() noexcept {
      const std::size_t row = row_;
      if (++row_ == column_.size()) row_ = 0;
      Component& first = forecast_.components[0];
      first = {1.0, column_.mean_[row], column_.sd_[row]};
      if (std::isnan(first.mean) || std::isnan(first.sd)) return {&first, 0};
      if (!column_.learned_ || std::isnan(column_.learned_->model[row])) return {&first, 1};
      return rebuild(*column_.learned_, row);
    }

   private:
    NormalMixture rebuild(const LearnedRows& learned, std::size_t row) noexcept;

    const ForecastColumn& column_;
    std::size_t row_;
    LearnedForecast forecast_{};
  };

  explicit ForecastColumn(SEXP forecasts);

  std::size_t size() const noexcept { return mean_.size(); }
  ForecastCursor from(std::size_t row) const noexcept { return {*this, row}; }

 private:
  Numbers mean_, sd_;
  std::optional<LearnedRows> learned_;
};

}  // namespace replicast
