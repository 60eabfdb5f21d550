#' Plot verdicts, power and sample sizes
#'
#' @description
#' | Result of | `type` | Shows |
#' |---|---|---|
#' | [assessReplication()] | `"grid"` | each study's verdict by each criterion |
#' | | `"rates"` | success rates with intervals; the default for over 40 studies |
#' | [replicationPower()] | `"curve"` | power against sample size, with the target and the ceiling |
#' | | `"studies"` | each study's power; the default for many studies |
#' | [designReplication()] | `"curve"` | the same curve, with the size that was found |
#' | | `"studies"` | each study's size; the default for many studies |
#' | [smallTelescopesSize()] | `"curve"` | power against sample size |
#'
#' The `summary()` of the first three plots its rates, mean powers or median
#' sizes.
#'
#' @details
#' Sizes are participants with data, at each site. Where the original's size is
#' not known, they are relative to it.
#'
#' @inheritSection replicast-plots Figures
#' @inheritParams plotPairs
#' @param x A result named in the table, or its summary.
#' @param type The figure. The default is a result's first, unless the table says
#'   otherwise.
#' @param target The power to mark.
#' @param ... Must be empty.
#' @return A ggplot2 object.
#' @inherit assessReplication references
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plot(assessReplication(RProjects, c("significance", "meta", "qTest")), by = "project")
#'
#' original <- effectSize(d = 0.45, n1 = 40, n2 = 40)
#' plot(designReplication(original, "significance"))
#' @name plot-criteria
#' @export
plot.replicast_assessment <- function(x, type = NULL, by = NULL, labels = NULL, ...) {
  is_few <- function() nrow(x) <= figure_limits[["named"]] * length(unique(x$criterion))
  types <- c("grid", "rates")
  type <- start_figure(x, assessment_columns, type, types, ..., default = types[2L - is_few()])
  if (type == "rates") plot(summary(x, by = by)) else verdict_grid_figure(x, by, labels)
}

# The factor of the criteria's aims, which have headings in a figure.
aim_titles <- c(effect = "An effect?", closeness = "Close?", compatibility = "Compatible?")

aim_of <- function(criterion) {
  aim <- criteria_field("aim", criterion)
  factor(replace(aim, aim == "size", "compatibility"), names(aim_titles), aim_titles)
}

verdict_grid_figure <- function(x, by, labels) {
  advice <- "Choose some studies, or use type = \"rates\"."
  check_figure_size(ceiling(nrow(x) / length(unique(x$criterion))), "studies", advice)
  criterion <- criterion_of(x)
  study <- study_of(x, c("to", "so", "tr", "sr"), criterion)
  is_named <- shows_names(labels, nlevels(study))
  study <- sort_studies(study, x$success %in% TRUE, is_named)
  data <- data.frame(
    x = criterion, y = factor(study, rev(levels(study))),
    panel = panel_of(by_columns(x, by), nrow(x)),
    verdict = factor(x$success, c(TRUE, FALSE, NA), c("Met", "Not met", "No verdict"), NULL)
  )
  data <- data[order(aim_of(x$criterion)), ]
  data$x <- factor(data$x, unique(data$x))
  fills <- stats::setNames(c(figure_colours[["blue"]], "#FBE3CF", "grey65"), levels(data$verdict))
  looks <- list(shape = c(16, 4, 1), colour = c("white", "grey25", "black"))
  marks <- if (is_named) {
    list(
      ggplot2::geom_point(aes_of(shape = "verdict", colour = "verdict"), size = 1.5),
      manual_scales(looks, names(fills), NULL)
    )
  }
  # A few studies fit side by side, and then the criteria read horizontally.
  axes <- if (is_named && nlevels(study) <= 4L && !is_split(data$panel)) {
    data[c("x", "y")] <- lapply(data[c("y", "x")], function(axis) factor(axis, rev(levels(axis))))
    wrap <- function(name) wrap_text(name, 12L)
    shape <- ggplot2::theme(aspect.ratio = nlevels(criterion) / (7 * nlevels(study)))
    list(ggplot2::scale_x_discrete(position = "top", labels = wrap), shape)
  } else {
    list(ggplot2::scale_x_discrete(guide = ggplot2::guide_axis(angle = 90)), study_axis(is_named))
  }
  new_figure(data, x = "x", y = "y", fill = "verdict") +
    ggplot2::geom_tile(width = 0.92, height = if (is_named) 0.9 else 1) +
    marks +
    manual_scales(list(fill = fills), names(fills), NULL) +
    crossed_panels(data, "free_y", "free_y") +
    axes +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank()) +
    figure_labels(NULL, study_title(study, is_named, "criteria met"))
}

#' @rdname plot-criteria
#' @export
plot.replicast_assessment_summary <- function(x, type = "rates", ...) {
  needed <- c(
    "original", "criterion", "level", "n", "missing", "rate", "lower", "upper", "conf.level"
  )
  start_figure(x, needed, type, "rates", ...)
  rows <- choose_rows(!is.na(x$rate), "rate", Inf)$rows
  kinds <- c(any = "Any original", significant = "Significant original", null = "Null original")
  data <- data.frame(
    y = criterion_of(x), x = x$rate, lower = x$lower, upper = x$upper, panel = aim_of(x$criterion),
    column = summary_panels(x, "original"), series = factor(x$original, names(kinds), kinds)
  )[rows, ]
  data$series <- droplevels(data$series)
  kind <- levels(data$series)
  if (length(kind) == 1L) data$series <- NULL
  lost <- sum(x$missing)
  dot_figure(data) +
    criteria_panels(data) +
    share_axis(x_axis, if (is_split(data$column)) 0:2 / 2 else 0:4 / 4) +
    figure_labels(
      "Pairs that meet the criterion", NULL,
      paste0("Lines: ", describe_level(x$conf.level, "Wilson intervals.")),
      if (kinds[["null"]] %in% kind) "A null original is one that was not significant.",
      if (identical(kind, kinds[["null"]])) "All originals here are.",
      if (lost > 0) paste0("Not counted: ", count_of(lost, "missing verdict"), ".")
    )
}

# Criteria in a row of panels for each aim, and groups side by side; more than four groups wrap.
criteria_panels <- function(data) {
  groups <- nlevels(data$column)
  list(
    if (groups > 4L || is_constant(data$panel)) {
      wrapped_panels(data, "column", ncol = min(groups, 4L))
    } else {
      crossed_panels(data, "free_y", "free_y")
    },
    ggplot2::theme(
      panel.spacing.x = ggplot2::unit(20, "pt"),
      strip.text.y = ggplot2::element_text(angle = -90, hjust = 0.5)
    )
  )
}
