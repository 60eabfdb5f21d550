# The look that all figures share. Colour never carries a meaning alone: shape or line type repeats
# it, for greyscale and for colour-blind readers.

# From the palette of Okabe and Ito, without its yellow, which is faint on white.
figure_colours <- c(
  black = "#000000", orange = "#E69F00", sky = "#56B4E9", red = "#D55E00", blue = "#0072B2",
  green = "#009E73", purple = "#CC79A7", grey = "#777777"
)
figure_shapes <- c(1, 2, 15, 17, 16, 5, 6, 4)
figure_lines <- c("13", "22", "1343", "83", "solid", "44", "2262", "11")
guide_grey <- "grey45"

# A method keeps its look in every figure, and shares it with the design prior that it is.
series_slots <- c(
  N = 1L, S = 2L, H = 3L, SH = 4L, L = 5L,
  conditional = 1L, informative = 2L, predictive = 3L, EB = 4L, learned = 5L
)

check_installed <- function(package, purpose) {
  if (!requireNamespace(package, quietly = TRUE)) {
    raise_error(
      purpose, " needs the package ", package, ".\nInstall it with install.packages(\"", package,
      "\").",
      class = "replicast_error_package"
    )
  }
}

# aes() from the names of columns.
aes_of <- function(...) do.call(ggplot2::aes, lapply(c(...), as.name))

new_figure <- function(data, ...) {
  text <- ggplot2::element_text
  ggplot2::ggplot(data, aes_of(...)) +
    ggplot2::theme_bw(base_size = 11) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_line(colour = "grey93", linewidth = 0.4),
      panel.spacing.x = ggplot2::unit(17, "pt"),
      panel.spacing.y = ggplot2::unit(9, "pt"),
      strip.background = ggplot2::element_rect(fill = "grey95", colour = NA),
      strip.background.y = ggplot2::element_blank(),
      strip.text.y = text(angle = 0, hjust = 0),
      axis.title.x.bottom = text(margin = ggplot2::margin(t = 6)),
      axis.title.y.left = text(margin = ggplot2::margin(r = 6)),
      axis.text = text(colour = "grey15"),
      legend.position = "bottom",
      legend.margin = ggplot2::margin(0, 0, 0, 0),
      plot.margin = ggplot2::margin(6, 12, 6, 6),
      plot.caption = text(hjust = 0, colour = "grey25", lineheight = 1.1),
      plot.caption.position = "plot"
    )
}

# Titles of the axes, and a caption from the sentences in `...`.
figure_labels <- function(x, y, ...) {
  caption <- paste(c(...), collapse = " ")
  ggplot2::labs(x = x, y = y, caption = if (nzchar(caption)) wrap_text(caption, 100L))
}

# One legend for the levels of the factor `series`, by colour and the aesthetics in `also`.
series_scales <- function(series, title, also, labels = levels(series)) {
  slot <- series_slots[levels(series)]
  slot[duplicated(slot)] <- NA
  free <- setdiff(c(5L, 4L, 6L, 1L, 7L, 2L, 3L, 8L), slot)
  slot[is.na(slot)] <- rep_len(free, sum(is.na(slot)))
  looks <- list(colour = figure_colours, shape = figure_shapes, linetype = figure_lines)
  looks <- lapply(looks[c("colour", also)], `[`, slot)
  c(
    manual_scales(looks, levels(series), title, labels, limits = levels(series)),
    if ("linetype" %in% also) list(ggplot2::theme(legend.key.width = ggplot2::unit(28, "pt")))
  )
}

# The same for a factor whose levels say yes, no and, if there is a third, unknown.
verdict_scales <- function(verdict, title = NULL) {
  looks <- list(colour = figure_colours[c("blue", "red", "grey")], shape = c(16, 4, 1))
  manual_scales(lapply(looks, utils::head, nlevels(verdict)), levels(verdict), title)
}

manual_scales <- function(looks, levels, title, labels = levels, ...) {
  is_long <- sum(nchar(labels) + 10L, nchar(format(title))) > 100L
  legend <- ggplot2::guide_legend(
    ncol = if (is_long) max(2L, 90L %/% (max(nchar(labels)) + 10L)), nrow = if (!is_long) 1L,
    byrow = TRUE, order = 1L
  )
  lapply(names(looks), function(aesthetic) {
    ggplot2::scale_discrete_manual(
      aesthetic,
      values = stats::setNames(looks[[aesthetic]], levels), breaks = levels, labels = labels,
      name = title, guide = legend, ...
    )
  })
}

