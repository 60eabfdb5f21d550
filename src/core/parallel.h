// The one loop that spreads independent rows over threads.
#pragma once

#include <cstddef>

#include "core/math/function_ref.h"

namespace replicast {

// Both are called on the calling thread only.
struct ParallelHooks {
  // The most threads to use. Asked only once a job has proved long enough to share.
  FunctionRef<int()> thread_count;
  // Called about every 50 ms with the share of rows done. It may throw to cancel the job.
  FunctionRef<void(double)> poll;
};

// Calls work(begin, end) on ranges that cover [0, rows) once. Ranges are sized by the clock, so
// callers need not know what a row costs, and a short job starts no thread. An exception from any
// range or hook stops the others and is rethrown after all threads have joined.
void parallel_for(std::size_t rows, FunctionRef<void(std::size_t, std::size_t)> work,
                  const ParallelHooks& hooks);

// For work on one row that can take long, such as a group of millions: call it between passes over
// the data. It throws if the job was cancelled, so its callers must not be noexcept.
void checkpoint();

// The same inside a pass, once in many steps.
inline void checkpoint_at(std::size_t step) {
  if (step % 65536 == 65535) checkpoint();
}

}  // namespace replicast
