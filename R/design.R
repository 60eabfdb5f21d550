#' How many participants does a replication need?
#'
#' Finds the smallest replication that succeeds with a given probability, by
#' each criterion and under each design prior.
#'
#' @details
#' The replication is taken to have the original's design, so that a standard
#' error corresponds to a number of participants. That needs the original's size:
#' pass an [effectSize()], correlations, or a column `no`. Without it the result
#' has the relative size `c` only.
#'
#' The search has one of three outcomes.
#'
#' * **Attained.** `sr` is the largest standard error whose power reaches the
#'   target, to a relative error below 1e-8.
#' * **Unattainable.** `sr` is `NA`, and `maxPower` is the most that any size
#'   gives. This is common, because a prior that doubts the effect limits the
#'   power, and a weak original can rule a criterion out.
#' * **Reached however small the study.** `sr` is `Inf`. With
#'   `directional = FALSE` a strong original can carry `meta` by itself. The
#'   numbers of participants are then those for `srSafe`.
#'
#' Power need not rise with the size, so the whole curve is searched, and `note`
#' says if a larger study falls short again.
#'
#' The printout marks a size that changes by more than half if the original's
#' z-value moves by 0.02 either way, as it can through rounding alone.
#'
#' @inheritSection replicationPower Design priors
#' @inheritSection replicationPower Several sites
#' @inheritParams replicationPower
#' @param pairs The original studies: an [effectSize()], or a data frame with the
#'   columns `to, so`, or `fiso, se_fiso`, or `ro, no`.
#' @param criterion Names from the first two tables of [assessReplication()]. By
#'   default, all that need no further input, and those that `margin` provides
#'   for.
#' @param power The target: one probability, or one for each original.
#' @param allocation The first group's share of the participants. By default it
#'   is the original's.
#' @param attrition The share of those recruited who are expected to give no
#'   data.
#' @return A data frame with a row for each original, criterion and prior. It has
#'   the columns of `pairs`, with the original's sizes as `no`, `no1` and `no2`,
#'   and
#'   * `criterion`, `prior`;
#'   * `sr`, `c`: the standard error that each site needs, and `so^2 / sr^2`;
#'   * `n`, `n1`, `n2`: the participants to recruit at each site, in all and in
#'     each group, rounded up;
#'   * `nAnalysed`: `n` after attrition; `nTotal`: `n` times `sites`;
#'   * `power`: the power with `nAnalysed` participants, or else at `sr`;
#'   * `maxPower`: the least upper bound of the power over all sizes;
#'   * `srSafe`: the largest standard error up to which the power stays at the
#'     target or above. It is `sr` unless the power is not monotone;
#'   * `target`, `attrition`, and the settings that [replicationPower()] lists;
#'   * `note`.
#'
#'   A table from `poolSites()` keeps its own `sr`, `tau`, `sites` and `pOrig`
#'   with the suffix `Pooled`.
#'
#'   `summary()` returns a row for each group, criterion and prior, with the
#'   numbers of `studies` and of those for which the target is `attainable`, and
#'   among these the medians `medianC` and `medianN`, and the sum `totalN`.
#' @inherit replicationPower source references
#' @family criteria
#' @examples
#' original <- effectSize(d = 0.45, n1 = 40, n2 = 40)
#' designReplication(original, "significance", prior = c("conditional", "predictive"))
#'
#' # Five sites, with heterogeneity, unequal groups and attrition
#' designReplication(original, "significance",
#'   prior = "predictive", tau = 0.1, sites = 5, allocation = 1 / 3, attrition = 0.15
#' )
#'
#' # To show that the effect is below 0.2, if it is in fact 0
#' designReplication(original, "tost", margin = 0.2, prior = "informative", priorSd = 0)
#' @export
designReplication <- function(pairs, criterion = NULL, power = 0.8, prior = NULL, level = NULL,
                              margin = NULL, tau = 0, sites = 1, directional = TRUE,
                              allocation = NULL, attrition = 0, analysis = "random",
                              priorMean = 0, priorSd = NULL, model = NULL, scale = NULL,
                              control = list()) {
  table <- read_originals(pairs, scale)
  target <- check_number(power, "probability", table$rows)
  # Closer to 1, a power has too few digits left to place the size.
  too_high <- match(TRUE, target > 1 - 1e-8)
  if (!is.na(too_high)) stop_argument("power", "at most 1 - 1e-8", power, too_high)
  criteria <- read_criteria(table, criterion, level, margin, for_design = TRUE)
  priors <- read_priors(table, prior, priorMean, priorSd, model)
  layout <- read_site_layout(table, tau, missing(tau), sites, analysis)
  attrition <- read_attrition(attrition, table$rows)
  asked <- cross_criteria(table, criteria, priors, layout, directional, control)

  design <- design_cpp(asked$plan, target)
  planned <- design$sr
  unbounded <- which(planned == Inf & !is.na(design$srSafe))
  planned[unbounded] <- design$srSafe[unbounded]
  size <- recruit(table, planned, allocation, attrition)

  failed <- if (anyNA(design$maxPower)) which(is.na(design$maxPower))
  note <- if (length(failed) > 0L) explain_failures(failed, table, asked$columns)
  note <- join_notes(describe_outcomes(design, note), size$note, length(planned))
  found <- c(list(sr = design$sr, c = (table$so / design$sr)^2), size$columns, list(
    nTotal = size$columns$n * layout$sites, power = power_cpp(asked$plan, size$se),
    maxPower = design$maxPower, srSafe = design$srSafe, target = target, attrition = attrition
  ))
  added <- append(asked$columns, found, after = 2L)
  result <- new_result(set_aside_pooling(table), added, "replicast_design", asked$blocks, note)
  warn_missing(result$sr, result$note)
  result
}

