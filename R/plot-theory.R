#' Plot how the methods behave
#'
#' Draws the figures that need no data.
#'
#' @details
#' | `type` | Shows |
#' |---|---|
#' | `"shrinkage"` | the shrinkage factor against the original's z-value, for each `d` |
#' | `"probability"` | the chance of a significant replication, for each `c` and method |
#' | `"spread"` | the range of 95% of true correlations against `tau`: [spreadFromTau()] |
#' | `"limit"` | the prior of the power parameter, and the most that data can raise it |
#' | `"i2"` | that prior beside the matching prior of \eqn{I^2}: [dgenbeta()] |
#'
#' The first three are Figures 4 to 6 of Pawel and Held (2020).
#'
#' @param type The figure.
#' @param d Relative heterogeneities `tau^2 / so^2`: up to eight for
#'   `"shrinkage"`, and one, by default 1, for `"probability"`.
#' @param c Relative sizes of the replication, `so^2 / sr^2`: by default 0.5, 1
#'   and 2.
#' @param level The one-sided significance level.
#' @param x,y The shapes of the Beta prior of the power parameter.
#' @return A ggplot2 object.
#' @references Pawel, S. and Held, L. (2020). Probabilistic forecasting of
#'   replication studies. *PLOS ONE* 15(4), e0231416.
#'   \doi{10.1371/journal.pone.0231416}
#'
#'   Pawel, S., Aust, F., Held, L. and Wagenmakers, E.-J. (2023). Normalized power
#'   priors always discount historical data. *Stat* 12(1), e591.
#'   \doi{10.1002/sta4.591}
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' plotTheory("shrinkage")
#' plotTheory("probability", c = c(1, 4))
#' plotTheory("limit", x = 2, y = 2)
#' @export
plotTheory <- function(type = "shrinkage", d = NULL, c = NULL, level = 0.025, x = 1, y = 1) {
  types <- c("shrinkage", "probability", "spread", "limit", "i2")
  switch(start_figure(NULL, character(), type, types),
    shrinkage = shrinkage_figure(d),
    probability = probability_figure(if (is.null(d)) 1 else d, c, level),
    spread = spread_figure(),
    limit = limit_figure(check_number(x, "positive"), check_number(y, "positive")),
    i2 = matching_prior_figure(check_number(x, "positive"), check_number(y, "positive"))
  )
}

theory_z <- seq(0, 5, by = 0.01)

# The original's z-value below, and its two-sided p-value above.
z_axis <- function(p) {
  labels <- formatC(p, format = "fg")
  above <- ggplot2::dup_axis(name = "Original two-sided p-value", breaks = p2z(p), labels = labels)
  x_axis(0:5, sec.axis = above)
}

check_settings <- function(values, domain, name) {
  values <- unique(check_number(values, domain, max(length(values), 1L), name))
  check_figure_size(length(values), "series", paste0("Give fewer values of `", name, "`."))
  values
}

shrinkage_figure <- function(d) {
  d <- check_settings(if (is.null(d)) c(0, 0.5, 1, 2, 4) else d, "non_negative", "d")
  data <- expand.grid(to = theory_z, d = d, so = 1, sr = 1)
  data$y <- forecastReplication(data, "SH", tau = sqrt(data$d))$shrinkage
  data$series <- in_order(data$d, function(d) format_plain(as.double(d)))
  title <- expression("Relative heterogeneity" ~ tau^2 / sigma[o]^2)
  new_figure(data, x = "to", y = "y", colour = "series", linetype = "series") +
    ggplot2::geom_line(linewidth = 0.7) +
    series_scales(data$series, title, "linetype") +
    z_axis(c(0.5, 0.05, 0.005, 1e-4)) +
    y_axis(limits = 0:1) +
    figure_labels("Original z-value", "Shrinkage factor")
}

