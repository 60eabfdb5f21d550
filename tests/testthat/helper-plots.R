# Lays a figure out as for printing, which must raise no warning or message, and returns it.
expect_drawn <- function(figure) {
  testthat::expect_true(inherits(figure, "ggplot"))
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  testthat::expect_silent(ggplot2::ggplotGrob(figure))
  invisible(figure)
}

# The drawn values of each of a figure's layers that has the aesthetics in `...`.
layers_with <- function(figure, ...) {
  wanted <- c(...)
  Filter(function(layer) all(wanted %in% names(layer)), ggplot2::ggplot_build(figure)$data)
}

# Of those, the one with the most rows, and the last if several have as many.
layer_with <- function(figure, ...) {
  layers <- rev(layers_with(figure, ...))
  layers[[which.max(vapply(layers, nrow, 0L))]]
}

drawn_points <- function(figure) layer_with(figure, "x", "y", "shape", "stroke")

drawn_curves <- function(figure) layer_with(figure, "x", "y", "linetype", "linewidth")

count_panels <- function(figure) length(unique(layer_with(figure, "x", "y")$PANEL))

caption_of <- function(figure) gsub("\n", " ", figure$labels$caption)

area_under <- function(curve) {
  curve <- curve[order(curve$x), ]
  sum(diff(curve$x) * (curve$y[-1L] + curve$y[-nrow(curve)]) / 2)
}

example_pair <- data.frame(ro = 0.4, no = 60, rr = 0.2, nr = 150)
