// Small polynomials and their positive roots. Boost's allocate, and have no root isolation.
#pragma once

#include <array>
#include <cstddef>

namespace replicast {

// Coefficients, the constant first.
template <std::size_t Size>
struct Polynomial {
  std::array<double, Size> coefficients;
};

template <std::size_t A, std::size_t B>
Polynomial<A + B - 1> operator*(const Polynomial<A>& a, const Polynomial<B>& b) noexcept {
  Polynomial<A + B - 1> product{};
  for (std::size_t i = 0; i < A; ++i) {
    for (std::size_t j = 0; j < B; ++j) {
      product.coefficients[i + j] += a.coefficients[i] * b.coefficients[j];
    }
  }
  return product;
}

template <std::size_t Size>
Polynomial<Size> operator+(Polynomial<Size> a, const Polynomial<Size>& b) noexcept {
  for (std::size_t i = 0; i < Size; ++i) a.coefficients[i] += b.coefficients[i];
  return a;
}

using Quintic = Polynomial<6>;

// The logarithms of the positive points at which a quintic changes sign, ascending.
struct SignChanges {
  std::array<double, 5> at{};
  std::size_t count = 0;

  const double* begin() const noexcept { return at.data(); }
  const double* end() const noexcept { return at.data() + count; }
};

SignChanges log_sign_changes(const Quintic& polynomial) noexcept;

}  // namespace replicast
