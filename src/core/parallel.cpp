#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace replicast {
namespace {

using Clock = std::chrono::steady_clock;
using Work = FunctionRef<void(std::size_t, std::size_t)>;

constexpr auto kRangeTime = std::chrono::microseconds(50);
constexpr auto kWorthSharing = std::chrono::microseconds(300);  // a thread starts in about 20
constexpr auto kPollInterval = std::chrono::milliseconds(50);
// Bounds the wait for an interrupt when costly rows follow cheap ones.
constexpr std::size_t kMaxRange = 4096;

class Job {
 public:
  Job(std::size_t rows, Work work) : rows_(rows), work_(work) {}

  // Takes ranges until none is left, calling between_ranges(now) after each.
  template <class Callback>
  void run(Callback between_ranges) noexcept {
    try {
      std::size_t size = 1;
      for (auto before = Clock::now();;) {
        const std::size_t begin = next_.fetch_add(size);
        if (begin >= rows_) return;
        work_(begin, std::min(begin + size, rows_));
        const auto now = Clock::now();
        if (now - before < kRangeTime) size = std::min(4 * size, kMaxRange);
        if (now - before > 20 * kRangeTime) size = (size + 3) / 4;
        before = now;
        between_ranges(now);
      }
    } catch (...) {
      next_ = rows_;
      const std::lock_guard<std::mutex> lock(mutex_);
      if (!error_) error_ = std::current_exception();
    }
  }

  double share_begun() const noexcept {
    return std::min(static_cast<double>(next_) / static_cast<double>(rows_), 1.0);
  }

  void rethrow_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::size_t rows_;
  Work work_;
  std::atomic<std::size_t> next_{0};
  std::mutex mutex_;
  std::exception_ptr error_;
};

}  // namespace

void parallel_for(std::size_t rows, Work work, const ParallelHooks& hooks) {
  if (rows <= 1) return work(0, rows);

  Job job(rows, work);
  std::vector<std::thread> workers;
  bool shared = false;
  const auto start = Clock::now();
  auto last_poll = start;
  job.run([&](Clock::time_point now) {
    const double share = job.share_begun();
    if (!shared && now - start > kRangeTime &&
        (now - start) * (1.0 - share) > kWorthSharing * share) {
      shared = true;
      for (int spare = hooks.thread_count() - 1; spare > 0; --spare) {
        workers.emplace_back([&job] { job.run([](Clock::time_point /*now*/) {}); });
      }
    }
    if (now - last_poll > kPollInterval) {
      last_poll = now;
      hooks.poll(share);
    }
  });
  for (std::thread& worker : workers) worker.join();
  job.rethrow_error();
}

}  // namespace replicast