probability_figure <- function(d, ratios, level) {
  d <- check_number(d, "non_negative")
  ratios <- check_settings(if (is.null(ratios)) c(0.5, 1, 2) else ratios, "positive", "c")
  pairs <- expand.grid(to = theory_z, ratio = ratios, so = 1)
  pairs$sr <- 1 / sqrt(pairs$ratio)
  forecasts <- forecastReplication(pairs, c("N", "S", "H", "SH"), tau = sqrt(d), level = level)
  data <- data.frame(
    x = forecasts$to, y = forecasts$pSignificant, series = in_order(forecasts$method),
    column = in_order(forecasts$ratio, function(c) paste("c =", format_plain(as.double(c))))
  )
  new_figure(data, x = "x", y = "y", colour = "series", linetype = "series") +
    reference_line(x = p2z(level, "one.sided")) +
    ggplot2::geom_line(linewidth = 0.7) +
    series_scales(data$series, NULL, "linetype", method_title(levels(data$series))) +
    wrapped_panels(data, "column", ncol = min(length(ratios), 3L)) +
    z_axis(c(0.5, 0.05, 0.001)) +
    share_axis(y_axis) +
    ggplot2::theme(strip.placement = "outside") +
    figure_labels(
      "Original z-value", "Probability of a significant replication",
      "c is the replication's relative size. Dashed vertical line: a just significant original.",
      describe_significance(level),
      paste0("H and SH have a relative heterogeneity of ", format_plain(d), ".")
    )
}

spread_figure <- function() {
  data <- data.frame(tau = seq(0, 0.2, by = 0.002))
  data$spread <- spreadFromTau(data$tau)
  sizes <- data.frame(tau = 0, spread = c(0.1, 0.3, 0.5), label = c("Small", "Medium", "Large"))
  new_figure(data, x = "tau", y = "spread") +
    reference_line(y = sizes$spread, linetype = "dotted") +
    reference_line(x = default_tau("z")) +
    ggplot2::geom_text(aes_of(label = "label"), sizes, hjust = 0, vjust = -0.5, size = 3.2) +
    ggplot2::geom_line(colour = figure_colours[["blue"]], linewidth = 0.7) +
    x_axis(0:5 * 0.04) +
    y_axis(0:7 / 10) +
    figure_labels(
      expression("Heterogeneity" ~ tau ~ "on Fisher's z scale"),
      "Width of the central 95% of true correlations",
      "Dotted: Cohen's sizes of a correlation. Dashed: the default heterogeneity."
    )
}

# Midpoints, because a Beta density can be infinite at either end.
unit_grid <- (seq_len(400L) - 0.5) / 400

# The prior Beta(x, y) of alpha, and the posterior after a perfect, infinitely large replication.
alpha_bounds <- function(x, y) {
  curve <- function(x) data.frame(x = unit_grid, y = dgenbeta(unit_grid, x, y, lambda = 1))
  stack_tables(list(Prior = curve(x), `Limiting posterior` = curve(x + 0.5)), "bound")
}

describe_beta <- function(x, y) paste0("Beta(", format_plain(x), ", ", format_plain(y), ")")

limit_figure <- function(x, y) {
  data <- alpha_bounds(x, y)
  labels <- paste(levels(data$bound), describe_beta(x + c(0, 0.5), y))
  new_figure(data, x = "x", y = "y", colour = "bound", linetype = "bound") +
    ggplot2::geom_line(linewidth = 0.7) +
    series_scales(data$bound, NULL, "linetype", labels) +
    x_axis(0:4 / 4) +
    density_axis() +
    figure_labels(
      expression("Power parameter" ~ alpha), "Density",
      "The limit is that of an ever larger replication with exactly the original's estimate."
    )
}

matching_prior_figure <- function(x, y) {
  data <- stack_tables(list(
    `"Power parameter" ~ alpha` = data.frame(x = unit_grid, y = dgenbeta(unit_grid, x, y, 1)),
    `"Relative heterogeneity" ~ I^2` = data.frame(x = unit_grid, y = dgenbeta(unit_grid, y, x, 2))
  ))
  new_figure(data, x = "x", y = "y") +
    ggplot2::geom_line(colour = figure_colours[["blue"]], linewidth = 0.7) +
    parameter_panels("fixed") +
    x_axis(0:4 / 4) +
    density_axis() +
    figure_labels(NULL, "Prior density", paste0(
      "A power prior with ", describe_beta(x, y), " on the left, and a hierarchical model with Gen",
      sub(")", ", 2)", describe_beta(y, x), fixed = TRUE),
      " on the right, give the same posterior of the effect."
    ))
}

# Panels side by side whose `column` is a plotmath title, set below them as that of an axis.
parameter_panels <- function(scales) {
  list(
    ggplot2::facet_wrap(
      "column", scales = scales, labeller = ggplot2::label_parsed, strip.position = "bottom"
    ),
    strips_as_axes()
  )
}

strips_as_axes <- function() {
  ggplot2::theme(
    strip.placement = "outside", strip.background.x = ggplot2::element_blank(),
    strip.text.x = ggplot2::element_text(size = 11)
  )
}
