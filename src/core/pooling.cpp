#include "core/pooling.h"

#include <algorithm>
#include <cmath>

#include "core/math/elementary.h"
#include "core/math/normal.h"
#include "core/math/roots.h"
#include "core/parallel.h"

namespace replicast {
namespace {

// The step of the search for maxima, in a site's total standard deviation. The likelihood is a
// smooth function of the logarithms of these, and turns over several such steps.
constexpr double kSearchStep = 1.15;
// How far Fit::slope() is taken to stray from a straight line within one step.
constexpr double kLargestBend = 0.04;

// The model at one tau. The textbook sums cancel when one site outweighs the others, so the most
// precise site, which comes first, is kept out of them. The weights u of the others are relative to
// the second site's, and the first's is 1 / q. No number of sites or choice of units overflows.
class Fit {
 public:
  Fit(const Site* sites, std::size_t count, double tau) noexcept
      : first_(sites),
        end_(sites + count),
        tau_(tau),
        unit_(norm2(sites[1].se, tau)),
        per_unit_(1.0 / unit_),
        q_(square(first_sd() * per_unit_)) {
    double pull = 0.0;
    for (const Site* site = first_ + 1; site != end_; ++site) {
      const double u = weight(*site);
      sum1_ += u;
      sum2_ += u * u;
      pull += u * (site->estimate - first_->estimate);
    }
    first_share_ = 1.0 / (1.0 + q_ * sum1_);
    pull_ = pull * first_share_;
  }

  // Has the sign of the restricted likelihood's slope in tau, and lies in [-1, 1]. It compares
  // sum(w^2 (t - mu)^2) with sum(w) - sum(w^2) / sum(w).
  double slope() const noexcept {
    double observed = square(pull_ * per_unit_);
    for (const Site* site = first_ + 1; site != end_; ++site) {
      observed += square(weight(*site) * residual(*site) * per_unit_);
    }
    const double expected = (2.0 * sum1_ + q_ * (sum1_ * sum1_ - sum2_)) * first_share_;
    return std::isinf(observed) ? 1.0 : (observed - expected) / (observed + expected);
  }

  // Up to a constant.
  double log_likelihood() const noexcept {
    double sum = 0.5 * std::log(first_share_) - 0.5 * q_ * square(pull_ * per_unit_);
    for (const Site* site = first_ + 1; site != end_; ++site) {
      const double sd = norm2(site->se, tau_);
      sum -= std::log(sd) + 0.5 * square(residual(*site) / sd);
    }
    return std::isnan(sum) ? -kInfinity : sum;
  }

  // var(tau^2) = 2 / (sum(w^2) - 2 sum(w^3) / sum(w) + (sum(w^2) / sum(w))^2)
  double tau_spread() const noexcept {
    double sum3 = 0.0;
    for (const Site* site = first_ + 1; site != end_; ++site) {
      const double u = weight(*site);
      sum3 += u * u * u;
    }
    const double per_total = q_ * first_share_;
    const double trace = square(first_share_) * (square(sum1_) + 2.0 * sum2_) + sum2_ -
                         2.0 * per_total * sum3 + square(per_total * sum2_);
    return unit_ * std::sqrt(std::sqrt(2.0 / trace));
  }

  double mean() const noexcept { return first_->estimate + q_ * pull_; }
  double se() const noexcept { return first_sd() * std::sqrt(first_share_); }

 private:
  double first_sd() const noexcept { return norm2(first_->se, tau_); }
  double weight(const Site& site) const noexcept {
    return 1.0 / (square(site.se * per_unit_) + square(tau_ * per_unit_));
  }
  double residual(const Site& site) const noexcept {
    return site.estimate - first_->estimate - q_ * pull_;
  }

  const Site* first_;
  const Site* end_;
  double tau_;
  double unit_;
  double per_unit_;
  double q_;
  double sum1_ = 0.0;
  double sum2_ = 0.0;
  double first_share_;  // of the total weight
  double pull_;         // (mu - t) / q for the first site
};

// The highest maximum of the restricted likelihood among the intervals of tau that it is shown.
class MaximumSearch {
 public:
  MaximumSearch(const Site* sites, std::size_t count) noexcept : sites_(sites), count_(count) {}

