// The power of a replication that is under way (Micheloud and Held 2022).
#pragma once

#include <optional>

namespace replicast {

// What the remaining data are forecast from: the original as the truth, both the original and the
// interim data, or the interim data alone.
enum class InterimPrior { conditional, informed_predictive, predictive };

// Whether the final test ignores the original or pools with it.
enum class AnalysisPrior { flat, original };

// The probability that the final z-value reaches `critical`, when the fraction `f` of a replication
// of relative size `c` has given `zi`. `zo` >= 0 is the original's z-value after any shrinkage, and
// `zi` is in its direction. Pooling is defined for the informed predictive prior only.
std::optional<double> interim_power(double zo, double zi, double c, double f, double critical,
                                    InterimPrior prior, AnalysisPrior analysis) noexcept;

}  // namespace replicast
