#include "core/criteria/criteria.h"

#include <algorithm>
#include <cmath>

#include "core/bayes_factors.h"
#include "core/criteria/bayes_regions.h"
#include "core/criteria/telescopes.h"
#include "core/edgington.h"
#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/power_prior/marginal_likelihood.h"
#include "core/sides.h"

namespace replicast {
namespace {

using Value = std::optional<double>;

// Criteria that ask for tr >= critical sqrt(sr^2 + (sceptic_sd so)^2).

Region above_hurdle(const Setting& s, Hurdle hurdle, double sr) {
  if (std::isinf(hurdle.sceptic_sd)) return {};
  return Region::from(hurdle.critical * norm2(sr, hurdle.sceptic_sd * s.so));
}

double size_for_hurdle(const Setting& /*s*/, Hurdle hurdle, TrueEffect effect, double z_power) {
  if (hurdle.critical < 0.0) return kNaN;
  return threshold_sample_size(effect, z_power, hurdle.critical, hurdle.sceptic_sd);
}

Hurdle sceptical_hurdle(const Setting& s, double critical) {
  return {critical, sceptical_prior_sd(s.zo(), critical)};
}

template <ScepticalType type>
Value sceptical_p(const Setting& s, double tr, double sr) {
  return p_sceptical(s.zo(), tr / sr, square(s.so / sr), Sides::one, type);
}

// Criteria that compare an estimate with a margin, or two estimates with each other.

double margin_p(const Setting& s, double estimate, double se) {
  return normal_tail((s.margin - std::abs(estimate)) / se);
}

Region within_margin(const Setting& s, double centre, double se) {
  return Region::around(centre, s.margin - s.level.one_sided * se);
}

using StandardError = double (*)(const Setting&, double sr);
double original_se(const Setting& s, double /*sr*/) { return s.so; }
double replication_se(const Setting& /*s*/, double sr) { return sr; }
double difference_se(const Setting& s, double sr) { return norm2(s.so, sr); }
double prediction_sd(const Setting& s, double sr) {
  return norm2(difference_se(s, sr), s.heterogeneity);
}

template <StandardError se>
Criterion compatibility(const char* id, const char* meaning) {
  const auto statistic = [](const Setting& s, double tr, double sr) -> Value {
    return p_value((tr - s.to) / se(s, sr), Sides::two);
  };
  const auto region = [](const Setting& s, Hurdle, double sr) {
    return Region::around(s.to, s.level.two_sided * se(s, sr));
  };
  return {id,   meaning,      Aim::compatibility, Statistic::two_sided_p,
          0.05, Margin::none, statistic,          region};
}

// Bayes factors.

template <Advocate advocate>
Value replication_bf(const Setting& s, double tr, double sr) {
  return std::exp(log_bf_replication({s.to, s.so, tr, sr}, 0.0, advocate));
}

template <Advocate advocate>
Value sceptical_bf(const Setting& s, double tr, double sr) {
  const Value log_bf = log_bf_sceptical({s.to, s.so, tr, sr}, advocate);
  return log_bf ? Value(std::exp(*log_bf)) : std::nullopt;
}

template <Advocate advocate>
Region beating_sceptic(const Setting& s, Hurdle hurdle, double sr) {
  return replication_bf_region(s.to, s.so, sr, hurdle.sceptic_sd * s.so, advocate, s.level.log);
}

Hurdle sufficient_sceptic(const Setting& s) {
  return {0.0, sufficiently_sceptical_sd(s.zo(), s.level.log)};
}

double log_power_prior_bf(const Setting& s, double tr, double sr) {
  const Pair pair{s.to, s.so, tr, sr};
  const double x = s.tuning.power_prior_x, y = s.tuning.power_prior_y;
  if (x == 1.0 && y == 1.0) return log_bf_effect(pair, BetaPrior::uniform()).value_or(kNaN);
  return log_bf_effect(pair, BetaPrior(x, y)).value_or(kNaN);
}

// The factor is log-concave in tr and above 1 at 0, so there is one end on each side of 0.
Region power_prior_region(const Setting& s, Hurdle /*hurdle*/, double sr) {
  const auto excess = [&](double tr) { return log_power_prior_bf(s, tr, sr) - s.level.log; };
  const Interval upper{concave_root(excess, 2.5 * sr), kInfinity};
  if (s.directional) return Region(upper);
  return {{-kInfinity, concave_root(excess, -2.5 * sr)}, upper};
}

// clang-format off
std::vector<Criterion> make_criteria() {
  return {
    {"sameDirection", "its estimate has the sign of the original's",
     Aim::effect, Statistic::estimate, kNaN, Margin::none,
     [](const Setting&, double tr, double) -> Value { return tr; },
     [](const Setting&, Hurdle, double) { return Region::from(0.0).positive(); },
     nullptr, size_for_hurdle},

    {"significance", "it is significant in the direction of the original",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     [](const Setting&, double tr, double sr) -> Value { return normal_tail(tr / sr); },
     above_hurdle, [](const Setting& s) { return Hurdle{s.level.one_sided}; }, size_for_hurdle},

    {"twoTrials", "both studies are significant in the same direction",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     [](const Setting& s, double tr, double sr) -> Value {
       return normal_tail(std::min(s.zo(), tr / sr));
     },
     above_hurdle,
     [](const Setting& s) {
       return s.zo() >= s.level.one_sided ? Hurdle{s.level.one_sided} : Hurdle{kInfinity};
     },
     size_for_hurdle},

    {"meta", "the fixed-effect meta-analysis of both studies is significant",
     Aim::effect, Statistic::one_sided_p, square(0.025), Margin::none,
     [](const Setting& s, double tr, double sr) -> Value {
       return normal_tail((s.zo() * sr + tr / sr * s.so) / norm2(s.so, sr));
     },
     [](const Setting& s, Hurdle, double sr) {
       return Region::from(sr * (s.level.one_sided * norm2(s.so, sr) - s.zo() * sr) / s.so);
     }},

    {"edgington", "Edgington's sum of the two p-values is significant",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     [](const Setting& s, double tr, double sr) -> Value {
       return p_edgington(normal_tail(s.zo()), normal_tail(tr / sr), s.tuning.edgington_weight);
     },
     above_hurdle,
     [](const Setting& s) {
       const double weight = s.tuning.edgington_weight;
       return Hurdle{edgington_threshold(normal_tail(s.zo()), s.level.value, weight)};
     },
     size_for_hurdle},

    {"scepticalNominal", "the nominal sceptical p-value is significant",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     sceptical_p<ScepticalType::nominal>, above_hurdle,
     [](const Setting& s) { return sceptical_hurdle(s, s.level.one_sided); }, size_for_hurdle},

    {"scepticalGolden", "the golden sceptical p-value is significant",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     sceptical_p<ScepticalType::golden>, above_hurdle,
     [](const Setting& s) { return sceptical_hurdle(s, s.level.one_sided / kSqrtGolden); },
     size_for_hurdle},

    {"scepticalControlled", "the controlled sceptical p-value is significant",
     Aim::effect, Statistic::one_sided_p, 0.025, Margin::none,
     sceptical_p<ScepticalType::controlled>,
     [](const Setting& s, Hurdle, double sr) {
       const double critical = s.level.controlled.critical(square(s.so / sr));
       return above_hurdle(s, sceptical_hurdle(s, critical), sr);
     },
     nullptr,
     [](const Setting& s, Hurdle, TrueEffect effect, double z_power) {
       return controlled_sample_size(effect, z_power, s.zo(), s.level.controlled);
     },
     Verdict::by_statistic},

    {"equivalence", "two one-sided tests put the difference between the effects within the margin",
     Aim::closeness, Statistic::one_sided_p, 0.05, Margin::half_width,
     [](const Setting& s, double tr, double sr) -> Value {
       return margin_p(s, tr - s.to, difference_se(s, sr));
     },
     [](const Setting& s, Hurdle, double sr) {
       return within_margin(s, s.to, difference_se(s, sr));
     }},

    {"tost", "two one-sided tests put its effect within the margin of zero",
     Aim::closeness, Statistic::one_sided_p, 0.05, Margin::half_width,
     [](const Setting& s, double tr, double sr) -> Value { return margin_p(s, tr, sr); },
     [](const Setting& s, Hurdle, double sr) { return within_margin(s, 0.0, sr); }},

    {"tostBoth", "two one-sided tests put each study's effect within the margin of zero",
     Aim::closeness, Statistic::one_sided_p, 0.05, Margin::half_width,
     [](const Setting& s, double tr, double sr) -> Value {
       return std::max(margin_p(s, s.to, s.so), margin_p(s, tr, sr));
     },
     [](const Setting& s, Hurdle, double sr) {
       return within_margin(s, 0.0, s.so).contains(s.to) ? within_margin(s, 0.0, sr) : Region();
     }},

    {"bfReplication", "the replication Bayes factor favours the original's effect over none",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::none,
     replication_bf<Advocate::whole>, beating_sceptic<Advocate::whole>},

    {"bfReplicationTrunc",
     "the truncated replication Bayes factor favours the original's effect over none",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::none,
     replication_bf<Advocate::truncated>, beating_sceptic<Advocate::truncated>,
     nullptr, nullptr, Verdict::by_statistic},

    {"bfSceptical", "the sceptical Bayes factor favours the original's effect",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::none,
     sceptical_bf<Advocate::whole>, beating_sceptic<Advocate::whole>, sufficient_sceptic},

    {"bfScepticalTrunc", "the truncated sceptical Bayes factor favours the original's effect",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::none,
     sceptical_bf<Advocate::truncated>, beating_sceptic<Advocate::truncated>, sufficient_sceptic},

    {"bfDefault", "its own Bayes factor favours an effect over none",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::prior_sd,
     [](const Setting& s, double tr, double sr) -> Value {
       return std::exp(log_bf_normal(tr, sr, 0.0, {s.tuning.default_mean, s.margin}));
     },
     [](const Setting& s, Hurdle, double sr) {
       return normal_bf_region(sr, 0.0, {s.tuning.default_mean, s.margin}, s.level.log);
     }},

    {"bfPowerPrior", "the power-prior Bayes factor favours an effect over none",
     Aim::effect, Statistic::bayes_factor, 0.1, Margin::none,
     [](const Setting& s, double tr, double sr) -> Value {
       return std::exp(log_power_prior_bf(s, tr, sr));
     },
     power_prior_region, nullptr, nullptr, Verdict::by_statistic},

    {"bfEquality", "the equality Bayes factor favours equal effects over different ones",
     Aim::closeness, Statistic::bayes_factor, 1.0 / 3.0, Margin::heterogeneity,
     [](const Setting& s, double tr, double sr) -> Value {
       return std::exp(log_bf_equality({s.to, s.so, tr, sr}, s.margin));
     },
     [](const Setting& s, Hurdle, double sr) {
       return equality_bf_region(s.to, s.so, sr, s.margin, s.level.log);
     }},

    compatibility<replication_se>("originalInCi", "its confidence interval holds the original"),
    compatibility<original_se>("replicationInCi", "it is in the original's confidence interval"),
    compatibility<prediction_sd>("predictionInterval", "it is in the prediction interval"),
    compatibility<difference_se>("qTest", "the Q-test finds no heterogeneity"),

    {"smallTelescopes", "its effect is not significantly below what the original could detect",
     Aim::compatibility, Statistic::one_sided_p, 0.05, Margin::none,
     [](const Setting& s, double tr, double sr) -> Value {
       return normal_cdf((tr - kSmallEffect * s.so) / sr);
     },
     [](const Setting& s, Hurdle, double sr) {
       return Region::from(kSmallEffect * s.so - s.level.one_sided * sr);
     }},

    {"atLeastAsLarge", "its estimate is at least as large as the original's",
     Aim::size, Statistic::estimate, kNaN, Margin::none,
     [](const Setting& s, double tr, double) -> Value { return tr - s.to; },
     [](const Setting& s, Hurdle, double) { return Region::from(s.to); }},
  };
}
// clang-format on

}  // namespace

Level::Level(double level) noexcept
    : value(level),
      log(std::log(level)),
      one_sided(critical_z(level, Sides::one)),
      two_sided(critical_z(level, Sides::two)),
      controlled(std::min(level, 0.5), Sides::one, ScepticalType::controlled) {}

const std::vector<Criterion>& criteria() {
  static const std::vector<Criterion> table = make_criteria();
  return table;
}

Region Test::region(double sr) const {
  const Region whole = criterion_.region(setting_, hurdle_, sr);
  return is_cut() ? whole.positive() : whole;
}

Assessment Test::assess(double tr, double sr) const {
  const Value statistic = criterion_.statistic(setting_, tr, sr);
  if (criterion_.verdict == Verdict::by_region) return {statistic, region(sr).contains(tr)};
  return {statistic, statistic && *statistic <= setting_.level.value && (tr > 0.0 || !is_cut())};
}

double Test::relative_size(TrueEffect effect, double z_power) const {
  return has_relative_size() ? criterion_.relative_size(setting_, hurdle_, effect, z_power) : kNaN;
}

}  // namespace replicast
