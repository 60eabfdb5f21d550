# The report's section on forecasts and their calibration.

forecast_section <- function(results, page) {
  tau <- if (is.null(results$tau)) results$used[["tau"]] else results$tau
  if (is.null(tau)) tau <- default_tau(results$used$scale)
  tau <- unique(format_plain(range(if (all(is.na(tau))) 0 else tau, na.rm = TRUE)))
  c(
    html_text(
      "What could have been expected of ", if (is_one_pair(results)) "the" else "each",
      " replication, given its original and its size?",
      if ("H" %in% results$forecasts$method) {
        paste0(
          " Methods H and SH let true effects vary with a standard deviation of ",
          paste(tau, collapse = " to "), if (all(results$units$is_z)) " on Fisher's z scale", "."
        )
      }
    ),
    if (is_one_pair(results)) one_forecast_parts(results, page) else evaluation_parts(results, page)
  )
}

one_forecast_parts <- function(results, page) {
  x <- suppressWarnings(scoreForecasts(results$forecasts), "replicast_warning_rows")
  caption <- paste("Forecasts with 95% prediction intervals.", describe_significance(x$level))
  c(
    html_figure(page, "Forecasts of the replication, and what it found.", plot(x, "density"), 4.4),
    html_table(page, caption, nrow(x), function(rows) {
      list(
        Method = method_title(x$method),
        Forecast = format_estimates(x, rows, x$mean, x$lower, x$upper),
        `Replication inside` = c("no", "yes")[1L + x$covered],
        `Chance of significance` = format_percent(x$pSignificant)
      )
    }),
    html_text("One pair cannot show whether forecasts are calibrated.")
  )
}

evaluation_parts <- function(results, page) {
  forecasts <- results$forecasts
  by <- results$panels_by
  overall <- evaluateForecasts(forecasts)
  table <- function(caption, x, open = Inf) {
    html_table(page, caption, nrow(x), open = open, function(rows) {
      x <- x[rows, ]
      list(
        Group = named_once(x[["group"]]), Method = x$method, Pairs = format_count(x$n),
        Coverage = format_percent(x$coverage), CRPS = format_effect(x$crps),
        `Calibration p` = format_p(x$pCalibration), Significant = format_count(x$observed),
        Expected = format_fixed(x$expected, 1L), Brier = format_fixed(x$brier, 3L)
      )
    })
  }
  panel_rows <- nlevels(panel_of(c(results$used[by], results$units$split), nrow(results$used)))
  # Histograms and regressions of a handful of pairs would show noise.
  has_enough <- nrow(results$used) >= 10L * results$panels
  caption <- c(
    "How the forecasts did: the coverage of their 95% intervals, mean scores, and the number of",
    "significant replications beside the number expected.",
    describe_methods(overall$method, overall$note)
  )
  c(
    table(paste(caption, collapse = " "), overall),
    if (!is.null(results$by)) {
      table("The same by group.", evaluateForecasts(forecasts, results$by), 30L)
    },
    html_figure(
      page, "Replications and their forecasts.", plot(forecasts, "intervals", by),
      if (panel_rows > 1L) 1.3 + 1.4 * panel_rows else if (nrow(overall) > 2L) 5 else 3.6
    ),
    if (nrow(results$used) >= 10L) calibration_parts(forecasts, if (has_enough) by, page)
  )
}

calibration_parts <- function(forecasts, by, page) {
  evaluation <- evaluateForecasts(forecasts, by)
  panels <- max(length(unique(evaluation[["group"]])), 1L)
  c(
    html_figure(
      page, "Calibration of the forecasts of the estimate.", plot(forecasts, "pit", by),
      if (panels > 1L) 0.9 + 1.2 * panels else if (nrow(evaluation) > 2L) 4 else 2.8
    ),
    if (!all(is.na(evaluation$auc))) {
      html_figure(
        page, "Calibration and discrimination of the forecasts of significance.",
        plot(evaluation, "calibration"), 0.8 + 0.1 * panels + 0.2 * nrow(evaluation)
      )
    }
  )
}

named_once <- function(group) if (!is.null(group)) ifelse(duplicated(group), "", paste(group))
