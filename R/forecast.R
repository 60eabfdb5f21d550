#' Forecast the estimate of a replication
#'
#' Gives, for each original study, the distribution of its replication's
#' estimate: a prediction interval and the probability of a significant
#' result. The replication need not have been run; its standard error is enough.
#'
#' @details
#' Rely on method `"L"`, a mixture of normals that was learned from past
#' replications; [shippedForecastModel()] defines it, and says how well and where
#' it works. The other four methods are those of Pawel and Held (2020). Their
#' forecast is normal with mean \eqn{s t_o} and variance
#' \eqn{s (s_o^2 + \tau^2) + s_r^2 + \tau^2}.
#'
#' | Method | Shrinkage factor \eqn{s} | Heterogeneity \eqn{\tau} |
#' |---|---|---|
#' | `"N"`, naive | 1 | 0 |
#' | `"S"`, shrinkage | \eqn{\max(1 - s_o^2 / t_o^2, 0)} | 0 |
#' | `"H"`, heterogeneity | 1 | `tau` |
#' | `"SH"`, both | \eqn{\max(1 - (s_o^2 + \tau^2) / t_o^2, 0)} | `tau` |
#'
#' The standard error of a table from `poolSites()` includes the heterogeneity
#' between its sites, so the last \eqn{\tau^2} is not added again. Method `"L"`
#' takes that standard error as it is, and never uses `tau`.
#'
#' @param pairs A data frame with a row for each original study and its
#'   replication. It needs the estimates and standard errors `to, so, tr, sr`,
#'   or Fisher's z as `fiso, se_fiso, fisr, se_fisr`, or correlations and sample
#'   sizes as `ro, no, rr, nr`; the first complete set is used. A forecast needs
#'   no replication estimate, and a design only the original. Letter case does
#'   not matter, numbers may be text, and other columns are carried along. An
#'   input column that shares its name with a new one gets the suffix `.input`.
#' @param method Any of `"N"`, `"S"`, `"H"`, `"SH"` and `"L"`. By default, all
#'   that the table's scale allows.
#' @param tau The standard deviation of true effects between studies: one value,
#'   or one for each pair. The default is 0.08 for Fisher's z, 0.16 for a
#'   standardised mean difference, 0.29 for a log odds ratio, and the estimate
#'   in a table from `poolSites()`. Other scales have none. See
#'   [tauFromSpread()]. The defaults and method `"L"` take a standardised mean
#'   difference to be between two groups; convert a paired one with
#'   `studyPairs(scale = "z")`.
#' @param conf.level The coverage of the prediction interval.
#' @param level The one-sided significance level of the replication, in the
#'   direction of the original.
#' @param external Names of columns with probabilities of significance from
#'   elsewhere, such as `c(PM = "pm_belief")` for a prediction market. Each
#'   becomes a method that has `pSignificant` but no distribution.
#' @param model The model of method `"L"`, from [fitForecastModel()]. The default
#'   is the shipped one.
#' @param scale The scale of the estimates, where the table does not say: `"z"`
#'   (Fisher), `"smd"`, `"logOR"`, `"logRR"` or `"other"`.
#' @return A data frame with a row for each pair and method. It has the columns
#'   of `pairs`, and
#'   * `method`;
#'   * `mean`, `sd`, `lower`, `upper`: the forecast and its central interval;
#'   * `shrinkage`: the factor \eqn{s}, or for `"L"` the mean as a share of `to`;
#'   * `pSignificant`: the probability of a significant replication;
#'   * `conf.level`, `level`: as given;
#'   * `model`: for `"L"`, the model as text. [scoreForecasts()], [dforecast()] and
#'     the like rebuild the mixture from it and `to`, `so`, `sr` and `scale`;
#'   * `note`: why a row is `NA`.
#'
#'   `summary()` gives for each method the number of forecasts, the `expected` number of
#'   significant replications and the mean shrinkage. [evaluateForecasts()] holds them
#'   against the outcomes.
#' @references Pawel, S. and Held, L. (2020). Probabilistic forecasting of
#'   replication studies. *PLOS ONE* 15(4), e0231416.
#'   \doi{10.1371/journal.pone.0231416}
#' @family forecasts
#' @examples
#' # A correlation of 0.3 in 80 people, to be replicated in 200
#' forecastReplication(data.frame(ro = 0.3, no = 80, nr = 200))
#'
#' markets <- subset(RProjects, !is.na(pm_belief))
#' forecastReplication(markets, method = "SH", external = c(PM = "pm_belief"))
#' @export
forecastReplication <- function(pairs, method = NULL, tau = NULL, conf.level = 0.95, level = 0.025,
                                external = NULL, model = NULL, scale = NULL) {
  table <- read_pairs(pairs, c("to", "so", "sr"), "tr", scale)
  conf.level <- check_number(conf.level, "probability")
  level <- check_number(level, "probability")
  tau <- if (!is.null(tau)) {
    check_number(tau, "non_negative", table$rows)
  } else if (!is.null(table$tau)) {
    table$tau
  } else {
    default_tau(table$scale)
  }
  coefficients <- model_coefficients(model)
  unit <- learned_unit(table$scale)
  method <- choose_methods(method, tau, unit, !is.null(model))
  check_size(as.double(table$rows) * (length(method) + length(external)))
  beliefs <- read_external(external, pairs)

  methods <- c(method, names(beliefs))
  rows <- table$rows * length(methods)
  forecasts <- forecast_cpp(
    c(method, rep("external", length(beliefs))), table$to, table$so, table$sr, tau,
    !is.null(table$tau), coefficients, unit, conf.level, level
  )
  note_lack <- function(note, value, needed_by, reason) {
    lacking <- if (anyNA(value) && any(methods %in% needed_by)) {
      which(outer(rep_len(is.na(value), table$rows), methods %in% needed_by, "&"))
    }
    add_notes(note, lacking, reason, rows)
  }
  note <- note_lack(NULL, tau, c("H", "SH"), "this scale has no default `tau`")
  note <- note_lack(note, unit, "L", no_unit_reason)
  for (i in seq_along(beliefs)) {
    before <- (length(method) + i - 1L) * table$rows
    forecasts$pSignificant[before + seq_len(table$rows)] <- beliefs[[i]]$value
    note <- add_notes(note, before + beliefs[[i]]$rows, beliefs[[i]]$reasons, rows)
  }

  models <- rep(NA_character_, length(methods))
  models[methods == "L"] <- model_text(coefficients)
  added <- c(
    list(method = repeat_column(methods, rows, each = table$rows)), forecasts,
    list(conf.level = conf.level, level = level, model = repeat_column(models, rows, table$rows))
  )
  result <- new_result(table, added, "replicast_forecasts", length(methods), note)
  warn_missing(result$pSignificant, result$note)
  result
}

