#' Evaluate forecasts by group and method
#'
#' Summarises how sharp, how well calibrated and how discriminating forecasts
#' were, both of the replication's estimate and of its significance.
#'
#' @details
#' With \eqn{u = \Phi^{-1}(\mathrm{PIT})}{u = qnorm(pit)}, the four calibration
#' tests are those of Held, Rufibach and Balabdaoui (2010): `zLs` and `zCrps`
#' compare the mean score with its expectation, and `chisqDss` and `chisqCrps`
#' (2 df) regress the Dawid-Sebastiani score on `log(sd)` and the CRPS on `sd`.
#'
#' What a group cannot support is `NA`: every test for a single pair; the two
#' regressions if all `sd` are equal; `brierNorm`, slope and AUC without both
#' successes and failures; the slope and the AUC's interval if the forecasts
#' separate them completely.
#'
#' @inheritParams scoreForecasts
#' @param by Names of columns to group by, such as `"project"`.
#' @param conf.level The coverage of the confidence intervals.
#' @return A data frame with a row for each group and method:
#'   * `n`, `excluded`: the pairs scored, and those without forecast or outcome;
#'   * `coverage`, `qs`, `ls`, `crps`: the means of [scoreForecasts()];
#'   * `zLs`, `zCrps`, `chisqDss`, `chisqCrps`, and `pCalibration`, the harmonic
#'     mean of their p-values;
#'   * `ks`, `pKs`: the Kolmogorov-Smirnov test of the PIT against the uniform,
#'     exact for fewer than 100 pairs without ties;
#'   * `observed`, `expected`, `pExpected`: the number of significant
#'     replications, and its chi-square test;
#'   * `brier`, and `brierNorm`, its gain over forecasting the observed rate;
#'   * `zSpiegelhalter`, `pSpiegelhalter`: the calibration test of the Brier
#'     score;
#'   * `slope`, `slopeLower`, `slopeUpper`: the logistic regression of
#'     significance on the forecast's log odds, which is 1 if calibrated;
#'   * `auc`, `aucLower`, `aucUpper`: the area under the ROC curve, with DeLong's
#'     standard error on the logit scale;
#'   * `note`: a caution where the shipped model is scored on pairs of `RProjects`,
#'     from which it was learned; or that the scores mix scales, or that nothing
#'     could be scored.
#' @references Pawel, S. and Held, L. (2020). Probabilistic forecasting of
#'   replication studies. *PLOS ONE* 15(4), e0231416.
#'   \doi{10.1371/journal.pone.0231416}
#'
#'   Held, L., Rufibach, K. and Balabdaoui, F. (2010). A score regression
#'   approach to assess calibration of continuous probabilistic predictions.
#'   *Biometrics* 66, 1295-1305. \doi{10.1111/j.1541-0420.2010.01406.x}
#' @family forecasts
#' @examples
#' evaluateForecasts(forecastReplication(RProjects), by = "project")
#' @export
evaluateForecasts <- function(forecasts, by = NULL, conf.level = 0.95) {
  outcomes <- read_outcomes(forecasts)
  conf.level <- check_number(conf.level, "probability")
  cells <- group_by_method(forecasts, by)
  begin_stages(4L)
  scores <- stage(score_rows(forecasts, outcomes))
  inputs <- stage(calibration_inputs_cpp(
    forecasts, forecasts$pSignificant, outcomes$to, outcomes$tr,
    outcomes$sr, forecast_level(forecasts)
  ))
  if (anyNA(inputs$logOdds)) {
    outside <- which(is.na(inputs$logOdds))
    inputs$logOdds[outside] <- stats::qlogis(forecasts$pSignificant[outside])
  }
  warn_unscored(forecasts$pSignificant, scores$brier, outcomes$note)

  scored <- drop_missing(cells$group, scores$brier)
  n <- tabulate(scored, cells$count)
  summaries <- c(
    list(n = n, excluded = tabulate(cells$group, cells$count) - n),
    stage(evaluate_estimates_cpp(
      drop_missing(scored, inputs$u), cells$count, c(scores, inputs, list(sd = forecasts$sd))
    )),
    evaluate_significance_cpp(scored, cells$count, inputs$logOdds, scores$significant, conf.level),
    list(note = join_notes(
      in_sample_notes(scored[in_sample_rows(forecasts, outcomes)], cells$count),
      mixed_scale_notes(outcomes$scale, scored, cells$count), cells$count
    ))
  )
  summaries$note[n == 0L] <- "no pair has both a forecast and an outcome"
  new_table(add_columns(cells$keys, summaries), "replicast_evaluation")
}

