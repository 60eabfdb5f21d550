#' Plot originals against their replications
#'
#' Draws any table of study pairs. Results of [studyPairs()] and [poolSites()]
#' give the same figures through `plot()`, and a result of [effectSize()] gives
#' its intervals.
#'
#' @inheritSection replicast-plots Figures
#' @inheritParams forecastReplication
#' @param type `"scatter"` plots the replication's estimate against the
#'   original's, as in Figure 1 of Pawel and Held (2020). `"intervals"` lists
#'   both estimates of each pair with their confidence intervals.
#' @param by Names of columns whose groups each get a panel.
#' @param conf.level The coverage of the confidence intervals.
#' @param labels Whether to name the studies on an axis. By default up to 40 are
#'   named, and more are sorted instead. Names need about 4 mm of height each.
#' @param x A result of `studyPairs()`, `poolSites()` or `effectSize()`.
#' @param ... For a table of pairs, passed to `plotPairs()`.
#' @return A ggplot2 object.
#' @inherit forecastReplication references
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plotPairs(RProjects, by = "project")
#' plotPairs(RProjects[1:10, ], "intervals")
#' @export
plotPairs <- function(pairs, type = "scatter", by = NULL, level = 0.025, conf.level = 0.95,
                      labels = NULL, scale = NULL) {
  table <- read_pairs(pairs, scale = scale)
  type <- start_figure(pairs, character(), type, c("scatter", "intervals"))
  level <- check_number(level, "probability")
  units <- effect_units(table$scale, table$rows)
  panel <- panel_of(c(by_columns(pairs, by), units$split), table$rows)
  usable <- !is.na(table$to) & !is.na(table$so) & !is.na(table$tr) & !is.na(table$sr)
  if (type == "scatter") {
    return(scatter_figure(table, usable, units, panel, level))
  }
  estimates <- list(Original = table[c("to", "so")], Replication = table[c("tr", "sr")])
  estimates_figure(pairs, estimates, usable, units, panel, conf.level, labels)
}

#' @rdname plotPairs
#' @export
plot.replicast_pairs <- function(x, ...) plotPairs(x, ...)

#' @rdname plotPairs
#' @export
plot.replicast_pooled <- function(x, ...) plotPairs(x, ...)

#' @rdname plotPairs
#' @export
plot.replicast_effect_size <- function(x, type = "intervals", by = NULL, conf.level = 0.95,
                                       labels = NULL, ...) {
  start_figure(x, c("estimate", "se"), type, "intervals", ...)
  units <- result_units(x)
  panel <- panel_of(c(by_columns(x, by), units$split), nrow(x))
  usable <- is.finite(x$estimate) & is.finite(x$se)
  estimates_figure(x, list(list(x$estimate, x$se)), usable, units, panel, conf.level, labels)
}

scatter_figure <- function(table, usable, units, panel, level) {
  chosen <- choose_rows(usable, "pair")
  rows <- chosen$rows
  drawn <- take_rows(table[c("to", "so", "tr", "sr")], rows)
  data <- data.frame(
    original = units$show(table$to, rows), replication = units$show(table$tr, rows),
    outcome = significance_of(assessReplication(drawn, "significance", level)$success),
    panel = panel[rows]
  )
  # Both axes reach from 0 to the largest original, so that the diagonal is always in view.
  reach <- data.frame(original = c(0 * data$original, data$original), panel = data$panel)
  new_figure(data, x = "original", y = "replication", colour = "outcome", shape = "outcome") +
    reference_line(y = 0, linetype = "solid") +
    identity_line() +
    point_layer(nrow(data)) +
    verdict_scales(data$outcome, "Replication") +
    wrapped_panels(data, scales = if (is.null(units$split)) "fixed" else "free") +
    x_axis(ggplot2::waiver()) +
    y_axis() +
    ggplot2::geom_blank(aes_of(x = "original", y = "original"), reach, inherit.aes = FALSE) +
    figure_labels(
      paste("Original", units$title), paste("Replication", units$title),
      "Dashed: equal estimates.", describe_significance(level), chosen$caption
    )
}

significance_of <- function(is_significant) {
  yes_or_no(is_significant, "Significant", "Not significant")
}

describe_significance <- function(level) {
  paste0(
    "Significance is one-sided at ", enumerate(format_plain(utils::head(unique(level), 3L)), "or"),
    ", in the original's direction."
  )
}

# `estimates` is a list of series, each a list of estimates and their standard errors.
estimates_figure <- function(x, estimates, usable, units, panel, conf.level, labels) {
  reach <- stats::qnorm((1 - check_number(conf.level, "probability")) / 2, lower.tail = FALSE)
  chosen <- choose_rows(usable, "row", figure_limits[["studies"]])
  rows <- chosen$rows
  is_named <- shows_names(labels, length(rows))
  study <- sort_studies(studies_at(x, rows), estimates[[1L]][[1L]][rows], is_named)
  series <- lapply(estimates, function(part) {
    end <- function(side) units$show(part[[1L]] + side * reach * part[[2L]], rows)
    data.frame(y = study, x = end(0), lower = end(-1), upper = end(1), panel = panel[rows])
  })
  data <- if (length(series) == 1L) {
    series[[1L]]
  } else {
    stack_tables(series, if (is_named) "series" else "column")
  }
  dot_figure(data, reference_line(x = 0)) +
    crossed_panels(data, if (is_split(panel)) "free_y" else "fixed", "free_y") +
    study_axis(is_named) +
    x_axis(ggplot2::waiver()) +
    figure_labels(
      capitalise(units$title), study_title(study, is_named, "estimate"),
      paste0("Lines: ", describe_level(conf.level, "confidence intervals.")), chosen$caption
    )
}
