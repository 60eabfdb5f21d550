#' Did it replicate?
#'
#' Judges each pair of an original study and its replication by each criterion
#' of success. `summary()` counts the successes.
#'
#' @section Criteria:
#' Each criterion is a region for the replication estimate, given the original
#' and the replication's standard error. The direction is the original's, and an
#' original of exactly 0 counts as positive. Levels are one-sided unless marked
#' (2).
#'
#' **Is there an effect?**
#'
#' | `criterion` | `statistic` | Success | Default `level` |
#' |---|---|---|---|
#' | `sameDirection` | `tr`, in the original's direction | above 0 | |
#' | `significance` | the replication's p-value | at most `level` | 0.025 |
#' | `twoTrials` | the larger of the two p-values | at most `level` | 0.025 |
#' | `meta` | p-value of the fixed-effect pooled estimate | at most `level` | 0.025^2 |
#' | `edgington` | p-value of the sum of the two p-values | at most `level^2` | 0.025 |
#' | `scepticalNominal`, `scepticalGolden` | sceptical p-value | at most `level` | 0.025 |
#' | `scepticalControlled` | the same, with an exact error rate | at most `level` | 0.025 |
#' | `bfReplication`, `bfReplicationTrunc` | [BFr()], whole or truncated | at most `level` | 1/10 |
#' | `bfSceptical`, `bfScepticalTrunc` | [BFs()], whole or truncated | at most `level` | 1/10 |
#' | `bfDefault` | Bayes factor of 0 against N(0, `margin^2`) | at most `level` | 1/10 |
#' | `bfPowerPrior` | Bayes factor of 0 against a power prior | at most `level` | 1/10 |
#'
#' Most of the Bayes factors, and `meta` after a strong original, can pass their
#' level although the effect reversed. That is a success only with
#' `directional = FALSE`. An undefined sceptical Bayes factor is `NaN`, and a
#' failure. Its verdict asks whether the replication convinces the sceptic of
#' that very level, which for weak originals and levels above 0.39 can be
#' stricter than comparing the statistic.
#'
#' **Are the effects close to each other, or to zero?** These need a `margin`.
#'
#' | `criterion` | `statistic` | Success | Default `level` |
#' |---|---|---|---|
#' | `equivalence` | p-value of two one-sided tests of `tr - to` | at most `level` | 0.05 |
#' | `tost` | the same for `tr` | at most `level` | 0.05 |
#' | `tostBoth` | the larger of those for `tr` and `to` | at most `level` | 0.05 |
#' | `bfEquality` | [BFe()], with `tau = margin` | at least `1 / level` | 1/3 |
#'
#' A level of 0.05 means that the 90% interval lies within the margins. Use
#' `tostBoth` for an original null result: two non-significant results are no
#' evidence of absence.
#'
#' **Are the estimates compatible?** A noisy replication passes these easily, so
#' they have a power but no sample size.
#'
#' | `criterion` | `statistic` | Success | Default `level` |
#' |---|---|---|---|
#' | `originalInCi` | p-value of `(tr - to) / sr` | at least `level` | 0.05 (2) |
#' | `replicationInCi` | p-value of `(tr - to) / so` | at least `level` | 0.05 (2) |
#' | `qTest` | p-value of `(tr - to) / sqrt(so^2 + sr^2)` | at least `level` | 0.05 (2) |
#' | `predictionInterval` | P_orig: the same with `2 tau^2` added | at least `level` | 0.05 (2) |
#' | `smallTelescopes` | p-value against an effect of `1.53 so` | at least `level` | 0.05 |
#' | `atLeastAsLarge` | `tr - to`, in the original's direction | 0 or more | |
#'
#' @inheritParams forecastReplication
#' @param criterion Names from the section Criteria. By default, all that need
#'   no further input, and those that `margin` provides for.
#' @param level The threshold of a p-value or Bayes factor: one for all
#'   criteria, one for each `criterion`, or some by name, as in
#'   `c(meta = 0.025, bfSceptical = 1 / 3)`. With a single criterion, or in a
#'   list, there may be one for each pair. `NA` stands for the default.
#' @param margin In the units of the estimates, and given like `level`. It is the
#'   half-width of the range of equivalence for `equivalence`, `tost` and
#'   `tostBoth`, and the heterogeneity under the alternative for `bfEquality`.
#'   For `bfDefault` it is the prior's standard deviation, by default 1 on
#'   Fisher's z scale, and so 2 for a standardised mean difference and 3.63 for
#'   a log odds ratio. Without `criterion`, an unnamed margin is a half-width.
#' @param tau The standard deviation of true effects between studies, for
#'   `predictionInterval`: one value, or one for each pair. It is 0 by default.
#'   A table from `poolSites()` brings its own, and as its `sr` includes that,
#'   `tau^2` is added once.
#' @param directional Whether a reversed effect fails every criterion that asks
#'   whether there is an effect.
#' @param control A list of settings of single criteria, which become columns of
#'   the result: `edgingtonWeight` (1), the weight of the replication's p-value;
#'   `bfDefaultMean` (0), the mean of that prior; and `powerPriorX` and
#'   `powerPriorY` (1), the shapes of the power parameter's beta prior.
#' @return A data frame with a row for each pair and criterion. It has the
#'   columns of `pairs`, and
#'   * `criterion`, `level`, `margin`: what was asked;
#'   * `statistic`, `success`: see the section Criteria;
#'   * `note`: why a row is `NA`, that its effect reversed, or that its
#'     statistic is undefined.
#'
#'   `summary()` returns a row for each group, kind of `original` and criterion,
#'   with `successes` out of `n`, the number `missing`, and the `rate` with the
#'   `lower` and `upper` ends of its Wilson interval.
#' @references Errington, T. M. et al. (2021). Investigating the replicability
#'   of preclinical cancer biology. *eLife* 10, e71601. \doi{10.7554/elife.71601}
#'
#'   Held, L. (2020). *Journal of the Royal Statistical Society A* 183, 431-448,
#'   for the sceptical p-value. \doi{10.1111/rssa.12493}
#'
#'   Held, L., Pawel, S. and Micheloud, C. (2024). *Royal Society Open Science*
#'   11, 240149, for Edgington's method. \doi{10.1098/rsos.240149}
#' @source P_orig is from Mathur and VanderWeele (2020), and small telescopes
#'   from Simonsohn (2015). See [BFr()] for the Bayes factors.
#' @family criteria
#' @examples
#' assessReplication(data.frame(ro = 0.4, no = 60, rr = 0.2, nr = 150))
#'
#' verdicts <- assessReplication(RProjects, c("significance", "scepticalGolden", "qTest"))
#' summary(verdicts, by = "project")
#'
#' # An original null result
#' null <- data.frame(to = 0.03, so = 0.08, tr = -0.02, sr = 0.05)
#' assessReplication(null, "tostBoth", margin = 0.2)
#' @export
assessReplication <- function(pairs, criterion = NULL, level = NULL, margin = NULL, tau = NULL,
                              directional = TRUE, scale = NULL, control = list()) {
  table <- read_pairs(pairs, scale = scale)
  criteria <- read_criteria(table, criterion, level, margin)
  is_pooled <- !is.null(table$tau)
  if (!is.null(tau)) tau <- check_number(tau, "non_negative", table$rows)
  if (is.null(tau)) tau <- if (is_pooled) table$tau else 0
  directional <- check_flag(directional)
  control <- read_control(control)

  columns <- criterion_columns(criteria, table$rows)
  plan <- new_plan(c(list(
    criterion = criteria$id, to = table$to, so = table$so, level = columns$level,
    margin = columns$margin, tau = tau, analysis = if (is_pooled) "pooled" else "fixed",
    directional = directional, scale = table$scale
  ), control), table$rows)
  verdicts <- assess_cpp(plan, table$tr, table$sr)

  failed <- if (anyNA(verdicts$success)) which(is.na(verdicts$success))
  note <- if (length(failed) > 0L) explain_failures(failed, table, c(columns, list(tau = tau)))
  undefined <- if (anyNA(verdicts$statistic)) which(is.nan(verdicts$statistic))
  note <- add_notes(
    note, undefined, "the Bayes factor is undefined, which is a failure", length(verdicts$success)
  )
  reversed <- which(sign(table$to) * table$tr < 0)
  table$note <- join_notes(
    table$note, add_notes(NULL, reversed, "the effect reversed", table$rows), table$rows
  )
  added <- c(columns, control, verdicts)
  result <- new_result(table, added, "replicast_assessment", length(criteria$id), note)
  warn_unusable(failed, result$note)
  result
}

