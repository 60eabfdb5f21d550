#include "core/effect/report.h"

#include <algorithm>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/special.h"

namespace replicast {
namespace {

// An estimate further than this share of the half-width from its interval's middle is suspect.
constexpr double kLopsided = 0.2;

// log((a / b) / (c / d)) for positive counts. The plain logarithm is much the quickest, and keeps
// 14 digits unless the ratio is next to 1.
double log_cross_ratio(double a, double b, double c, double d) noexcept {
  const double above = a * d, below = b * c, ratio = above / below;
  if (!std::isnormal(above) || !std::isnormal(below)) return log_ratio(a, b) - log_ratio(c, d);
  const bool is_plain = std::isnormal(ratio) && std::abs(ratio - 1.0) > 0.01;
  return is_plain ? std::log(ratio) : log_ratio(above, below);
}

// Each step fills in the effect and returns what there is to say about it.
class Reader {
 public:
  Reader(const Report& report, ReadingOptions options, Effect& effect) noexcept
      : report_(report), options_(options), effect_(effect), size_(effect.size) {}

  Remark read() noexcept {
    if (const Remark problem = read_size(); problem != Remark::none) return problem;
    const Remark remark = read_statistic();
    if (std::isnan(effect_.estimate)) {
      return remark == Remark::none ? Remark::out_of_range : remark;
    }
    if (contradicts_sign()) return fail(Remark::sign_disagrees);
    if (report_.has(Field::scale) && effect_.scale != target()) {
      const std::optional<Effect> converted = convert_scale(effect_, target());
      if (!converted) return fail(Remark::not_convertible);
      effect_ = *converted;
    }
    if (remark >= Remark::no_statistic) return remark;
    const bool in_range = std::isfinite(effect_.estimate) && std::isnormal(effect_.se);
    return in_range ? remark : fail(Remark::out_of_range);
  }

 private:
  Remark fail(Remark reason) noexcept {
    effect_.estimate = effect_.se = kNaN;
    return reason;
  }

  Scale scale_in(Field field) const noexcept {
    return static_cast<Scale>(static_cast<int>(report_[field]));
  }
  Scale target() const noexcept { return scale_in(Field::scale); }
  bool wants(Scale scale) const noexcept { return report_.has(Field::scale) && target() == scale; }
  bool is_paired() const noexcept { return report_[Field::paired] == 1.0; }
  bool has_two_groups() const noexcept {
    return size_.has_groups() || report_[Field::paired] == 0.0;
  }
  bool has_interval() const noexcept {
    return report_.has(Field::lower) && report_.has(Field::upper);
  }
  double df() const noexcept { return report_.value_or(Field::df2, report_[Field::df]); }

  // A one-sided p-value above 1/2 means an effect against the direction that was tested.
  bool contradicts_sign() const noexcept {
    return report_.statistics() != 0 && effect_.estimate * report_[Field::sign] < 0.0;
  }

  Remark read_size() noexcept {
    size_ = {report_[Field::n], report_[Field::n1], report_[Field::n2]};
    const bool has_n1 = report_.has(Field::n1), has_n2 = report_.has(Field::n2);
    if (!has_n1 && !has_n2) return Remark::none;
    if (is_paired()) return Remark::paired_with_groups;
    if (!report_.has(Field::n)) {
      size_.n = size_.n1 + size_.n2;
      return !has_n1 ? Remark::needs_n1 : !has_n2 ? Remark::needs_n2 : Remark::none;
    }
    if (!has_n1) size_.n1 = size_.n - size_.n2;
    if (!has_n2) size_.n2 = size_.n - size_.n1;
    const bool adds_up = std::abs(size_.n1 + size_.n2 - size_.n) <= 1e-9 * size_.n;
    return adds_up && std::min(size_.n1, size_.n2) >= 1.0 ? Remark::none : Remark::sizes_disagree;
  }