forecast_methods <- c("N", "S", "H", "SH", "L")

choose_methods <- function(method, tau, unit, model_given) {
  is_known <- function(value) length(value) == 0L || !all(is.na(value))
  has_tau <- is_known(tau)
  has_unit <- is_known(unit)
  by_default <- is.null(method)
  method <- if (by_default) {
    c("N", "S", if (has_tau) c("H", "SH"), if (has_unit || model_given) "L")
  } else {
    unique(check_choice(method, forecast_methods, several = TRUE))
  }
  if (!has_tau && any(method %in% c("H", "SH"))) {
    raise_error(
      "Methods H and SH need `tau`, which has no default on this scale.\n",
      scale_advice, ", or `tau`.",
      class = "replicast_error_scale"
    )
  }
  if (!has_unit && "L" %in% method) stop_without_unit("Method L")
  if (by_default) report_left_out(has_tau, has_unit)
  method
}

report_left_out <- function(has_tau, has_unit) {
  left_out <- c(if (!has_tau) c("H", "SH"), if (!has_unit) "L")
  if (length(left_out) > 0L) {
    raise_message(
      if (has_tau) "Method L is" else paste("Methods", enumerate(left_out), "are"),
      " left out for want of ", if (has_unit) "`tau`" else "a scale with defaults", ". ",
      scale_advice, if (!has_tau) ", or `tau` for H and SH", "."
    )
  }
}

