// Pooling of replication sites, for R/pool-sites.R.
#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "core/math/normal.h"
#include "core/pooling.h"
#include "glue/map.h"

namespace replicast {
namespace {

struct SiteRange {
  Site* sites;
  std::size_t count;
};

// Sorts the complete rows by `group`, which counts from 1, into `storage`.
std::vector<SiteRange> gather_sites(const Numbers& estimate, const Numbers& se, const int* group,
                                    std::size_t groups, std::vector<Site>& storage) {
  const auto for_complete_rows = [&](const auto& action) {
    for (std::size_t row = 0; row < estimate.size(); ++row) {
      if (!std::isnan(estimate[row]) && !std::isnan(se[row])) action(group[row] - 1, row);
    }
  };
  std::vector<SiteRange> ranges(groups, {nullptr, 0});
  for_complete_rows([&](int at, std::size_t /*row*/) { ++ranges[at].count; });
  storage.resize(estimate.size());
  Site* next = storage.data();
  for (SiteRange& range : ranges) {
    range.sites = next;
    next += std::exchange(range.count, 0);
  }
  for_complete_rows([&](int at, std::size_t row) {
    ranges[at].sites[ranges[at].count++] = {estimate[row], se[row]};
  });
  return ranges;
}

}  // namespace
}  // namespace replicast

using namespace replicast;

// `tr`, `sr` and `group` have a value per site, and `to` and `so` one per group.
// [[Rcpp::export(rng = false)]]
SEXP pool_sites_cpp(SEXP tr, SEXP sr, const Rcpp::IntegerVector& group, SEXP to, SEXP so, SEXP tau,
                    double threshold, double conf_level) {
  using Maybe = std::optional<double>;
  const Numbers originals(to);
  std::vector<Site> storage;
  const Values<SiteRange> groups(
      gather_sites(Numbers(tr), Numbers(sr), group.begin(), originals.size(), storage));
  const double critical = normal_central_quantile(conf_level);

  const auto kernel = [=](const SiteRange& range, Maybe original, Maybe original_se, Maybe given) {
    PooledSites pooled = pool_sites(range.sites, range.count, given);
    if (!std::isfinite(pooled.mean + pooled.se)) pooled = {kNaN, kNaN, kNaN, kNaN};
    const Share share = share_beyond(pooled, threshold, original.value_or(0.0) < 0.0 ? -1.0 : 1.0);
    const auto share_end = [&](double z) {
      return unless_nan(std::clamp(share.value + z * share.se, 0.0, 1.0));
    };
    const double tau2_se = pooled.tau_spread * pooled.tau_spread;
    return std::tuple(
        unless_nan(pooled.mean), unless_nan(pooled.se), unless_nan(pooled.tau),
        std::isnormal(tau2_se) ? Maybe(tau2_se) : std::nullopt, static_cast<int>(range.count),
        unless_nan(p_orig(pooled, original.value_or(kNaN), original_se.value_or(kNaN))),
        unless_nan(share.value), unless_nan(share.se), share_end(-critical), share_end(critical));
  };
  return named({"tr", "sr", "tau", "tau2Se", "sites", "pOrig", "share", "shareSe", "shareLower",
                "shareUpper"},
               map_rows(kernel, groups, OptionalNumbers(originals), OptionalNumbers(Numbers(so)),
                        OptionalNumbers(Numbers(tau))));
}