  Remark read_statistic() noexcept {
    switch (report_.statistics()) {
      case 0:
        if (report_.has(Field::p)) return from_p();
        if (report_.has(Field::events2)) return Remark::needs_events;
        return report_.has(Field::mean2) ? Remark::needs_means : Remark::no_statistic;
      case Report::bit(Field::r):
        return from_r();
      case Report::bit(Field::d):
        return from_reported_smd(report_[Field::d], false);
      case Report::bit(Field::g):
        return from_reported_smd(report_[Field::g], true);
      case Report::bit(Field::t):
        return from_t(report_[Field::t]);
      case Report::bit(Field::f):
        return from_f();
      case Report::bit(Field::chisq):
        return from_chisq();
      case Report::bit(Field::z):
        return from_z(report_[Field::z]);
      case Report::bit(Field::mean1):
        return from_means();
      case Report::bit(Field::events1):
        return from_events();
      case Report::bit(Field::odds_ratio):
        return from_ratio(report_[Field::odds_ratio], Scale::log_odds_ratio);
      case Report::bit(Field::risk_ratio):
        return from_ratio(report_[Field::risk_ratio], Scale::log_risk_ratio);
      case Report::bit(Field::hazard_ratio):
        return from_ratio(report_[Field::hazard_ratio], Scale::other);
      case Report::bit(Field::estimate):
        return from_estimate();
      default:
        return Remark::several_statistics;
    }
  }

  // Fisher's z with variance 1 / (n - 3). A test with df degrees of freedom has n = df + 2, which
  // covariates or repeated measures set apart from the number of participants.
  Remark from_fisher_z(double z, double test_df) noexcept {
    const double excess = std::isnan(test_df) ? size_.n - 3.0 : test_df - 1.0;
    if (excess <= 0.0) return Remark::too_small;
    if (std::isnan(size_.n)) size_.n = test_df + 2.0;
    effect_.estimate = z;
    effect_.se = 1.0 / std::sqrt(excess);
    effect_.scale = Scale::z;
    const bool is_plain = std::isnan(test_df) || size_.n == test_df + 2.0;
    effect_.design = is_plain ? StudyDesign::correlation : StudyDesign::other;
    return std::isnan(excess) ? Remark::needs_n : Remark::none;
  }

  Remark from_r() noexcept {
    const double r = report_[Field::r];
    const Remark remark = from_fisher_z(inverse_tanh(r), df());
    if (remark == Remark::too_small) return remark;
    if (report_.has(Field::se)) {
      effect_.se = report_[Field::se] / ((1.0 - r) * (1.0 + r));
      return Remark::none;
    }
    if (remark != Remark::needs_n || !has_interval()) return remark;
    return from_interval(effect_.estimate - inverse_tanh(report_[Field::lower]),
                         inverse_tanh(report_[Field::upper]) - effect_.estimate);
  }

  Remark from_z(double z) noexcept {
    if (std::isnan(size_.n)) return Remark::needs_n;
    return from_fisher_z(z / std::sqrt(size_.n - 3.0), kNaN);
  }

  // The large-sample standard error of a standardised mean difference.
  double smd_se(double smd) const noexcept {
    const double n = size_.n;
    const double at_zero = size_.has_groups() ? 1.0 / size_.n1 + 1.0 / size_.n2
                           : is_paired()      ? 1.0 / n
                                              : 4.0 / n;
    const double variance = at_zero + 0.5 * smd * smd / n;
    if (variance < kInfinity) return std::sqrt(variance);
    return std::hypot(std::sqrt(at_zero), smd * std::sqrt(0.5 / n));
  }

  // For a known design and size. Hedges' g stays on its own scale; other scales start from d.
  Remark from_smd(double smd, bool is_corrected) noexcept {
    const double smd_df = size_.n - (is_paired() ? 1.0 : 2.0);
    if (smd_df <= 1.0) return Remark::too_small;
    const bool stays = !report_.has(Field::scale) || target() == Scale::smd;
    if (options_.hedges_correction && stays != is_corrected) {
      const double factor = hedges_factor(smd_df);
      smd = stays ? smd * factor : smd / factor;
    }
    effect_.estimate = smd;
    effect_.se = smd_se(smd);
    effect_.scale = Scale::smd;
    effect_.design = is_paired() ? StudyDesign::paired : StudyDesign::two_groups;
    return is_paired() || size_.has_groups() ? Remark::none : Remark::equal_groups;
  }

  Remark from_reported_smd(double smd, bool is_corrected) noexcept {
    const bool has_design = is_paired() || has_two_groups();
    if (has_design && std::isnan(size_.n)) size_.n = df() + (is_paired() ? 1.0 : 2.0);
    const bool has_size = !std::isnan(size_.n);
    if (has_design && has_size && !report_.has(Field::se)) return from_smd(smd, is_corrected);
    const Remark remark = from_given(smd, Scale::smd);
    if (remark != Remark::needs_se) return remark;
    if (is_paired()) return Remark::needs_n;
    return has_size ? Remark::needs_paired : Remark::needs_groups;
  }

