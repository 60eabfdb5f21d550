#' The learned forecast, method "L"
#'
#' The model that [forecastReplication()] uses for method `"L"`, and that the design functions use
#' for `prior = "learned"`, unless they are given another from [fitForecastModel()].
#'
#' @section The model:
#' The true effect in a replication is either absent, and so close to 0, or real, and then a
#' `fraction` of the original estimate with a spread that grows with it. The stronger the original's
#' evidence, the likelier a real effect: chance findings crowd just past significance and thin out
#' by \eqn{|z| = 4}. Whatever the evidence, a share `pWide` of replications are surprises, with a
#' much wider spread. With \eqn{v =} `spread^2 * (to^2 + so^2)`:
#'
#' | Component | Weight | Mean | Variance |
#' |---|---|---|---|
#' | absent | `(1 - pWide) * (1 - p)` | 0 | `tau^2` |
#' | real | `(1 - pWide) * p` | `fraction * to` | `tau^2 + v` |
#' | surprise, around 0 | `pWide / 2` | 0 | `tau^2 + v + tauWide^2` |
#' | surprise, around the effect | `pWide / 2` | `fraction * to` | `tau^2 + v + tauWide^2` |
#'
#' The log odds of `p` go from those of `pWeak` to those of `pStrong` in proportion to `z^6 / (z^6 +
#' zMid^6)`, where `z = to / so`. The replication's size plays no part in this: its estimate only
#' adds `sr^2` to each variance. The coefficients are on Fisher's z scale. `tau` and `tauWide` are
#' multiplied by 2 for a standardised mean difference and by \eqn{2 \pi / \sqrt{3}} for a log odds
#' ratio; other scales have no learned forecast.
#'
#' @section Where to trust it:
#' It was learned from 530 pairs: the 143 of `RProjects`, and 387 from 142 other papers in the FORRT
#' Replication Database (FReD). They come mostly from psychology, with some experimental economics,
#' experimental philosophy and other social science. Most originals were significant, and someone
#' chose to replicate them. FReD has coding errors, some in the sign, and these count among the
#' surprises.
#'
#' Do not trust it for clinical trials, biology or other fields, for originals that were
#' preregistered or not selected for significance (it will be too gloomy), or where the effects of
#' interest are below a correlation of about 0.05. Learn a model from such a field's own pairs.
#'
#' @section Held-out performance:
#' The FReD pairs were split into 10 folds by paper, and each fold was forecast by a fit to the
#' other nine and `RProjects`. Each project of `RProjects` was forecast by a fit to the other three
#' and the FReD pairs. Smaller scores are better.
#'
#' | Pairs | Method | CRPS | Log score | Brier | 95% coverage | Significant: expected, observed |
#' |---|---|---|---|---|---|---|
#' | FReD | SH | 0.2145 | 2.09 | 0.311 | 0.73 | 270, 177 |
#' | FReD | L | 0.1613 | 0.04 | 0.234 | 0.91 | 204, 177 |
#' | `RProjects` | SH | 0.1648 | 0.13 | 0.248 | 0.90 | 100, 71 |
#' | `RProjects` | L | 0.1475 | -0.03 | 0.221 | 0.97 | 63, 71 |
#'
#' So `"L"` is still somewhat too hopeful on FReD. One paper, with 25 replications that mostly
#' contradict a very strong original, accounts for much of that: on the other pairs the coverage is
#' 0.93. For the experimental philosophy project, which replicated well, `"L"` is too gloomy and
#' `"SH"` scores better.
#'
#' The model's form and its prior were chosen with these same folds, among 25 forms (44
#' variants, counting weights, losses and allowances for parameter uncertainty), so the figures are
#' slightly optimistic. `bench/learned-forecast.R` in the package's sources measures them.
#'
#' Scoring the shipped model on `RProjects` or on FReD is in-sample. Printouts say so for the first;
#' they cannot recognise the second.
#'
#' @return A model, as from [fitForecastModel()], without `scores`.
#' @source The FORRT Replication Database (FReD), <https://forrt.org>, snapshot of 20 June 2025,
#'   coded by its contributors and licensed under CC BY 4.0. None of its rows are in this package.
#' @family forecasts
#' @examples
#' shippedForecastModel()
#'
#' # The same correlation, barely significant and overwhelmingly so
#' forecastReplication(data.frame(ro = 0.3, no = c(45, 450), nr = 200), method = "L")
#' @export
shippedForecastModel <- function() {
  new_forecast_model(
    shipped_coefficients,
    pairs = shipped_pairs, groups = shipped_groups, excluded = 0L, folds = 0L, scores = NULL,
    note = "?shippedForecastModel has its held-out scores, and the fields that it knows."
  )
}

in_sample_reason <- "the shipped model was learned from pairs of RProjects that are here too."

# Whether each pair is one of RProjects, up to sign and rounding.
is_shipped_pair <- function(pairs) {
  key <- function(to, so, tr) {
    round(1e4 * abs(to)) + 1e5 * round(1e4 * so) + 1e10 * round(1e4 * abs(tr))
  }
  shipped <- replicast::RProjects
  key(pairs$to, pairs$so, pairs$tr) %in% key(shipped$fiso, shipped$se_fiso, shipped$fisr)
}

shipped_model_rows <- function(forecasts) {
  which(.subset2(forecasts, "model") == model_text(shipped_coefficients))
}

# The rows at which the shipped model forecasts a pair that it was learned from.
in_sample_rows <- function(forecasts, outcomes, rows = shipped_model_rows(forecasts)) {
  if (length(rows) == 0L) {
    return(rows)
  }
  rows[is_shipped_pair(lapply(outcomes[c("to", "so", "tr")], `[`, rows))]
}

in_sample_note <- paste(
  "in-sample, as the shipped model was learned from RProjects;",
  "?shippedForecastModel has held-out scores"
)

# A note for each of `count` groups, of which `seen` have in-sample rows.
in_sample_notes <- function(seen, count) {
  c(NA, in_sample_note)[1L + (tabulate(seen, count) > 0L)]
}

# Odds ratios are often from medicine, which the shipped model knows nothing of.
field_caution <- function(x) {
  scale <- .subset2(x, "scale")
  if (is.atomic(scale) && "logOR" %in% distinct_source(scale)) {
    " But do not rely on it for a clinical trial: see ?shippedForecastModel."
  }
}

# Ends the printout of forecasts that include the shipped model's.
cat_learned_advice <- function(forecasts) {
  rows <- shipped_model_rows(forecasts)
  if (length(rows) == 0L) {
    return(invisible())
  }
  cat_wrapped(
    "Rely on L: it is learned from past replications, mostly in psychology. On studies that it ",
    "had not seen it beat SH, the best of the other methods, which expects too many successes.",
    field_caution(forecasts)
  )
  has_numbers <- function(name) is.numeric(.subset2(forecasts, name))
  if (all(vapply(c("to", "so", "tr"), has_numbers, NA))) {
    seen <- in_sample_rows(forecasts, unclass(forecasts), rows)
    if (length(seen) > 0L) cat_notes("L", in_sample_note)
  }
}
