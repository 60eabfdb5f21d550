#' Analyse replications with power priors
#'
#' Estimates the effect from both studies, while the data decide how much of the
#' original to believe. Two Bayes factors test whether there is an effect, and
#' whether the studies agree.
#'
#' @details
#' The original's likelihood, raised to a power \eqn{\alpha} between 0 (discard
#' it) and 1 (pool it), updates an initial prior N(`m`, `v`) of the effect
#' \eqn{\theta}. With the default flat prior this gives
#' \eqn{\theta \mid \alpha \sim N(t_o, s_o^2 / \alpha)}{theta | alpha ~ N(to, so^2 / alpha)},
#' and the replication updates both parameters.
#'
#' Even a perfect, infinitely large replication only moves a Beta(`x`, `y`) prior
#' of \eqn{\alpha} to Beta(`x` + 1/2, `y`), so the studies are never pooled
#' completely. [alphaFromTau()] gives the equivalent hierarchical model.
#'
#' `bfTheta` always uses the flat initial prior, and ignores direction: a strong
#' reversal is evidence for an effect too, and `note` then says so. With
#' `alpha = "EB"` it uses the replication twice, and so overstates the evidence.
#' With `yAlpha = 2`, `bfAlpha` cannot fall below 8/15: it can show that studies
#' differ, but only lean towards agreement. A larger `yAlpha`, or `uv`, allows more.
#'
#' @section Accuracy:
#' Integrals over \eqn{\alpha} have a relative error below 1e-10: by a
#' Gauss-Jacobi rule whose size comes from an error bound, or else by the
#' trapezoid rule around all peaks of the integrand. Where the error cannot be
#' held, the result is missing and the call warns. That is so for `x` or `y`
#' outside 1e-10 to 1e10, for inputs more than 1e20 times `so`, and can be so for
#' data that lie hundreds of standard deviations from what the priors allow.
#'
#' @inheritParams forecastReplication
#' @param x,y The shapes of the Beta prior of \eqn{\alpha}. These and `m`, `v`,
#'   `alpha` and `uv` take one value, or one for each pair.
#' @param m,v The mean and variance of the effect's initial prior, which is flat
#'   for `v = Inf`.
#' @param conf.level The posterior mass of the intervals.
#' @param alpha `NULL` for the Beta prior, a number to fix \eqn{\alpha}, or `"EB"`
#'   to fix it where the marginal likelihood is highest (empirical Bayes).
#' @param yAlpha,uv What different effects mean in `bfAlpha`: the prior
#'   Beta(1, `yAlpha`) with `yAlpha > 1`, or, given a unit variance `uv`,
#'   \eqn{\alpha = 0} under the initial prior N(0, `uv`).
#' @return A data frame with a row for each pair. It has the columns of `pairs`,
#'   and
#'   * `thetaMean`, `thetaSd`, `thetaLower`, `thetaUpper`: the effect's posterior,
#'     with its shortest interval;
#'   * `alphaMean`, `alphaMode`, `alphaLower`, `alphaUpper`: the same for
#'     \eqn{\alpha};
#'   * `bfTheta`, `logBfTheta`: no effect against an effect. Below 1 is evidence
#'     for an effect;
#'   * `bfAlpha`, `logBfAlpha`: different effects against a common one. Below 1 is
#'     evidence that the studies agree;
#'   * `priorX`, `priorY`, `priorM`, `priorV`, `fixedAlpha`, `conf.level`: the
#'     settings;
#'   * `note`: why a row is `NA`, or that its effect reversed.
#'
#'   `summary()` counts the pairs with a Bayes factor beyond 3 to 1 for an
#'   `effect`, a `reversed` one, `noEffect`, or studies that `differ`, and those
#'   that `favourAgreement` by any margin.
#' @references Pawel, S., Aust, F., Held, L. and Wagenmakers, E.-J. (2023). Power
#'   priors for replication studies. *TEST*. \doi{10.1007/s11749-023-00888-5}
#'
#'   Pawel, S., Aust, F., Held, L. and Wagenmakers, E.-J. (2023). Normalized power
#'   priors always discount historical data. *Stat* 12(1), e591.
#'   \doi{10.1002/sta4.591}
#' @family power priors
#' @examples
#' powerPrior(data.frame(to = 1.43, so = 0.62, tr = 0.33, sr = 0.24))
#' summary(powerPrior(RProjects), by = "project")
#' @export
powerPrior <- function(pairs, x = 1, y = 1, m = 0, v = Inf, conf.level = 0.95, alpha = NULL,
                       yAlpha = 2, uv = NULL) {
  table <- read_pairs(pairs)
  rows <- table$rows
  settings <- list(
    priorX = check_number(x, "positive", rows), priorY = check_number(y, "positive", rows),
    priorM = check_number(m, "finite", rows),
    priorV = check_number(v, "positive_or_infinite", rows), fixedAlpha = NA_real_,
    conf.level = check_number(conf.level, "probability")
  )
  if (check_number(yAlpha) <= 1) stop_argument("yAlpha", "above 1", yAlpha)
  uv <- if (is.null(uv)) NA_real_ else check_number(uv, "positive", rows)
  if (is.character(alpha)) {
    check_choice(alpha, "EB")
    settings$fixedAlpha <- empirical_bayes_alpha_cpp(power_prior_arguments(c(table, settings)))
  } else if (!is.null(alpha) && !identical(alpha, NA)) {
    settings$fixedAlpha <- check_number(alpha, "unit", rows)
  }

  posterior <- power_prior_cpp(power_prior_arguments(c(table, settings)), conf.level, yAlpha, uv)
  reversed <- which(sign(table$to) * table$tr < 0)
  note <- add_notes(NULL, reversed, "the effect reversed", rows)
  if (anyNA(posterior$thetaMean)) {
    failed <- which(is.na(posterior$thetaMean) & !is.na(table$to + table$so + table$tr + table$sr))
    note <- add_notes(note, failed, "the inputs are too extreme for ten digits", rows)
  }
  result <- new_result(table, c(posterior, settings), "replicast_power_prior", note = note)
  warn_missing(result$thetaMean, result$note)
  result
}

