#' Convert between z-values and p-values
#'
#' `z2p()` gives the p-value of a standard normal statistic, and `p2z()` is its inverse. Each tail
#' is computed directly, so p-values keep their digits down to 1e-300.
#'
#' With \eqn{Q(z) = 1 - \Phi(z)}, the p-value is \eqn{2 Q(|z|)} for `"two.sided"`, \eqn{Q(z)} for
#' `"one.sided"` and `"greater"`, and \eqn{Q(-z)} for `"less"`. A one-sided p-value thus keeps the
#' sign: it is above 0.5 for a `z` in the other direction.
#'
#' @param z Finite z-values.
#' @param p P-values, above 0 and at most 1.
#' @param alternative `"two.sided"`, `"one.sided"`, `"less"` or `"greater"`, written in full.
#'   Several are crossed with the input.
#' @returns Numbers with the length and dimensions of the input, without its names. Several
#'   alternatives add a last dimension that they name, or name the results for a single number.
#' @source The conventions are those of the package 'ReplicationSuccess'; see
#'   [replicast-migration].
#' @seealso [ci2se()] for results that are reported as confidence intervals.
#' @examples
#' z2p(c(1.96, 10))
#' p2z(0.005, alternative = c("two.sided", "one.sided"))
#' @export
z2p <- function(z, alternative = "two.sided") z2p_cpp(z, alternative)

#' @rdname z2p
#' @export
p2z <- function(p, alternative = "two.sided") p2z_cpp(p, alternative)

#' Recover an estimate and its test from a confidence interval
#'
#' These functions take the limits of a symmetric normal (Wald) interval, and give the estimate, its
#' standard error, its z-value or its p-value.
#'
#' The estimate is the centre of the interval. The standard error is its half-width divided by the
#' normal quantile at `(1 + conf.level) / 2`, and the z-value is their ratio.
#'
#' @param lower,upper The limits, equally many of each. Equal limits have no z-value or p-value.
#' @param conf.level The confidence level of the intervals, a single number.
#' @param ratio Are the limits those of a ratio, such as an odds ratio? Their logarithms are then
#'   used, and the results are on the log scale.
#' @param antilog Should the estimate of a ratio be returned as a ratio, not as its logarithm?
#' @inheritParams z2p
#' @returns One number for each interval. `ci2p()` shapes its result as [z2p()] does; the others
#'   keep the names and dimensions of the limits.
#' @inherit z2p source
#' @seealso [effectSize()], which also reads test statistics and counts.
#' @examples
#' # An odds ratio with the 95% interval 0.30 to 0.83
#' ci2estimate(0.30, 0.83, ratio = TRUE, antilog = TRUE)
#' ci2se(0.30, 0.83, ratio = TRUE)
#' ci2z(0.30, 0.83, ratio = TRUE)
#' ci2p(0.30, 0.83, ratio = TRUE)
#' @export
ci2se <- function(lower, upper, conf.level = 0.95, ratio = FALSE) {
  ci2se_cpp(lower, upper, conf.level, ratio)
}

#' @rdname ci2se
#' @export
ci2estimate <- function(lower, upper, ratio = FALSE, antilog = FALSE) {
  ci2estimate_cpp(lower, upper, ratio, antilog)
}

#' @rdname ci2se
#' @export
ci2z <- function(lower, upper, conf.level = 0.95, ratio = FALSE) {
  ci2z_cpp(lower, upper, conf.level, ratio)
}

#' @rdname ci2se
#' @export
ci2p <- function(lower, upper, conf.level = 0.95, ratio = FALSE, alternative = "two.sided") {
  ci2p_cpp(lower, upper, conf.level, ratio, alternative)
}
