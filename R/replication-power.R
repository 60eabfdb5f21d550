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
#' @order 1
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

#' @rdname replicationPower
#' @param object,x A result of `replicationPower()`.
#' @param by Names of columns to group by.
#' @export
summary.replicast_power <- function(object, by = NULL, ...) {
  if (!is_intact(object, c("criterion", "prior", "level", "power"))) {
    return(NextMethod())
  }
  groups <- group_criteria(object, by, last = "prior")
  n <- summarise_groups(object$power, groups, length)
  expected <- summarise_groups(object$power, groups, sum)
  added <- list(n = n, meanPower = ifelse(n > 0, expected / n, NA_real_), expected = expected)
  new_table(add_columns(groups$keys, added), "replicast_power_summary", groups$count)
}

# `f` of each group's values that are not missing.
summarise_groups <- function(values, groups, f) {
  known <- !is.na(values)
  group <- factor(groups$group[known], seq_len(groups$count))
  vapply(split(values[known], group), f, 0, USE.NAMES = FALSE)
}
