#' Design a replication that is to be significant
#'
#' The power of a replication to be significant in the direction of the original, the relative
#' sample size that reaches a given power, and the smallest relative effect that is significant.
#'
#' The replication succeeds if its z-value reaches the critical value \eqn{z_\alpha} of `level`.
#' The sample size is in closed form, and the smallest significant ratio of the two estimates is
#' \eqn{z_\alpha / (|z_o| \sqrt{c})}.
#'
#' @section Design priors:
#' In units of the original's standard error, and in its direction, the replication's true effect is
#' normal with mean \eqn{m} and variance \eqn{H}. Its z-value is then normal with mean
#' \eqn{m \sqrt{c}} and variance \eqn{1 + H c}.
#'
#' | `designPrior` | \eqn{m} | \eqn{H} | Ignores |
#' |---|---|---|---|
#' | `"conditional"` | `(1 - shrinkage) * abs(zo)` | 0 | `h` |
#' | `"predictive"` | `(1 - shrinkage) * abs(zo)` | `1 + 2 * h` | |
#' | `"EB"` | `s * abs(zo)` | `s * (1 + h) + h` | `shrinkage` |
#'
#' The empirical Bayes prior `"EB"` estimates `s = max(1 - (1 + h) / zo^2, 0)`. Where \eqn{H > 0},
#' even an unlimited replication can fail, so a high power can be out of reach.
#'
#' @param zo The z-value of the original study.
#' @param c The variance ratio `so^2 / sr^2` of the original and the replication estimate. In effect
#'   it is the replication's sample size relative to the original's.
#' @param level The significance level.
#' @param designPrior What is assumed about the true effect: `"conditional"` (the default),
#'   `"predictive"` or `"EB"`. See the section on design priors.
#' @param alternative Whether `level` is `"one.sided"` (the default) or `"two.sided"`.
#' @param h The variance of the true effects between studies, relative to that of the original
#'   estimate: `tau^2 / so^2`.
#' @param shrinkage The share by which the original estimate is reduced, from 0 to below 1.
#' @param strict Should a two-sided success in the opposite direction count too?
#' @param power The target power, which must be given and exceed `level`.
#' @returns A numeric vector with the names of `zo`. All arguments are recycled, options too.
#'
#'   `sampleSizeSignificance()` gives the least `c` that reaches `power`: `NaN` if there is none,
#'   but `Inf` for `zo = 0` under the conditional prior. `effectSizeSignificance()` allows
#'   `c = Inf`.
#' @source Micheloud and Held (2022), Statistical Science 37, 369-379, \doi{10.1214/21-STS828}.
#'
#'   Pawel and Held (2020), PLOS ONE 15, e0231416, \doi{10.1371/journal.pone.0231416}.
#' @seealso [designReplication()] for numbers of participants, by any criterion.
#' @examples
#' # Repeating a study with p = 0.02 at the same size is a gamble
#' zo <- p2z(0.02)
#' priors <- c("conditional", "predictive", "EB")
#' powerSignificance(zo, c = 1, designPrior = priors)
#'
#' # How many times as large must it be for 80% power?
#' sampleSizeSignificance(zo, power = 0.8, designPrior = priors)
#'
#' # At four times the size, 42% of the original effect is significant
#' effectSizeSignificance(zo, c = 4)
#' @export
powerSignificance <- function(zo, c = 1, level = 0.025,
                              designPrior = c("conditional", "predictive", "EB"),
                              alternative = c("one.sided", "two.sided"), h = 0, shrinkage = 0,
                              strict = FALSE) {
  if (missing(designPrior)) designPrior <- "conditional"
  if (missing(alternative)) alternative <- "one.sided"
  power_significance_cpp(zo, c, level, designPrior, alternative, h, shrinkage, strict)
}

#' @rdname powerSignificance
#' @export
sampleSizeSignificance <- function(zo, power = NA, level = 0.025,
                                   alternative = c("one.sided", "two.sided"),
                                   designPrior = c("conditional", "predictive", "EB"), h = 0,
                                   shrinkage = 0) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(designPrior)) designPrior <- "conditional"
  sample_size_significance_cpp(
    zo, if (!missing(power)) power, level, alternative, designPrior, h, shrinkage
  )
}

#' @rdname powerSignificance
#' @export
effectSizeSignificance <- function(zo, c = 1, level = 0.025,
                                   alternative = c("one.sided", "two.sided")) {
  effect_size_significance_cpp(zo, c, level, if (missing(alternative)) "one.sided" else alternative)
}

#' Power of a replication at an interim analysis
#'
#' The probability that a replication will end up significant in the direction of the original,
#' given the part of its data that is already in.
#'
#' @inheritParams powerSignificance
#' @param zi The z-value of the replication's data so far.
#' @param f The fraction of the replication that is complete, from 0 to 1.
#' @param designPrior What the remaining data are forecast from. `"conditional"` (the default) takes
#'   the original estimate as the truth, `"informed predictive"` uses the original and the interim
#'   data with their uncertainty, and `"predictive"` uses the interim data alone.
#' @param analysisPrior `"flat"` (the default) if the final test uses the replication alone, or
#'   `"original"` if it pools the replication with the original, after any shrinkage.
#' @returns Probabilities with the names of `zo`. All arguments are recycled, options too. Pooling
#'   is defined for the informed predictive prior only, and gives `NA` with the others.
#' @source Micheloud and Held (2022), Statistical Science 37, 369-379, \doi{10.1214/21-STS828}.
#' @examples
#' # The social science replications that went on to a second stage
#' continued <- subset(SSRP, !is.na(nr))
#' with(continued, powerSignificanceInterim(
#'   zo = fiso / se_fiso, zi = fisi / se_fisi, c = se_fiso^2 / se_fisr^2,
#'   f = se_fisr^2 / se_fisi^2, designPrior = "informed predictive"
#' ))
#' @export
powerSignificanceInterim <- function(zo, zi, c = 1, f = 1 / 2, level = 0.025,
                                     designPrior = c(
                                       "conditional", "informed predictive", "predictive"
                                     ),
                                     analysisPrior = c("flat", "original"),
                                     alternative = c("one.sided", "two.sided"), shrinkage = 0) {
  if (missing(designPrior)) designPrior <- "conditional"
  if (missing(analysisPrior)) analysisPrior <- "flat"
  if (missing(alternative)) alternative <- "one.sided"
  power_interim_cpp(zo, zi, c, f, level, designPrior, analysisPrior, alternative, shrinkage)
}
