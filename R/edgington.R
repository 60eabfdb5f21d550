#' Replication success by the sum of two p-values
#'
#' Edgington's method combines the one-sided p-values of the original and the replication by adding
#' them. Unlike the rule of two significant trials, it lets a convincing replication make up for an
#' original that just missed significance, at the same overall type I error rate.
#'
#' `pEdgington()` is the probability that `U + r * V` is at most `po + r * pr`, for independent
#' uniform `U` and `V`. Success means that it is at most `level^2`. At the defaults, that is
#' `po + pr <= 0.0354`. The power and the sample size are those of a test of the replication at the
#' level that the original leaves over, with `h = 0`.
#'
#' @inheritSection powerSignificance Design priors
#' @inheritParams powerSignificance
#' @param zo,zr,po,pr The z-values of the original and the replication, or their one-sided p-values
#'   in the original's direction. `pEdgington()` takes `zo` and `zr`, `po` and `pr`, or `zo` and
#'   `pr`. The others take `zo` or `po`; given both, `po` enters the sum and `zo` the design prior.
#' @param r The weight of the replication relative to the original, 1 or more.
#' @param level The one-sided level for each study; the overall level is its square.
#' @param power The target power.
#' @returns A numeric vector with the names of `zo`, or else of `po`. All arguments are recycled,
#'   options too.
#'
#'   `sampleSizeEdgington()` gives the least `c` that reaches `power`, or `NaN` if there is none. It
#'   warns if the original's p-value alone rules out success.
#' @source Held, Pawel and Micheloud (2024), Royal Society Open Science 11, 240149,
#'   \doi{10.1098/rsos.240149}.
#' @examples
#' # The original just missed 0.025, and the pair succeeds all the same
#' pEdgington(po = 0.026, pr = 0.001) <= 0.025^2
#'
#' powerEdgington(po = 0.026, c = 3)
#' sampleSizeEdgington(po = 0.026, power = 0.8, r = c(1, 2))
#' @export
pEdgington <- function(zo = NULL, zr = NULL, po = NULL, pr = NULL, r = 1) {
  p_edgington_cpp(zo, zr, po, pr, r)
}

#' @rdname pEdgington
#' @export
powerEdgington <- function(zo = NULL, po = NULL, r = 1, c = 1, level = 0.025,
                           designPrior = "conditional", shrinkage = 0) {
  power_edgington_cpp(zo, po, r, c, level, designPrior, shrinkage)
}

#' @rdname pEdgington
#' @export
sampleSizeEdgington <- function(zo = NULL, po = NULL, r = 1, power, level = 0.025,
                                designPrior = "conditional", shrinkage = 0) {
  sample_size_edgington_cpp(zo, po, r, if (!missing(power)) power, level, designPrior, shrinkage)
}
