# Printouts of powers, whose layout by design prior also serves the sample sizes.

#' @name replicationPower
#' @param n The number of studies to print.
#' @param ... Not used.
#' @export
print.replicast_power <- function(x, n = 3, ...) {
  if (nrow(x) == 0L || !is_intact(x, c(plan_columns, "sr", "power"))) {
    return(NextMethod())
  }
  shown <- first_studies(x, n)
  cat_wrapped("Probability of success under each design prior", describe_sites(shown), ".")
  labels <- label_studies(shown, c("to", "so", "tr"))
  cat_by_prior(shown, labels, format_fixed(shown$power), size_cells(shown, labels))
  cat_row_notes(labels, paste0(shown$criterion, " (", shown$prior, ")"), shown[["note"]])
  cat_prior_advice(shown)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

# The column that tells a study's sizes apart, if any study has several.
size_cells <- function(x, labels) {
  if (identical(x$sr, x$sr[match(labels, labels)])) {
    return(NULL)
  }
  if (is_intact(x, "nr")) list(nr = format_people(x$nr)) else list(sr = format_plain(x$sr))
}

# Prints a cell for each row of a power or a design, with the priors side by side. Settings that
# differ between the rows get a column.
cat_by_prior <- function(x, labels, cells, sizes = NULL) {
  several <- length(unique(labels)) > 1L
  settings <- c("tau", "sites", "analysis", "directional", "priorMean", "priorSd")
  varying <- Filter(Negate(is_constant), x[names(x) %in% c(settings, "target", "attrition")])
  varying <- lapply(varying, function(x) if (is.numeric(x)) format_plain(x) else paste(x))
  keys <- c(if (several) list(study = labels), criterion_cells(x), sizes, varying)
  cat_grid(keys, x$prior, cells, left = 1L + several)
}

describe_sites <- function(x) {
  parts <- c(
    if (is_constant(x$tau) && isTRUE(x$tau[1L] > 0)) paste("tau =", format_plain(x$tau[1L])),
    if (is_constant(x$sites) && isTRUE(x$sites[1L] > 1)) count_of(x$sites[1L], "site")
  )
  if (length(parts) > 0L) paste(", with", enumerate(parts))
}

cat_prior_advice <- function(x) {
  is_learned <- x$prior %in% "learned"
  if (!any(is_learned)) {
    return(invisible())
  }
  is_shipped <- all(x$model[is_learned] == model_text(shipped_coefficients))
  cat_wrapped(
    "Rely on the learned prior: it comes from past replications",
    if (isTRUE(is_shipped)) {
      ", mostly in psychology, where the other priors expect more successes than there were"
    },
    ".",
    if (any(x$tau > 0, na.rm = TRUE)) " It has its own heterogeneity, so `tau` does not widen it.",
    if (isTRUE(is_shipped)) field_caution(x)
  )
}

# Prints a summary's groups and criteria, and the text from `cells()` under each prior.
cat_prior_summary <- function(x, n, title, cells) {
  shown <- head_rows(x, n)
  groups <- group_cells(shown, "criterion")
  cat_wrapped(title)
  cat_grid(c(groups, criterion_cells(shown)), shown$prior, cells(shown), length(groups) + 1L)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

#' @export
print.replicast_power_summary <- function(x, n = 200, ...) {
  if (nrow(x) == 0L || !is_intact(x, c("criterion", "level", "prior", "n", "expected"))) {
    return(NextMethod())
  }
  cat_prior_summary(x, n, "Expected successes under each design prior.", function(shown) {
    paste(format_fixed(shown$expected, 1L), "of", format_count(shown$n))
  })
}
