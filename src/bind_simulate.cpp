#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "core/math/normal.h"
#include "core/memo.h"
#include "core/simulate.h"
#include "glue/map.h"

using namespace replicast;

// `effects` lists weights, means and sds of one length. The seed comes from R's generator.
// [[Rcpp::export]]
SEXP simulate_pairs_cpp(int n, const Rcpp::List& effects, SEXP so, SEXP sr, SEXP tau, double bias,
                        double level, bool two_sided) {
  const Numbers weight(effects["weight"]), mean(effects["effect"]), sd(effects["effectSd"]);
  std::vector<Component> components(weight.size());
  for (std::size_t k = 0; k < components.size(); ++k) components[k] = {weight[k], mean[k], sd[k]};
  const Selection selection{normal_tail_quantile(level), two_sided, bias};
  std::uint64_t seed = 0;
  for (int part = 0; part < 4; ++part) {
    seed = seed << 16 | static_cast<std::uint64_t>(65536.0 * R::unif_rand());
  }

  const auto publish = [&](double original_se, double heterogeneity) {
    return PublishedPairs(components, selection, original_se, heterogeneity);
  };
  using Row = std::optional<std::tuple<double, double, double, double, double>>;
  const auto kernel = [seed, published = memo<double, double>(publish)](
                          const Position& at, double original_se, double replication_se,
                          double heterogeneity) mutable -> Row {
    const Variates variates(seed, at.row * PublishedPairs::kVariatesPerPair);
    const auto pair = published(original_se, heterogeneity).draw(replication_se, variates);
    if (!pair) return std::nullopt;
    return std::tuple(pair->theta, pair->theta_o, pair->theta_r, pair->to, pair->tr);
  };
  return named(
      {"theta", "thetaO", "thetaR", "to", "tr"},
      map_rows(OnFailure{nullptr, NA_REAL}, kernel, Positions{1, static_cast<std::size_t>(n)},
               Numbers(so), Numbers(sr), Numbers(tau)));
}