read_originals <- function(pairs, scale) read_pairs(pairs, c("to", "so"), scale = scale)

# The columns of poolSites() describe sites that have been run, and a design's those to come.
set_aside_pooling <- function(table) {
  if (!is.null(table$tau)) {
    pooled <- names(table$carried) %in% c("sr", "tau", "sites", "pOrig")
    names(table$carried)[pooled] <- paste0(names(table$carried)[pooled], "Pooled")
  }
  table
}

read_attrition <- function(attrition, rows) {
  attrition <- check_number(attrition, "unit", rows)
  if (any(attrition == 1)) stop_argument("attrition", "below 1", attrition, match(1, attrition))
  attrition
}

# The participants to recruit for standard errors `se`, and the `se` that those who stay will give.
recruit <- function(table, se, allocation, attrition) {
  size <- participants_for_se(table, se, allocation)
  columns <- list(n = size$n, n1 = size$n1, n2 = size$n2, nAnalysed = size$n)
  if (any(attrition > 0)) {
    inflate <- function(n) ceiling(n / (1 - attrition) - 1e-9)
    columns[c("n1", "n2")] <- lapply(size[c("n1", "n2")], inflate)
    columns$n <- ifelse(is.na(size$n1), inflate(size$n), columns$n1 + columns$n2)
  }
  if (anyNA(size$se)) size$se <- ifelse(is.na(size$se), se, size$se)
  list(columns = columns, se = size$se, note = size$note)
}

# Adds to `note` what a design's `sr`, `srSafe` and `maxPower` mean where they are not the usual.
describe_outcomes <- function(design, note) {
  rows <- length(design$sr)
  short <- which(is.na(design$sr) & !is.na(design$maxPower))
  if (length(short) > 0L) {
    thousandths <- round(1000 * design$maxPower[short])
    distinct <- unique(thousandths)
    texts <- sprintf("the target is unattainable: the power is at most %.3f", distinct / 1000)
    note <- add_notes(note, short, texts[match(thousandths, distinct)], rows)
  }
  unusual <- which(design$sr == Inf | design$sr > replace(design$srSafe, is.na(design$srSafe), 0))
  if (length(unusual) == 0L) {
    return(note)
  }
  safe <- design$srSafe[unusual]
  outcome <- ifelse(is.na(safe), 1L, ifelse(safe < Inf, 2L, 3L)) + 3L * (design$sr[unusual] == Inf)
  add_notes(note, unusual, outcome_notes[outcome], rows)
}

# By `srSafe` (NA, finite, infinite), for a finite `sr` and then an infinite one.
outcome_notes <- c(
  "a much larger study falls short of the target again",
  "some larger studies fall short of the target, but none from `srSafe` on",
  NA,
  "a tiny study reaches the target, but a large one does not",
  "a tiny study reaches the target too, but middling ones do not, so the size is for `srSafe`",
  "a study of any size reaches the target"
)

# Whether a design still has all that its printout and paragraph need.
is_whole_design <- function(x) is_intact(x, design_columns) && has_known_terms(x)

#' @rdname designReplication
#' @param object,x A result of `designReplication()`.
#' @param by Names of columns to group by.
#' @export
summary.replicast_design <- function(object, by = NULL, ...) {
  if (!is_intact(object, c("criterion", "prior", "level", "c", "nTotal", "maxPower"))) {
    return(NextMethod())
  }
  groups <- group_criteria(object, by, last = "prior")
  total <- function(n) if (length(n) > 0L) sum(n) else NA_real_
  added <- list(
    studies = summarise_groups(object$maxPower, groups, length),
    attainable = summarise_groups(object$c, groups, length),
    medianC = summarise_groups(object$c, groups, stats::median),
    medianN = summarise_groups(object$nTotal, groups, stats::median),
    totalN = summarise_groups(object$nTotal, groups, total)
  )
  new_table(add_columns(groups$keys, added), "replicast_design_summary", groups$count)
}
