#' How the scores depend on the heterogeneity
#'
#' Gives the mean scores of methods H and SH on a grid of `tau`, and the value
#' that minimises each. The whole grid is searched, because the curve for SH has
#' a kink wherever a pair's shrinkage factor reaches 0, and can have several
#' local minima.
#'
#' @inheritParams forecastReplication
#' @inheritParams evaluateForecasts
#' @param tau The grid. By default, 401 values from 0 to five times the scale's
#'   default, which is steps of 0.001 for Fisher's z. On other scales it follows
#'   the differences between replications and originals.
#' @return A data frame with a row for each group, `method`, `score` (`"qs"`,
#'   `"ls"`, `"crps"`) and `tau`:
#'   * `n`: the number of pairs;
#'   * `mean`: their mean score;
#'   * `tauMin`, `meanMin`: the grid's best `tau` for this curve, and its score.
#'
#'   `summary()` gives one row for each curve, with its minimum.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' tauSensitivity(RProjects, by = "project")
#' @export
tauSensitivity <- function(pairs, by = NULL, tau = NULL, scale = NULL) {
  table <- read_pairs(pairs, scale = scale)
  groups <- group_rows(.subset(pairs, check_columns(by, pairs)), table$rows)
  if (is.null(tau)) tau <- default_tau_grid(table)
  tau <- check_number(tau, "non_negative", max(length(tau), 1L))
  check_size(6 * groups$count * length(tau))
  usable <- groups$group
  unusable <- which(!is.na(table$note))
  if (length(unusable) > 0L) {
    usable[unusable] <- NA_integer_
    raise_warning(
      "Left out ", count_of(length(unusable), "pair"), ". The first: ",
      table$note[unusable[1L]], ".",
      class = "replicast_warning_rows"
    )
  }

  per_group <- function(values) rep(values, each = length(tau))
  rows <- groups$count * length(tau)
  parts <- list()
  begin_stages(2L)
  for (method in c("H", "SH")) {
    means <- stage(
      tau_scores_cpp(usable, groups$count, table, !is.null(table$tau), method == "SH", tau)
    )
    for (score in names(means)) {
      curves <- matrix(means[[score]], groups$count, length(tau), byrow = TRUE)
      best <- max.col(-curves, ties.method = "first")
      parts <- c(parts, list(list(
        method = rep(method, rows), score = rep(score, rows), tau = rep_len(tau, rows),
        n = per_group(tabulate(usable, groups$count)), mean = means[[score]],
        tauMin = per_group(tau[best]), meanMin = per_group(curves[cbind(seq_along(best), best)])
      )))
    }
  }
  stack_groups(parts, groups, "replicast_sensitivity", each = length(tau))
}

default_tau_grid <- function(table) {
  usual <- unique(default_tau(table$scale))
  if (length(usual) == 1L && !is.na(usual)) {
    return(0:400 * usual / 80)
  }
  # No forecast gains from a tau beyond the largest error that it could have to explain.
  reach <- max(abs(table$tr - table$to), abs(table$tr), table$sr, 0, na.rm = TRUE)
  seq(0, min(signif(reach, 2L), .Machine$double.xmax), length.out = 401L)
}

#' @rdname tauSensitivity
#' @param x,object A result of `tauSensitivity()`.
#' @export
summary.replicast_sensitivity <- function(object, ...) {
  if (!is_intact(object, c("method", "score", "tau", "n", "tauMin", "meanMin"))) {
    return(NextMethod())
  }
  curves <- as.data.frame(object)[setdiff(names(object), c("tau", "mean"))]
  first <- sort(group_rows(curves, nrow(curves))$first)
  new_table(lapply(curves, `[`, first))
}

#' @rdname tauSensitivity
#' @export
print.replicast_sensitivity <- function(x, n = 40, ...) {
  if (nrow(x) == 0L || !is_intact(x, c("method", "score", "tau", "n", "tauMin", "meanMin"))) {
    return(NextMethod())
  }
  minima <- summary(x)
  shown <- head_rows(minima, n)
  cat_wrapped(
    "The tau with the smallest mean score, among ", count_of(length(unique(x$tau)), "value"),
    " from ", format(min(x$tau)), " to ", format(max(x$tau)), "."
  )
  keys <- key_columns(shown, "score")
  cat_table(left = length(keys), c(keys, list(
    n = shown$n, tau = format(shown$tauMin, digits = 3L), score = format(shown$meanMin, digits = 2L)
  )))
  if (any(minima$tauMin == max(x$tau), na.rm = TRUE)) {
    cat_wrapped("Some minima are at the end of the grid; a longer `tau` may find better ones.")
  }
  cat_remainder(minima, nrow(shown))
  invisible(x)
}
