// Verdict, power and sample size for the rows of a plan (see R/criteria.R).
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "core/criteria/question.h"
#include "core/learned_model.h"
#include "core/memo.h"
#include "glue/map.h"

namespace replicast {
namespace {

// A column of the plan, recycled.
class Column {
 public:
  Column(const Rcpp::List& plan, const char* name) : Column(repetition_of(plan[name])) {}

  std::size_t size() const noexcept { return values_.size(); }
  double operator[](std::size_t row) const noexcept {
    if (size() == 1) return values_[0];
    const std::size_t index = each_ == 1 ? row : row / each_;
    return values_[index < size() ? index : index % size()];
  }

 private:
  explicit Column(Repetition column) : values_(column.values), each_(column.each) {}

  Numbers values_;
  std::size_t each_;
};

// The input of map_rows() for a kernel that looks its values up by row.
struct RowNumbers {
  struct Counter {
    std::size_t row;
    std::size_t next() noexcept { return row++; }
  };

  std::size_t rows;

  std::size_t size() const noexcept { return rows; }
  static Counter from(std::size_t row) noexcept { return {row}; }
};

Level make_level(double level) noexcept { return Level(level); }
using Levels = Memo<Level (*)(double), double>;

// `criterion` and `prior` have a value for each block of `pairs` rows; the other columns recycle.
// `prior` and `analysis` are positions in `design_priors` and `site_analyses` in R, which are in
// the order of the core's enumerations.
class Plan {
 public:
  explicit Plan(const Rcpp::List& plan)
      : plan_(plan), pairs_(Rcpp::as<std::size_t>(plan["pairs"])) {}

  RowNumbers rows() const noexcept { return {pairs_ * criterion_.size()}; }

  Question question(std::size_t row, Levels& levels) const {
    const Criterion& criterion = criteria()[static_cast<std::size_t>(criterion_[row / pairs_]) - 1];
    return {criterion,
            to_[row],
            so_[row],
            levels(std::isnan(criterion.default_level) ? 0.5 : level_[row]),
            criterion.margin == Margin::none ? kNaN : margin_[row],
            tau_[row],
            sites_[row],
            static_cast<Analysis>(analysis_[row] - 1.0),
            directional_[row] != 0.0,
            {weight_[row], default_mean_[row], x_[row], y_[row]}};
  }

  Belief belief(std::size_t row) const noexcept {
    const auto prior = static_cast<DesignPrior>(prior_[row / pairs_] - 1.0);
    if (prior != DesignPrior::learned)
      return {prior, prior_mean_[row], prior_sd_[row], nullptr, kNaN};
    const auto model = static_cast<std::size_t>(model_[row]) - 1;
    return {prior, kNaN, kNaN, models_.begin() + model * LearnedModel::kCoefficients,
            learned_unit_[row]};
  }

 private:
  Rcpp::List plan_;
  std::size_t pairs_;
  Column criterion_{plan_, "criterion"}, prior_{plan_, "prior"};
  Column to_{plan_, "to"}, so_{plan_, "so"}, level_{plan_, "level"}, margin_{plan_, "margin"};
  Column tau_{plan_, "tau"}, sites_{plan_, "sites"}, analysis_{plan_, "analysis"};
  Column directional_{plan_, "directional"};
  Column prior_mean_{plan_, "priorMean"}, prior_sd_{plan_, "priorSd"};
  Column weight_{plan_, "edgingtonWeight"}, default_mean_{plan_, "bfDefaultMean"};
  Column x_{plan_, "powerPriorX"}, y_{plan_, "powerPriorY"};
  Column learned_unit_{plan_, "unit"}, model_{plan_, "model"};
  Numbers models_{static_cast<SEXP>(plan_["models"])};
};

// Maps use(question, belief, value) over the plan and `values`.
template <class Use>
SEXP map_beliefs(const Plan& plan, SEXP values, const Use& use) {
  const auto kernel = [&, levels = Levels(make_level)](std::size_t row, double value) mutable {
    return use(plan.question(row, levels), plan.belief(row), value);
  };
  return map_rows(OnFailure{nullptr, NA_REAL}, kernel, plan.rows(), Numbers(values));
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// [[Rcpp::export(rng = false)]]
SEXP criteria_cpp() {
  const auto column = [](auto field) {
    std::vector<decltype(field(criteria()[0]))> values;
    for (const Criterion& criterion : criteria()) values.push_back(field(criterion));
    return Rcpp::RObject(Rcpp::wrap(values));
  };
  return named(
      {"id", "meaning", "aim", "statistic", "level", "margin"},
      Rcpp::List::create(
          column([](const Criterion& c) { return std::string(c.id); }),
          column([](const Criterion& c) { return std::string(c.meaning); }),
          column([](const Criterion& c) { return static_cast<int>(c.aim) + 1; }),
          column([](const Criterion& c) { return static_cast<int>(c.statistic_kind) + 1; }),
          column([](const Criterion& c) { return c.default_level; }),
          column([](const Criterion& c) { return static_cast<int>(c.margin) + 1; })));
}

// An undefined statistic is NaN, beside a verdict of FALSE.
// [[Rcpp::export(rng = false)]]
SEXP assess_cpp(const Rcpp::List& columns, SEXP tr, SEXP sr) {
  const Plan plan(columns);
  using Result = std::optional<std::tuple<double, bool>>;
  const auto kernel = [&, levels = Levels(make_level)](std::size_t row, double tr,
                                                       double sr) mutable -> Result {
    const std::optional<Assessment> verdict = assess_pair(plan.question(row, levels), tr, sr);
    if (!verdict) return std::nullopt;
    return {{verdict->statistic.value_or(kNaN), verdict->success}};
  };
  return named({"statistic", "success"}, map_rows(OnFailure{nullptr, NA_REAL}, kernel, plan.rows(),
                                                  Numbers(tr), Numbers(sr)));
}

// [[Rcpp::export(rng = false)]]
SEXP power_cpp(const Rcpp::List& columns, SEXP sr) {
  const auto use = [](const Question& question, const Belief& belief, double sr) {
    return unless_nan(power_at(question, belief, sr));
  };
  return map_beliefs(Plan(columns), sr, use);
}

// [[Rcpp::export(rng = false)]]
SEXP design_cpp(const Rcpp::List& columns, SEXP target) {
  using Result = std::optional<std::tuple<std::optional<double>, std::optional<double>, double>>;
  const auto use = [](const Question& question, const Belief& belief, double target) -> Result {
    const Design design = design_for(question, belief, target);
    if (std::isnan(design.max_power)) return std::nullopt;
    return {{unless_nan(design.sr), unless_nan(design.safe_sr), design.max_power}};
  };
  return named({"sr", "srSafe", "maxPower"}, map_beliefs(Plan(columns), target, use));
}

// [[Rcpp::export(rng = false)]]
double small_effect_cpp() { return kSmallEffect; }