power_prior_columns <- c(
  "tr", "sr", "to", "so", "priorX", "priorY", "priorM", "priorV", "fixedAlpha"
)

# The list that src/glue/power_prior_column.h reads.
power_prior_arguments <- function(columns) .subset(columns, power_prior_columns)

# Which way a Bayes factor points, in words. Between 1/3 and 3 it only leans.
bayes_factor_verdict <- function(log_bf, below, above) {
  words <- c(below, paste("leans", c(below, above)), above)
  words[1L + (log_bf >= -log(3)) + (log_bf > 0) + (log_bf > log(3))]
}

effect_verdicts <- function(x) {
  ifelse(
    sign(x$to) * x$tr < 0, bayes_factor_verdict(x$logBfTheta, "reversed", "none"),
    bayes_factor_verdict(x$logBfTheta, "effect", "none")
  )
}

agreement_verdicts <- function(x) bayes_factor_verdict(x$logBfAlpha, "agree", "differ")

explain_bayes_factors <- function() {
  cat_wrapped(
    "BF01 below 1 favours an effect, and above 1 none. BFdc below 1 favours studies that ",
    "agree, and above 1 studies that differ. Between 1/3 and 3 the evidence only leans."
  )
}

#' @rdname powerPrior
#' @usage \method{print}{replicast_power_prior}(x, n = 20, ...)
#' @export
print.replicast_power_prior <- function(x, n = 20, ...) {
  needed <- c(
    "to", "tr", "thetaMean", "thetaSd", "thetaLower", "thetaUpper", "alphaMean", "alphaLower",
    "alphaUpper", "logBfTheta", "logBfAlpha", "conf.level"
  )
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  is_fisher <- identical(unique(as.character(shown[["scale"]])), "z")
  effect <- function(value) format_effect(value, shown$thetaSd)
  bayes_factor <- function(log_bf, verdict) {
    ifelse(is.na(log_bf), "NA", paste(format_log_bf(log_bf), format(verdict)))
  }
  cat_wrapped(
    "Power-prior posterior means, with the shortest ",
    enumerate(paste0(100 * unique(shown$conf.level), "%"), "or"), " intervals, of the effect",
    if (is_fisher) " (Fisher's z)", " and of alpha, the weight that the original keeps."
  )
  labels <- shorten(study_labels(shown), 16L)
  cat_table(list(
    study = labels,
    effect = format_interval(
      effect(shown$thetaMean), effect(shown$thetaLower), effect(shown$thetaUpper)
    ),
    alpha = format_interval(
      format_fixed(shown$alphaMean), format_fixed(shown$alphaLower), format_fixed(shown$alphaUpper)
    ),
    BF01 = bayes_factor(shown$logBfTheta, effect_verdicts(shown)),
    BFdc = bayes_factor(shown$logBfAlpha, agreement_verdicts(shown))
  ))
  explain_bayes_factors()
  cat_notes(labels, shown[["note"]])
  cat_remainder(x, nrow(shown))
  invisible(x)
}

#' @rdname powerPrior
#' @inheritParams evaluateForecasts
#' @param object A result of `powerPrior()`, as is `x` in `print()`.
#' @export
summary.replicast_power_prior <- function(object, by = NULL, ...) {
  if (!is_intact(object, c("to", "tr", "logBfTheta", "logBfAlpha"))) {
    return(NextMethod())
  }
  groups <- group_rows(.subset(object, check_columns(by, object)), nrow(object))
  count <- function(is_counted) tabulate(groups$group[which(is_counted)], groups$count)
  effect <- effect_verdicts(object)
  agreement <- agreement_verdicts(object)
  new_table(add_columns(groups$keys, list(
    n = count(!is.na(effect)), effect = count(effect == "effect"),
    reversed = count(effect == "reversed"), noEffect = count(effect == "none"),
    differ = count(agreement == "differ"), favourAgreement = count(object$logBfAlpha < 0),
    excluded = count(is.na(effect))
  )))
}
