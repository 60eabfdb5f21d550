// The workflow's power prior. `arguments` is list(tr, sr, to, so, x, y, m, v, alpha) throughout.
#include <cmath>
#include <optional>
#include <tuple>

#include "core/memo.h"
#include "core/power_prior/alpha_posterior.h"
#include "core/power_prior/densities.h"
#include "core/power_prior/marginal_likelihood.h"
#include "core/power_prior/summaries.h"
#include "glue/power_prior_column.h"

using namespace replicast;

namespace {

// Evaluates `use` on a row's posterior of theta or alpha. Those for the bulk and for the tails are
// each built once for consecutive rows of one pair.
class Posteriors {
 public:
  template <class Use>
  std::optional<double> of_effect(const PowerPriorCase& row, Reach reach, Use use) {
    const auto& posterior = effect_[static_cast<int>(reach)](row, reach);
    return posterior ? unless_nan(use(posterior->mixture())) : std::nullopt;
  }

  template <class Use>
  std::optional<double> of_alpha(const PowerPriorCase& row, Reach reach, Use use) {
    const auto& posterior = alpha_[static_cast<int>(reach)](row, reach);
    return posterior ? unless_nan(use(*posterior)) : std::nullopt;
  }

 private:
  static std::optional<EffectPosterior> make_effect(const PowerPriorCase& row, Reach reach) {
    return effect_posterior(row.pair(), row.prior(), reach);
  }
  static std::optional<AlphaPosterior> make_alpha(const PowerPriorCase& row, Reach reach) {
    return AlphaPosterior::create(row.model(), *row.beta, reach);
  }
  template <class Function>
  using Remembered = Memo<Function*, PowerPriorCase, Reach>;

  std::array<Remembered<decltype(make_effect)>, 2> effect_{
      {memo<PowerPriorCase, Reach>(make_effect), memo<PowerPriorCase, Reach>(make_effect)}};
  std::array<Remembered<decltype(make_alpha)>, 2> alpha_{
      {memo<PowerPriorCase, Reach>(make_alpha), memo<PowerPriorCase, Reach>(make_alpha)}};
};

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP empirical_bayes_alpha_cpp(SEXP arguments) {
  const auto kernel = [](const PowerPriorCase& row) {
    return empirical_bayes_alpha(row.pair(), row.initial());
  };
  return map_rows({nullptr, NA_REAL}, kernel, PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP power_prior_cpp(SEXP arguments, double mass, double compatibility_y, SEXP uv) {
  using Row = std::tuple<double, double, double, double, double, double, double, double, double,
                         double, double, double>;
  const BetaPrior discounting = BetaPrior::reusable(1.0, compatibility_y);
  const auto kernel = [&](const PowerPriorCase& row,
                          std::optional<double> unit_variance) -> std::optional<Row> {
    const auto effect = summarise_effect(row.pair(), row.prior(), mass);
    const auto alpha = alpha_interval(row.pair(), row.prior(), mass);
    const auto log_effect = log_bf_effect(row.pair(), *row.beta, row.alpha());
    const auto log_compatibility = log_bf_compatibility(row.pair(), discounting, unit_variance);
    if (!effect || !alpha || !log_effect || !log_compatibility) return std::nullopt;
    return Row{effect->mean,
               effect->sd,
               effect->interval.lower,
               effect->interval.upper,
               effect->alpha_mean,
               row.alpha() ? effect->alpha_mean : alpha_mode(row.model(), *row.beta),
               alpha->lower,
               alpha->upper,
               std::exp(*log_effect),
               std::exp(*log_compatibility),
               *log_effect,
               *log_compatibility};
  };
  return named({"thetaMean", "thetaSd", "thetaLower", "thetaUpper", "alphaMean", "alphaMode",
                "alphaLower", "alphaUpper", "bfTheta", "bfAlpha", "logBfTheta", "logBfAlpha"},
               map_rows({nullptr, NA_REAL}, kernel, PowerPriorColumn(arguments),
                        OptionalNumbers(Numbers(uv))));
}

// [[Rcpp::export(rng = false)]]
SEXP posterior_density_cpp(SEXP x, SEXP arguments, bool of_alpha, bool wants_log) {
  const auto make = [](const PowerPriorCase& row) {
    return PosteriorDensity(row.pair(), row.prior());
  };
  const auto kernel = [=, density = memo<PowerPriorCase>(make)](double x,
                                                                const PowerPriorCase& row) mutable {
    std::optional<double> result = !of_alpha           ? density(row).of_effect(x)
                                   : !row.alpha()      ? density(row).of_alpha(x)
                                   : *row.alpha() == x ? kInfinity
                                                       : -kInfinity;
    if (result && !wants_log) result = std::exp(*result);
    return result;
  };
  return map_rows({kQuadratureFailure}, kernel, numbers(x, "x", kAnyNumber),
                  PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP posterior_probability_cpp(SEXP x, SEXP arguments, bool of_alpha, bool lower_tail) {
  const Tail tail = lower_tail ? Tail::lower : Tail::upper;
  const auto kernel = [=, posteriors = Posteriors()](
                          double x, const PowerPriorCase& row) mutable -> std::optional<double> {
    if (of_alpha && row.alpha()) return (x >= *row.alpha()) == lower_tail ? 1.0 : 0.0;
    const auto probability = [=](const auto& posterior) { return posterior.probability(x, tail); };
    if (of_alpha) return posteriors.of_alpha(row, Reach::tails, probability);
    const auto rough = posteriors.of_effect(row, Reach::bulk, probability);
    if (!rough || reach_for(std::min(*rough, 0.5)) == Reach::bulk) return rough;
    return posteriors.of_effect(row, Reach::tails, probability);
  };
  return map_rows({kQuadratureFailure}, kernel, numbers(x, "x", kAnyNumber),
                  PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP posterior_quantile_cpp(SEXP x, SEXP arguments, bool of_alpha, bool lower_tail) {
  const Tail tail = lower_tail ? Tail::lower : Tail::upper;
  const auto kernel = [=, posteriors = Posteriors()](
                          double p, const PowerPriorCase& row) mutable -> std::optional<double> {
    if (of_alpha && row.alpha()) return row.alpha();
    const auto quantile = [=](const auto& posterior) { return posterior.quantile(p, tail); };
    return of_alpha ? posteriors.of_alpha(row, reach_for(p), quantile)
                    : posteriors.of_effect(row, reach_for(p), quantile);
  };
  return map_rows({kQuadratureFailure}, kernel, numbers(x, "x", kUnitInterval),
                  PowerPriorColumn(arguments));
}

// [[Rcpp::export(rng = false)]]
SEXP effect_draw_cpp(SEXP uniform, SEXP normal, SEXP arguments) {
  const auto kernel = [posteriors = Posteriors()](double uniform, double normal,
                                                  const PowerPriorCase& row) mutable {
    return posteriors.of_effect(row, Reach::bulk, [=](const NormalMixture& effect) {
      return effect.draw(uniform, normal);
    });
  };
  return map_rows({kQuadratureFailure}, kernel, Numbers(uniform), Numbers(normal),
                  PowerPriorColumn(arguments));
}
