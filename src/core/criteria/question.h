// Verdict, power and sample size for one original study, in the user's units and signs.
#pragma once

#include <cmath>
#include <optional>

#include "core/criteria/criteria.h"
#include "core/criteria/design.h"
#include "core/criteria/frame.h"

namespace replicast {

// How the sites of a replication are combined. A `pooled` standard error is that of a finished
// random-effects analysis, so it includes tau.
enum class Analysis { random, fixed, pooled };

// How the replication of an original will be judged. What a criterion does not use may be NaN.
struct Question {
  const Criterion& criterion;
  double to;
  double so;
  const Level& level;
  double margin;
  double tau;
  double sites;
  Analysis analysis;
  bool directional;
  Tuning tuning;
};

enum class DesignPrior { conditional, predictive, empirical_bayes, informative, learned };

// What the true effect is expected to be. What a prior does not use may be NaN or null.
struct Belief {
  DesignPrior prior;
  double mean;  // the initial prior
  double sd;
  const double* coefficients;  // the learned model, and the size of one Fisher z
  double fisher_unit;
};

// One site has no random effects to analyse.
inline Analysis analysis_of(const Question& q) noexcept {
  return q.analysis == Analysis::random && q.sites == 1.0 ? Analysis::fixed : q.analysis;
}

// tr - to has the original's tau^2, and the sites' tau^2 / sites unless sr includes that.
inline Setting setting_of(const Question& q, Frame& frame) noexcept {
  const double tau = frame.spread(q.tau);
  const bool adds_sites = tau > 0.0 && analysis_of(q) == Analysis::fixed;
  return {frame.estimate(q.to),
          frame.standard_error(q.so),
          q.level,
          q.criterion.margin == Margin::none ? 0.0 : frame.margin(q.margin),
          adds_sites ? tau * std::sqrt(1.0 + 1.0 / q.sites) : tau,
          q.directional,
          {q.tuning.edgington_weight, frame.estimate(q.tuning.default_mean), q.tuning.power_prior_x,
           q.tuning.power_prior_y}};
}

// Nothing if a value is missing, or too many orders of magnitude from so. It is inline because most
// verdicts cost little more than a call.
inline std::optional<Assessment> assess_pair(const Question& question, double tr, double sr) {
  Frame frame(question.to, question.so);
  const Setting setting = setting_of(question, frame);
  const double estimate = frame.estimate(tr), se = frame.standard_error(sr);
  if (!frame.is_usable()) return std::nullopt;
  const auto [statistic, success] = Test(question.criterion, setting).assess(estimate, se);
  if (!statistic) return Assessment{std::nullopt, false};
  if (std::isnan(*statistic)) return std::nullopt;
  const bool has_units = question.criterion.statistic_kind == Statistic::estimate;
  return Assessment{has_units ? *statistic * frame.unit() : *statistic, success};
}

// These give NaN in the same cases. `sr` is one site's, and may be infinite.
double power_at(const Question& question, const Belief& belief, double sr);
Design design_for(const Question& question, const Belief& belief, double target);

}  // namespace replicast
