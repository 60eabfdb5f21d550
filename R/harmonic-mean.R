#' The harmonic mean chi-squared test
#'
#' Combines several studies in a way that needs each of them to be convincing: one weak study is not
#' outweighed by the rest. `hMeanChiSq()` takes z-values, `hMeanChiSqMu()` tests a common effect
#' `mu` from estimates and standard errors, and `hMeanChiSqCI()` gives the `mu` that are not
#' rejected.
#'
#' For \eqn{n} studies the statistic is
#' \deqn{z_H = \sum \sqrt{w_i} / \sqrt{\sum w_i / z_i^2},}
#' and the p-value is \eqn{2 \Phi(-z_H) b}, where \eqn{b} is the probability that the signs suit the
#' alternative by chance:
#'
#' | `alternative` | The z-values must be | \eqn{b} |
#' |---|---|---|
#' | `"greater"` | all 0 or more | \eqn{2^{-n}} |
#' | `"less"` | all 0 or less | \eqn{2^{-n}} |
#' | `"two.sided"` | either of these | \eqn{2^{1-n}} |
#' | `"none"` | of any sign | 1 |
#'
#' If `1 - conf.level` is \eqn{b} or more, as for a two-sided 95% interval from six studies, every
#' `mu` beyond the estimates is rejected. The limits are then the extreme estimates, with a warning
#' that gives their coverage. For `"none"` the p-value is 1 at each estimate, and the confidence set
#' can fall into pieces. Its time grows with the square of \eqn{n}, which may be at most 2,000.
#'
#' @param z,thetahat The z-values, or the estimates, of the studies.
#' @param se Their standard errors, or one for all.
#' @param w A positive weight for each study.
#' @param mu Effects under the null hypothesis.
#' @param alternative `"greater"`, `"less"`, `"two.sided"` or `"none"`.
#' @param bound Where the signs do not suit the alternative, should the result be text such as
#'   `"> 0.25"` in place of `NaN`?
#' @param conf.level The confidence level, a single number.
#' @returns `hMeanChiSq()` gives a p-value, and `hMeanChiSqMu()` one for each `mu`.
#'
#'   `hMeanChiSqCI()` gives a list. Its matrix `CI` has the columns `lower` and `upper`, and a row
#'   for each interval. For `"none"`, the matrix `gamma` has a row for each gap between neighbouring
#'   estimates: where the p-value is lowest (`minimum`), and its value there (`pvalue_fun/gamma`).
#'
#'   A missing value in any study makes the whole result `NA`.
#' @source Held (2020), Journal of the Royal Statistical Society C 69, 697-708,
#'   \doi{10.1111/rssc.12410}.
#' @seealso [pvalueBound()] for what the test asks of each study.
#' @examples
#' # An original study and its four replications
#' studies <- subset(protzko2020, experiment == "Labels")
#' hMeanChiSq(studies$smd / studies$se)
#' hMeanChiSqMu(studies$smd, studies$se, mu = c(0, 0.05, 0.3), bound = TRUE)
#' hMeanChiSqCI(studies$smd, studies$se, alternative = "none")
#' @export
hMeanChiSq <- function(z, w = rep(1, length(z)),
                       alternative = c("greater", "less", "two.sided", "none"), bound = FALSE) {
  harmonic_mean_p_cpp(z, "z", 1, w, 0, alternative, bound)
}

#' @rdname hMeanChiSq
#' @export
hMeanChiSqMu <- function(thetahat, se, w = rep(1, length(thetahat)), mu = 0,
                         alternative = c("greater", "less", "two.sided", "none"), bound = FALSE) {
  harmonic_mean_p_cpp(thetahat, "thetahat", se, w, mu, alternative, bound)
}

#' @rdname hMeanChiSq
#' @export
hMeanChiSqCI <- function(thetahat, se, w = rep(1, length(thetahat)),
                         alternative = c("two.sided", "greater", "less", "none"),
                         conf.level = 0.95) {
  harmonic_mean_interval_cpp(thetahat, se, w, alternative, conf.level)
}

#' What the harmonic mean test asks of each study
#'
#' For `n` equally weighted studies, [hMeanChiSq()] can be significant at the one-sided level
#' `alpha` only if every one-sided p-value is at most the necessary bound. It is certain to be if
#' every one is at most the sufficient bound.
#'
#' With \eqn{x} the upper normal quantile of \eqn{\min(2^{n-1} \alpha, 1/2)}, the necessary bound is
#' \eqn{\Phi(-x / n)} and the sufficient one is \eqn{\Phi(-x / \sqrt{n})}.
#'
#' @param alpha The overall level. Values outside 0 to 1 give `NaN` with a warning.
#' @param n The number of studies.
#' @param type `"necessary"` or `"sufficient"`.
#' @returns The bounds, with `alpha` and `n` recycled as in arithmetic.
#' @inherit hMeanChiSq source
#' @examples
#' # At the error rate of two significant trials
#' pvalueBound(0.025^2, n = 2:4)
#' pvalueBound(0.025^2, n = 2:4, type = "sufficient")
#' @export
pvalueBound <- function(alpha, n, type = c("necessary", "sufficient")) {
  p_value_bound_cpp(alpha, n, type)
}

# Called from compiled code.

show_undefined_as_bound <- function(p, bound) {
  replace(p, is.nan(p), paste(">", format(bound, scientific = FALSE)))
}

warn_range_coverage <- function(sign_probability) {
  raise_warning(
    "Every effect beyond the estimates is rejected at this `conf.level`, so the limits are the ",
    "extreme estimates. Their coverage is ", format(1 - sign_probability), ".",
    class = "replicast_warning_coverage"
  )
}
