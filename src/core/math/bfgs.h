// The minimum of a smooth function of a few variables, by BFGS with backtracking.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace replicast {

template <std::size_t N>
struct Slope {
  double value;
  std::array<double, N> gradient;
  std::array<double, N> curvature;  // a positive guess at the Hessian's diagonal, to start from
};

template <std::size_t N>
struct Minimum {
  std::array<double, N> point;
  bool converged;
};

namespace detail {

template <std::size_t N>
double dot(const std::array<double, N>& a, const std::array<double, N>& b) noexcept {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

template <std::size_t N>
class InverseHessian {
 public:
  using Vector = std::array<double, N>;

  explicit InverseHessian(const Vector& curvature) noexcept {
    for (std::size_t i = 0; i < N; ++i) rows_[i][i] = 1.0 / curvature[i];
  }

  Vector times(const Vector& x) const noexcept {
    Vector product{};
    for (std::size_t i = 0; i < N; ++i) product[i] = dot(rows_[i], x);
    return product;
  }

  // Learns from a step and its change in the gradient. One that shows no upward curvature is
  // skipped, which keeps the matrix positive definite.
  void update(const Vector& step, const Vector& change) noexcept {
    const double curvature = dot(step, change);
    if (!(curvature > 0.0)) return;
    const Vector image = times(change);
    const double gain = 1.0 + dot(change, image) / curvature;
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < N; ++j) {
        rows_[i][j] += (step[i] * (gain * step[j] - image[j]) - image[i] * step[j]) / curvature;
      }
    }
  }

 private:
  std::array<Vector, N> rows_{};
};

}  // namespace detail

// `slope_at` returns a Slope<N>. The variables should be of order 1: no step moves one by more. The
// search ends when a full step promises to lower the value by less than `tolerance`.
template <std::size_t N, class Function>
Minimum<N> minimise_bfgs(const Function& slope_at, std::array<double, N> point, double tolerance) {
  constexpr int kMaxSteps = 500, kMaxHalvings = 30;
  constexpr double kSufficientDecrease = 1e-4;  // Armijo's rule
  Slope<N> here = slope_at(point);
  detail::InverseHessian<N> inverse(here.curvature);
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    const std::array<double, N> ascent = inverse.times(here.gradient);
    const double promise = detail::dot(ascent, here.gradient);
    if (promise < 2.0 * tolerance) return {point, true};

    double length = 1.0;
    for (const double element : ascent) length = std::min(length, 1.0 / std::abs(element));
    std::array<double, N> step{}, next{};
    Slope<N> there{};
    for (int halvings = 0;; ++halvings, length *= 0.5) {
      if (halvings == kMaxHalvings) return {point, false};
      for (std::size_t i = 0; i < N; ++i) {
        step[i] = -length * ascent[i];
        next[i] = point[i] + step[i];
      }
      there = slope_at(next);
      if (there.value <= here.value - kSufficientDecrease * length * promise) break;
    }
    std::array<double, N> change{};
    for (std::size_t i = 0; i < N; ++i) change[i] = there.gradient[i] - here.gradient[i];
    inverse.update(step, change);
    point = next;
    here = there;
  }
  return {point, false};
}

}  // namespace replicast
