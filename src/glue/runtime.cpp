#include "glue/runtime.h"

#include <chrono>
#include <cstdint>

#include "core/parallel.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace replicast {
namespace {

constexpr std::size_t kLargeResult = std::size_t{1} << 19;

// The first write to each 4 kB page of a new vector costs more than a cheap kernel does. Linux
// uses 2 MB pages on request. It is only advice, so a refusal needs no handling.
void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kPage = std::size_t{1} << 16;  // a multiple of every base page size
  const std::size_t skipped = kPage - reinterpret_cast<std::uintptr_t>(data) % kPage;
  madvise(static_cast<char*>(data) + skipped, (bytes - skipped) / kPage * kPage, MADV_HUGEPAGE);
#endif
}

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
  auto next_report = Clock::now() + std::chrono::seconds(2);
  bool reported = false;
  const auto thread_count = [] { return Rcpp::as<int>(package_function("thread_count")()); };
  const auto poll = [&](double share) {
    Rcpp::checkUserInterrupt();
    if (Clock::now() < next_report) return;
    next_report = Clock::now() + std::chrono::milliseconds(500);
    reported = true;
    package_function("show_progress")(share);
  };
  parallel_for(rows, work, {thread_count, poll});
  if (reported) package_function("clear_progress")();
}

SEXP allocate_to_fill(SEXPTYPE type, std::size_t size) {
  SEXP result = Rf_allocVector(type, static_cast<R_xlen_t>(size));
  if (size < kLargeResult || type == STRSXP) return result;
  if (type == REALSXP) {
    prefer_huge_pages(REAL(result), size * sizeof(double));
  } else {
    prefer_huge_pages(INTEGER(result), size * sizeof(int));
  }
  return result;
}

SEXP allocate_result(SEXPTYPE type, std::size_t size) {
  if (size < kLargeResult) return allocate_to_fill(type, size);
  package_function("check_size")(static_cast<double>(size));
  // Running out of memory is an R error, which must unwind the C++ stack.
  return Rcpp::unwindProtect([=] { return allocate_to_fill(type, size); });
}

}  // namespace replicast
