// Learns a LearnedModel from study pairs on the Fisher z scale.
#pragma once

#include <cstddef>
#include <vector>

#include "core/learned_model.h"
#include "core/math/function_ref.h"

namespace replicast {

struct TrainingPair {
  double to;
  double so;
  double tr;
  double sr;
  std::size_t group;  // from 0; pairs of one group, such as a paper, are not independent
};

// A view of the caller's columns, in which groups count from 1.
struct TrainingPairs {
  const double *to, *so, *tr, *sr;
  const int* group;
  std::size_t count;

  std::size_t size() const noexcept { return count; }
  TrainingPair operator[](std::size_t i) const noexcept {
    return {to[i], so[i], tr[i], sr[i], static_cast<std::size_t>(group[i]) - 1};
  }
};

struct LearnedFit {
  LearnedModel model;
  bool converged;
  // The pairs so far from their forecast that the fit ignores them.
  std::vector<std::size_t> outliers;
};

// Calls work(begin, end) on ranges that cover [0, tasks) once, on any threads.
using TaskRunner =
    FunctionRef<void(std::size_t tasks, FunctionRef<void(std::size_t, std::size_t)> work)>;

// Maximises the weighted log score plus a normal log prior. The prior is centred on `start` if
// there is one, and is then twice as tight. The result does not depend on how `run` splits its
// work.
LearnedFit fit_learned_model(const TrainingPairs& pairs, const LearnedModel* start, TaskRunner run);

// The fold, from 0, of each group: the largest group first, each into the fold that is then
// smallest.
std::vector<int> assign_folds(const std::vector<double>& group_sizes, std::size_t folds);

}  // namespace replicast
