# Figures of how well forecasts did, and of the learned model.

evaluation_types <- c("calibration", "scores", "coverage", "expected")

#' @name plot-forecasts
#' @export
plot.replicast_evaluation <- function(x, type = NULL, ...) {
  needed <- c(
    "method", "n", "coverage", names(score_titles), "observed", "expected", "slope", "slopeLower",
    "slopeUpper", "auc", "aucLower", "aucUpper"
  )
  default <- if (all(is.na(x[["auc"]]))) "scores" else "calibration"
  type <- start_figure(x, needed, type, evaluation_types, ..., default = default)
  keys <- data.frame(y = in_order(x$method), panel = summary_panels(x, "method"))
  switch(type,
    calibration = calibration_figure(x, keys),
    scores = scores_figure(x, keys),
    coverage = coverage_figure(x, keys),
    expected = expected_figure(x, keys)
  )
}

score_of <- function(x) in_order(x$score, function(score) title_of(score, score_titles))

calibration_figure <- function(x, keys) {
  if (all(is.na(x$auc))) stop_empty_figure("a slope and an AUC need both successes and failures")
  data <- stack_tables(list(
    `Calibration slope` = cbind(keys, x = x$slope, lower = x$slopeLower, upper = x$slopeUpper),
    `Area under the ROC curve` = cbind(keys, x = x$auc, lower = x$aucLower, upper = x$aucUpper)
  ))[rep(x$n > 0L, 2L), ]
  references <- stats::setNames(c(1, 0.5), levels(data$column))
  dot_figure(data, column_references(references, data$column)) +
    crossed_panels(data, "free", "free_y") +
    x_axis(ggplot2::waiver()) +
    figure_labels(
      NULL, NULL,
      "Lines: confidence intervals. Dashed: perfect calibration, and no discrimination.",
      if (anyNA(data$lower)) "What the outcomes cannot determine is left blank.",
      describe_methods(x$method, x[["note"]])
    )
}

