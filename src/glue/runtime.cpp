#include "glue/runtime.h"

#include <chrono>

#include "core/parallel.h"

namespace replicast {
namespace {

constexpr std::size_t kLargeResult = std::size_t{1} << 19;

}  // namespace

Rcpp::Function package_function(const char* name) {
  return Rcpp::Environment::namespace_env("replicast")[name];
}

void stop_argument(const char* name, const char* rule, SEXP value, std::size_t position,
                   const char* hint) {
  // In a list, so that a value that is itself a call or a symbol is not evaluated.
  package_function("stop_compiled_argument")(name, rule, Rcpp::List::create(value),
                                             static_cast<double>(position), hint);
  Rcpp::stop("unreachable: stop_compiled_argument() returned");
}

void run_parallel(std::size_t rows, FunctionRef<void(std::size_t, std::size_t)> work) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kReportInterval = std::chrono::milliseconds(500);
  const auto start = Clock::now();
  auto next_report = start + kReportInterval;
  bool reported = false;
  const auto thread_count = [] { return Rcpp::as<int>(package_function("thread_count")()); };
  const auto poll = [&](double share) {
    Rcpp::checkUserInterrupt();
    if (Clock::now() < next_report) return;
    next_report = Clock::now() + kReportInterval;
    // A short job may still be a stage of a long call.
    reported = Clock::now() - start > std::chrono::seconds(2);
    package_function(reported ? "show_progress" : "report_progress")(share);
  };
  parallel_for(rows, work, {thread_count, poll});
  if (reported) package_function("clear_progress")();
}

void check_size(std::size_t size) {
  if (size >= kLargeResult) package_function("check_size")(static_cast<double>(size));
}

SEXP allocate_result(SEXPTYPE type, std::size_t size) {
  const auto allocate = [=] { return Rf_allocVector(type, static_cast<R_xlen_t>(size)); };
  if (size < kLargeResult) return allocate();
  check_size(size);
  // Running out of memory is an R error, which must unwind the C++ stack.
  return Rcpp::unwindProtect(allocate);
}

}  // namespace replicast
