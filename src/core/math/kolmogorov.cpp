#include "core/math/kolmogorov.h"

#include <algorithm>
#include <cmath>

#include "core/math/eigen.h"
#include "core/math/elementary.h"

namespace replicast {
namespace {

// P(D+ >= d) = d sum_j choose(n, j) (1 - d - j/n)^(n - j) (d + j/n)^(j - 1)
double one_sided_tail(double d, int n) {
  double sum = 0.0, choose = 1.0;
  for (int j = 0; j < n * (1.0 - d); ++j) {
    const double reach = d + static_cast<double>(j) / n;
    sum += choose * std::pow(1.0 - reach, n - j) * std::pow(reach, j - 1);
    choose *= (n - j) / (j + 1.0);
  }
  return d * sum;
}

// P(D < d) = n! / n^n (H^n)[k, k], with Durbin's matrix H for d = (k - h) / n.
double durbin_probability(double d, int n) {
  const int k = static_cast<int>(n * d) + 1, size = 2 * k - 1;
  const double h = k - n * d;
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size, size);
  double inverse_factorial = 1.0;
  for (int jump = 0; jump <= size; ++jump) {
    if (jump > 0) inverse_factorial /= jump;
    if (jump < size) matrix.diagonal(1 - jump).setConstant(inverse_factorial);
    if (jump == 0) continue;
    const double cut = std::pow(h, jump) * inverse_factorial;
    if (jump == size) {
      matrix(size - 1, 0) =
          inverse_factorial * (1.0 + std::pow(std::max(2.0 * h - 1.0, 0.0), size));
    }
    matrix(jump - 1, 0) -= cut;
    matrix(size - 1, size - jump) -= cut;
  }
  Eigen::VectorXd state = Eigen::VectorXd::Unit(size, k - 1);
  for (int step = 1; step <= n; ++step) state = matrix * state * (static_cast<double>(step) / n);
  return state[k - 1];
}

}  // namespace

double kolmogorov_exact_tail(double d, int n) {
  // Crossing both bounds has about the fourth power of the chance of crossing one, so a small tail
  // is twice the one-sided one to 1e-11, where 1 - P(D < d) would cancel.
  const double one_sided = one_sided_tail(d, n);
  if (d >= 0.5 || one_sided < 2e-4) return std::min(2.0 * one_sided, 1.0);
  return std::min(1.0 - durbin_probability(d, n), 1.0);
}

double kolmogorov_limit_tail(double x) noexcept {
  // Two forms of one theta function; five terms of the faster one give full precision.
  double sum = 0.0;
  for (int k = 5; k >= 1; --k) {
    sum = x < 1.0 ? sum + std::exp(-square((2 * k - 1) * kPi / x) / 8.0)
                  : std::exp(-2.0 * square(k * x)) - sum;
  }
  return x < 1.0 ? 1.0 - sum / (x * kInvSqrt2Pi) : 2.0 * sum;
}

}  // namespace replicast
