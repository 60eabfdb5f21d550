# Figures of power and sample size.

#' @rdname plot-criteria
#' @export
plot.replicast_power <- function(x, type = NULL, by = NULL, target = 0.8, ...) {
  type <- start_design_figure(x, c(plan_columns, "sr", "power"), type, by, ...)
  target <- check_number(target, "probability")
  if (type == "studies") {
    panel <- panel_of(by_columns(x, by), nrow(x))
    return(
      by_prior_figure(x, x$power, panel, "power", "Dashed: the target.") +
        reference_line(x = target) + share_axis(x_axis, 0:2 / 2) + ggplot2::labs(x = "Power")
    )
  }
  power_curve_figure(x, rep(target, nrow(x)), "Points: the planned size.")
}

#' @rdname plot-criteria
#' @export
plot.replicast_design <- function(x, type = NULL, by = NULL, ...) {
  if (start_design_figure(x, design_columns, type, by, ...) == "studies") {
    panel <- panel_of(by_columns(x, by), nrow(x))
    return(sizes_figure(x, x$nAnalysed, x$c, panel, any(x$sites > 1)))
  }
  power_curve_figure(x, x$target, "Points: the smallest size that reaches the target.")
}

#' @rdname plot-criteria
#' @export
plot.replicast_power_summary <- function(x, type = "means", ...) {
  start_figure(x, c("criterion", "level", "prior", "meanPower"), type, "means", ...)
  by_prior_figure(x, x$meanPower, summary_panels(x, "criterion"), "mean") +
    share_axis(x_axis, 0:2 / 2) + ggplot2::labs(x = "Mean power")
}

#' @rdname plot-criteria
#' @export
plot.replicast_design_summary <- function(x, type = "medians", ...) {
  start_figure(x, c("criterion", "level", "prior", "medianC", "medianN"), type, "medians", ...)
  sizes_figure(x, x$medianN, x$medianC, summary_panels(x, "criterion"), is_median = TRUE)
}

# Curves are the default while they fit on a page: for one study, or up to 16 panels.
start_design_figure <- function(x, needed, type, by, ...) {
  fits <- function() {
    panels <- nrow(x) / length(unique(x$prior))
    is.null(by) && panels <= max(16L, length(unique(x$criterion)))
  }
  types <- c("curve", "studies")
  type <- start_figure(x, needed, type, types, ..., default = types[2L - fits()])
  if (type == "curve") report_unused_by(by, type)
  type
}

# A point for each row's `value`, by criterion and prior. Where there are several in one place, the
# priors get a panel each and the points are spread.
by_prior_figure <- function(x, value, panel, noun, caption = NULL) {
  chosen <- choose_rows(!is.na(value), noun)
  drawn <- take_rows(.subset(x, c("criterion", "level", "prior")), chosen$rows)
  data <- data.frame(
    y = criterion_of(drawn), x = value[chosen$rows], series = in_order(drawn$prior),
    column = panel[chosen$rows]
  )
  if (!anyDuplicated(data[c("y", "series", "column")])) {
    figure <- dot_figure(data, series_title = "Design prior") + wrapped_panels(data, "column")
    return(figure + figure_labels(NULL, NULL, caption, chosen$caption))
  }
  criteria <- levels(data$y)
  data <- data.frame(
    x = data$x, y = spread_out(data$x, 0.3) - as.integer(data$y), panel = data$column,
    column = in_order(drawn$prior, capitalise)
  )
  new_figure(data, x = "x", y = "y") +
    point_layer(nrow(data), colour = figure_colours[["blue"]]) +
    crossed_panels(data, ncol = nlevels(data$column)) +
    y_axis(-seq_along(criteria), criteria) +
    figure_labels(
      NULL, NULL, "Each point is a study, and each column a design prior.", caption, chosen$caption
    )
}

size_title <- function(is_counted, has_sites = FALSE) {
  if (is_counted) {
    paste("Participants", if (has_sites) "at each site" else "in total", "(log scale)")
  } else {
    paste0("Size", if (has_sites) " of each site", " relative to the original (log scale)")
  }
}

sizes_figure <- function(x, n, c, panel, has_sites = FALSE, is_median = FALSE) {
  is_counted <- !anyNA(n[!is.na(c)])
  size <- if (is_counted) n else c
  size[!is.finite(size) | size <= 0] <- NA
  if (all(is.na(size))) stop_empty_figure("no row has a size that reaches its target")
  caption <- c(
    if (is_median) "Medians over the studies whose target is attainable.",
    if (anyNA(size)) "An unattainable target has no size."
  )
  by_prior_figure(x, size, panel, "design", caption) + size_axis() +
    ggplot2::labs(x = size_title(is_counted, has_sites))
}

# One panel for each study, criterion and setting that differs between rows.
curve_panels <- function(x) {
  advice <- "Choose some studies or criteria, or use type = \"studies\"."
  check_figure_size(ceiling(nrow(x) / length(unique(x$prior))), "panels", advice)
  criterion <- criterion_of(x)
  settings <- .subset(x, intersect(c("target", "tau", "sites", "attrition"), names(x)))
  settings <- lapply(Filter(Negate(is_constant), settings), signif, 3L)
  block <- group_rows(c(list(criterion = criterion, prior = x$prior), settings), nrow(x))$group
  study <- study_of(x, c("to", "so"), block)
  parts <- c(if (nlevels(study) > 1L) list(study = study), list(criterion = criterion), settings)
  groups <- group_rows(parts, nrow(x))
  check_figure_size(groups$count, "panels", advice)
  list(study = study, panel = as_factor(groups$group, distinct_labels(group_labels(groups$keys))))
}

