#' A forecast model as a table
#'
#' Methods for `tidy()` and `glance()` of the package generics, which broom also
#' exports. The other results of the workflow are data frames already.
#'
#' @param x A model from [fitForecastModel()] or [shippedForecastModel()].
#' @param ... Not used.
#' @return `tidy()` gives a data frame with a row for each coefficient: its
#'   `term`, `estimate` and `meaning`.
#'
#'   `glance()` gives one row: the numbers of pairs (`nobs`), `groups`, `excluded`
#'   pairs and `folds`, and the model's held-out `crps`, `ls`, `brier` and
#'   `coverage`, which are `NA` if it has no scores.
#' @source [shippedForecastModel()] defines the coefficients.
#' @family forecasts
#' @examplesIf requireNamespace("generics", quietly = TRUE)
#' generics::tidy(shippedForecastModel())
#' generics::glance(shippedForecastModel())
#' @exportS3Method generics::tidy
tidy.replicast_model <- function(x, ...) {
  new_table(list(
    term = coefficient_names, estimate = unname(model_coefficients(x)),
    meaning = unname(coefficient_meanings[coefficient_names])
  ))
}

#' @rdname tidy.replicast_model
#' @exportS3Method generics::glance
glance.replicast_model <- function(x, ...) {
  held_out <- lapply(stats::setNames(nm = c("crps", "ls", "brier", "coverage")), function(score) {
    if (is.null(x$scores)) NA_real_ else x$scores[[score]][x$scores$method == "L"]
  })
  counts <- list(nobs = x$pairs, groups = x$groups, excluded = x$excluded, folds = x$folds)
  new_table(c(counts, held_out))
}
