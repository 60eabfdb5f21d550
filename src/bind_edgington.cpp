#include <cmath>
#include <optional>

#include "core/edgington.h"
#include "core/memo.h"
#include "core/threshold_design.h"
#include "glue/success_arguments.h"

using namespace replicast;

namespace {

Numbers replication_weights(SEXP r) {
  constexpr Domain kWeight{1.0, kInfinity, Ends::closed_below, "1 or more, and finite"};
  return numbers(r, "r", kWeight, "`r` is the weight of the replication relative to the original.");
}

// The original study of a design, given by `zo`, `po` or both. Each stands in for the other.
struct Originals {
  // Turns an element of each into the z-value for the design prior and the p-value for the sum.
  struct Reader {
    bool has_z;
    bool has_p;

    // po = 1 has an infinite z-value, which would make 0 * Inf at c = 0.
    double z(double value) const noexcept {
      return has_z ? std::abs(value) : std::max(normal_tail_quantile(value), -1e300);
    }
    double p(double value) const noexcept { return has_p ? value : normal_tail(std::abs(value)); }
  };

  Reader reader;
  SEXP first;
  Numbers for_z;
  Numbers for_p;

  Originals(SEXP zo, SEXP po)
      : reader{zo != R_NilValue, po != R_NilValue},
        first(first_given(zo, po)),
        for_z(reader.has_z ? numbers(zo, "zo") : numbers(po, "po", kPValue)),
        for_p(reader.has_z && reader.has_p ? numbers(po, "po", kPValue) : for_z) {}

 private:
  static SEXP first_given(SEXP zo, SEXP po) {
    if (zo == R_NilValue && po == R_NilValue) {
      package_function("stop_not_given")("`zo` or `po`", "the result of the original study");
    }
    return zo != R_NilValue ? zo : po;
  }
};

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP p_edgington_cpp(SEXP zo, SEXP zr, SEXP po, SEXP pr, SEXP r) {
  const bool has_zo = zo != R_NilValue, has_zr = zr != R_NilValue;
  if (has_zo == (po != R_NilValue) || has_zr == (pr != R_NilValue) || (has_zr && !has_zo)) {
    package_function("stop_not_given")("One pair of results",
                                       "`zo` and `zr`, `po` and `pr`, or `zo` and `pr`");
  }
  const Numbers original = has_zo ? numbers(zo, "zo") : numbers(po, "po", kPValue);
  const Numbers replication = has_zr ? numbers(zr, "zr") : numbers(pr, "pr", kPValue);
  const auto p = [=](double first, double second, double weight) {
    return p_edgington(has_zo ? normal_tail(std::abs(first)) : first,
                       has_zr ? normal_tail(first > 0.0 ? second : -second) : second, weight);
  };
  return named_like(map_rows(p, original, replication, replication_weights(r)), has_zo ? zo : po);
}

// [[Rcpp::export(rng = false)]]
SEXP power_edgington_cpp(SEXP zo, SEXP po, SEXP r, SEXP c, SEXP level, SEXP prior, SEXP shrinkage) {
  const Originals originals(zo, po);
  const Numbers weights = replication_weights(r), ratio = variance_ratios(c);
  const Numbers levels = numbers(level, "level", kProbability);
  const auto priors = design_prior_options(prior);
  const auto power = [read = originals.reader](double z, double p, double weight, double c,
                                               double level, EffectPrior prior, double shrinkage) {
    return threshold_power(design_prior(prior, read.z(z), 0.0, shrinkage), c,
                           edgington_threshold(read.p(p), level, weight));
  };
  return named_like(map_rows(power, originals.for_z, originals.for_p, weights, ratio, levels,
                             priors, numbers(shrinkage, "shrinkage", kShrinkage)),
                    originals.first);
}

// [[Rcpp::export(rng = false)]]
SEXP sample_size_edgington_cpp(SEXP zo, SEXP po, SEXP r, SEXP power, SEXP level, SEXP prior,
                               SEXP shrinkage) {
  const Originals originals(zo, po);
  const Numbers weights = replication_weights(r), targets = target_powers(power);
  const Numbers levels = numbers(level, "level", kProbability);
  const auto priors = design_prior_options(prior);
  const auto size = [read = originals.reader, quantile = memo<double>(normal_tail_quantile)](
                        double z, double p, double weight, double power, double level,
                        EffectPrior prior, double shrinkage) mutable -> std::optional<double> {
    const double threshold = edgington_threshold(read.p(p), level, weight);
    if (threshold == kInfinity) return std::nullopt;
    return threshold_sample_size(design_prior(prior, read.z(z), 0.0, shrinkage), -quantile(power),
                                 threshold);
  };
  const OnFailure too_weak{"the original p-value is too large for any replication to succeed"};
  return named_like(map_rows(too_weak, size, originals.for_z, originals.for_p, weights, targets,
                             levels, priors, numbers(shrinkage, "shrinkage", kShrinkage)),
                    originals.first);
}
