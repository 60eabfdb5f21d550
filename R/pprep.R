#' Power-prior densities, intervals and Bayes factors
#'
#' The functions of the package ppRep, with its names and arguments. Unlike the
#' originals they recycle every numeric argument, and can return logarithms.
#' [powerPrior()] gives the same numbers for a table, and describes the model.
#'
#' * `margLik()`: the marginal likelihood of `tr`. Its arguments have `to` before
#'   `sr`.
#' * `postPP()`, `postPPalpha()`, `postPPtheta()`: the joint and the two marginal
#'   posterior densities.
#' * `postPPalphaHPD()`, `postPPthetaHPD()`: the shortest single interval that
#'   holds `level` of the posterior, also when that is bimodal or U-shaped.
#' * `bfPPtheta()`: the Bayes factor for no effect against the power prior.
#'   Small values are evidence for an effect.
#' * `bfPPalpha()`: the Bayes factor for different effects against a common one
#'   (`alpha = 1`). Small values are evidence that the studies agree.
#'
#' @inheritSection powerPrior Accuracy
#' @param tr,sr The replication's estimate and standard error.
#' @param to,so The original's estimate and standard error.
#' @param x,y The shapes of the Beta prior of the power parameter. In
#'   `bfPPalpha()`, different effects mean the prior Beta(1, `y`), with `y > 1`.
#' @param m,v The mean and variance of the effect's initial prior, which is flat
#'   for `v = Inf`.
#' @param theta The effect.
#' @param alpha The power parameter. Where it defaults to `NA`, that means its
#'   Beta prior, and a number fixes it.
#' @param level The posterior mass of the interval.
#' @param uv A unit variance. If given, different effects mean `alpha = 0`, under
#'   the initial prior N(0, `uv`).
#' @param log Whether to return the logarithm, which does not underflow.
#' @param hypergeo,thetaRange,quantileRange,... Accepted for scripts written for
#'   ppRep, and without effect. `...` takes the options of [stats::integrate()].
#' @return A numeric vector. The interval functions give `c(lower, upper)` for one
#'   pair, and for several a matrix with those columns.
#' @inherit powerPrior references
#' @family power priors
#' @examples
#' # A failed replication
#' bfPPtheta(tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#' bfPPalpha(tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#' margLik(tr = 0.33, to = 1.43, sr = 0.24, so = 0.62)
#' postPP(theta = 0.4, alpha = 0.5, tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#' postPPalpha(alpha = c(0.1, 0.5, 0.9), tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#' postPPtheta(theta = c(0, 0.4, 0.8), tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#' postPPalphaHPD(level = 0.95, tr = 0.33, sr = 0.24, to = 1.43, so = 0.62)
#'
#' # Several pairs at once
#' with(RProjects[1:3, ], postPPthetaHPD(0.95, fisr, se_fisr, fiso, se_fiso))
#' @export
margLik <- function(tr, to, sr, so, x = 1, y = 1, m = 0, v = Inf, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  marginal_likelihood_cpp(list(tr, sr, to, so, x, y, m, v, NA_real_), log)
}

#' @rdname margLik
#' @export
postPP <- function(theta, alpha, tr, sr, to, so, x = 1, y = 1, m = 0, v = Inf, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  joint_density_cpp(theta, alpha, list(tr, sr, to, so, x, y, m, v, NA_real_), log)
}

#' @rdname margLik
#' @export
postPPalpha <- function(alpha, tr, sr, to, so, x = 1, y = 1, m = 0, v = Inf, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  alpha_density_cpp(alpha, list(tr, sr, to, so, x, y, m, v, NA_real_), log)
}

#' @rdname margLik
#' @export
postPPtheta <- function(theta, tr, sr, to, so, x = 1, y = 1, alpha = NA, m = 0, v = Inf,
                        hypergeo = FALSE, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  effect_density_cpp(theta, list(tr, sr, to, so, x, y, m, v, alpha), log)
}

#' @rdname margLik
#' @export
postPPalphaHPD <- function(level = 0.95, tr, sr, to, so, x = 1, y = 1, m = 0, v = Inf, ...) {
  if (...length() > 0L) check_integration_options(...)
  as_limits(alpha_interval_cpp(level, list(tr, sr, to, so, x, y, m, v, NA_real_)))
}

#' @rdname margLik
#' @export
postPPthetaHPD <- function(level = 0.95, tr, sr, to, so, x = 1, y = 1, alpha = NA, m = 0, v = Inf,
                           thetaRange = NULL, quantileRange = NULL, ...) {
  if (...length() > 0L) check_integration_options(...)
  as_limits(effect_interval_cpp(level, list(tr, sr, to, so, x, y, m, v, alpha)))
}

#' @rdname margLik
#' @export
bfPPtheta <- function(tr, sr, to, so, x = 1, y = 1, alpha = NA, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  bf_effect_cpp(list(tr, sr, to, so, x, y, 0, Inf, alpha), log)
}

#' @rdname margLik
#' @export
bfPPalpha <- function(tr, sr, to, so, y = 2, uv = NA, ..., log = FALSE) {
  if (...length() > 0L) check_integration_options(...)
  bf_compatibility_cpp(list(tr, sr, to, so, 1, y, 0, Inf, NA_real_), uv, log)
}

as_limits <- function(ends) {
  limits <- cbind(lower = ends[[1L]], upper = ends[[2L]])
  if (nrow(limits) == 1L) limits[1L, ] else limits
}

# Scripts pass integrate()'s options, abbreviated or not. Any other name is a typo.
check_integration_options <- function(...) {
  known <- c("subdivisions", "rel.tol", "abs.tol", "stop.on.error", "keep.xy", "aux")
  given <- names(substitute(list(...)))[-1L]
  if (is.null(given)) given <- ""
  unknown <- given[is.na(pmatch(given, known, duplicates.ok = TRUE))]
  if (length(unknown) > 0L) {
    raise_error(
      "`...` takes only the options of integrate(), by name, but it has ",
      if (nzchar(unknown[1L])) backtick(unknown[1L]) else "an unnamed argument", ".",
      class = "replicast_error_argument"
    )
  }
}