# group_rows() by the columns `by`, and within them by method in order of appearance.
group_by_method <- function(forecasts, by) {
  method <- as.character(result_column(forecasts, "method"))
  methods <- unique(distinct_source(method))
  by <- setdiff(check_columns(by, forecasts), "method")
  columns <- c(.subset(forecasts, by), list(method = map_column(method, match, methods)))
  cells <- group_rows(columns, nrow(forecasts))
  cells$keys$method <- methods[cells$keys$method]
  cells
}

# A note for each of `count` groups whose rows are on several scales, or NULL if none can be.
mixed_scale_notes <- function(scale, group, count) {
  if (length(scale) > 1L) {
    scale <- match(scale, scale_names, nomatch = 0L)
    first <- !duplicated(group * (length(scale_names) + 1) + scale)
    reason <- "the mean QS, LS and CRPS mix scales, so group by `scale` or convert to one"
    c(NA, reason)[1L + (tabulate(group[first], count) > 1L)]
  }
}

drop_missing <- function(group, values) {
  if (anyNA(values)) group[is.na(values)] <- NA_integer_
  group
}

# A missing forecast was reported when it was made; a missing outcome is news.
warn_unscored <- function(forecast, score, note) {
  lost <- if (anyNA(score)) which(is.na(score) & !is.na(forecast))
  if (length(lost) > 0L) {
    raise_warning(
      "Left out ", count_of(length(lost), "forecast"), " without a usable outcome. The first: ",
      if (is.null(note)) "`level` is missing" else note[lost[1L]], ".",
      class = "replicast_warning_rows"
    )
  }
}

# The columns up to `last` as text, each value shown only where it changes.
key_columns <- function(x, last = "method") {
  keys <- lapply(.subset(x, seq_len(match(last, names(x)))), shorten, 23L)
  same <- rep(TRUE, nrow(x))
  for (i in seq_len(length(keys) - 1L)) {
    key <- paste(keys[[i]])
    same <- same & c(FALSE, key[-1L] == key[-length(key)])
    keys[[i]] <- ifelse(same, "", key)
  }
  keys
}

#' @rdname evaluateForecasts
#' @inheritParams forecastReplication
#' @param x A result of `evaluateForecasts()`.
#' @export
print.replicast_evaluation <- function(x, n = 40, ...) {
  needed <- c(
    "method", "n", "excluded", "coverage", "qs", "ls", "crps", "pCalibration", "pKs", "observed",
    "expected", "pExpected", "brier", "brierNorm", "pSpiegelhalter", "slope", "auc"
  )
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  scored <- shown[which(shown$n > 0L), ]
  cat_evaluation(
    "Forecasts of the estimate. Smaller scores are better; a small p means miscalibration.",
    shown[!is.na(shown$crps), ], function(rows) {
      list(
        n = rows$n, coverage = format_percent(rows$coverage), QS = format_effect(rows$qs),
        LS = format_fixed(rows$ls), CRPS = format_effect(rows$crps),
        p = format_p(rows$pCalibration)
      )
    }
  )
  cat_evaluation(
    "Forecasts of significance. p tests the expected number; a calibrated slope is 1.",
    scored, function(rows) {
      list(
        observed = rows$observed, expected = format_fixed(rows$expected, 1L),
        p = format_p(rows$pExpected), Brier = format_fixed(rows$brier, 3L),
        slope = format_fixed(rows$slope), AUC = format_fixed(rows$auc)
      )
    }
  )
  excluded <- rowsum(x$excluded, paste(x$method), reorder = FALSE, na.rm = TRUE)[, 1L]
  if (any(excluded > 0L)) {
    counts <- paste(format_count(excluded), "for", names(excluded))[excluded > 0L]
    cat_wrapped("Pairs left out for want of a forecast or an outcome: ", enumerate(counts), ".")
  }
  cat_notes(scored$method, scored[["note"]])
  cat_remainder(x, nrow(shown))
  invisible(x)
}

cat_evaluation <- function(title, rows, describe) {
  if (nrow(rows) > 0L) {
    keys <- key_columns(rows)
    cat_wrapped(title)
    cat_table(c(keys, describe(rows)), left = length(keys))
    cat("\n")
  }
}
