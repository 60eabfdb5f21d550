// Verdict, power and sample size for the rows of a plan (see R/criteria.R).
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "core/criteria/design.h"
#include "core/forecast.h"
#include "core/learned_model.h"
#include "core/memo.h"
#include "glue/map.h"

namespace replicast {
namespace {

// In the order of `design_priors` and `site_analyses` in R.
enum class DesignPrior { conditional, predictive, empirical_bayes, informative, learned };
enum class Analysis { random, fixed, pooled };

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

// Takes a row's values to units near so, in the original's direction. The unit is a power of 2, so
// that no ratio changes by a bit. Within the stated ranges no formula of the core overflows; a
// value beyond them, or a missing one, makes the row unusable.
class Frame {
 public:
  Frame(double to, double so) noexcept
      : unit_(std::ldexp(1.0, std::ilogb(so))), sign_(to < 0.0 ? -1.0 : 1.0) {}

  double estimate(double value) noexcept {
    const double scaled = sign_ * value / unit_;
    usable_ &= std::abs(scaled) <= 1e50 && (value == 0.0 || std::isnormal(scaled));
    return scaled;
  }
  double spread(double value) noexcept { return within(value, 0.0, 1e50); }
  double margin(double value) noexcept { return within(value, 1e-50, 1e50); }
  double standard_error(double value) noexcept { return within(value, 1e-75, 1e75); }

  double unit() const noexcept { return unit_; }
  bool is_usable() const noexcept { return usable_; }

 private:
  double within(double value, double low, double high) noexcept {
    const double scaled = value / unit_;
    usable_ &= scaled >= low && scaled <= high;
    return scaled;
  }

  double unit_;
  double sign_;
  bool usable_ = true;
};

Level make_level(double level) noexcept { return Level(level); }
using Levels = Memo<Level (*)(double), double>;

// `criterion` and `prior` have a value for each block of `pairs` rows; the other columns recycle.
class Plan {
 public:
  explicit Plan(const Rcpp::List& plan)
      : plan_(plan), pairs_(Rcpp::as<std::size_t>(plan["pairs"])) {}

  RowNumbers rows() const noexcept { return {pairs_ * criterion_.size()}; }
  const Criterion& criterion(std::size_t row) const {
    return criteria()[static_cast<std::size_t>(criterion_[row / pairs_]) - 1];
  }
  Frame frame(std::size_t row) const noexcept { return {to_[row], so_[row]}; }

  Setting setting(std::size_t row, Frame& frame, Levels& levels) const {
    const Criterion& chosen = criterion(row);
    const double tau = frame.spread(tau_[row]);
    const bool se_has_tau = analysis(row) != Analysis::fixed;
    return {frame.estimate(to_[row]),
            frame.standard_error(so_[row]),
            levels(std::isnan(chosen.default_level) ? 0.5 : level_[row]),
            chosen.margin == Margin::none ? 0.0 : frame.margin(margin_[row]),
            se_has_tau ? tau : tau * std::sqrt(1.0 + 1.0 / sites_[row]),
            directional_[row] != 0.0,
            {weight_[row], frame.estimate(default_mean_[row]), x_[row], y_[row]}};
  }

  // One site has no random effects to analyse, and a pooled standard error has them in it already.
  Sites sites(std::size_t row, Frame& frame) const noexcept {
    if (analysis(row) == Analysis::pooled) return {1.0, 0.0};
    return {sites_[row], analysis(row) == Analysis::random ? frame.spread(tau_[row]) : 0.0};
  }

