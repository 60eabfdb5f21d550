#include "core/criteria/question.h"

#include <cmath>

#include "core/forecast.h"
#include "core/learned_model.h"

namespace replicast {
namespace {

Sites sites_of(const Question& q, Frame& frame) noexcept {
  if (q.analysis == Analysis::pooled) return {1.0, 0.0};
  return {q.sites, analysis_of(q) == Analysis::random ? frame.spread(q.tau) : 0.0};
}

// The overall effect under any prior but the learned one.
EffectForecast overall_effect(const Belief& belief, const Setting& s, double tau,
                              Frame& frame) noexcept {
  if (belief.prior == DesignPrior::conditional) {
    return forecast_effect(EffectPrior::conditional, s.to, s.so, tau);
  }
  if (belief.prior == DesignPrior::predictive) {
    return forecast_effect(EffectPrior::predictive, s.to, s.so, tau);
  }
  const double spread = norm2(s.so, tau), centre = frame.estimate(belief.mean);
  if (belief.prior == DesignPrior::empirical_bayes) {
    return shrink_original(s.to, spread, empirical_bayes_shrinkage(s.to - centre, spread), centre);
  }
  const double sd = frame.spread(belief.sd);
  return shrink_original(s.to, spread, square(sd / norm2(sd, spread)), centre);
}

// The forecast of the mean of the sites' true effects, whose components are kept in `storage`.
NormalMixture sites_effect(const Question& q, const Belief& belief, const Setting& s, Frame& frame,
                           LearnedForecast& storage) noexcept {
  if (belief.prior == DesignPrior::learned) {
    storage = LearnedModel::from_coefficients(belief.coefficients)
                  .true_effect(s.to, s.so, frame.margin(belief.fisher_unit));
    return {storage.components.data(), storage.components.size()};
  }
  const double tau = frame.spread(q.tau);
  const double noise =
      q.analysis == Analysis::pooled || tau == 0.0 ? 0.0 : tau / std::sqrt(q.sites);
  storage.components[0] = overall_effect(belief, s, tau, frame).with_noise(noise);
  return {storage.components.data(), 1};
}

// use(power curve, frame), or `failure`.
template <class Result, class Use>
Result with_curve(const Question& question, const Belief& belief, Result failure, const Use& use) {
  Frame frame(question.to, question.so);
  const Setting setting = setting_of(question, frame);
  LearnedForecast storage{};
  const NormalMixture effect = sites_effect(question, belief, setting, frame, storage);
  const Sites sites = sites_of(question, frame);
  if (!frame.is_usable()) return failure;
  const Test test(question.criterion, setting);
  return use(PowerCurve(test, effect, sites), frame);
}

}  // namespace

double power_at(const Question& question, const Belief& belief, double sr) {
  return with_curve(question, belief, kNaN, [sr](const PowerCurve& power, Frame& frame) {
    if (sr == kInfinity) return power.smallest_study();
    const double se = frame.standard_error(sr);
    return frame.is_usable() ? power(se) : kNaN;
  });
}

Design design_for(const Question& question, const Belief& belief, double target) {
  const Design failure{kNaN, kNaN, kNaN};
  return with_curve(question, belief, failure, [&](const PowerCurve& power, Frame& frame) {
    const Design design = find_design(power, target);
    const double sr = design.sr * frame.unit();
    if (std::isfinite(design.sr) && !std::isnormal(sr)) return failure;
    return Design{sr, design.safe_sr * frame.unit(), design.max_power};
  });
}

}  // namespace replicast
