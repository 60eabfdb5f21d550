#' The sceptical p-value
#'
#' A sceptic holds the prior that would just explain the original study away. The replication
#' succeeds at a level if it conflicts with that prior at the same level, and the sceptical p-value
#' is the smallest level at which it does.
#'
#' `zSceptical()` is the \eqn{z_S} between 0 and the smaller of \eqn{|z_o|} and \eqn{|z_r|} with
#' \deqn{(z_o^2 / z_S^2 - 1)(z_r^2 / z_S^2 - 1) = c.}
#' The two-sided p-value \eqn{p} depends on `type`:
#'
#' * `"nominal"`: \eqn{2 \Phi(-z_S)}. Success needs both studies to be significant.
#' * `"golden"`: \eqn{2 \Phi(-z_S \sqrt{\varphi})}, with the golden ratio \eqn{\varphi}. A
#'   borderline original can succeed, but only if the replication's estimate is no smaller.
#' * `"controlled"`: the square root of the probability of a \eqn{z_S} this large when both effects
#'   are 0. The overall type I error rate is `level^2` for every `c`, as for two significant trials.
#'
#' The one-sided p-value is \eqn{p / 2} if the two signs agree, and \eqn{1 - p / 2} otherwise.
#'
#' `levelSceptical()` is the threshold for the nominal p-value that is equivalent to `level` for the
#' p-value of the given `type`.
#'
#' @section Accuracy:
#' The controlled type integrates numerically. All results have ten or more significant digits, for
#' p-values down to 1e-300 and also next to `c = 1`.
#'
#' @inheritParams powerSignificance
#' @param zr The z-value of the replication.
#' @param alternative `"one.sided"` (the default) or `"two.sided"`.
#' @param type `"golden"` (the default), `"nominal"` or `"controlled"`.
#' @param level The level for the sceptical p-value. `levelSceptical()` needs `c` only for the
#'   controlled type, where a one-sided level must be at most 0.5.
#' @returns A numeric vector with the names of the first argument. All arguments are recycled,
#'   options too. `zSceptical()` keeps names and dimensions as arithmetic does.
#' @source Held (2020), Journal of the Royal Statistical Society A 183, 431-448,
#'   \doi{10.1111/rssa.12493}.
#'
#'   Held, Micheloud and Pawel (2022), Annals of Applied Statistics 16, 706-720,
#'   \doi{10.1214/21-AOAS1502}.
#'
#'   Micheloud, Balabdaoui and Held (2023), Statistica Neerlandica, \doi{10.1111/stan.12312}.
#' @seealso [powerReplicationSuccess()] for design, [T1EpSceptical()] for error rates, and
#'   [assessReplication()] for a table of pairs by many criteria.
#' @examples
#' pSceptical(zo = 2.5, zr = 2.1, c = 2, type = c("golden", "nominal", "controlled"))
#' zSceptical(zo = 2.5, zr = 2.1, c = 2)
#' levelSceptical(0.025)
#'
#' # The share of successes in each of four projects
#' p <- with(RProjects, pSceptical(fiso / se_fiso, fisr / se_fisr, se_fiso^2 / se_fisr^2))
#' tapply(p <= 0.025, RProjects$project, mean)
#' @export
pSceptical <- function(zo, zr, c, alternative = c("one.sided", "two.sided"),
                       type = c("golden", "nominal", "controlled")) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  p_sceptical_cpp(zo, zr, c, alternative, type)
}

#' @rdname pSceptical
#' @export
zSceptical <- function(zo, zr, c) z_sceptical_cpp(zo, zr, c)

#' @rdname pSceptical
#' @export
levelSceptical <- function(level, c = NA, alternative = c("one.sided", "two.sided"),
                           type = c("golden", "nominal", "controlled")) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  level_sceptical_cpp(level, if (!missing(c)) c, alternative, type)
}