  Sample slope_at(double tau) const { return {tau, fit(tau).slope()}; }
  double best() const noexcept { return best_.value_or(kNaN); }

  void consider(double tau) {
    if (!best_ || fit(tau).log_likelihood() > fit(*best_).log_likelihood()) best_ = tau;
  }

  // The slope is smooth in tau^2, also at 0. Where it is within `bend` of 0 at an end, it may cross
  // twice in between, so the halves are searched, in which it can bend a quarter as far.
  void search(Sample low, Sample high, double bend) {
    const double start = square(low.x / high.x);
    const auto at_share = [&](double share) { return high.x * std::sqrt(share); };
    if (low.value > 0.0 && high.value <= 0.0) {
      const auto slope = [&](double share) { return slope_at(at_share(share)).value; };
      consider(at_share(find_root(slope, {start, low.value}, {1.0, high.value})));
    } else if (bend > 1e-9 && std::min(std::abs(low.value), std::abs(high.value)) < bend) {
      const Sample middle = slope_at(at_share(0.5 * (start + 1.0)));
      search(low, middle, 0.25 * bend);
      search(middle, high, 0.25 * bend);
    }
  }

 private:
  Fit fit(double tau) const {
    if (count_ > 4096) checkpoint();
    return {sites_, count_, tau};
  }

  const Site* sites_;
  std::size_t count_;
  std::optional<double> best_;
};

// Written as sums over pairs of sites, the two sides of the likelihood equation show that the
// slope is negative once every variance se^2 + tau^2 exceeds half the squared range of the
// estimates. So a finite search meets every maximum.
double reml_tau(const Site* sites, std::size_t count) {
  const auto [lowest, highest] = std::minmax_element(
      sites, sites + count, [](const Site& a, const Site& b) { return a.estimate < b.estimate; });
  const double limit = kInvSqrt2 * (highest->estimate - lowest->estimate);
  MaximumSearch maxima(sites, count);
  Sample low = maxima.slope_at(0.0);
  if (std::isinf(limit) || std::isnan(low.value)) return kNaN;
  if (low.value <= 0.0) maxima.consider(0.0);
  // Below this size, tau changes nothing however precise the first site is.
  const double base = std::max(sites[0].se, sites[1].se / std::sqrt(static_cast<double>(count)));
  for (double sd = base; low.value > 0.0 || norm2(sites[0].se, low.x) < limit;) {
    sd *= kSearchStep;
    if (std::isinf(sd)) return kNaN;
    const Sample high = maxima.slope_at(sd * std::sqrt(1.0 - square(base / sd)));
    maxima.search(low, high, kLargestBend);
    low = high;
  }
  return maxima.best();
}

}  // namespace

PooledSites pool_sites(Site* sites, std::size_t count, std::optional<double> tau) {
  if (count == 0 || (count == 1 && !tau)) return {kNaN, kNaN, kNaN, kNaN};
  if (count == 1) return {sites->estimate, norm2(sites->se, *tau), *tau, 0.0};
  std::partial_sort(sites, sites + 2, sites + count,
                    [](const Site& a, const Site& b) { return a.se < b.se; });
  const double used_tau = tau ? *tau : reml_tau(sites, count);
  const Fit fit(sites, count, used_tau);
  return {fit.mean(), fit.se(), used_tau, tau ? 0.0 : fit.tau_spread()};
}

double p_orig(const PooledSites& pooled, double to, double so) noexcept {
  return 2.0 * normal_tail(std::abs(to - pooled.mean) / norm2(norm2(pooled.tau, so), pooled.se));
}

Share share_beyond(const PooledSites& pooled, double threshold, double direction) noexcept {
  const double distance = direction * pooled.mean - threshold;
  if (pooled.tau == 0.0) return {distance > 0.0 ? 1.0 : 0.0, kNaN};
  const double u = distance / pooled.tau, density = normal_density(u);
  if (density == 0.0) return {normal_cdf(u), 0.0};
  const double from_tau = 0.5 * u * square(pooled.tau_spread / pooled.tau);
  return {normal_cdf(u), density * norm2(pooled.se / pooled.tau, from_tau)};
}

}  // namespace replicast