# The first group's share in each study's largest design, where rounding matters least.
designed_allocation <- function(x, study) {
  if (!has_columns(x, "target")) {
    return(NULL)
  }
  largest <- order(x$n, decreasing = TRUE)
  share <- (x$n1 / x$n)[largest][match(study, study[largest])]
  if (!anyNA(share)) share
}

# Each row's power along a grid of sizes, as `curves`, and its own size as `planned`. Sizes are
# participants if `is_counted`.
power_curves <- function(x, study) {
  originals <- read_originals(x, NULL)
  allocation <- designed_allocation(x, study)
  planned <- (x$so / x$sr)^2
  known <- planned[is.finite(planned) & planned > 0]
  ends <- c(max(min(known / 2, 0.25), 1e-3), min(max(3 * known, 30), 1e6))
  relative <- exp(seq(log(ends[1L]), log(ends[2L]), length.out = 120L))
  row <- rep(seq_len(nrow(x)), length(relative))
  size <- rep(relative, each = nrow(x))
  se <- x$so[row] / sqrt(size)
  counted <- participants_for_se(originals, se, allocation)
  is_counted <- !anyNA(counted$n) && !any(x$analysis == "pooled")
  if (is_counted) {
    size <- counted$n
    se <- counted$se
    planned <- if (has_columns(x, "target")) x$nAnalysed else participants_for_se(originals, x$sr)$n
  }
  curves <- data.frame(row, x = size, y = power_cpp(plan_of(take_rows(x, row)), se))
  list(curves = curves, planned = planned, is_counted = is_counted)
}

power_curve_figure <- function(x, target, points_caption) {
  panels <- curve_panels(x)
  chosen <- choose_rows(!is.na(if (has_columns(x, "target")) x$maxPower else x$power), "row")
  rows <- chosen$rows
  x <- take_rows(x, rows)
  found <- power_curves(x, panels$study[rows])
  marks <- data.frame(
    x = found$planned, y = x$power, target = target[rows], ceiling = NA_real_,
    series = in_order(x$prior), panel = panels$panel[rows]
  )
  designed <- which(has_design(x$criterion))
  if (length(designed) > 0L) {
    plan <- plan_of(take_rows(x, designed))
    marks$ceiling[designed] <- design_cpp(plan, marks$target[designed])$maxPower
  }
  data <- cbind(found$curves, marks[found$curves$row, c("series", "panel")])
  ceilings <- marks[which(marks$ceiling < 0.995), ]
  points <- marks[is.finite(marks$x) & marks$x > 0 & !is.na(marks$y), ]
  new_figure(data, x = "x", y = "y", colour = "series") +
    ggplot2::geom_hline(
      aes_of(yintercept = "target"), unique(marks[c("target", "panel")]), colour = guide_grey,
      linewidth = 0.4
    ) +
    ggplot2::geom_line(aes_of(linetype = "series", group = "row"), linewidth = 0.65, na.rm = TRUE) +
    ggplot2::geom_point(aes_of(shape = "series"), points, size = 2, show.legend = TRUE) +
    ceiling_marks(ceilings, range(data$x)) +
    series_scales(data$series, "Design prior", c("linetype", "shape")) +
    wrapped_panels(data) +
    size_axis() +
    share_axis(y_axis, if (nlevels(data$panel) > 6L) 0:2 / 2 else 0:4 / 4) +
    figure_labels(
      size_title(found$is_counted, any(x$sites > 1 & x$analysis != "pooled")), "Power",
      "Grey line: the target.", if (nrow(points) > 0L) points_caption,
      if (nrow(ceilings) > 0L) "Short lines on the right: ceilings, which no size exceeds.",
      chosen$caption
    )
}

# A short line at each ceiling, just beyond the `sizes` that the curves span.
ceiling_marks <- function(ceilings, sizes) {
  beyond <- sizes[2L] * (sizes[2L] / sizes[1L])^c(0.04, 0.16)
  if (nrow(ceilings) > 0L) {
    ggplot2::geom_segment(
      aes_of(x = "from", xend = "to", y = "ceiling", yend = "ceiling", linetype = "series"),
      cbind(ceilings, from = beyond[1L], to = beyond[2L]),
      linewidth = 0.65, show.legend = FALSE
    )
  }
}

#' @rdname plot-criteria
#' @export
plot.replicast_telescopes <- function(x, type = "curve", ...) {
  start_figure(x, c("c", "nAnalysed", "power", "target", "level"), type, "curve", ...)
  rows <- choose_rows(!is.na(x$c), "row", Inf)$rows
  settings <- take_rows(.subset(x, c("level", "target")), rows)
  rows <- rows[sort(group_rows(settings, length(rows))$first)]
  check_figure_size(length(rows), "series", "Plot fewer targets at a time.")
  # The relative size does not depend on the original, so one curve serves all studies.
  data <- do.call(rbind, lapply(unique(x$level[rows]), function(level) {
    power <- level + (1 - level) * seq(0.1, 0.995, by = 0.005)
    sizes <- smallTelescopesSize(data.frame(to = 0 * power, so = 1), power, level)
    data.frame(x = sizes$c, y = power, level)
  }))
  points <- data.frame(x = x$c[rows], y = x$target[rows], level = x$level[rows])
  has_size <- nrow(x) == 1L && !is.na(x$nAnalysed)
  new_figure(data, x = "x", y = "y", group = "level") +
    reference_line(y = points$y, linetype = "solid") +
    ggplot2::geom_line(colour = figure_colours[["blue"]], linewidth = 0.7) +
    ggplot2::geom_point(data = points, size = 2.2) +
    size_axis() +
    share_axis(y_axis) +
    figure_labels(
      size_title(FALSE), "Power to reject the small effect, if there is none",
      "Grey line: the target.",
      if (has_size) paste0("It takes ", count_of(x$nAnalysed, "participant"), ".")
    )
}