scores_figure <- function(x, keys) {
  scores <- lapply(names(score_titles), function(score) cbind(keys, x = x[[score]]))
  data <- stack_tables(stats::setNames(scores, score_titles))
  data <- data[choose_rows(is.finite(data$x), "score", Inf)$rows, ]
  dot_figure(data) +
    crossed_panels(data, "free", "free_y") +
    x_axis(expand = ggplot2::expansion(0.12), guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    figure_labels("Mean score (smaller is better)", NULL, describe_methods(x$method, x[["note"]]))
}

coverage_figure <- function(x, keys) {
  data <- cbind(keys, x = x$coverage)[choose_rows(!is.na(x$coverage), "method", Inf)$rows, ]
  dot_figure(data) +
    crossed_panels(data, "free_y", "free_y") +
    share_axis(x_axis) +
    figure_labels(
      "Replications inside their prediction interval", NULL, describe_methods(x$method, x[["note"]])
    )
}

expected_figure <- function(x, keys) {
  rows <- choose_rows(x$n > 0L, "method", Inf)$rows
  data <- stack_tables(name = "series", list(
    Observed = cbind(keys, x = x$observed / x$n)[rows, ],
    Expected = cbind(keys, x = x$expected / x$n)[rows, ]
  ))
  dot_figure(data) +
    crossed_panels(data, "free_y", "free_y") +
    share_axis(x_axis) +
    figure_labels("Significant replications", NULL, describe_methods(x$method, x[["note"]]))
}

#' @rdname plot-forecasts
#' @export
plot.replicast_comparison <- function(x, type = "differences", ...) {
  needed <- c("method", "reference", "score", "difference", "lower", "upper")
  start_figure(x, needed, type, "differences", ...)
  chosen <- choose_rows(is.finite(x$difference), "comparison", Inf)
  references <- unique(x$reference)
  is_single <- length(references) == 1L
  data <- data.frame(
    y = in_order(if (is_single) x$method else paste(x$method, "against", x$reference)),
    x = x$difference, lower = x$lower, upper = x$upper, panel = summary_panels(x, "method"),
    column = score_of(x)
  )[chosen$rows, ]
  reference <- if (is_single) shorten(references) else "the reference"
  dot_figure(data, reference_line(x = 0)) +
    crossed_panels(data, "free", "free_y") +
    x_axis(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    figure_labels(
      paste("Mean score minus that of", reference), NULL,
      if (!all(is.na(data$lower))) "Lines: confidence intervals.",
      paste0("Left of the dashed line, a method beats ", reference, "."),
      describe_methods(c(x$method, references), x[["note"]]), chosen$caption
    )
}

#' @rdname plot-forecasts
#' @export
plot.replicast_sensitivity <- function(x, type = "scores", tau = NULL, ...) {
  start_figure(x, c("method", "score", "tau", "mean", "tauMin", "meanMin"), type, "scores", ...)
  grid <- unique(x$tau)
  is_default <- function(scale) identical(grid, default_tau_grid(list(scale = scale)))
  tau <- if (is.null(tau)) {
    default_tau(Filter(is_default, names(default_taus)))
  } else {
    check_number(tau, "non_negative")
  }
  data <- data.frame(
    x = x$tau, y = x$mean, best = x$tauMin, least = x$meanMin, series = in_order(x$method),
    group = summary_panels(x, "method"), score = score_of(x)
  )
  check_figure_size(nlevels(data$group) * nlevels(data$score), "panels", "Plot fewer groups.")
  is_grouped <- is_split(data$group)
  data$panel <- if (is_grouped) data$score else data$group
  data$column <- if (is_grouped) data$group else data$score
  drawn <- grid[choose_rows(!is.na(grid), "value", 500L)$rows]
  data <- data[choose_rows(is.finite(x$mean) & x$tau %in% drawn, "score", Inf)$rows, ]
  minima <- data[!duplicated(interaction(data$series, data$panel, data$column)), ]
  panels <- if (is_grouped) {
    crossed_panels(data, "free_y")
  } else {
    wrapped_panels(data, "column", "free_y", ncol = 3L)
  }
  new_figure(data, x = "x", y = "y", colour = "series") +
    (if (length(tau) > 0L) reference_line(x = tau)) +
    (if (length(grid) > 1L) ggplot2::geom_line(aes_of(linetype = "series"), linewidth = 0.7)) +
    ggplot2::geom_point(
      aes_of(x = "best", y = "least"), minima, shape = 4, size = 2, stroke = 0.9, colour = "black"
    ) +
    series_scales(data$series, NULL, "linetype", method_title(levels(data$series))) +
    panels +
    x_axis(function(limits) pretty(limits, 2L)) +
    y_axis(expand = ggplot2::expansion(0.1)) +
    figure_labels(
      expression("Heterogeneity" ~ tau), "Mean score (smaller is better)", "Crosses: minima.",
      if (length(tau) > 0L) paste0("Dashed vertical line: ", format_plain(tau), ".")
    )
}

#' @rdname plot-forecasts
#' @export
plot.replicast_model <- function(x, type = "curves", ...) {
  start_figure(x, character(), type, "curves", ...)
  se <- 0.1
  z <- seq(0.5, 8, by = 0.025)
  pairs <- data.frame(to = z * se, so = se, sr = se, scale = "z")
  forecasts <- forecastReplication(pairs, c("SH", "L"), model = x)
  keys <- data.frame(x = z, series = in_order(forecasts$method))
  data <- stack_tables(list(
    `Forecast mean, as a share of the original` = cbind(keys, y = forecasts$shrinkage),
    `Probability of a significant replication` = cbind(keys, y = forecasts$pSignificant)
  ))
  new_figure(data, x = "x", y = "y", colour = "series", linetype = "series") +
    ggplot2::geom_line(linewidth = 0.7) +
    series_scales(data$series, NULL, "linetype", method_title(levels(data$series))) +
    wrapped_panels(data, "column") +
    share_axis(y_axis) +
    figure_labels(
      "Original z-value", NULL,
      "Both studies have 103 participants, and so a standard error of 0.1 on Fisher's z scale."
    )
}
