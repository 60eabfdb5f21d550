// The one loop that spreads independent rows over threads.
#pragma once

#include <cstddef>

#include "core/math/function_ref.h"

namespace replicast {

// Both are called on the calling thread only.
struct ParallelHooks {
  // The most threads to use. Asked only once a job has proved long enough to share.
  FunctionRef<int()> thread_count;
  // Called about every 50 ms with the share of rows begun. It may throw to cancel the job.
  FunctionRef<void(double)> poll;
};

// Calls work(begin, end) on ranges that cover [0, rows) once. Ranges are sized by the clock, so
// callers need not know what a row costs, and a short job starts no thread. An exception from any
// range or hook stops the others and is rethrown after all threads have joined.
void parallel_for(std::size_t rows, FunctionRef<void(std::size_t, std::size_t)> work,
                  const ParallelHooks& hooks);

}  // namespace replicast
