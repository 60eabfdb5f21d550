#' Plot forecasts and their evaluation
#'
#' Draws the figures of Pawel and Held (2020), whose numbers are in brackets.
#'
#' @details
#' | Result of | `type` | Shows |
#' |---|---|---|
#' | [forecastReplication()] | `"intervals"` | prediction intervals, with their coverage (7) |
#' | | `"density"` | each forecast's density; the default for up to four studies |
#' | | `"pit"` | histograms of the PIT, with the Kolmogorov-Smirnov test (8) |
#' | | `"beliefs"` | each probability of significance, by what happened (2) |
#' | [evaluateForecasts()] | `"calibration"` | calibration slope and AUC (9) |
#' | | `"scores"` | mean scores; the default where there is no AUC |
#' | | `"coverage"` | the coverage of the prediction intervals |
#' | | `"expected"` | expected and observed numbers of significant replications |
#' | [compareForecasts()] | `"differences"` | differences in mean score, with intervals |
#' | [tauSensitivity()] | `"scores"` | mean score against `tau`, with the minima (10) |
#' | [fitForecastModel()] | `"curves"` | its shrinkage and chance of significance, beside SH |
#'
#' Forecasts also take the types of their evaluation. Coverage, histograms and
#' tests use all rows, also where the points are thinned.
#'
#' @inheritSection replicast-plots Figures
#' @inheritParams plotPairs
#' @param x A result named in the table.
#' @param type The figure. The default is a result's first, unless the table says
#'   otherwise.
#' @param bins The number of bars of a histogram.
#' @param tau A value to mark. By default the scale's own, if `x` has the default
#'   grid.
#' @param ... Must be empty.
#' @return A ggplot2 object.
#' @inherit forecastReplication references
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plot(forecastReplication(data.frame(ro = 0.3, no = 80, nr = 200)))
#'
#' forecasts <- forecastReplication(RProjects, method = c("N", "SH"))
#' plot(forecasts, by = "project")
#' plot(evaluateForecasts(forecasts, by = "project"))
#'
#' markets <- subset(RProjects, !is.na(pm_belief))
#' forecasts <- forecastReplication(markets, method = "SH", external = c(PM = "pm_belief"))
#' plot(forecasts, "beliefs", by = "project")
#' @name plot-forecasts
#' @export
plot.replicast_forecasts <- function(x, type = NULL, by = NULL, bins = 10, ...) {
  needed <- c("to", "method", "mean", "sd", "lower", "upper", "pSignificant", "conf.level", "level")
  types <- c("intervals", "density", "pit", "beliefs", evaluation_types)
  is_few <- function() is.null(by) && nrow(x) <= 4L * length(unique(x$method))
  type <- start_figure(x, needed, type, types, ..., default = types[1L + is_few()])
  columns <- by_columns(x, by)
  if (type %in% evaluation_types) {
    return(plot(evaluateForecasts(x, by), type))
  }
  if (type == "density") {
    report_unused_by(by, type)
    return(forecast_density_figure(x, density_units(x, x$lower, x$upper)))
  }
  units <- result_units(x)
  panel <- panel_of(c(columns, if (type == "intervals") units$split), nrow(x))
  check_figure_size(length(unique(x$method)), "series", "Plot some of the methods at a time.")
  switch(type,
    intervals = prediction_figure(x, units, panel),
    pit = pit_figure(x, panel, bins),
    beliefs = beliefs_figure(x, panel)
  )
}

# The replications' estimates, which are NA for those that have not been run.
observed_estimates <- function(forecasts) {
  has_outcomes <- any(c("tr", "fisr", "rr") %in% header_key(names(forecasts)))
  if (has_outcomes) read_outcomes(forecasts)$tr else rep(NA_real_, nrow(forecasts))
}

# The rows of methods that forecast the estimate, and not only its significance.
with_distribution <- function(forecasts) {
  methods <- unique(forecasts$method[!is.na(forecasts$mean)])
  if (length(methods) == 0L) stop_empty_figure("no row has a forecast of the estimate")
  which(forecasts$method %in% methods)
}

# The evaluation of each panel and method that has scores, with the `column` of the method.
evaluate_panels <- function(forecasts, panel, column) {
  forecasts$.panel <- panel
  scores <- suppressWarnings(evaluateForecasts(forecasts, ".panel"), "replicast_warning_rows")
  scores$panel <- scores$.panel
  scores$column <- column[match(scores$method, forecasts$method)]
  as.data.frame(scores)[!is.na(scores$coverage), ]
}

