#' The power of a replication
#'
#' Gives the probability that a replication with a given standard error is a
#' success, by each criterion and under each design prior.
#'
#' @section Design priors:
#' A design prior says what the true effect \eqn{\theta} may be, given the
#' original. Each study's own effect varies around \eqn{\theta} with standard
#' deviation `tau`. The power is the probability, under the resulting forecast
#' of the replication's estimate, of the criterion's region of success.
#'
#' | `prior` | The true effect is |
#' |---|---|
#' | `"conditional"` | exactly the original estimate |
#' | `"predictive"` | N(`to`, `so^2 + tau^2`): as uncertain as the original leaves it |
#' | `"EB"` | the same, shrunk towards `priorMean` by empirical Bayes: most if it is weak |
#' | `"informative"` | the posterior from an initial N(`priorMean`, `priorSd^2`) |
#' | `"learned"` | what past replications found after such an original |
#'
#' `"predictive"`, `"EB"` and `"learned"` are the methods H, SH and L of
#' [forecastReplication()]. Prefer `"learned"` in the fields that its model
#' knows, because the others expect more successes than replications have had.
#' It includes heterogeneity, so `tau` does not widen it, nor do more sites
#' narrow it. With `priorSd = 0` and `tau = 0`, the informative prior is the
#' fixed effect `priorMean`, such as the smallest of interest; at 0 the power is
#' the type I error rate, given the original.
#'
#' @section Several sites:
#' `sr` is then the standard error of each site, and the criterion is applied to
#' the mean of the sites' estimates. Its standard error is
#' `sqrt((sr^2 + tau^2) / sites)` in a random-effects analysis with `tau` taken
#' as known, and `sr / sqrt(sites)` in a fixed-effect one. More sites shrink the
#' share of `tau`, but not the uncertainty that the original leaves. A single
#' site is always judged by its own `sr`.
#'
#' In a table from `poolSites()`, `sr` belongs to the pooled estimate and
#' includes the heterogeneity, so `replicationPower()` does not add it again.
#'
#' @inheritParams assessReplication
#' @param prior Names from the section Design priors. By default
#'   `"conditional"`, `"predictive"` and `"EB"`, with `"informative"` if
#'   `priorSd` is given and `"learned"` if the scale is known.
#' @param tau The standard deviation of true effects between studies or sites:
#'   one value, or one for each pair. If it is not given, a table from
#'   `poolSites()` brings its own.
#' @param sites The number of sites, of equal size: one, or one for each pair.
#' @param analysis How several sites will be pooled: `"random"` or `"fixed"`.
#' @param priorMean,priorSd The initial prior of the effect, in the units and
#'   with the signs of the estimates: one value, or one for each pair.
#' @param model A model from `fitForecastModel()` for the learned prior, in place
#'   of the shipped one.
#' @return A data frame with a row for each pair, criterion and prior. It has the
#'   columns of `pairs`, and
#'   * `criterion`, `prior`, `power`;
#'   * `level`, `margin`, `tau`, `sites`, `analysis`, `directional`, `priorMean`,
#'     `priorSd` and `model` (as text): all that the power depends on;
#'   * `note`: why a row is `NA`.
#'
#'   `summary()` returns a row for each group, criterion and prior, with the
#'   number `n` of pairs that have a power, its mean `meanPower`, and the
#'   `expected` number of successes.
#' @source Pawel, Consonni and Held (2023) for power as the mass of a region of
#'   success under a design prior.
#' @references Micheloud, C. and Held, L. (2022). *Statistical Science* 37,
#'   369-379. \doi{10.1214/21-STS828}
#' @family criteria
#' @examples
#' # A correlation of 0.3 in 80 people, to be replicated in 200
#' replicationPower(data.frame(ro = 0.3, no = 80, nr = 200))
#'
#' summary(replicationPower(RProjects, "significance"), by = "project")
#' @export
replicationPower <- function(pairs, criterion = NULL, prior = NULL, level = NULL, margin = NULL,
                             tau = 0, sites = 1, directional = TRUE, analysis = "random",
                             priorMean = 0, priorSd = NULL, model = NULL, scale = NULL,
                             control = list()) {
  table <- read_pairs(pairs, c("to", "so", "sr"), scale = scale)
  criteria <- read_criteria(table, criterion, level, margin)
  priors <- read_priors(table, prior, priorMean, priorSd, model)
  layout <- read_site_layout(table, tau, missing(tau), sites, analysis)
  if (!is.null(table$tau)) {
    if (any(layout$sites != 1)) {
      stop_argument("sites", "1 for a table from poolSites(), whose `sr` is pooled", sites)
    }
    layout[c("sites", "analysis")] <- list(table$carried$sites, "pooled")
  }
  asked <- cross_criteria(table, criteria, priors, layout, directional, control)

  power <- power_cpp(asked$plan, table$sr)
  failed <- if (anyNA(power)) which(is.na(power))
  note <- if (length(failed) > 0L) explain_failures(failed, table, asked$columns)
  added <- append(asked$columns, list(power = power), after = 2L)
  result <- new_result(table, added, "replicast_power", asked$blocks, note)
  warn_unusable(failed, result$note)
  result
}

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
#'   target, to a relative error of about 1e-10.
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

