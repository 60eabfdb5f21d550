#' Bayes factors for a replication
#'
#' The replication, sceptical and equality Bayes factors, with the names and
#' arguments that they have in the package BayesRep. [assessReplication()]
#' gives them for a table of pairs, beside the other criteria.
#'
#' @details
#' Both estimates are taken as normal with known standard errors. Write
#' \eqn{N(x \mid m, v)}{N(x | m, v)} for the normal density with mean \eqn{m}
#' and variance \eqn{v}, and \eqn{S^2 = s_o^2 + s_r^2}.
#'
#' `BFr()` sets a sceptic, whose prior for the effect has mean 0 and standard
#' deviation `ss`, against an advocate, whose prior is the original's
#' posterior:
#' \deqn{N(t_r \mid 0, s_r^2 + s_s^2) / N(t_r \mid t_o, S^2).}{
#'   N(tr | 0, sr^2 + ss^2) / N(tr | to, S^2).}
#' Small values favour the advocate. With `ss = 0` it is the replication Bayes
#' factor of Verhagen and Wagenmakers (2014).
#'
#' `BFs()` is the sceptical Bayes factor of Pawel and Held (2022). For a given
#' level, take the sceptic who is just unconvinced by the original at that
#' level. `BFs()` is the smallest level at which the replication favours the
#' advocate over that sceptic as strongly. Where no level will do, it is `NaN`:
#' a failure to replicate, not a missing value.
#'
#' `BFe()` is the Bayes factor of Bayarri and Mayoral (2002) for equal effects,
#' against effects that each vary with standard deviation `tau`:
#' \deqn{N(t_r - t_o \mid 0, S^2) / N(t_r - t_o \mid 0, S^2 + 2 \tau^2).}{
#'   N(tr - to | 0, S^2) / N(tr - to | 0, S^2 + 2 tau^2).}
#' Large values favour equality.
#'
#' Without truncation, a strong effect in the opposite direction can favour the
#' advocate. An original estimate of exactly 0 counts as positive.
#'
#' @param to,so The original estimate and its standard error.
#' @param tr,sr The replication estimate and its standard error.
#' @param ss The standard deviation of the sceptic's prior.
#' @param truncate Whether to cut the advocate's prior to effects with the sign
#'   of the original.
#' @param log Whether to return the logarithm, which does not underflow.
#' @param zo,zr,c,g The z-values `to / so` and `tr / sr`, and the variance
#'   ratios `so^2 / sr^2` and `ss^2 / so^2`. They are used, and `ss` is not,
#'   unless `to`, `so`, `tr` and `sr` are all given.
#' @param tau The standard deviation of each study's effect under the
#'   alternative.
#' @return A numeric vector, as long as the longest argument, with `NA` where an
#'   argument is `NA`. The relative error is below 1e-10.
#' @source Verhagen and Wagenmakers (2014) for `BFr()`, Pawel and Held (2022)
#'   for `BFs()`, and Bayarri and Mayoral (2002) for `BFe()`.
#' @seealso [formatBF()]
#' @examples
#' # A cancer biology experiment that replicated almost exactly
#' BFr(to = 0.5, so = 0.11, tr = 0.43, sr = 0.17)
#' BFs(to = 0.5, so = 0.11, tr = 0.43, sr = 0.17)
#' BFe(to = 0.5, so = 0.11, tr = 0.43, sr = 0.17, tau = 0.3)
#'
#' sceptical <- with(RProjects, BFs(fiso, se_fiso, fisr, se_fisr))
#' table(success = !is.nan(sceptical) & sceptical <= 1 / 3)
#' @export
BFr <- function(to, so, tr, sr, ss = 0, truncate = FALSE, log = FALSE,
                zo = NULL, zr = NULL, c = NULL, g = 0) {
  if (missing(to) || missing(so) || missing(tr) || missing(sr)) {
    return(bf_replication_cpp(z_studies(zo, zr, c), g, truncate, log))
  }
  bf_replication_cpp(list(to, so, tr, sr), ss, truncate, log)
}

#' @rdname BFr
#' @export
BFs <- function(to, so, tr, sr, truncate = FALSE, zo = NULL, zr = NULL, c = NULL) {
  lacks_estimates <- missing(to) || missing(so) || missing(tr) || missing(sr)
  bf_sceptical_cpp(if (lacks_estimates) z_studies(zo, zr, c) else list(to, so, tr, sr), truncate)
}

#' @rdname BFr
#' @export
BFe <- function(to, so, tr, sr, tau, log = FALSE) {
  if (missing(tau)) stop_not_given("`tau`", "the sd of each effect under the alternative")
  bf_equality_cpp(list(to, so, tr, sr), tau, log)
}

z_studies <- function(zo, zr, c) {
  if (is.null(zo) || is.null(zr) || is.null(c)) {
    raise_error(
      "Give all of `to`, `so`, `tr` and `sr`, or all of `zo`, `zr` and `c`.",
      class = "replicast_error_argument"
    )
  }
  list(zo, zr, c)
}

#' Format Bayes factors
#'
#' Writes a Bayes factor below 1 as `1/x`, so that evidence in either direction
#' reads alike.
#'
#' @param BF Bayes factors.
#' @param digits The number of decimals to round to. The default is one below 10
#'   and none from there to 1000, with `"< 1/1000"` and `"> 1000"` beyond.
#' @return A character vector, with `NA` for `NA` and `NaN`.
#' @source The default is the format of Held and Ott (2018).
#' @seealso [BFr()]
#' @examples
#' formatBF(c(0.0004, 0.031, 0.4, 1, 6.27, 2500))
#' formatBF(0.0004, digits = 0)
#' @export
formatBF <- function(BF, digits = "default") {
  if (identical(digits, "default")) {
    return(format_bf_cpp(BF, NULL))
  }
  if (!is.numeric(digits)) stop_argument("digits", "\"default\" or a number of decimals", digits)
  format_bf_cpp(BF, digits)
}
