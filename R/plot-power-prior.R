#' Plot power-prior posteriors
#'
#' @description
#' | `type` | Shows |
#' |---|---|
#' | `"marginal"` | both marginal posteriors, with intervals; the default for up to four pairs |
#' | `"joint"` | the joint posterior of the effect and the power parameter |
#' | `"intervals"` | each pair's posterior means and intervals; the default for more pairs |
#' | `"limit"`, `"i2"` | the figures of [plotTheory()] for the prior of `x` |
#'
#' @details
#' Intervals are the shortest on the scale of the analysis. For correlations they
#' and the posterior mean are transformed back from Fisher's z.
#'
#' @inheritSection replicast-plots Figures
#' @inheritParams plotPairs
#' @param x A result of [powerPrior()].
#' @param type The figure.
#' @param by For `"intervals"`, names of columns whose groups each get a panel.
#' @param ... Must be empty.
#' @return A ggplot2 object.
#' @inherit powerPrior references
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' posterior <- powerPrior(data.frame(to = 1.43, so = 0.62, tr = 0.33, sr = 0.24))
#' plot(posterior)
#' plot(posterior, "joint")
#' plot(powerPrior(RProjects), by = "project")
#' @export
plot.replicast_power_prior <- function(x, type = NULL, by = NULL, labels = NULL, ...) {
  needed <- c(
    power_prior_columns, outer(c("theta", "alpha"), c("Mean", "Lower", "Upper"), paste0),
    "conf.level"
  )
  types <- c("marginal", "joint", "intervals", "limit", "i2")
  default <- if (nrow(x) <= 4L && is.null(by)) "marginal" else "intervals"
  type <- start_figure(x, needed, type, types, ..., default = default)
  if (type != "intervals") report_unused_by(by, type)
  if (type %in% c("limit", "i2")) {
    if (!has_one_prior(x)) stop_empty_figure("this figure needs one Beta prior and `v = Inf`")
    return(plotTheory(type, x = x$priorX[1L], y = x$priorY[1L]))
  }
  if (type == "intervals") {
    units <- result_units(x)
    return(posterior_intervals_figure(x, units, c(by_columns(x, by), units$split), labels))
  }
  units <- density_units(x, x$thetaLower, x$thetaUpper)
  if (type == "marginal") marginal_figure(x, units) else joint_figure(x, units)
}

has_one_prior <- function(x) {
  is_constant(x$priorX) && is_constant(x$priorY) && all(x$priorV == Inf & is.na(x$fixedAlpha))
}

# The plotmath titles of the effect and the power parameter.
parameter_titles <- function(units) {
  effect <- if (units$title == "estimate") '"Effect" ~ theta' else deparse(capitalise(units$title))
  c(effect, '"Power parameter" ~ alpha')
}

# The posterior means and intervals at `rows`, with a `column` for each parameter.
posterior_intervals <- function(x, rows, units, keys) {
  theta <- lapply(
    list(x = x$thetaMean, lower = x$thetaLower, upper = x$thetaUpper), units$show, rows
  )
  alpha <- lapply(list(x = x$alphaMean, lower = x$alphaLower, upper = x$alphaUpper), `[`, rows)
  stack_tables(
    stats::setNames(list(cbind(keys, theta), cbind(keys, alpha)), parameter_titles(units))
  )
}

whole_alpha_axis <- function(titles) {
  ends <- data.frame(x = 0:1, column = factor(titles[2L], titles))
  ggplot2::geom_blank(aes_of(x = "x"), ends, inherit.aes = FALSE)
}

describe_posterior_intervals <- function(x) {
  paste0(
    "Points and lines: posterior means and ", describe_level(x$conf.level, "credible intervals.")
  )
}

posterior_intervals_figure <- function(x, units, columns, labels) {
  chosen <- choose_rows(!is.na(x$thetaMean), "pair", figure_limits[["studies"]])
  rows <- chosen$rows
  is_named <- shows_names(labels, length(rows))
  study <- sort_studies(studies_at(x, rows), x$thetaMean[rows], is_named)
  keys <- data.frame(y = study, panel = panel_of(columns, nrow(x))[rows])
  data <- posterior_intervals(x, rows, units, keys)
  titles <- levels(data$column)
  dot_figure(data, column_references(stats::setNames(0, titles[1L]), data$column)) +
    whole_alpha_axis(titles) +
    ggplot2::facet_grid(
      if (is_split(data$panel)) panel ~ column else . ~ column,
      scales = "free", space = "free_y", switch = "x",
      labeller = ggplot2::labeller(panel = strip_labeller(16L), column = ggplot2::label_parsed)
    ) +
    strips_as_axes() +
    study_axis(is_named) +
    x_axis() +
    figure_labels(
      NULL, study_title(study, is_named, "effect"), describe_posterior_intervals(x), chosen$caption
    )
}

# `points` values of the effect for each of `rows`, evenly spaced on the scale that is shown.
effect_grid <- function(x, rows, units, points) {
  ends <- function(p) {
    units$show(replace(x$thetaMean, rows, qposterior(p, take_rows(x, rows))), rows)
  }
  shown <- unlist(Map(seq, ends(2e-4), ends(1 - 2e-4), length.out = points))
  row <- rep(rows, each = points)
  is_z <- units$is_z[row]
  data.frame(row, shown, is_z, theta = replace(shown, is_z, atanh(shown[is_z])))
}

