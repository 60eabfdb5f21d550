#' Moving from ReplicationSuccess, ppRep or BayesRep
#'
#' Replace the package's `library()` line with `library(replicast)`. The functions keep their names,
#' arguments, defaults and the shapes of their results. Values follow the published definitions, to
#' ten or more digits, so most differ only in late decimals. This page lists the larger differences,
#' as measured on ReplicationSuccess 1.3.3, ppRep 0.42.3 and BayesRep 0.42.2.
#'
#' All functions and data sets of ReplicationSuccess and ppRep are here. From BayesRep there are
#' [BFr()], [BFs()], [BFe()] and [formatBF()], but not the versions with exact likelihoods or the
#' posterior plot. A script that writes `ReplicationSuccess::pSceptical()` needs that prefix changed
#' too.
#'
#' @section In every function:
#' * `NA` gives `NA` for that element, where the older packages stop.
#' * Empty input gives `numeric(0)`, except where the elements are the studies of one analysis.
#' * An invalid value is an error of class `replicast_error` that names the argument.
#' * A call gives one warning for all its missing results.
#'
#' @section ReplicationSuccess:
#' These differences can change an ordinary analysis:
#'
#' * `pSceptical(3, 3, 2, type = "controlled")` gives 0.0024375, not 0.0023908. Small values are
#'   inexact there: 44 of the 143 pairs in [RProjects] are over 1% off, and 7 get 0.
#' * `pSceptical(2, 3, 1 + 2^-52)` gives 0.0171397, not 0.0054789. Digits cancel there when `c` is 1
#'   but for rounding.
#' * `levelSceptical(0.025, 1.5, type = "controlled")` gives 0.075043, not 0.075072. The root is
#'   coarse there, also in the controlled design functions.
#' * `sampleSizeReplicationSuccess(2.5, 0.8, type = "controlled", designPrior = "pred", h = 1)`
#'   gives 3.7965, not 1.7358. `h` is ignored there. The smaller size has a power of 0.71.
#' * `sampleSizeReplicationSuccess(0.4, 0.8, type = "controlled")` gives 2436.9, not `NA`. The
#'   search there covers `c` from 1e-5 to 1000.
#' * `sampleSizeReplicationSuccess(3.3, 0.5)` gives 0.23212, not `NaN`. Some attainable targets are
#'   missed.
#' * `sampleSizeReplicationSuccess(3, 0.04)` gives 0, not 0.0048314. Any size has that power.
#' * `pReplicate(zo = -2, c = 1)` gives 0.921350, not 0.078650. It is the probability of the same
#'   sign, where the older one is that of a positive sign.
#' * `pBox(c(3, 1), 2, 2)` gives 0.204937 and `NA`, not an error. A non-significant original costs
#'   only its own result.
#' * `powerEdgington(2, r = 25, level = 0.25)` gives 0.72759, not 0.69942. The bound on the sum has
#'   another form when `2 * r * level^2 > 1`.
#' * `hMeanChiSqMu(c(-2, -3), 1)` gives `NaN`, not 0.00021852. The effects are in the wrong
#'   direction.
#' * `hMeanChiSqCI(c(2e-5, 3e-5), c(1e-5, 1e-5))$CI[1]` gives 1.0889e-5, not -6.2243e-5. The limits
#'   there depend on the units.
#' * `pvalueBound(0.025, 6)` gives 0.5, not 0.44422. The bound is 0.5 whenever `alpha > 2^-n`.
#' * `PPpSceptical(0.025, 1, 0.7, 0.8)` gives 0.0022219, not 0.079334. The quantile of `alpha` keeps
#'   its sign.
#'
#' The others concern vectors and edges:
#'
#' * `zSceptical()`, `zBox()` and `pBox()` recycle `c` like any argument, and `zSceptical()` keeps
#'   the names of the z-values when `c` is a vector. `hMeanChiSqMu()` gives a p-value for each `mu`.
#'   `pIntrinsic(z = 2)` gives one value, not four.
#' * Far tails and extreme units keep their digits, as in `T1EpSceptical(1e-6, 1)`,
#'   `pEdgington(40, 2)` and `pvalueBound(1e-20, 2)`.
#' * Boundaries such as `c = 0`, or `f = 1` at an interim analysis, give the limiting value.
#' * `hMeanChiSqCI()` accepts one `se` for all, equal estimates and very unequal precisions. Where
#'   it rejects everything beyond the estimates, it returns their range with a warning.
#' * A one-sided sceptical `level` above 0.5 is an error where a critical value is needed, since
#'   there is none.
#'
#' @section ppRep:
#' * Its integrals have about four correct digits, and fewer when the studies conflict:
#'   `margLik(tr = 4.96598, to = 0.191, sr = 0.0605, so = 0.055)` is 1.17e-5 there and 2.78e-5 here.
#' * Every numeric argument is recycled, so one call takes many pairs. For several pairs, the HPD
#'   functions return a matrix with the columns `lower` and `upper`.
#' * An HPD interval is the shortest one, also for a posterior with two modes. `postPPalphaHPD()`
#'   answers for U-shaped priors, which give `NaN` there.
#' * `hypergeo`, the search ranges of `postPPthetaHPD()` and the options of [stats::integrate()] are
#'   accepted and have no effect. Any other name in `...` is an error.
#'
#' @section BayesRep:
#' * `BFs(0.4, 0.1, 0.3, 0.08)` gives 0.050399, not 0.050401. The root is coarse there unless `c` is
#'   1.
#' * `BFs(zo = 40, zr = 40, c = 1)` gives 2.2775e-174, not `NaN`. An intermediate value underflows
#'   there.
#' * `BFr(0, 0.1, -0.3, 0.1, truncate = TRUE)` gives 4.3976, not 0.149. An original of exactly 0
#'   counts as positive here; there it turns `truncate` off.
#'
#' @seealso [forecastReplication()], [powerPrior()], [assessReplication()] and [designReplication()]
#'   do the same jobs for a table of study pairs.
#' @examples
#' zo <- RProjects$fiso / RProjects$se_fiso
#' zr <- RProjects$fisr / RProjects$se_fisr
#' p <- pSceptical(zo, zr, c = RProjects$se_fiso^2 / RProjects$se_fisr^2, type = "controlled")
#' head(sort(p))
#' @name replicast-migration
NULL
