#' Box's test of the replication against a sceptical prior
#'
#' The sceptical prior is the normal prior around 0 that leaves the original study just significant
#' at `level`. Box's test measures how much the replication conflicts with it.
#'
#' With the critical value \eqn{z_\alpha} of `level`, the statistic is
#' \deqn{|z_r| / \sqrt{1 + c z_\alpha^2 / (z_o^2 - z_\alpha^2)}.}
#' `pBox()` gives its two-sided p-value \eqn{p}. The one-sided one is \eqn{p / 2} if the signs of
#' the two studies agree, and \eqn{1 - p / 2} otherwise.
#'
#' @inheritParams pSceptical
#' @param c The variance ratio `so^2 / sr^2` of the original and the replication estimate, above 0.
#' @param level The significance level that defines the prior.
#' @param alternative `"two.sided"` or `"one.sided"`, for both `level` and the p-value.
#' @returns Numbers, with the arguments recycled as in arithmetic. They are `NA` where the original
#'   is not significant at `level`, since there is then no such prior.
#' @source Box (1980), Journal of the Royal Statistical Society A 143, 383-430.
#'
#'   Held (2020), Journal of the Royal Statistical Society A 183, 431-448, \doi{10.1111/rssa.12493}.
#' @seealso [pSceptical()], whose nominal type is the `level` at which `pBox()` equals `level`.
#' @examples
#' zBox(zo = 3, zr = 2.5, c = 2)
#' pBox(zo = c(3, 2.2, 1.5), zr = 2.5, c = 2)
#' @export
pBox <- function(zo, zr, c, level = 0.05, alternative = c("two.sided", "one.sided")) {
  p_box_cpp(zo, zr, c, level, alternative)
}

#' @rdname pBox
#' @export
zBox <- function(zo, zr, c, level = 0.05, alternative = c("two.sided", "one.sided")) {
  z_box_cpp(zo, zr, c, level, alternative)
}

#' Intrinsic credibility of a single study
#'
#' A result is intrinsically credible if it conflicts with the sceptical prior that would just
#' explain it away. `pIntrinsic()` is the smallest level at which it does. `thresholdIntrinsic()` is
#' the inverse: the ordinary p-value that is needed for credibility at the level `alpha`.
#'
#' The p-value for intrinsic credibility is the ordinary one of \eqn{z / K}. For `"Held"`,
#' \eqn{K = \sqrt{2}}. For `"Matthews"`, which ignores the uncertainty of the estimate in the
#' comparison with the prior, \eqn{K} is the square root of the golden ratio.
#'
#' @param p,z The study's p-value or z-value. If both are given, `p` is used.
#' @param alpha The level for intrinsic credibility, above 0 and at most 1.
#' @param alternative The kind of the p-values, as in [z2p()]. One string.
#' @param type `"Held"` or `"Matthews"`.
#' @returns P-values with the length and dimensions of the input, without its names.
#' @source Held (2019), Royal Society Open Science 6, 181534, \doi{10.1098/rsos.181534}.
#'
#'   Matthews (2018), Royal Society Open Science 5, 171047, \doi{10.1098/rsos.171047}.
#' @examples
#' pIntrinsic(p = c(0.05, 0.005))
#' thresholdIntrinsic(0.05)
#' thresholdIntrinsic(0.05, type = "Matthews")
#' @export
pIntrinsic <- function(p = z2p(z, alternative = alternative), z = NULL,
                       alternative = c("two.sided", "one.sided", "less", "greater"),
                       type = c("Held", "Matthews")) {
  p_intrinsic_cpp(if (!missing(p)) p, z, alternative, type)
}

#' @rdname pIntrinsic
#' @export
thresholdIntrinsic <- function(alpha, alternative = c("two.sided", "one.sided"),
                               type = c("Held", "Matthews")) {
  threshold_intrinsic_cpp(alpha, alternative, type)
}

#' Probability that a replication has the original's sign
#'
#' Killeen's probability of replication, \eqn{\Phi(|z_o| \sqrt{c / (1 + c)})}. It assumes a flat
#' prior and the same true effect in both studies.
#'
#' @inheritParams powerSignificance
#' @param po,zo The p-value or the z-value of the original study. If both are given, `zo` is used.
#' @param alternative The kind of `po`, as in [z2p()]. One string.
#' @returns Probabilities of 0.5 or more, with the arguments recycled as in arithmetic.
#' @source Killeen (2005), Psychological Science 16, 345-353,
#'   \doi{10.1111/j.0956-7976.2005.01538.x}.
#' @examples
#' pReplicate(po = c(0.05, 0.01, 0.001), c = 1)
#' @export
pReplicate <- function(po = NULL, zo = p2z(p = po, alternative = alternative), c,
                       alternative = "two.sided") {
  p_replicate_cpp(po, if (!missing(zo)) zo, c, alternative)
}

#' Test whether an original study and its replication differ
#'
#' The Q-test of heterogeneity for two studies. It is the two-sided z-test of
#' `(thetao - thetar) / sqrt(seo^2 + ser^2)`. A large p-value is no evidence of agreement, since
#' imprecise studies also give one.
#'
#' @param thetao,thetar The estimates of the original study and of the replication.
#' @param seo,ser The standard errors of the original and of the replication estimate.
#' @returns P-values, with the arguments recycled as in arithmetic.
#' @source Hedges and Schauer (2019), Journal of Educational and Behavioral Statistics 44, 543-570,
#'   \doi{10.3102/1076998619852953}.
#' @examples
#' p <- with(RProjects, Qtest(fiso, fisr, se_fiso, se_fisr))
#' table(RProjects$project, differ = p < 0.05)
#' @export
Qtest <- function(thetao, thetar, seo, ser) q_test_cpp(thetao, thetar, seo, ser)

#' Prediction interval for a replication estimate
#'
#' The central interval of the normal forecast that a design prior gives for the replication's
#' estimate. With `zo = thetao / seo`, `h = (tau / seo)^2` and no `shrinkage`, the forecast has the
#' mean `sign(thetao) * m * seo` and the variance `H * seo^2 + ser^2`.
#'
#' @inheritSection powerSignificance Design priors
#' @inheritParams Qtest
#' @param thetao The estimate of the original study.
#' @param tau The standard deviation of the true effects between studies.
#' @param conf.level The probability of the interval, from 0 to 1.
#' @param designPrior `"predictive"`, `"conditional"` or `"EB"`. See the section on design priors.
#' @returns A data frame with the columns `lower`, `mean` and `upper`. All arguments are recycled,
#'   `designPrior` too.
#' @source Pawel and Held (2020), PLOS ONE 15, e0231416, \doi{10.1371/journal.pone.0231416}.
#' @seealso [forecastReplication()], which forecasts a table of pairs by these and other methods.
#' @examples
#' predictionInterval(0.4, seo = 0.15, ser = 0.1, designPrior = c("predictive", "EB"))
#'
#' # How many replications fell inside their 95% interval?
#' interval <- with(RProjects, predictionInterval(fiso, se_fiso, se_fisr))
#' mean(RProjects$fisr >= interval$lower & RProjects$fisr <= interval$upper)
#' @export
predictionInterval <- function(thetao, seo, ser, tau = 0, conf.level = 0.95,
                               designPrior = "predictive") {
  prediction_interval_cpp(thetao, seo, ser, tau, conf.level, designPrior)
}
