# Prepares results for a figure: the rows that it can show, their labels, panels and units.

figure_limits <- c(points = 5000, studies = 1000, named = 40, panels = 36, series = 8)

# Checks a plot method's call, and returns its `type`: one of `types`, or else `default`.
start_figure <- function(x, needed, type, types, ..., default = types[1L]) {
  check_installed("ggplot2", "A plot")
  if (...length() > 0L) {
    name <- c(names(list(...)), "")[1L]
    raise_error(
      "This plot has no ",
      if (nzchar(name)) paste("argument", backtick(name)) else "more arguments",
      ".\nChange a figure by adding to it, as in plot(x) + ggplot2::labs(title = \"Title\").",
      class = "replicast_error_argument"
    )
  }
  if (!has_columns(x, needed)) {
    raise_error(
      "`x` must keep its columns to be plotted, but it has no ",
      enumerate(backtick(setdiff(needed, names(x))), "or"),
      ".\nplot(as.data.frame(x)) plots the remaining columns against each other.",
      class = "replicast_error_table"
    )
  }
  if (is.data.frame(x) && nrow(x) == 0L) stop_empty_figure("it has no rows")
  if (is.null(type)) default else check_choice(type, types)
}

stop_empty_figure <- function(reason) {
  raise_error("There is nothing to plot: ", reason, ".", class = "replicast_error_table")
}

check_figure_size <- function(count, noun, advice, limit = figure_limits[[noun]]) {
  if (count > limit) {
    raise_error(
      "This figure would have ", format_count(count), " ", noun, ", and the limit is ",
      format_count(limit), ".\n", advice,
      class = "replicast_error_size"
    )
  }
}

# The `rows` to draw, which are the usable ones, thinned evenly to `limit`, and a `caption` that
# accounts for the others.
choose_rows <- function(usable, noun, limit = figure_limits[["points"]]) {
  rows <- which(usable)
  count <- length(rows)
  if (count == 0L) stop_empty_figure(paste("no", noun, "has the values that this figure needs"))
  if (count > limit) rows <- rows[round(seq(1, count, length.out = limit))]
  lost <- length(usable) - count
  list(rows = rows, caption = c(
    if (count > limit) {
      paste0("Drawn: ", format_count(limit), " of ", count_of(count, noun), ", at even steps.")
    },
    if (lost > 0L) paste0("Not shown, for want of a value: ", count_of(lost, noun), ".")
  ))
}

take_rows <- function(x, rows) {
  take <- function(column) if (is.null(dim(column))) column[rows] else column[rows, , drop = FALSE]
  new_table(lapply(x, take), rows = length(rows))
}

as_factor <- function(codes, levels) structure(as.integer(codes), levels = levels, class = "factor")

# A factor whose levels are in order of appearance.
in_order <- function(x, titles = identity, width = 40L) {
  values <- unique(x)
  as_factor(match(x, values), distinct_labels(titles(as.character(values)), width))
}

as_series <- function(x, ...) {
  check_figure_size(length(unique(x)), "series", "Plot some of the rows at a time.")
  in_order(x, ...)
}

yes_or_no <- function(is_yes, yes, no) as_factor(2L - is_yes, c(yes, no))

# The factor of each row's panel, from a list of columns. Without any, its one level is "".
panel_of <- function(columns, rows) {
  if (length(columns) == 0L) {
    return(as_factor(rep.int(1L, rows), ""))
  }
  groups <- group_rows(columns, rows)
  check_figure_size(groups$count, "panels", "Use fewer groups, or plot some of them at a time.")
  as_factor(groups$group, distinct_labels(group_labels(groups$keys)))
}

by_columns <- function(x, by) .subset(x, check_columns(by, x))

report_unused_by <- function(by, type) {
  if (!is.null(by)) raise_message("`by` is not used by type = \"", type, "\".")
}

summary_panels <- function(x, first) panel_of(summary_groups(x, first), nrow(x))

scale_titles <- c(
  z = "correlation", smd = "standardised mean difference", logOR = "log odds ratio",
  logRR = "log risk ratio", other = "estimate"
)

# How to show estimates on `scale`: the `title` of their axis, `show(values, rows)`, which turns
# Fisher's z into correlations, and, if scales are mixed, a list `split` of the column to keep
# them apart by.
effect_units <- function(scale, rows) {
  title <- unname(scale_titles[scale])
  title[is.na(title)] <- "estimate"
  is_mixed <- !is_constant(title)
  is_z <- rep_len(scale %in% "z", rows)
  list(
    title = if (is_mixed) "estimate" else title[1L], is_z = is_z,
    split = if (is_mixed) list(.scale = title),
    show = function(values, rows) ifelse(is_z[rows], tanh(values[rows]), values[rows])
  )
}

