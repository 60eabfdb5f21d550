# The report's sections, and what they share. Each takes the list from analyse_for_report() and the
# page, and returns HTML.

report_sections <- function() {
  list(
    Summary = summary_section, Data = data_section, `Replication success` = success_section,
    Forecasts = forecast_section, `Power priors` = power_prior_section
  )
}

is_one_pair <- function(results) nrow(results$used) == 1L

# Estimates of a result's `rows` as the figures show them, with their interval if there are three.
format_estimates <- function(x, rows, ...) {
  units <- result_units(x)
  text <- lapply(list(...), function(value) {
    value <- units$show(value, rows)
    ifelse(units$is_z[rows] | is.na(value), format_fixed(value), format_effect(value, x$so[rows]))
  })
  if (length(text) == 1L) text[[1L]] else do.call(format_interval, text)
}

# The columns that name the pairs at `rows` of a result.
study_cells <- function(x, rows) list(Study = x$study[rows], Group = x[["group"]][rows])

# The height of a figure that lists `count` lines, or sorts them if they are too many to name.
listing_height <- function(count, per_line, margins) {
  if (count > figure_limits[["named"]]) 6.5 else margins + per_line * count
}
