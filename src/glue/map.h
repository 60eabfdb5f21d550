// The one map from R vectors to a scalar kernel. It recycles, passes NA through, threads, polls for
// interrupts and tallies failures.
#pragma once

#include <atomic>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/math/constants.h"
#include "core/normal_mixture.h"
#include "glue/arguments.h"

namespace replicast {

// What becomes of the rows for which a kernel returns an empty std::optional.
struct OnFailure {
  // Completes the call's one warning, "3 of 10 results are missing: ...". Null for no warning.
  const char* reason = nullptr;
  double fill = kNaN;
};

namespace detail {

// The longest length, or 0 if any is 0. Warns if one does not divide it.
std::size_t recycled_size(std::initializer_list<std::size_t> sizes);

class FailureTally {
 public:
  void add(std::size_t row) noexcept;
  void warn(const char* reason, std::size_t rows) const;

 private:
  std::atomic<std::size_t> count_{0};
  std::atomic<std::size_t> first_{static_cast<std::size_t>(-1)};
};

// A result vector: double for double, integer for int or an enum, logical for bool. An empty
// std::optional of any of them is NA.
template <class Value>
class Output {
  static constexpr bool kIsDouble = std::is_same_v<Value, double>;
  static constexpr SEXPTYPE kType = kIsDouble                     ? REALSXP
                                    : std::is_same_v<Value, bool> ? LGLSXP
                                                                  : INTSXP;
  using Stored = std::conditional_t<kIsDouble, double, int>;

 public:
  explicit Output(std::size_t rows) : vector_(allocate_result(kType, rows)) {
    if constexpr (kIsDouble) {
      data_ = REAL(vector_);
    } else {
      data_ = INTEGER(vector_);
    }
  }

  SEXP vector() const { return vector_; }
  void set(std::size_t row, Value value) const noexcept { data_[row] = static_cast<Stored>(value); }
  void set(std::size_t row, std::optional<Value> value) const noexcept {
    value ? set(row, *value) : set_missing(row, NA_REAL);
  }
  void set_missing(std::size_t row, double fill) const noexcept {
    data_[row] = kIsDouble ? fill : NA_INTEGER;
  }

 private:
  Rcpp::RObject vector_;
  Stored* data_;
};

template <class Value>
class Output<std::optional<Value>> : public Output<Value> {
  using Output<Value>::Output;
};

// A list of result vectors.
template <class... Value>
class Output<std::tuple<Value...>> {
 public:
  explicit Output(std::size_t rows) : columns_(Output<Value>(rows)...) {}

  SEXP vector() const {
    Rcpp::List list(sizeof...(Value));
    R_xlen_t i = 0;
    std::apply([&](const auto&... column) { (SET_VECTOR_ELT(list, i++, column.vector()), ...); },
               columns_);
    return list;
  }
  void set(std::size_t row, const std::tuple<Value...>& values) const noexcept {
    set_each(row, values, std::index_sequence_for<Value...>());
  }
  void set_missing(std::size_t row, double fill) const noexcept {
    std::apply([=](const auto&... column) { (column.set_missing(row, fill), ...); }, columns_);
  }

 private:
  template <std::size_t... I>
  void set_each(std::size_t row, const std::tuple<Value...>& values,
                std::index_sequence<I...> /*columns*/) const noexcept {
    (std::get<I>(columns_).set(row, std::get<I>(values)), ...);
  }

  std::tuple<Output<Value>...> columns_;
};

template <class Value>
inline constexpr bool kCanFail = false;
template <class Value>
inline constexpr bool kCanFail<std::optional<Value>> = true;

inline bool is_missing(double value) noexcept { return std::isnan(value); }
inline bool is_missing(const NormalMixture& forecast) noexcept { return forecast.size() == 0; }
template <class Value>
bool is_missing(const Value& /*value*/) noexcept {
  return false;
}

}  // namespace detail

// Applies `kernel` to each row of the recycled inputs (see columns.h). A kernel that returns a
// number gives a vector, and one that returns a std::tuple gives a list of vectors, to be named
// with named(). A kernel that can fail returns a std::optional of either. Kernels run on any
// thread and so must not touch R. Each thread has its own copy, which may hold a Memo or a buffer.
template <class Kernel, class... Input>
SEXP map_rows(const OnFailure& on_failure, const Kernel& kernel, const Input&... input) {
  using Result = std::invoke_result_t<std::decay_t<Kernel>&, decltype(input.from(0).next())...>;
  const std::size_t rows = detail::recycled_size({input.size()...});
  const detail::Output<Result> output(rows);
  detail::FailureTally failures;

  const auto work = [&](std::size_t begin, std::size_t end) {
    std::decay_t<Kernel> own_kernel = kernel;
    const auto map_row = [&](std::size_t row, const auto&... value) {
      if ((detail::is_missing(value) || ...)) return output.set_missing(row, NA_REAL);
      const Result result = own_kernel(value...);
      if constexpr (detail::kCanFail<Result>) {
        if (result) return output.set(row, *result);
        failures.add(row);
        output.set_missing(row, on_failure.fill);
      } else {
        output.set(row, result);
      }
    };
    const auto map_range = [&](auto... cursor) {
      for (std::size_t row = begin; row < end; ++row) map_row(row, cursor.next()...);
    };
    map_range(input.from(begin)...);
  };
  if (rows > 0) run_parallel(rows, work);
  failures.warn(on_failure.reason, rows);
  return output.vector();
}

// The same for a kernel that cannot fail.
template <class Kernel, class... Input,
          class = std::enable_if_t<!std::is_same_v<Kernel, OnFailure>>>
SEXP map_rows(const Kernel& kernel, const Input&... input) {
  return map_rows(OnFailure{}, kernel, input...);
}

// Names the columns that map_rows() returned.
SEXP named(std::initializer_list<const char*> names, SEXP columns);

// Turns a NaN from the core into a failure for the tally.
inline std::optional<double> unless_nan(double value) noexcept {
  return std::isnan(value) ? std::nullopt : std::optional<double>(value);
}

}  // namespace replicast