result_units <- function(x) effect_units(read_scale(NULL, x, "plain", nrow(x)), nrow(x))

# For densities: far enough out, tanh() rounds to 1, and the axis has to stay Fisher's z.
density_units <- function(x, lower, upper) {
  units <- result_units(x)
  if (any(pmax(-lower, upper)[units$is_z] > 7, na.rm = TRUE)) {
    units <- effect_units(NA_character_, nrow(x))
  }
  units
}

capitalise <- function(text) paste0(toupper(substr(text, 1L, 1L)), substring(text, 2L))

# "95% prediction intervals"
describe_level <- function(conf.level, what) {
  paste(enumerate(format_share(utils::head(unique(conf.level), 3L)), "or"), what)
}

# The density of tanh(z) at tanh(z), where `is_z`, from that of z.
shown_density <- function(density, at, is_z) ifelse(is_z, density * cosh(at)^2, density)

# Numbers the studies of a result that stacks them in blocks, in order of appearance, and returns
# the factor of their labels. Studies that are alike in `columns` are told apart by their order.
study_of <- function(x, columns, block) {
  labels <- study_labels(x, NULL)
  alike <- .subset(x, intersect(columns, names(x)))
  if (!is.null(labels)) alike$label <- trim_text(labels)
  alike <- group_rows(alike, nrow(x))$group
  key <- paste(alike, stats::ave(alike, paste(alike, as.integer(block)), FUN = seq_along))
  first <- which(!duplicated(key))
  as_factor(match(key, key[first]), name_studies(labels[first], seq_along(first)))
}

# The labels of some `rows` of a table that has one row for each study, as a factor.
studies_at <- function(x, rows) {
  as_factor(seq_along(rows), name_studies(study_labels(x, NULL)[rows], rows))
}

method_titles <- c(
  N = "naive", S = "shrinkage", H = "heterogeneity", SH = "shrinkage and heterogeneity",
  L = "learned"
)

score_titles <- c(qs = "Quadratic score", ls = "Log score", crps = "CRPS", brier = "Brier score")

criterion_titles <- c(
  sameDirection = "Same direction", significance = "Significance", twoTrials = "Two-trials rule",
  meta = "Meta-analysis", edgington = "Edgington's method",
  scepticalNominal = "Sceptical p, nominal", scepticalGolden = "Sceptical p, golden",
  scepticalControlled = "Sceptical p, controlled", bfReplication = "Replication BF",
  bfReplicationTrunc = "Replication BF, truncated", bfSceptical = "Sceptical BF",
  bfScepticalTrunc = "Sceptical BF, truncated", bfDefault = "Default BF",
  bfPowerPrior = "Power-prior BF", equivalence = "Equivalent estimates",
  tost = "Replication near zero", tostBoth = "Both near zero", bfEquality = "Equality BF",
  originalInCi = "Original in replication's CI", replicationInCi = "Replication in original's CI",
  qTest = "Q-test", predictionInterval = "Prediction interval",
  smallTelescopes = "Small telescopes", atLeastAsLarge = "At least as large"
)

# The title of each id, or the id itself where it has none.
title_of <- function(id, titles) unname(ifelse(id %in% names(titles), titles[id], id))

# "Naive (N)", for legends.
method_title <- function(id) {
  ifelse(id %in% names(method_titles), paste0(capitalise(method_titles[id]), " (", id, ")"), id)
}

# The key to the methods' letters, and the caution that the `note` of an evaluation may hold.
describe_methods <- function(id, note = NULL) {
  id <- intersect(id, names(method_titles))
  c(
    if (length(id) > 0L) paste0(paste0(id, ": ", method_titles[id], collapse = "; "), "."),
    if (any(grepl(in_sample_note, note, fixed = TRUE))) {
      "L was learned from some of these pairs, which flatters it."
    }
  )
}

# Each row's criterion as a factor. One that occurs at a few levels is listed once for each.
criterion_of <- function(x) {
  groups <- group_criteria(x, NULL)
  keys <- groups$keys
  levels_each <- stats::ave(seq_len(groups$count), keys$criterion, FUN = length)
  titles <- title_of(keys$criterion, criterion_titles)
  by_level <- levels_each > 1L & levels_each <= 5L
  titles[by_level] <- paste(titles, "at", format_level(keys$criterion, keys$level))[by_level]
  as_factor(match(titles, unique(titles))[groups$group], unique(titles))
}
