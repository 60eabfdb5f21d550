#' The sample size of the small-telescopes approach
#'
#' Finds the replication that, if the true effect is zero, shows with a given
#' probability that the effect is too small for the original to have detected.
#'
#' @details
#' The small effect is the one for which the original had a power of 1/3 at
#' two-sided 0.05, ignoring the opposite tail: `1.529 * so`. Rejecting it takes
#' `sr = smallEffect / (qnorm(1 - level) + qnorm(power))`. At the defaults the
#' replication is 2.64 times the size of the original, whatever that found.
#'
#' @inheritParams designReplication
#' @param power The probability of rejecting the small effect. It must be above
#'   `level`.
#' @param level The one-sided level of that test.
#' @return A data frame with a row for each original. It has the columns of
#'   `pairs`; `smallEffect`, with the original's sign; `level`; and `sr`, `c`,
#'   `n`, `n1`, `n2`, `nAnalysed`, `power`, `target`, `attrition` and `note` as
#'   in [designReplication()].
#' @source Simonsohn (2015).
#' @family criteria
#' @examples
#' smallTelescopesSize(effectSize(d = 0.45, n1 = 40, n2 = 40))
#' @order 1
#' @export
smallTelescopesSize <- function(pairs, power = 0.8, level = 0.05, allocation = NULL, attrition = 0,
                                scale = NULL) {
  table <- read_originals(pairs, scale)
  target <- check_number(power, "probability", table$rows)
  level <- check_number(level, "probability")
  too_low <- match(TRUE, target <= level)
  if (!is.na(too_low)) stop_argument("power", "above `level`", power, too_low)
  attrition <- read_attrition(attrition, table$rows)

  design <- telescopes_design_cpp(table$to, table$so, target, level)
  size <- recruit(table, design$sr, allocation, attrition)
  added <- c(design, size$columns, list(
    power = telescopes_power_cpp(design$smallEffect, size$se, level), target = target,
    level = level, attrition = attrition
  ))
  result <- new_result(set_aside_pooling(table), added, "replicast_telescopes", note = size$note)
  warn_missing(result$sr, result$note)
  result
}