# Returns the priors' `id`, their columns `priorMean` and `priorSd`, and the text of the `model`.
read_priors <- function(table, prior, priorMean, priorSd, model) {
  priorMean <- check_number(priorMean, rows = table$rows)
  if (!is.null(priorSd)) priorSd <- check_number(priorSd, "non_negative", table$rows)
  coefficients <- model_coefficients(model)
  has_unit <- !is_all_missing(learned_unit(table$scale))
  if (is.null(prior)) {
    id <- design_priors[c(TRUE, TRUE, TRUE, !is.null(priorSd), has_unit || !is.null(model))]
    if (!"learned" %in% id) raise_message("The learned prior is left out. ", scale_advice, ".")
  } else {
    id <- unique(check_choice(prior, design_priors, several = TRUE))
  }
  if ("learned" %in% id && !has_unit) stop_without_unit("The learned prior")
  if ("informative" %in% id && is.null(priorSd)) {
    stop_argument("priorSd", "given for the informative prior", priorSd)
  }
  unused <- c(
    priorMean = any(priorMean != 0) && !any(c("EB", "informative") %in% id),
    priorSd = !is.null(priorSd) && !"informative" %in% id,
    model = !is.null(model) && !"learned" %in% id
  )
  for (name in names(unused)[unused]) raise_message("`", name, "` is not used by any `prior` chosen.")
  list(
    id = id, priorMean = priorMean, priorSd = if (is.null(priorSd)) NA_real_ else priorSd,
    model = if ("learned" %in% id) model_text(coefficients) else NA_character_
  )
}

read_site_layout <- function(table, tau, lacks_tau, sites, analysis) {
  if (lacks_tau || is.null(tau)) {
    tau <- if (is.null(table$tau)) 0 else table$tau
  } else {
    tau <- check_number(tau, "non_negative", table$rows)
  }
  sites <- check_number(sites, rows = table$rows)
  invalid <- sites < 1 | sites > 1e9 | sites != round(sites)
  if (any(invalid)) stop_argument("sites", "a whole number from 1 to 1e9", sites, which(invalid)[1L])
  list(tau = tau, sites = sites, analysis = check_choice(analysis, c("random", "fixed")))
}

read_attrition <- function(attrition, rows) {
  attrition <- check_number(attrition, "unit", rows)
  if (any(attrition == 1)) stop_argument("attrition", "below 1", attrition, match(1, attrition))
  attrition
}

# Every criterion under every prior: the result's `columns` that say what was asked, the number of
# `blocks` of pairs, and the `plan` for compiled code.
cross_criteria <- function(table, criteria, priors, layout, directional, control) {
  count <- length(priors$id)
  columns <- criterion_columns(criteria, table$rows, count)
  prior <- rep.int(priors$id, length(criteria$id))
  settings <- c(
    columns[c("level", "margin")], layout, list(directional = check_flag(directional)),
    priors[c("priorMean", "priorSd")], read_control(control)
  )
  plan <- new_plan(c(settings, list(
    criterion = rep(criteria$id, each = count), prior = prior, to = table$to, so = table$so,
    scale = table$scale, model = priors$model
  )), table$rows)
  model <- rep(c(NA, priors$model)[1L + (prior == "learned")], each = table$rows)
  columns <- c(
    list(criterion = columns$criterion, prior = rep(prior, each = table$rows)), settings,
    list(model = model)
  )
  list(columns = columns, blocks = length(prior), plan = plan)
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
  unknown <- which(is.na(size$se))
  list(columns = columns, se = replace(size$se, unknown, se[unknown]), note = size$note)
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
  unusual <- which(design$sr == Inf | design$srSafe < design$sr | is.na(design$srSafe) > is.na(design$sr))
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

plan_columns <- c(
  "to", "so", "criterion", "prior", "level", "margin", "tau", "sites", "analysis", "directional",
  "priorMean", "priorSd", "model"
)

design_columns <- c(
  plan_columns, "sr", "c", "n", "n1", "n2", "nAnalysed", "nTotal", "power", "maxPower", "srSafe",
  "target", "attrition"
)

# The plan of the rows of a power or a design, which has `plan_columns`. So the power of a design's
# rows at other standard errors is power_cpp(plan_of(x), sr).
plan_of <- function(x) {
  columns <- .subset(x, intersect(c(plan_columns, names(control_defaults)), names(x)))
  columns$scale <- read_scale(NULL, x, "plain", nrow(x))
  check_choice(columns$criterion, criteria_table()$id, several = TRUE, name = "x$criterion")
  new_plan(columns, 1L)
}

#' @rdname replicationPower
#' @param object,x A result of `replicationPower()`.
#' @param by Names of columns to group by.
#' @export
summary.replicast_power <- function(object, by = NULL, ...) {
  if (!has_columns(object, c("criterion", "prior", "level", "power"))) {
    return(NextMethod())
  }
  groups <- group_criteria(object, by, last = "prior")
  n <- summarise_groups(object$power, groups, length)
  expected <- summarise_groups(object$power, groups, sum)
  added <- list(n = n, meanPower = ifelse(n > 0, expected / n, NA_real_), expected = expected)
  new_table(add_columns(groups$keys, added), "replicast_power_summary", groups$count)
}

#' @rdname designReplication
#' @param object,x A result of `designReplication()`.
#' @param by Names of columns to group by.
#' @export
summary.replicast_design <- function(object, by = NULL, ...) {
  if (!has_columns(object, c("criterion", "prior", "level", "c", "nTotal", "maxPower"))) {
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

# `f` of each group's values that are not missing.
summarise_groups <- function(values, groups, f) {
  known <- !is.na(values)
  group <- structure(groups$group[known], levels = as.character(seq_len(groups$count)), class = "factor")
  vapply(split(values[known], group), f, 0, USE.NAMES = FALSE)
}
