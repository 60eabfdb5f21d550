// Random-effects pooling of the sites of one replication.
#pragma once

#include <cstddef>
#include <optional>

namespace replicast {

struct Site {
  double estimate;
  double se;
};

struct PooledSites {
  double mean;
  double se;
  double tau;
  // The square root of the standard error of tau^2, which is in the units of tau and so cannot
  // overflow. 0 if tau was given.
  double tau_spread;
};

// Pools `count` sites with finite estimates and positive standard errors, which it reorders.
// Without `tau`, it needs two sites and takes the global maximum of the restricted likelihood.
PooledSites pool_sites(Site* sites, std::size_t count, std::optional<double> tau);

// P_orig (Mathur and VanderWeele 2020): the chance of an original at least this far from the mean.
double p_orig(const PooledSites& pooled, double to, double so) noexcept;

struct Share {
  double value;
  double se;  // by the delta method; NaN at tau = 0
};

// The share of true effects that are above `threshold` once multiplied by `direction`, 1 or -1.
Share share_beyond(const PooledSites& pooled, double threshold, double direction) noexcept;

}  // namespace replicast
