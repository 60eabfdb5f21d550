// Include from .cpp files under core/math only.
#pragma once

// Threads are ours to start.
#define EIGEN_DONT_PARALLELIZE

#include <Eigen/Core>
#include <Eigen/LU>