  Remark from_t(double t) noexcept {
    if (is_paired()) {
      if (std::isnan(size_.n)) size_.n = df() + 1.0;
      if (std::isnan(size_.n)) return Remark::needs_n;
      if (std::abs(size_.n - 1.0 - df()) > 1e-9 * size_.n) return Remark::paired_df;
      return from_smd(t / std::sqrt(size_.n), false);
    }
    if (size_.has_groups()) return from_smd(t * std::sqrt(1.0 / size_.n1 + 1.0 / size_.n2), false);
    if (std::isnan(df()) && std::isnan(size_.n)) return Remark::needs_df;
    if (!has_two_groups()) {
      if (std::isnan(df()) || size_.n == df() + 1.0) return Remark::needs_paired;
      const bool is_plain = std::isnan(size_.n) || size_.n == df() + 2.0;
      const bool wants_groups = wants(Scale::smd) || wants(Scale::log_odds_ratio);
      if (!is_plain || !wants_groups) return from_fisher_z(inverse_sinh(t / std::sqrt(df())), df());
    }
    if (std::isnan(size_.n)) size_.n = df() + 2.0;
    size_.n1 = size_.n2 = 0.5 * size_.n;
    const Remark remark = from_smd(2.0 * t / std::sqrt(size_.n), false);
    return remark == Remark::none ? Remark::equal_groups : remark;
  }

  // NaN if the direction is unknown and matters.
  double with_sign(double magnitude) const noexcept {
    return magnitude == 0.0 ? 0.0 : magnitude * report_[Field::sign];
  }

  Remark from_f() noexcept {
    if (report_.value_or(Field::df1, 1.0) != 1.0) return Remark::several_df;
    const double t = with_sign(std::sqrt(report_[Field::f]));
    return std::isnan(t) ? Remark::needs_sign : from_t(t);
  }

  // The phi coefficient r = sqrt(chisq / n), for which sinh(atanh(r)) = sqrt(chisq / (n - chisq)).
  Remark from_chisq() noexcept {
    if (report_.value_or(Field::df1, report_.value_or(Field::df, 1.0)) != 1.0) {
      return Remark::several_df;
    }
    const double chisq = report_[Field::chisq], root = with_sign(std::sqrt(chisq));
    if (std::isnan(root)) return Remark::needs_sign;
    if (std::isnan(size_.n)) return Remark::needs_n;
    if (chisq >= size_.n) return Remark::chisq_too_large;
    return from_fisher_z(inverse_sinh(root / std::sqrt(size_.n - chisq)), kNaN);
  }

  double p_tail() const noexcept { return report_[Field::p] / report_.value_or(Field::sides, 2.0); }

  Remark from_p() noexcept {
    if (report_.value_or(Field::df1, 1.0) != 1.0) return Remark::several_df;
    const double design_df = is_paired() ? size_.n - 1.0 : has_two_groups() ? size_.n - 2.0 : kNaN;
    const double test_df = std::isnan(df()) ? design_df : df();
    if (test_df <= 1.0) return Remark::too_small;
    const bool is_normal = std::isnan(test_df);
    const double statistic = with_sign(is_normal ? normal_tail_quantile(p_tail())
                                                 : student_tail_quantile(p_tail(), test_df));
    if (std::isnan(statistic)) {
      return report_.has(Field::sign) ? Remark::out_of_range : Remark::needs_sign;
    }
    return is_normal ? from_z(statistic) : from_t(statistic);
  }

  Remark from_means() noexcept {
    const double difference = report_[Field::mean1] - report_[Field::mean2];
    const double sd1 = report_[Field::sd1], sd2 = report_[Field::sd2];
    if (std::isnan(difference + sd1 + sd2)) return Remark::needs_means;
    if (std::isnan(size_.n)) return is_paired() ? Remark::needs_n : Remark::needs_groups;
    if (is_paired()) {
      // sd1^2 + sd2^2 - 2 rho sd1 sd2, as a sum of terms that are never negative
      const double rho = sd2 == 0.0 ? 0.0 : report_[Field::rho];
      if (std::isnan(rho)) return Remark::needs_rho;
      const double cross = std::sqrt(2.0 * (1.0 - rho)) * std::sqrt(sd1) * std::sqrt(sd2);
      return from_smd(difference / norm2(sd1 - sd2, cross), false);
    }
    if (!has_two_groups() || report_.has(Field::rho)) return Remark::needs_paired;
    const auto weight = [&](double group) {
      return size_.has_groups() ? std::sqrt((group - 1.0) / (size_.n - 2.0)) : kInvSqrt2;
    };
    return from_smd(difference / norm2(weight(size_.n1) * sd1, weight(size_.n2) * sd2), false);
  }

