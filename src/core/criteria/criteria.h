// The criteria of replication success. Each is a region for the replication estimate, from which
// verdict, power and sample size follow. To add one, add an entry to the table in criteria.cpp.
#pragma once

#include <optional>
#include <vector>

#include "core/criteria/region.h"
#include "core/sceptical.h"
#include "core/threshold_design.h"

namespace replicast {

// A criterion's level, with what depends on it alone.
struct Level {
  explicit Level(double level) noexcept;

  double value;
  double log;
  double one_sided;  // the critical z-values
  double two_sided;
  ScepticalLevel controlled;
};

// The settings that belong to one criterion each.
struct Tuning {
  double edgington_weight;
  double default_mean;
  double power_prior_x;
  double power_prior_y;
};

// All that a criterion knows before the replication. The original is turned so that to >= 0.
struct Setting {
  double to;
  double so;
  const Level& level;
  double margin;
  // The sd that heterogeneity adds to tr - to, beyond what the standard errors include.
  double heterogeneity;
  // Whether an effect with the opposite sign is excluded from the criteria for an effect.
  bool directional;
  Tuning tuning;

  double zo() const noexcept { return to / so; }
};

// The bar that an original sets for any replication: a critical z-value, which is infinite if none
// will do, and the sd of a sceptic's prior in units of so.
struct Hurdle {
  double critical = 0.0;
  double sceptic_sd = 0.0;
};

// What a success shows. Only the first two can be planned for.
enum class Aim { effect, closeness, compatibility, size };
enum class Statistic { estimate, one_sided_p, two_sided_p, bayes_factor };
enum class Margin { none, half_width, prior_sd, heterogeneity };

// A verdict comes from the region, or from statistic <= level where the region is that inequality
// solved at many times the cost.
enum class Verdict { by_region, by_statistic };

struct Criterion {
  const char* id;
  const char* meaning;  // completes "The replication is a success if ..."
  Aim aim;
  Statistic statistic_kind;
  double default_level;
  Margin margin;
  // Nothing where the statistic is undefined.
  std::optional<double> (*statistic)(const Setting&, double tr, double sr);
  Region (*region)(const Setting&, Hurdle, double sr);
  Hurdle (*hurdle)(const Setting&) = nullptr;
  // A direct route to c = so^2 / sr^2 for a normal effect and a power Phi(z_power) above 1/2, for a
  // region [b, Inf) whose b >= 0 grows with sr. Such a power is monotone.
  double (*relative_size)(const Setting&, Hurdle, TrueEffect, double z_power) = nullptr;
  Verdict verdict = Verdict::by_region;
};

const std::vector<Criterion>& criteria();

struct Assessment {
  std::optional<double> statistic;
  bool success;
};

// A criterion, applied to one original. It refers to both, which must outlive it.
class Test {
 public:
  Test(const Criterion& criterion, const Setting& setting)
      : criterion_(criterion),
        setting_(setting),
        hurdle_(criterion.hurdle != nullptr ? criterion.hurdle(setting) : Hurdle{}) {}
  Test(const Criterion& criterion, const Setting&& temporary) = delete;

  const Setting& setting() const noexcept { return setting_; }
  Region region(double sr) const;
  Assessment assess(double tr, double sr) const;
  // Criterion::relative_size, or NaN.
  double relative_size(TrueEffect effect, double z_power) const;
  bool has_relative_size() const noexcept { return criterion_.relative_size != nullptr; }
  // Whether the power, once it falls in a small study, falls on to 0. No data, no Bayes factor.
  bool fades() const noexcept { return criterion_.statistic_kind == Statistic::bayes_factor; }

 private:
  bool is_cut() const noexcept { return setting_.directional && criterion_.aim == Aim::effect; }

  const Criterion& criterion_;
  const Setting& setting_;
  Hurdle hurdle_;
};

}  // namespace replicast
