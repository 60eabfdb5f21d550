#' Score forecasts against what the replications found
#'
#' Adds proper scores to each forecast. Smaller scores are better.
#'
#' @param forecasts A result of [forecastReplication()] that has the
#'   replications' estimates. They may have been added since, as `tr`, `fisr` or
#'   `rr`.
#' @return `forecasts` with these columns, for a forecast with density \eqn{f}
#'   and distribution function \eqn{F}:
#'   * `qs`: the quadratic score, \eqn{\int f^2 - 2 f(t_r)};
#'   * `ls`: the logarithmic score, \eqn{-\log f(t_r)};
#'   * `crps`: the continuous ranked probability score,
#'     \eqn{\int (F(x) - 1(x \ge t_r))^2 dx};
#'   * `pit`: the probability integral transform, \eqn{F(t_r)};
#'   * `covered`: whether the prediction interval holds the estimate;
#'   * `significant`: whether the replication is significant in the original's
#'     direction;
#'   * `brier`: the squared difference of `significant` and `pSignificant`.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' scoreForecasts(forecastReplication(RProjects[1:5, ], method = "SH"))
#' @export
scoreForecasts <- function(forecasts) {
  outcomes <- read_outcomes(forecasts)
  begin_stages(1L)
  scores <- stage(score_rows(forecasts, outcomes))
  result <- new_result(outcomes, scores, "replicast_forecasts")
  if (anyNA(result$brier)) {
    unexplained <- is.na(result$brier) & is.na(result$note)
    result$note[unexplained] <- "`pSignificant` or `level` is missing"
  }
  warn_missing(result$brier, result$note)
  result
}

# The pairs behind a forecast table, now with the replications' estimates.
read_outcomes <- function(forecasts) {
  forecast_to <- result_column(forecasts, "to")
  outcomes <- read_pairs(forecasts, name = "forecasts")
  if (!identical(outcomes$to, forecast_to) && any(outcomes$to != forecast_to, na.rm = TRUE)) {
    raise_error(
      "`forecasts` were made from the column `to`, so scoring them needs the column `tr`.",
      class = "replicast_error_table"
    )
  }
  outcomes
}

forecast_level <- function(forecasts) {
  collapse_constant(result_column(forecasts, "level", "probability"))
}

score_rows <- function(forecasts, outcomes) {
  pairs <- lapply(outcomes[c("to", "tr", "sr")], recycling_source)
  c(
    score_estimates_cpp(
      forecasts, result_column(forecasts, "lower", "any"), result_column(forecasts, "upper", "any"),
      pairs$tr
    ),
    score_significance_cpp(
      result_column(forecasts, "pSignificant", "unit"), pairs$to, pairs$tr, pairs$sr,
      forecast_level(forecasts)
    )
  )
}