reference_line <- function(x = NULL, y = NULL, linetype = "dashed") {
  style <- list(colour = guide_grey, linetype = linetype, linewidth = 0.4)
  if (is.null(x)) {
    do.call(ggplot2::geom_hline, c(list(yintercept = y), style))
  } else {
    do.call(ggplot2::geom_vline, c(list(xintercept = x), style))
  }
}

identity_line <- function() {
  ggplot2::geom_abline(colour = guide_grey, linetype = "dashed", linewidth = 0.4)
}

# Text in a top corner of each panel; `data` has `label` and the columns of the facets.
corner_text <- function(data, right = FALSE) {
  ggplot2::geom_text(
    ggplot2::aes(x = !!if (right) Inf else -Inf, y = Inf, label = !!as.name("label")), data,
    hjust = if (right) 1.1 else -0.2, vjust = 1.5, size = 2.9, inherit.aes = FALSE
  )
}

# Few enough breaks that their labels do not touch in a narrow panel.
few_breaks <- function(limits) {
  for (wanted in 4:2) {
    breaks <- pretty(limits, wanted)
    breaks <- breaks[breaks >= limits[1L] & breaks <= limits[2L]]
    if (length(breaks) <= 4L) break
  }
  breaks
}

format_breaks <- function(x, ...) format(x, trim = TRUE, big.mark = ",", scientific = 4L, ...)

x_axis <- function(breaks = few_breaks, labels = format_breaks, ...) {
  ggplot2::scale_x_continuous(breaks = breaks, labels = labels, ...)
}

y_axis <- function(breaks = ggplot2::waiver(), labels = format_breaks, ...) {
  ggplot2::scale_y_continuous(breaks = breaks, labels = labels, ...)
}

share_axis <- function(axis, breaks = 0:4 / 4) {
  axis(breaks = breaks, labels = format_percent, limits = function(range) range(0, 1, range))
}

# A logarithmic axis, which turns to powers of ten where the numbers get long.
size_axis <- function() {
  breaks <- function(limits) {
    decades <- log10(limits)
    if (diff(decades) > 2.5) {
      return(10^unique(round(few_breaks(decades))))
    }
    grDevices::axisTicks(decades, log = TRUE, nint = 5L)
  }
  labels <- function(x) {
    exponent <- log10(x)
    if (any(abs(exponent) > 4, na.rm = TRUE) && all(exponent == round(exponent), na.rm = TRUE)) {
      return(str2expression(paste0("10^", exponent)))
    }
    format_breaks(x, drop0trailing = TRUE)
  }
  ggplot2::scale_x_log10(
    breaks = breaks, labels = labels, guide = ggplot2::guide_axis(check.overlap = TRUE)
  )
}

# Points fade and shrink as they crowd.
point_layer <- function(count, ...) {
  crowding <- findInterval(count, c(30, 1000)) + 1L
  ggplot2::geom_point(
    ...,
    size = c(2.2, 1.6, 0.8)[crowding], alpha = c(1, 0.85, 0.5)[crowding], na.rm = TRUE
  )
}

wrap_text <- function(text, width) {
  text <- gsub(sprintf("(\\S{%d})(?=\\S)", width), "\\1 ", text, perl = TRUE)
  vapply(strwrap(text, width + 1L, simplify = FALSE), paste, "", collapse = "\n")
}

strip_labeller <- function(width) ggplot2::as_labeller(function(text) wrap_text(text, width))

is_split <- function(panel) !is.null(panel) && !identical(levels(panel), "")

# A panel for each level of the factor `name` in `data`.
wrapped_panels <- function(data, name = "panel", scales = "fixed", ncol = NULL) {
  if (!is_split(data[[name]])) {
    return(NULL)
  }
  count <- length(unique(data[[name]]))
  if (is.null(ncol)) ncol <- min(ceiling(sqrt(count)), 4L)
  ggplot2::facet_wrap(name, ncol = ncol, scales = scales, labeller = strip_labeller(84L %/% ncol))
}

# A row of panels for each level of `panel`, and a column for each of `column`.
crossed_panels <- function(data, scales = "fixed", space = "fixed", ncol = NULL) {
  if (!is_split(data$panel)) {
    return(wrapped_panels(data, "column", if (scales == "fixed") "fixed" else "free_x", ncol))
  }
  width <- max(64L %/% max(nlevels(data$column), 1L), 13L)
  ggplot2::facet_grid(
    if (is_split(data$column)) panel ~ column else panel ~ .,
    scales = scales, space = space,
    labeller = ggplot2::labeller(.rows = strip_labeller(16L), .cols = strip_labeller(width))
  )
}
