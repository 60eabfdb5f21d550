#' Simulate published studies and their replications
#'
#' Draws study pairs with known true effects, under a chosen distribution of effects, heterogeneity
#' and publication bias. Use it to study the error rates of a criterion or the calibration of a
#' forecast.
#'
#' Each pair has an overall effect `theta`, drawn from a mixture of normals. The two studies' own
#' true effects are drawn independently from \eqn{N(\theta, \tau^2)}{N(theta, tau^2)}, and each
#' estimate from a normal around its study's true effect. A significant original is always
#' published, and any other with probability `1 - bias`. Replications are not selected.
#'
#' The result has `n` published pairs, so under bias its `theta` lean towards the larger effects.
#' Selection is sampled exactly and takes no longer when publication is rare. The draws follow
#' [set.seed()].
#'
#' @param n The number of pairs.
#' @param effect,effectSd,weight The distribution of `theta` among all studies, published or not:
#'   the means, standard deviations and relative weights of normal components. Each has one value,
#'   or one per component. A standard deviation of 0 gives an exact effect, so
#'   `effect = c(0, 0.3), weight = c(3, 1)` makes three hypotheses in four null, and a sample from
#'   any distribution can be given as `effect`.
#' @param tau The heterogeneity: one value, or one per pair.
#' @param so,sr The standard errors of the published original and of the replication: one value,
#'   or one per pair.
#' @param bias The probability that an original that is not significant stays unpublished.
#' @param level The one-sided significance level for publication.
#' @param alternative `"two.sided"` if an original counts as significant in either direction, at
#'   `level` in each; `"greater"` if only a positive one does.
#' @param scale The scale that all these numbers are on: `"z"` (Fisher), `"smd"`, `"logOR"`,
#'   `"logRR"` or `"other"`. It labels the pairs, and converts nothing.
#' @returns A data frame of pairs for any function of the workflow: the overall effect `theta`, the
#'   studies' true effects `thetaO` and `thetaR`, `to`, `so`, `tr`, `sr`, `scale` and `note`.
#' @source The model without selection is that of Pawel and Held (2020), PLOS ONE 15(4):e0231416,
#'   \doi{10.1371/journal.pone.0231416}.
#' @examples
#' set.seed(1)
#' # Half of the hypotheses are null, and 90% of non-significant originals are never published.
#' pairs <- simulatePairs(10000, effect = c(0, 0.25), effectSd = c(0, 0.1), bias = 0.9, sr = 0.05)
#'
#' # The originals exaggerate; the replications do not.
#' colMeans(pairs[c("theta", "to", "tr")])
#'
#' # How often is the replication significant in the original's direction, by the truth?
#' tapply(sign(pairs$to) * pairs$tr / pairs$sr > 1.96, pairs$theta != 0, mean)
#' @export
simulatePairs <- function(n, effect = 0.2, effectSd = 0, weight = 1, tau = 0, so = 0.1, sr = so,
                          bias = 0, level = 0.025, alternative = "two.sided", scale = "z") {
  if (missing(n)) stop_argument("n", "the number of pairs to draw", NULL)
  n <- check_count(n)
  check_size(n)
  effects <- check_effects(effect, effectSd, weight)
  tau <- check_number(tau, "non_negative", n)
  so <- check_number(so, "positive", n)
  sr <- check_number(sr, "positive", n)
  bias <- check_number(bias, "unit")
  level <- check_number(level, "probability")
  two_sided <- check_choice(alternative, c("two.sided", "greater")) == "two.sided"
  if (two_sided && level > 0.5) {
    stop_argument("level", "at most 0.5 when either direction counts, as it is one-sided", level)
  }
  scale <- check_choice(scale, scale_names)

  drawn <- simulate_pairs_cpp(n, effects, so, sr, tau, bias, level, two_sided)
  note <- if (anyNA(drawn$to)) {
    reason <- "the effects or the chance of publication are beyond a double's range"
    ifelse(is.na(drawn$to), reason, NA_character_)
  } else {
    NA_character_
  }
  warn_missing(drawn$to, note)
  added <- list(so = so, tr = drawn$tr, sr = sr, scale = scale, note = note)
  new_table(c(drawn[c("theta", "thetaO", "thetaR", "to")], lapply(added, repeat_column, n)))
}

# The components' weights, means and standard deviations, at one length.
check_effects <- function(effect, effectSd, weight) {
  given <- list(weight = weight, effect = effect, effectSd = effectSd)
  count <- max(lengths(given), 1L)
  for (name in names(given)[!lengths(given) %in% c(1L, count)]) {
    stop_argument(name, "a single number, or one for each component", given[[name]])
  }
  domains <- c("non_negative", "finite", "non_negative")
  effects <- Map(check_number, given, domains, count, names(given))
  if (all(effects$weight == 0)) stop_argument("weight", "positive for some component", weight)
  lapply(effects, rep_len, count)
}