#' Type I error rate and project power of the sceptical p-value
#'
#' The probability that a pair of studies will succeed, before either is run: when both true effects
#' are 0 (`T1EpSceptical()`), and when both equal the effect that the original was designed to
#' detect (`PPpSceptical()`).
#'
#' For project power, \eqn{z_o} is normal with mean
#' \eqn{\mu} = `p2z(alpha, alternative) + qnorm(power)` and \eqn{z_r} with mean \eqn{\mu \sqrt{c}},
#' both with variance 1. A one-sided rate counts one direction, fixed beforehand. A two-sided rate
#' counts all four combinations of signs. The type I error rate of the controlled type is `level^2`.
#'
#' Both integrate numerically, to ten or more significant digits also far in the tails.
#'
#' @inheritParams pSceptical
#' @param level The level for the sceptical p-value, at most 0.5 if it is one-sided.
#' @param alpha,power The significance level and the power with which the original was designed.
#' @returns Probabilities with the names of `level`. All arguments are recycled, options too.
#' @inherit pSceptical source
#' @examples
#' # Two significant trials have the error rate 0.025^2 = 0.000625
#' T1EpSceptical(0.025, c = 2, type = c("golden", "nominal", "controlled"))
#'
#' PPpSceptical(0.025, c = c(1, 2, 4), alpha = 0.025, power = 0.8, type = "controlled")
#' @export
T1EpSceptical <- function(level, c, alternative = c("one.sided", "two.sided"),
                          type = c("golden", "nominal", "controlled")) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  type_one_error_sceptical_cpp(level, c, alternative, type)
}

#' @rdname T1EpSceptical
#' @export
PPpSceptical <- function(level, c, alpha, power, alternative = c("one.sided", "two.sided"),
                         type = c("golden", "nominal", "controlled")) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  project_power_sceptical_cpp(level, c, alpha, power, alternative, type)
}

#' Design a replication for the sceptical p-value
#'
#' The power of a replication to bring [pSceptical()] down to `level`, the relative sample size that
#' reaches a given power, and the smallest relative effect that succeeds.
#'
#' Let \eqn{z_c} be the sceptical z-value at which the p-value equals `level`. Success needs
#' \eqn{|z_o| > z_c} and, in the original's direction,
#' \deqn{z_r \ge z_c \sqrt{1 + c z_c^2 / (z_o^2 - z_c^2)}.}
#' For the golden and nominal types \eqn{z_c} is fixed, so a weak original cannot succeed at any
#' size, and the sample size is in closed form. For the controlled type \eqn{z_c} falls towards 0 as
#' `c` grows, and the sample size is found by a search, to ten or more significant digits. Power
#' need not rise with `c`: the sample size is the first at which it reaches the target.
#'
#' @inheritSection powerSignificance Design priors
#' @inheritParams powerSignificance
#' @inheritParams T1EpSceptical
#' @returns A numeric vector with the names of `zo`. All arguments are recycled, options too.
#'
#'   `sampleSizeReplicationSuccess()` gives the least `c` that reaches `power`. That is 0 if a
#'   replication of any size, however small, does, and `NaN` with a warning if none does.
#'
#'   `effectSizeReplicationSuccess()` gives the least ratio of the replication's estimate to the
#'   original's, or `NA` with a warning if \eqn{|z_o| < z_c}. It allows `c = Inf`, except for the
#'   controlled type.
#' @inherit pSceptical source
#' @seealso [designReplication()] for numbers of participants, by any criterion.
#' @examples
#' zo <- p2z(0.005)
#' types <- c("golden", "nominal", "controlled")
#' powerReplicationSuccess(zo, c = 2, designPrior = "predictive", type = types)
#' sampleSizeReplicationSuccess(zo, power = 0.8, type = types)
#'
#' # However large the replication, its estimate must be this share of the original's
#' effectSizeReplicationSuccess(zo, c = Inf)
#' @export
powerReplicationSuccess <- function(zo, c = 1, level = 0.025,
                                    designPrior = c("conditional", "predictive", "EB"),
                                    alternative = c("one.sided", "two.sided"),
                                    type = c("golden", "nominal", "controlled"), shrinkage = 0,
                                    h = 0, strict = FALSE) {
  if (missing(designPrior)) designPrior <- "conditional"
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  power_sceptical_cpp(zo, c, level, designPrior, alternative, type, shrinkage, h, strict)
}

#' @rdname powerReplicationSuccess
#' @export
sampleSizeReplicationSuccess <- function(zo, power = NA, level = 0.025,
                                         alternative = c("one.sided", "two.sided"),
                                         type = c("golden", "nominal", "controlled"),
                                         designPrior = c("conditional", "predictive", "EB"),
                                         shrinkage = 0, h = 0) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  if (missing(designPrior)) designPrior <- "conditional"
  sample_size_sceptical_cpp(
    zo, if (!missing(power)) power, level, alternative, type, designPrior, shrinkage, h
  )
}

#' @rdname powerReplicationSuccess
#' @export
effectSizeReplicationSuccess <- function(zo, c = 1, level = 0.025,
                                         alternative = c("one.sided", "two.sided"),
                                         type = c("golden", "nominal", "controlled")) {
  if (missing(alternative)) alternative <- "one.sided"
  if (missing(type)) type <- "golden"
  effect_size_sceptical_cpp(zo, c, level, alternative, type)
}
