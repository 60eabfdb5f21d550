#include <optional>
#include <tuple>
#include <vector>

#include "core/math/normal.h"
#include "core/memo.h"
#include "core/simulate.h"
#include "glue/map.h"

using namespace replicast;

// `effects` lists weights, means and sds of one length; `variates` lists those of PairVariates.
// [[Rcpp::export(rng = false)]]
SEXP simulate_pairs_cpp(const Rcpp::List& effects, SEXP so, SEXP sr, SEXP tau, double bias,
                        double level, bool two_sided, const Rcpp::List& variates) {
  const auto column = [](const Rcpp::List& list, int at) { return Numbers(VECTOR_ELT(list, at)); };
  const Numbers weight = column(effects, 0), mean = column(effects, 1), sd = column(effects, 2);
  std::vector<Component> components(weight.size());
  for (std::size_t k = 0; k < components.size(); ++k) components[k] = {weight[k], mean[k], sd[k]};
  const Selection selection{normal_tail_quantile(level), two_sided, bias};

  const auto publish = [&](double original_se, double heterogeneity) {
    return PublishedPairs(components, selection, original_se, heterogeneity);
  };
  using Row = std::optional<std::tuple<double, double, double, double, double>>;
  const auto kernel = [published = memo<double, double>(publish)](
                          double original_se, double replication_se, double heterogeneity,
                          auto... variate) mutable -> Row {
    const auto pair = published(original_se, heterogeneity).draw(replication_se, {variate...});
    if (!pair) return std::nullopt;
    return std::tuple(pair->theta, pair->theta_o, pair->theta_r, pair->to, pair->tr);
  };
  return named({"theta", "thetaO", "thetaR", "to", "tr"},
               map_rows(OnFailure{nullptr, NA_REAL}, kernel, Numbers(so), Numbers(sr), Numbers(tau),
                        column(variates, 0), column(variates, 1), column(variates, 2),
                        column(variates, 3), column(variates, 4), column(variates, 5)));
}