assessment_columns <- c("to", "so", "criterion", "level", "margin", "statistic", "success")

#' @rdname assessReplication
#' @param object,x A result of `assessReplication()`.
#' @param by Names of columns to group by.
#' @param conf.level The coverage of the interval for each rate.
#' @param nullLevel Originals whose one-sided p-value is above this are null
#'   results, and are counted apart. `NULL` counts all together.
#' @export
summary.replicast_assessment <- function(object, by = NULL, conf.level = 0.95, nullLevel = 0.025,
                                         ...) {
  if (!is_intact(object, assessment_columns)) {
    return(NextMethod())
  }
  conf.level <- check_number(conf.level, "probability")
  original <- rep_len("any", nrow(object))
  if (!is.null(nullLevel)) {
    critical <- stats::qnorm(check_number(nullLevel, "probability"), lower.tail = FALSE)
    original <- c("significant", "null")[1L + (abs(object$to) / object$so < critical)]
    original[!(object$so > 0 & is.finite(object$so) & is.finite(object$to))] <- NA
  }
  kinds <- list(original = factor(original, c("any", "significant", "null")))
  groups <- group_criteria(object, by, kinds)
  count <- function(is) tabulate(groups$group[which(is)], groups$count)
  successes <- count(object$success)
  n <- successes + count(!object$success)
  rates <- success_rates_cpp(successes, n, conf.level)
  counts <- list(successes = successes, n = n, missing = count(is.na(object$success)))
  rates$conf.level <- rep(conf.level, groups$count)
  columns <- add_columns(groups$keys, c(counts, rates))
  new_table(columns, "replicast_assessment_summary", groups$count)
}

# group_rows() for a summary: by the user's columns, then `first`, the criterion with its level, and
# `last`. Criteria and priors keep the order in which they appear. A margin is often each pair's
# own, so it does not group.
group_criteria <- function(x, by, first = list(), last = character()) {
  in_order <- function(column) factor(column, unique(column))
  own <- c(first, list(criterion = in_order(x$criterion), level = x$level))
  own <- c(own, lapply(.subset(x, last), in_order))
  by <- setdiff(check_columns(by, x), c("criterion", "level", last))
  columns <- add_columns(.subset(x, by), own)
  groups <- group_rows(columns, nrow(x))
  text <- c(names(first), "criterion", last)
  groups$keys[text] <- lapply(groups$keys[text], as.character)
  groups
}