prediction_figure <- function(x, units, panel) {
  candidates <- with_distribution(x)
  chosen <- choose_rows(!is.na(x$mean[candidates]), "forecast")
  rows <- candidates[chosen$rows]
  tr <- observed_estimates(x)
  column <- in_order(x$method)
  values <- list(x = x$to, y = tr, mean = x$mean, lower = x$lower, upper = x$upper)
  data <- data.frame(lapply(values, units$show, rows), panel = panel[rows], column = column[rows])
  is_observed <- !is.na(data$y)
  covered <- rep(NA, length(rows))
  scores <- NULL
  if (any(is_observed)) {
    drawn <- take_rows(x, rows)
    covered <- score_rows(drawn, read_outcomes(drawn))$covered
    scores <- evaluate_panels(x, panel, column)
    scores$label <- format_percent(scores$coverage)
  }
  data$y[!is_observed] <- data$mean[!is_observed]
  data$outcome <- as_factor(
    ifelse(is_observed, 2L - covered, 3L),
    c("Inside its interval", "Outside", "Forecast mean, without a replication")
  )
  per_method <- nrow(data) / nlevels(column)
  new_figure(data, x = "x", y = "y") +
    ggplot2::geom_linerange(
      aes_of(ymin = "lower", ymax = "upper"),
      colour = if (per_method > 30) "grey72" else "grey45", linewidth = 0.3
    ) +
    ggplot2::expand_limits(x = 0) +
    reference_line(y = 0, linetype = "solid") +
    identity_line() +
    point_layer(2 * per_method, aes_of(colour = "outcome", shape = "outcome")) +
    (if (!is.null(scores)) corner_text(scores)) +
    verdict_scales(data$outcome) +
    crossed_panels(data, if (is.null(units$split)) "fixed" else "free_y") +
    x_axis() +
    y_axis(few_breaks, expand = ggplot2::expansion(c(0.04, 0.2))) +
    figure_labels(
      paste("Original", units$title), paste("Replication", units$title),
      paste0("Vertical lines: ", describe_level(x$conf.level, "prediction intervals.")),
      "Dashed: equal estimates.", if (!is.null(scores)) "Top left: the intervals' coverage.",
      describe_methods(x$method[rows], scores$note), chosen$caption
    )
}

forecast_density_figure <- function(x, units) {
  advice <- "Choose some studies, or use type = \"intervals\"."
  check_figure_size(ceiling(nrow(x) / length(unique(x$method))), "panels", advice)
  method <- as_series(x$method)
  study <- study_of(x, c("to", "so", "sr"), method)
  check_figure_size(nlevels(study), "panels", advice)
  if (nlevels(study) == 1L) levels(study) <- ""
  candidates <- with_distribution(x)
  chosen <- choose_rows(!is.na(x$mean[candidates]), "forecast")
  rows <- candidates[chosen$rows]

  # The curves of a study share their range, and each has its own points where its mass is.
  each <- rep(rows, each = 201L)
  ends <- function(p, f) {
    stats::ave(qforecast(p, take_rows(x, rows)), droplevels(study[rows]), FUN = f)
  }
  even <- unlist(Map(seq, ends(0.001, min), ends(0.999, max), length.out = 201L))
  at <- c(even, qforecast(seq(0.002, 0.998, length.out = 201L), take_rows(x, each)))
  each <- c(each, each)
  data <- data.frame(
    x = ifelse(units$is_z[each], tanh(at), at), series = droplevels(method[each]),
    panel = study[each],
    y = shown_density(dforecast(at, take_rows(x, each)), at, units$is_z[each])
  )
  first <- rows[!duplicated(study[rows])]
  marks <- stack_tables(name = "mark", lapply(
    list(Original = x$to, Replication = observed_estimates(x)),
    function(value) data.frame(x = units$show(value, first), panel = study[first])
  ))
  marks <- marks[!is.na(marks$x), ]
  new_figure(data, x = "x", y = "y") +
    ggplot2::geom_vline(aes_of(xintercept = "x"), marks, colour = "grey70", linewidth = 0.4) +
    ggplot2::geom_line(aes_of(colour = "series", linetype = "series"), linewidth = 0.7) +
    ggplot2::geom_point(aes_of(shape = "mark"), cbind(marks, y = 0), size = 2.6, fill = "white") +
    series_scales(data$series, NULL, "linetype", method_title(levels(data$series))) +
    ggplot2::scale_shape_manual(NULL, values = c(Original = 21, Replication = 16)) +
    wrapped_panels(data, scales = "free") +
    x_axis(if (nlevels(study) > 4L) few_breaks else ggplot2::waiver()) +
    density_axis() +
    ggplot2::theme(legend.box = "vertical", legend.spacing.y = ggplot2::unit(2, "pt")) +
    figure_labels(paste("Replication", units$title), "Forecast density", chosen$caption)
}

