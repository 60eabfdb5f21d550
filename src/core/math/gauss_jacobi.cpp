#include "core/math/gauss_jacobi.h"

#include <cmath>

#include "core/math/eigen.h"

#include <Eigen/Eigenvalues>

namespace replicast {

// The nodes are the eigenvalues of the orthogonal polynomials' recurrence (Golub and Welsch).
std::vector<Node> gauss_jacobi(int size, double a, double b) {
  // The recurrence from the continued fraction of Beta(a, b), whose terms are all positive.
  const auto even = [=](double k) {
    return k * (b + (k - 1.0)) / ((a + b + (2.0 * k - 2.0)) * (a + b + (2.0 * k - 1.0)));
  };
  const auto odd = [=](double k) {
    const double share = (a + k) / (a + b + 2.0 * k);
    return k == 0.0 ? share : share * (a + b + (k - 1.0)) / (a + b + (2.0 * k - 1.0));
  };
  Eigen::VectorXd diagonal(size), off_diagonal(size - 1);
  diagonal[0] = odd(0.0);
  for (int k = 1; k < size; ++k) {
    diagonal[k] = even(k) + odd(k);
    off_diagonal[k - 1] = std::sqrt(odd(k - 1.0) * even(k));
  }
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(diagonal, off_diagonal, Eigen::EigenvaluesOnly);
  const Eigen::ArrayXd positions = solver.eigenvalues();

  // 1 / weight = sum of the squared orthonormal polynomials. Unlike an eigenvector's first entry,
  // this keeps the digits of a tiny weight, which a steep integrand can make important.
  Eigen::ArrayXd previous = Eigen::ArrayXd::Zero(size), current = Eigen::ArrayXd::Ones(size);
  Eigen::ArrayXd squares = current;
  for (int k = 0; k + 1 < size; ++k) {
    previous =
        ((positions - diagonal[k]) * current - (k > 0 ? off_diagonal[k - 1] : 0.0) * previous) /
        off_diagonal[k];
    previous.swap(current);
    squares += current.square();
  }
  const double total = squares.inverse().sum();
  std::vector<Node> nodes(size);
  for (int j = 0; j < size; ++j) nodes[j] = {positions[j], 1.0 / (squares[j] * total)};
  return nodes;
}

}  // namespace replicast