# The cells of each column of probabilities, named by its method.
read_external <- function(external, pairs) {
  if (is.null(external)) {
    return(list())
  }
  columns <- check_columns(external, pairs)
  labels <- if (is.null(names(external))) columns else names(external)
  labels <- ifelse(is.na(labels) | labels == "", columns, labels)
  taken <- duplicated(labels) | labels %in% forecast_methods
  if (any(taken)) {
    stop_argument("names(external)", "new names for methods", labels, which(taken)[1L])
  }
  beliefs <- lapply(columns, function(name) read_numbers(pairs[[name]], name, "unit"))
  stats::setNames(beliefs, labels)
}

#' @rdname forecastReplication
#' @param by Names of columns to group by.
#' @export
summary.replicast_forecasts <- function(object, by = NULL, ...) {
  if (!is_intact(object, c("method", "shrinkage", "pSignificant"))) {
    return(NextMethod())
  }
  cells <- group_by_method(object, by)
  average <- function(values) if (length(values) > 0L) mean(values) else NA_real_
  new_table(add_columns(cells$keys, list(
    n = summarise_groups(object$pSignificant, cells, length),
    expected = summarise_groups(object$pSignificant, cells, sum),
    meanShrinkage = summarise_groups(object$shrinkage, cells, average)
  )))
}

#' @rdname forecastReplication
#' @param x,object A result of `forecastReplication()`.
#' @param n The number of rows to print.
#' @param ... Not used.
#' @export
print.replicast_forecasts <- function(x, n = 20, ...) {
  needed <- c("to", "method", "mean", "sd", "lower", "upper", "pSignificant", "conf.level", "level")
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_by_study(x, n)
  are_correlations <- identical(unique(as.character(shown[["scale"]])), "z")
  effect <- function(value) {
    if (are_correlations) format_fixed(tanh(value)) else format_effect(value, shown$sd)
  }
  cat_wrapped(
    "Forecasts of the replication's ", if (are_correlations) "correlation" else "estimate",
    ", with ", enumerate(paste0(100 * unique(shown$conf.level), "%"), "or"),
    " prediction intervals. Significance is one-sided at ", enumerate(unique(shown$level), "or"),
    ", in the original's direction."
  )
  labels <- label_studies(shown, pair_roles)
  cat_table(left = 2L, c(
    list(
      study = ifelse(duplicated(labels), "", labels),
      method = shown$method, original = effect(shown$to),
      forecast = format_interval(effect(shown$mean), effect(shown$lower), effect(shown$upper)),
      `P(significant)` = format_fixed(shown$pSignificant)
    ),
    if (is_intact(shown, "tr")) list(observed = effect(shown$tr)),
    if (is_intact(shown, "crps")) list(CRPS = format_effect(shown$crps))
  ))
  cat_notes(labels, shown[["note"]])
  cat_remainder(x, nrow(shown))
  cat_learned_advice(x)
  invisible(x)
}

# The first `n` rows, such that each study's methods stand together. A table that is not one block
# of rows per method, perhaps because it was sorted, keeps its order.
head_by_study <- function(x, n) {
  blocks <- length(unique(distinct_source(x$method)))
  size <- nrow(x) %/% blocks
  studies <- seq_len(min(ceiling(check_number(n, "positive_or_infinite") / blocks), size))
  rows <- outer((seq_len(blocks) - 1L) * size, studies, "+")
  is_stacked <- size * blocks == nrow(x) && !anyDuplicated(x$method[rows[, 1L]]) &&
    identical(x$to[rows], rep(x$to[studies], each = blocks))
  head_rows(if (is_stacked) x[rows, , drop = FALSE] else x, n)
}