pit_figure <- function(x, panel, bins) {
  bins <- check_count(bins, 2)
  check_figure_size(bins, "bins", "Use fewer `bins`.", 200)
  pit <- score_rows(x, read_outcomes(x))$pit
  candidates <- with_distribution(x)
  chosen <- choose_rows(!is.na(pit[candidates]), "forecast", Inf)
  rows <- candidates[chosen$rows]
  column <- in_order(x$method)
  scores <- evaluate_panels(x, panel, column)
  scores$label <- sub("= <", "<", paste("p =", format_p(scores$pKs)))
  scores$uniform <- scores$n / bins

  cell_of <- function(panel, column) as.integer(panel) * nlevels(column) + as.integer(column)
  cell <- match(cell_of(panel, column)[rows], cell_of(scores$panel, scores$column))
  bin <- findInterval(pit[rows], 0:bins / bins, rightmost.closed = TRUE)
  data <- data.frame(
    x = (seq_len(bins) - 0.5) / bins,
    count = tabulate((cell - 1L) * bins + bin, nrow(scores) * bins),
    panel = rep(scores$panel, each = bins), column = rep(scores$column, each = bins)
  )
  whole_breaks <- function(limits) unique(round(few_breaks(limits)))
  new_figure(data, x = "x", y = "count") +
    ggplot2::geom_col(width = 0.94 / bins, fill = figure_colours[["sky"]]) +
    ggplot2::geom_hline(aes_of(yintercept = "uniform"), scores, linetype = "dashed") +
    corner_text(scores[!is.na(scores$pKs), ], right = TRUE) +
    crossed_panels(data, "free_y") +
    x_axis(0:2 / 2) +
    y_axis(whole_breaks, expand = ggplot2::expansion(c(0, 0.25))) +
    figure_labels(
      "Probability integral transform (PIT)", "Pairs",
      "Dashed: the count expected of calibrated forecasts.",
      if (!all(is.na(scores$pKs))) "p: Kolmogorov-Smirnov test of uniformity.",
      describe_methods(x$method[rows], scores$note), chosen$caption
    )
}

beliefs_figure <- function(x, panel) {
  significant <- score_rows(x, read_outcomes(x))$significant
  chosen <- choose_rows(!is.na(significant) & !is.na(x$pSignificant), "forecast")
  rows <- chosen$rows
  method <- in_order(x$method[rows])
  data <- data.frame(
    x = x$pSignificant[rows], outcome = significance_of(significant[rows]), panel = panel[rows]
  )
  data$y <- 0.4 * (1.5 - as.integer(data$outcome)) + spread_out(data$x, 0.12) - as.integer(method)
  lines <- seq_len(nlevels(method))
  new_figure(data, x = "x", y = "y", colour = "outcome", shape = "outcome") +
    ggplot2::geom_hline(yintercept = 0.5 - lines[-1L], colour = "grey80", linewidth = 0.3) +
    point_layer(nrow(data)) +
    verdict_scales(data$outcome, "Replication") +
    wrapped_panels(data) +
    share_axis(x_axis) +
    y_axis(-lines, levels(method), limits = -0.5 - c(nlevels(method), 0), expand = c(0, 0)) +
    ggplot2::theme(panel.grid.major.y = ggplot2::element_blank()) +
    figure_labels(
      "Forecast probability of a significant replication", "Method", describe_methods(method),
      describe_significance(x$level), "Points are spread vertically to keep them apart.",
      chosen$caption
    )
}

# Offsets within `reach` that keep close values apart. Multiples of the golden ratio fill an
# interval evenly, and need no random numbers.
spread_out <- function(x, reach) {
  reach * (2 * (((rank(x, ties.method = "first") - 1) * (sqrt(5) - 1) / 2 + 0.5) %% 1) - 1)
}
