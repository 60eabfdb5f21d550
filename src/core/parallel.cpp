#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <utility>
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

// What checkpoint() does on this thread.
thread_local const FunctionRef<void()>* current_checkpoint = nullptr;

// Ends a thread's work after another has failed.
struct Cancelled {};

class Job {
 public:
  Job(std::size_t rows, Work work) : rows_(rows), work_(work) {}

  // Takes ranges until none is left, calling pause(now) after each and at checkpoints.
  template <class Callback>
  void run(Callback pause) {
    const auto check = [&] {
      if (failed_) throw Cancelled();
      pause(Clock::now());
    };
    const FunctionRef<void()> own_checkpoint(check);
    const auto* outer_checkpoint = std::exchange(current_checkpoint, &own_checkpoint);
    attempt([&] {
      std::size_t size = 1;
      for (auto before = Clock::now();;) {
        const std::size_t begin = next_.fetch_add(size);
        if (begin >= rows_) return;
        work_(begin, std::min(begin + size, rows_));
        done_ += size;
        const auto now = Clock::now();
        if (now - before < kRangeTime) size = std::min(4 * size, kMaxRange);
        if (now - before > 20 * kRangeTime) size = (size + 3) / 4;
        before = now;
        pause(now);
      }
    });
    current_checkpoint = outer_checkpoint;
  }

  // Keeps the first exception of any thread, and stops the others.
  template <class Action>
  void attempt(Action action) noexcept {
    try {
      action();
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (!error_) error_ = std::current_exception();
      next_ = rows_;
      failed_ = true;
    }
  }

  bool has_failed() const noexcept { return failed_; }
  double share_begun() const noexcept { return share_of(next_); }
  double share_done() const noexcept { return share_of(done_); }

  void rethrow_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  double share_of(std::size_t rows) const noexcept {
    return std::min(static_cast<double>(rows) / static_cast<double>(rows_), 1.0);
  }

  std::size_t rows_;
  Work work_;
  std::atomic<std::size_t> next_{0};
  std::atomic<std::size_t> done_{0};
  std::atomic<bool> failed_{false};
  std::mutex mutex_;
  std::exception_ptr error_;
};

}  // namespace

void parallel_for(std::size_t rows, Work work, const ParallelHooks& hooks) {
  Job job(rows, work);
  std::vector<std::future<void>> workers;
  bool shared = false;
  const auto start = Clock::now();
  auto last_poll = start;
  job.run([&](Clock::time_point now) {
    const double share = job.share_begun();
    if (!shared && now - start > kRangeTime &&
        (now - start) * (1.0 - share) > kWorthSharing * share) {
      shared = true;
      for (int spare = hooks.thread_count() - 1; spare > 0; --spare) {
        workers.push_back(
            std::async(std::launch::async, [&job] { job.run([](Clock::time_point /*now*/) {}); }));
      }
    }
    if (now - last_poll > kPollInterval) {
      last_poll = now;
      hooks.poll(job.share_done());
    }
  });
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(kPollInterval) != std::future_status::ready) {
      if (!job.has_failed()) job.attempt([&] { hooks.poll(job.share_done()); });
    }
  }
  job.rethrow_error();
}

void checkpoint() {
  if (current_checkpoint != nullptr) (*current_checkpoint)();
}

}  // namespace replicast