marginal_figure <- function(x, units) {
  check_figure_size(nrow(x), "series", "Choose some pairs, or use type = \"intervals\".")
  chosen <- choose_rows(!is.na(x$thetaMean), "pair")
  rows <- chosen$rows
  study <- studies_at(x, rows)
  titles <- parameter_titles(units)
  grid <- effect_grid(x, rows, units, 301L)
  theta <- shown_density(dposterior(grid$theta, take_rows(x, grid$row)), grid$theta, grid$is_z)
  free <- rep(rows[is.na(x$fixedAlpha[rows])], each = length(unit_grid))
  alpha <- rep_len(unit_grid, length(free))
  data <- stack_tables(stats::setNames(nm = titles, list(
    data.frame(x = grid$shown, y = theta, row = grid$row),
    data.frame(x = alpha, y = dposterior(alpha, take_rows(x, free), "alpha"), row = free)
  )))
  data$series <- study[match(data$row, rows)]
  bounds <- alpha_bounds(x$priorX[1L], x$priorY[1L])
  bounds$column <- factor(titles[2L], titles)
  has_bounds <- has_one_prior(x)

  # The intervals stand above the highest curve of their panel.
  intervals <- posterior_intervals(x, rows, units, data.frame(series = study))
  heights <- c(max(theta), max(data$y[data$column == titles[2L]], if (has_bounds) bounds$y, 1))
  intervals$y <- heights[intervals$column] * (1.08 + 0.05 * (nlevels(study) - as.integer(study)))
  bound_layer <- function(bound, linetype) {
    ggplot2::geom_line(
      data = bounds[bounds$bound == bound, ], colour = "grey60", linetype = linetype
    )
  }
  new_figure(data, x = "x", y = "y", colour = "series") +
    (if (has_bounds) unname(Map(bound_layer, levels(bounds$bound), c("dotted", "solid")))) +
    whole_alpha_axis(titles) +
    ggplot2::geom_line(aes_of(linetype = "series"), linewidth = 0.7, na.rm = TRUE) +
    ggplot2::geom_linerange(
      aes_of(xmin = "lower", xmax = "upper"), intervals, orientation = "y", show.legend = FALSE
    ) +
    ggplot2::geom_point(aes_of(shape = "series"), intervals, size = 2) +
    series_scales(study, NULL, c("linetype", "shape")) +
    parameter_panels("free") +
    x_axis(ggplot2::waiver()) +
    density_axis() +
    (if (nrow(x) == 1L) ggplot2::theme(legend.position = "none")) +
    figure_labels(
      NULL, "Posterior density", describe_posterior_intervals(x),
      if (has_bounds) {
        "Grey: the prior (dotted), and the limit for a perfect, infinitely large replication."
      },
      chosen$caption
    )
}

joint_figure <- function(x, units) {
  check_figure_size(nrow(x), "panels", "Choose some pairs, or use type = \"intervals\".", 12)
  if (!all(is.na(x$fixedAlpha))) stop_empty_figure("a fixed `alpha` has no joint posterior")
  chosen <- choose_rows(!is.na(x$thetaMean), "pair")
  study <- studies_at(x, chosen$rows)
  if (nrow(x) == 1L) levels(study) <- ""
  panels <- lapply(chosen$rows, function(row) {
    grid <- effect_grid(x, row, units, 81L)
    # Conflict presses the posterior against 0, where an even grid would miss it.
    alpha <- qposterior(0.9999, take_rows(x, row), "alpha") * (seq_len(100L) - 0.5) / 100
    grid <- cbind(grid[rep(seq_len(81L), 100L), ], alpha = rep(alpha, each = 81L))
    pair <- unname(power_prior_arguments(take_rows(x, row))[1:8])
    density <- do.call(postPP, c(list(grid$theta, grid$alpha), pair))
    density <- shown_density(density, grid$theta, grid$is_z)
    data.frame(x = grid$shown, y = grid$alpha, density = density / max(density))
  })
  data <- stack_tables(stats::setNames(panels, levels(study)), "panel")
  titles <- parse(text = parameter_titles(units), keep.source = FALSE)
  steps <- c(0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 1.001)
  new_figure(data, x = "x", y = "y", z = "density") +
    ggplot2::geom_contour_filled(breaks = steps, colour = "white", linewidth = 0.15) +
    ggplot2::scale_fill_manual(
      "Density, as % of its peak",
      values = grDevices::colorRampPalette(c("#DCECF7", figure_colours[["sky"]], "#003D61"))(6L),
      labels = paste0(100 * steps[-7L], "-", round(100 * steps[-1L])), drop = FALSE,
      guide = ggplot2::guide_legend(
        nrow = 1L, label.position = "bottom", keywidth = 2.4, keyheight = 0.7
      )
    ) +
    wrapped_panels(data, scales = "free") +
    x_axis(if (nlevels(study) > 1L) few_breaks else ggplot2::waiver()) +
    y_axis() +
    figure_labels(titles[1L], titles[2L], chosen$caption)
}