  // The forecast of the mean of the sites' true effects. Returns the number of its components.
  std::size_t forecast(std::size_t row, Frame& frame, LearnedForecast& forecast) const noexcept {
    const auto prior = static_cast<DesignPrior>(prior_[row / pairs_] - 1.0);
    const double to = frame.estimate(to_[row]), so = frame.standard_error(so_[row]);
    if (prior == DesignPrior::learned) {
      const auto model = static_cast<std::size_t>(model_[row]) - 1;
      forecast =
          LearnedModel::from_coefficients(models_.begin() + model * LearnedModel::kCoefficients)
              .true_effect(to, so, frame.margin(learned_unit_[row]));
      return forecast.components.size();
    }
    const double tau = frame.spread(tau_[row]), spread = norm2(so, tau);
    EffectForecast theta{};
    if (prior == DesignPrior::conditional || prior == DesignPrior::predictive) {
      theta = forecast_effect(static_cast<EffectPrior>(prior), to, so, tau);
    } else {
      const double centre = frame.estimate(prior_mean_[row]);
      const double sd = prior == DesignPrior::informative ? frame.spread(prior_sd_[row]) : 0.0;
      const double weight = prior == DesignPrior::informative
                                ? square(sd / norm2(sd, spread))
                                : empirical_bayes_shrinkage(to - centre, spread);
      theta = shrink_original(to, spread, weight, centre);
    }
    const bool pooled = analysis(row) == Analysis::pooled;
    forecast.components[0] = theta.with_noise(pooled ? 0.0 : tau / std::sqrt(sites_[row]));
    return 1;
  }

 private:
  Analysis analysis(std::size_t row) const noexcept {
    const auto stated = static_cast<Analysis>(analysis_[row] - 1.0);
    return stated == Analysis::random && sites_[row] == 1.0 ? Analysis::fixed : stated;
  }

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

// Maps use(power curve, frame, value) over the plan and `values`.
template <class Use>
SEXP map_curves(const Plan& plan, SEXP values, const Use& use) {
  using Result = std::invoke_result_t<Use, const PowerCurve&, Frame&, double>;
  const auto kernel = [&, levels = Levels(make_level)](std::size_t row, double value) mutable {
    Frame frame = plan.frame(row);
    const Setting setting = plan.setting(row, frame, levels);
    LearnedForecast forecast{};
    const NormalMixture effect(forecast.components.data(), plan.forecast(row, frame, forecast));
    const Sites sites = plan.sites(row, frame);
    if (!frame.is_usable()) return Result();
    const Test test(plan.criterion(row), setting);
    return use(PowerCurve(test, effect, sites), frame, value);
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
    Frame frame = plan.frame(row);
    const Setting setting = plan.setting(row, frame, levels);
    const double estimate = frame.estimate(tr), se = frame.standard_error(sr);
    if (!frame.is_usable()) return std::nullopt;
    const Criterion& criterion = plan.criterion(row);
    const auto [statistic, success] = Test(criterion, setting).assess(estimate, se);
    if (!statistic) return {{kNaN, false}};
    if (std::isnan(*statistic)) return std::nullopt;
    const bool has_units = criterion.statistic_kind == Statistic::estimate;
    return {{has_units ? *statistic * frame.unit() : *statistic, success}};
  };
  return named({"statistic", "success"}, map_rows(OnFailure{nullptr, NA_REAL}, kernel, plan.rows(),
                                                  Numbers(tr), Numbers(sr)));
}

// [[Rcpp::export(rng = false)]]
SEXP power_cpp(const Rcpp::List& columns, SEXP sr) {
  const auto use = [](const PowerCurve& power, Frame& frame, double sr) -> std::optional<double> {
    if (sr == kInfinity) return unless_nan(power.smallest_study());
    const double se = frame.standard_error(sr);
    return frame.is_usable() ? unless_nan(power(se)) : std::nullopt;
  };
  return map_curves(Plan(columns), sr, use);
}

// [[Rcpp::export(rng = false)]]
SEXP design_cpp(const Rcpp::List& columns, SEXP target) {
  using Result = std::optional<std::tuple<std::optional<double>, std::optional<double>, double>>;
  const auto use = [](const PowerCurve& power, Frame& frame, double target) -> Result {
    const Design design = find_design(power, target);
    const double sr = design.sr * frame.unit();
    if (std::isnan(design.max_power) || (std::isfinite(design.sr) && !std::isnormal(sr))) {
      return std::nullopt;
    }
    return {{unless_nan(sr), unless_nan(design.safe_sr * frame.unit()), design.max_power}};
  };
  return named({"sr", "srSafe", "maxPower"}, map_curves(Plan(columns), target, use));
}

// [[Rcpp::export(rng = false)]]
double small_effect_cpp() { return kSmallEffect; }
