// The inputs of map_rows(). Each has size(), and from(row) gives a cursor whose next() yields the
// recycled values in turn. Cursors touch no R object, so threads may use them.
#pragma once

#include <Rcpp/Lightest>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace replicast {

// A column as values[row / each % length(values)]. It is short if the column is lazily repeated
// (bind_repeat.cpp), and reading it this way keeps it so.
struct Repetition {
  SEXP values;
  std::size_t each;
};

Repetition repetition_of(SEXP column);

template <class Value>
class Cursor {
 public:
  Cursor(const Value* data, std::size_t size, std::size_t row) noexcept
      : data_(data), size_(size), index_(row < size ? row : row % size) {}

  const Value& next() noexcept {
    const Value& value = data_[index_];
    if (++index_ == size_) index_ = 0;
    return value;
  }

 private:
  const Value* data_;
  std::size_t size_;
  std::size_t index_;
};

// An R vector as doubles. A row in which it is NA or NaN is NA without reaching the kernel.
class Numbers {
 public:
  explicit Numbers(SEXP values) : owner_(values), data_(REAL_RO(owner_)), size_(owner_.size()) {}

  std::size_t size() const noexcept { return size_; }
  const double* begin() const noexcept { return data_; }
  const double* end() const noexcept { return data_ + size_; }
  double operator[](std::size_t index) const noexcept { return data_[index]; }
  Cursor<double> from(std::size_t row) const noexcept { return {data_, size_, row}; }

 private:
  Rcpp::NumericVector owner_;
  const double* data_;
  std::size_t size_;
};

// Numbers for which NA has a meaning: the kernel gets it as an empty std::optional<double>.
class OptionalNumbers {
 public:
  struct OptionalCursor {
    Cursor<double> numbers;

    std::optional<double> next() noexcept {
      const double value = numbers.next();
      return std::isnan(value) ? std::nullopt : std::optional<double>(value);
    }
  };

  explicit OptionalNumbers(const Numbers& numbers) : numbers_(numbers) {}

  std::size_t size() const noexcept { return numbers_.size(); }
  OptionalCursor from(std::size_t row) const noexcept { return {numbers_.from(row)}; }

 private:
  Numbers numbers_;
};

// Values of any C++ type, such as options.
template <class Value>
class Values {
 public:
  explicit Values(std::vector<Value> values) : values_(std::move(values)) {}

  std::size_t size() const noexcept { return values_.size(); }
  const Value& operator[](std::size_t index) const noexcept { return values_[index]; }
  Cursor<Value> from(std::size_t row) const noexcept { return {values_.data(), size(), row}; }

 private:
  std::vector<Value> values_;
};

// Each value `each` times in a row: the method or criterion of a result that stacks one block of
// pairs per value. The pairs' own columns recycle against it.
template <class Value>
class Blocks {
 public:
  struct BlockCursor {
    const Value* value;
    std::size_t each;
    std::size_t used;

    const Value& next() noexcept {
      if (used++ == each) {
        used = 1;
        ++value;
      }
      return *value;
    }
  };

  Blocks(Values<Value> values, std::size_t each) : values_(std::move(values)), each_(each) {}

  std::size_t size() const noexcept { return values_.size() * each_; }
  BlockCursor from(std::size_t row) const noexcept {
    return {&values_[row / each_], each_, row % each_};
  }

 private:
  Values<Value> values_;
  std::size_t each_;
};

// A row of a result that is one block of pairs after another.
struct Position {
  std::size_t row;
  std::size_t block;
  std::size_t pair;
};

// The input of map_rows() for a kernel that looks its values up by position.
struct Positions {
  struct Counter {
    Position position;
    std::size_t pairs;

    Position next() noexcept {
      if (position.pair == pairs) position = {position.row, position.block + 1, 0};
      return {position.row++, position.block, position.pair++};
    }
  };

  std::size_t blocks;
  std::size_t pairs;

  std::size_t size() const noexcept { return blocks * pairs; }
  Counter from(std::size_t row) const noexcept { return {{row, row / pairs, row % pairs}, pairs}; }
};

}  // namespace replicast
