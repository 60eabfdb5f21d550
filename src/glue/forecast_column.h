// The rows of a forecast table as an input of map_rows().
#pragma once

#include <cmath>
#include <cstddef>

#include "core/normal_mixture.h"
#include "glue/columns.h"

namespace replicast {

// Yields each row's NormalMixture, valid until the next. It is empty, and so missing, for a row
// without a distribution. `columns` is the list from forecast_distributions() in R.
class ForecastColumn {
 public:
  class ForecastCursor {
   public:
    ForecastCursor(const ForecastColumn& column, std::size_t row) noexcept
        : mean_(column.mean_.from(row)), sd_(column.sd_.from(row)) {}

    NormalMixture next() noexcept {
      normal_ = {1.0, mean_.next(), sd_.next()};
      return {&normal_, std::isnan(normal_.mean) || std::isnan(normal_.sd) ? 0U : 1U};
    }

   private:
    Cursor<double> mean_, sd_;
    Component normal_{};
  };

  explicit ForecastColumn(const Rcpp::List& columns) : mean_(columns["mean"]), sd_(columns["sd"]) {}

  std::size_t size() const noexcept { return mean_.size(); }
  ForecastCursor from(std::size_t row) const noexcept { return {*this, row}; }

 private:
  Numbers mean_, sd_;
};

}  // namespace replicast
