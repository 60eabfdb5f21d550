#include <optional>
#include <vector>

#include "core/learned_fit.h"
#include "glue/map.h"

using namespace replicast;

// The pairs are complete and on the Fisher z scale; `group` counts from 1; `start` may be NULL.
// [[Rcpp::export(rng = false)]]
SEXP fit_learned_cpp(SEXP to, SEXP so, SEXP tr, SEXP sr, const Rcpp::IntegerVector& group,
                     SEXP start) {
  const Numbers original(to), original_se(so), replication(tr), replication_se(sr);
  const TrainingPairs pairs{original.begin(),       original_se.begin(), replication.begin(),
                            replication_se.begin(), group.begin(),       original.size()};
  std::optional<LearnedModel> centre;
  if (!Rf_isNull(start)) centre = LearnedModel::from_coefficients(Numbers(start).begin());

  const auto run = [](std::size_t tasks, auto work) {
    Rcpp::checkUserInterrupt();
    if (tasks > 1000) package_function("report_progress")(0.0);
    run_parallel(tasks, work);
  };
  const LearnedFit fit = fit_learned_model(pairs, centre ? &*centre : nullptr, run);
  const auto coefficients = fit.model.coefficients();
  std::vector<double> outliers;
  for (const std::size_t row : fit.outliers) outliers.push_back(static_cast<double>(row) + 1.0);
  return Rcpp::List::create(
      Rcpp::Named("coefficients") = Rcpp::NumericVector(coefficients.begin(), coefficients.end()),
      Rcpp::Named("converged") = fit.converged, Rcpp::Named("outliers") = outliers);
}

// [[Rcpp::export(rng = false)]]
std::vector<int> assign_folds_cpp(const std::vector<double>& group_sizes, int folds) {
  return assign_folds(group_sizes, folds);
}
