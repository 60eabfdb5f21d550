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
// without a distribution. `columns` is the list from forecast_distributions() in R.
class ForecastColumn {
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
      if (!column_.learned_ || !column_.learned_->has_model(row)) return {&first, 1};
      return column_.learned_->rebuild(row, forecast_) ? forecast_.mixture()
                                                       : NormalMixture(&first, 0);
    }

   private:
    const ForecastColumn& column_;
    std::size_t row_;
    LearnedForecast forecast_{};
  };

  explicit ForecastColumn(const Rcpp::List& columns) : mean_(columns["mean"]), sd_(columns["sd"]) {
    if (columns.containsElementNamed("model")) learned_.emplace(columns);
  }

  std::size_t size() const noexcept { return mean_.size(); }
  ForecastCursor from(std::size_t row) const noexcept { return {*this, row}; }

 private:
  // What the rows of a learned model were made from.
  class LearnedRows {
   public:
    explicit LearnedRows(const Rcpp::List& columns)
        : model_(columns["model"]),
          to_(columns["to"]),
          so_(columns["so"]),
          sr_(columns["sr"]),
          unit_(columns["unit"]) {
      const Numbers coefficients(columns["coefficients"]);
      for (std::size_t at = 0; at < coefficients.size(); at += LearnedModel::kCoefficients) {
        models_.push_back(LearnedModel::from_coefficients(coefficients.begin() + at));
      }
    }

    bool has_model(std::size_t row) const noexcept { return !std::isnan(model_[row]); }

    // False if the row's inputs are no longer usable.
    bool rebuild(std::size_t row, LearnedForecast& forecast) const noexcept {
      const LearnedModel& model = models_[static_cast<std::size_t>(model_[row]) - 1];
      const double unit = unit_[unit_.size() == 1 ? 0 : row];
      forecast = model.true_effect(to_[row], so_[row], unit).with_noise(sr_[row]);
      return so_[row] > 0.0 && sr_[row] > 0.0 && std::isfinite(forecast.components[3].sd);
    }

   private:
    Numbers model_, to_, so_, sr_, unit_;
    std::vector<LearnedModel> models_;
  };

  Numbers mean_, sd_;
  std::optional<LearnedRows> learned_;
};

}  // namespace replicast