  Remark from_events() noexcept {
    if (!report_.has(Field::events2) || !size_.has_groups()) return Remark::needs_events;
    double a = report_[Field::events1], b = size_.n1 - a;
    double c = report_[Field::events2], d = size_.n2 - c;
    if (b < 0.0 || d < 0.0) return Remark::too_many_events;
    effect_.risk1 = a / size_.n1;
    effect_.risk2 = c / size_.n2;
    Remark remark = Remark::none;
    if (std::min({a, b, c, d}) == 0.0) {
      remark = a + c == 0.0 || b + d == 0.0 ? Remark::no_contrast : Remark::empty_cell;
      for (double* cell : {&a, &b, &c, &d}) *cell += 0.5;
    }
    const bool is_risk = wants(Scale::log_risk_ratio);
    const double base1 = is_risk ? a + b : b, base2 = is_risk ? c + d : d;
    effect_.estimate = log_cross_ratio(a, base1, c, base2);
    effect_.se =
        std::sqrt(is_risk ? b / base1 / a + d / base2 / c : 1.0 / a + 1.0 / b + 1.0 / c + 1.0 / d);
    effect_.scale = is_risk ? Scale::log_risk_ratio : Scale::log_odds_ratio;
    effect_.design = is_risk ? StudyDesign::risk_ratio : StudyDesign::odds_ratio;
    return remark;
  }

  // From the distances between the estimate and the ends of its confidence interval.
  Remark from_interval(double below, double above) noexcept {
    if (!(below > 0.0 && above > 0.0)) return fail(Remark::outside_interval);
    const double half_width = 0.5 * below + 0.5 * above;
    effect_.se = half_width / normal_central_quantile(report_.value_or(Field::level, 0.95));
    const bool is_lopsided = 0.5 * std::abs(above - below) > kLopsided * half_width;
    return is_lopsided ? Remark::lopsided_interval : Remark::none;
  }

  Remark from_ratio(double ratio, Scale scale) noexcept {
    effect_.estimate = std::log(ratio);
    effect_.scale = scale;
    if (!has_interval()) return Remark::needs_interval;
    if (report_[Field::lower] <= 0.0) return fail(Remark::outside_interval);
    return from_interval(log_ratio(ratio, report_[Field::lower]),
                         log_ratio(report_[Field::upper], ratio));
  }

  // An estimate that brings its own standard error or interval.
  Remark from_given(double estimate, Scale scale) noexcept {
    effect_.estimate = estimate;
    effect_.se = report_[Field::se];
    effect_.scale = scale;
    if (is_paired()) {
      effect_.design = StudyDesign::paired;
    } else if (scale == Scale::smd && has_two_groups()) {
      effect_.design = StudyDesign::two_groups;
    }
    if (report_.has(Field::se)) return Remark::none;
    if (!has_interval()) return Remark::needs_se;
    return from_interval(estimate - report_[Field::lower], report_[Field::upper] - estimate);
  }

  Remark from_estimate() noexcept {
    const double estimate = report_[Field::estimate];
    Scale scale = Scale::other;
    if (report_.has(Field::from)) {
      scale = scale_in(Field::from);
    } else if (report_.has(Field::scale)) {
      if (!options_.scale_describes_estimate && !wants(Scale::other)) return Remark::needs_from;
      scale = target();
    }
    const Remark remark = from_given(estimate, scale);
    if (scale == Scale::z && !is_paired()) effect_.design = StudyDesign::correlation;
    // A standard error that is exactly that of an SMD shows how the estimate was made: it is g on
    // that scale, and comes from d on the others. So it converts as the study's own report would.
    if (report_.has(Field::scale) && !wants(scale) && (is_paired() || has_two_groups())) {
      const std::optional<Effect> smd = convert_scale(effect_, Scale::smd);
      if (smd && std::abs(smd_se(smd->estimate) / smd->se - 1.0) < 1e-12) {
        return from_smd(smd->estimate, scale == Scale::smd);
      }
    }
    return remark;
  }

  const Report& report_;
  ReadingOptions options_;
  Effect& effect_;
  SampleSize& size_;
};

}  // namespace

Reading read_effect(const Report& report, ReadingOptions options) noexcept {
  Reading reading;
  reading.remark = Reader(report, options, reading.effect).read();
  return reading;
}

}  // namespace replicast
