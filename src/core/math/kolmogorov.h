// The two-sided tail of the Kolmogorov-Smirnov statistic D of n uniform values.
#pragma once

namespace replicast {

// P(D >= d), exactly. Its time is cubic in n d, so it suits n below 100.
double kolmogorov_exact_tail(double d, int n);

// The limit of P(sqrt(n) D >= x).
double kolmogorov_limit_tail(double x) noexcept;

}  // namespace replicast
