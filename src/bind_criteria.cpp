// Verdict, power and sample size for the rows of a plan (see R/criteria.R).
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "core/criteria/question.h"
#include "core/criteria/telescopes.h"
#include "core/learned_model.h"
#include "core/memo.h"
#include "glue/map.h"

namespace replicast {
namespace {

// A column of the plan, recycled. The usual layouts need no division.
class Column {
 public:
  Column(Repetition column, std::size_t pairs)
      : values_(column.values),
        each_(column.each),
        pair_stride_(values_.size() == 1 ? 0 : 1),
        is_regular_(values_.size() == 1 || (values_.size() == pairs && each_ == 1)) {}

  double operator[](const Position& at) const noexcept {
    return values_[is_regular_ ? at.pair * pair_stride_ : at.row / each_ % values_.size()];
  }

 private:
  Numbers values_;
  std::size_t each_;
  std::size_t pair_stride_;
  bool is_regular_;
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

  Positions rows() const noexcept { return {criterion_.size(), pairs_}; }

  Question question(const Position& at, Levels& levels) const {
    const Criterion& criterion = criteria_[static_cast<std::size_t>(criterion_[at.block]) - 1];
    return {criterion,
            to_[at],
            so_[at],
            levels(std::isnan(criterion.default_level) ? 0.5 : level_[at]),
            criterion.margin == Margin::none ? kNaN : margin_[at],
            tau_[at],
            sites_[at],
            static_cast<Analysis>(analysis_[at] - 1.0),
            directional_[at] != 0.0,
            {weight_[at], default_mean_[at], x_[at], y_[at]}};
  }

  Belief belief(const Position& at) const noexcept {
    const auto prior = static_cast<DesignPrior>(prior_[at.block] - 1.0);
    if (prior != DesignPrior::learned)
      return {prior, prior_mean_[at], prior_sd_[at], nullptr, kNaN};
    const auto model = static_cast<std::size_t>(model_[at]) - 1;
    return {prior, kNaN, kNaN, models_.begin() + model * LearnedModel::kCoefficients,
            learned_unit_[at]};
  }

 private:
  Column column(const char* name) const { return {repetition_of(plan_[name]), pairs_}; }

  Rcpp::List plan_;
  std::size_t pairs_;
  const std::vector<Criterion>& criteria_ = criteria();
  Numbers criterion_{plan_["criterion"]}, prior_{plan_["prior"]};
  Column to_ = column("to"), so_ = column("so"), level_ = column("level"),
         margin_ = column("margin");
  Column tau_ = column("tau"), sites_ = column("sites"), analysis_ = column("analysis");
  Column directional_ = column("directional");
  Column prior_mean_ = column("priorMean"), prior_sd_ = column("priorSd");
  Column weight_ = column("edgingtonWeight"), default_mean_ = column("bfDefaultMean");
  Column x_ = column("powerPriorX"), y_ = column("powerPriorY");
  Column learned_unit_ = column("unit"), model_ = column("model");
  Numbers models_{static_cast<SEXP>(plan_["models"])};
};

// Maps use(question, belief, value) over the plan and `values`.
template <class Use>
SEXP map_beliefs(const Plan& plan, SEXP values, const Use& use) {
  const auto kernel = [&, levels = Levels(make_level)](const Position& at, double value) mutable {
    return use(plan.question(at, levels), plan.belief(at), value);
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
  const auto kernel = [&, levels = Levels(make_level)](const Position& at, double tr,
                                                       double sr) mutable -> Result {
    const std::optional<Assessment> verdict = assess_pair(plan.question(at, levels), tr, sr);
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
SEXP telescopes_design_cpp(SEXP to, SEXP so, SEXP target, double level) {
  const auto relative_se = [critical = normal_tail_quantile(level)](double power) {
    return telescopes_relative_se(power, critical);
  };
  const auto kernel = [ratio = memo<double>(relative_se)](double to, double so,
                                                          double power) mutable {
    return std::tuple((to < 0.0 ? -so : so) * kSmallEffect, so * ratio(power),
                      1.0 / square(ratio(power)));
  };
  return named({"smallEffect", "sr", "c"},
               map_rows(kernel, Numbers(to), Numbers(so), Numbers(target)));
}

// [[Rcpp::export(rng = false)]]
SEXP telescopes_power_cpp(SEXP small_effect, SEXP sr, double level) {
  const auto kernel = [critical = normal_tail_quantile(level)](double small_effect, double sr) {
    return telescopes_power(small_effect, sr, critical);
  };
  return map_rows(kernel, Numbers(small_effect), Numbers(sr));
}
