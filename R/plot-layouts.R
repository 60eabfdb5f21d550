# Layouts that figures of several results share.

# Points at `x` on the lines of the factor `y`, first level on top. `data` may have intervals from
# `lower` to `upper`, a factor `series` to set side by side, and `panel` and `column`. `references`
# are lines to read the points against.
dot_figure <- function(data, references = NULL, series_title = NULL) {
  data$y <- factor(data$y, rev(levels(data$y)))
  if (is.null(data$series)) {
    figure <- new_figure(data, x = "x", y = "y")
    style <- list(colour = figure_colours[["blue"]])
  } else {
    data$order <- factor(data$series, rev(levels(data$series)))
    figure <- new_figure(data, x = "x", y = "y", colour = "series", shape = "series") +
      aes_of(group = "order") +
      series_scales(data$series, series_title, "shape")
    style <- list(position = ggplot2::position_dodge(0.6))
  }
  is_crowded <- nlevels(data$y) > figure_limits[["named"]]
  # Crowded lines merge into a band, which must be paler than the points.
  line_style <- if (is_crowded && is.null(data$series)) list(colour = "#A6D3F0") else style
  intervals <- if (!is.null(data$lower)) {
    do.call(ggplot2::geom_linerange, c(line_style, list(
      aes_of(xmin = "lower", xmax = "upper"),
      orientation = "y", linewidth = if (is_crowded) 0.35 else 0.55, na.rm = TRUE
    )))
  }
  if (is_crowded) {
    return(figure + intervals + references + do.call(ggplot2::geom_point, c(style, size = 0.7)))
  }
  figure + references + intervals + do.call(point_layer, c(list(nrow(data)), style))
}

# A reference line at `values`, which are named by the levels of `column` that have one.
column_references <- function(values, column) {
  values <- values[names(values) %in% column]
  ggplot2::geom_vline(
    aes_of(xintercept = "x"),
    data.frame(x = unname(values), column = factor(names(values), levels(column))),
    colour = guide_grey, linetype = "dashed", linewidth = 0.4
  )
}

# Stacks tables, each of which becomes a level of the factor `name`.
stack_tables <- function(tables, name = "column") {
  stacked <- do.call(rbind, unname(tables))
  stacked[[name]] <- as_factor(rep(seq_along(tables), vapply(tables, nrow, 0L)), names(tables))
  stacked
}

# Whether `count` studies are listed by name, given the user's `labels`.
shows_names <- function(labels, count) {
  if (is.null(labels)) count <= figure_limits[["named"]] else check_flag(labels)
}

# Studies without their names are sorted by `value` instead, largest first.
sort_studies <- function(study, value, is_named) {
  if (is_named) study else stats::reorder(study, -value)
}

study_axis <- function(is_named) if (!is_named) ggplot2::scale_y_discrete(breaks = NULL)

study_title <- function(study, is_named, sorted_by) {
  if (!is_named) paste0(count_of(nlevels(study), "study", "studies"), ", sorted by ", sorted_by)
}

# Axes from 0 for densities, which have no use for a margin below.
density_axis <- function() {
  list(y_axis(expand = ggplot2::expansion(c(0.02, 0.06))), ggplot2::expand_limits(y = 0))
}
