#' Effect sizes from what a paper reports
#'
#' Turns correlations, mean differences, counts, ratios and test statistics, as
#' numbers or as printed, into estimates with standard errors. Each row has one
#' kind of result and `NA` for the others, so rows may mix kinds.
#'
#' @details
#' | Give | Estimate | Scale |
#' |---|---|---|
#' | `r, n` | Fisher's z, with variance 1 / (n - 3) | `"z"` |
#' | `d, n1, n2`, or `g` for `d` | Hedges' g | `"smd"` |
#' | `d, n, paired` | the same, for pairs or two equal groups | `"smd"` |
#' | `mean1, sd1, n1, mean2, sd2, n2` | Hedges' g, from the pooled sd | `"smd"` |
#' | `mean1, sd1, mean2, sd2, rho, n, paired = TRUE` | g, from the sd of the differences | `"smd"` |
#' | `t, n1, n2` or `t, n, paired` | Hedges' g | `"smd"` |
#' | `t, df` | z of \eqn{r = t / \sqrt{t^2 + df}}, with n = df + 2 | `"z"` |
#' | `F, df, sign` | as for \eqn{t = \sqrt{F}} | |
#' | `chisq, n, sign` | z of \eqn{r = \sqrt{\chi^2 / n}} | `"z"` |
#' | `z, n` | \eqn{z / \sqrt{n - 3}}, which keeps the p-value | `"z"` |
#' | `p, sign` and a size | as for `t`, or for `z` if only `n` is known | |
#' | `events1, n1, events2, n2` | log odds ratio, or log risk ratio | `"logOR"`, `"logRR"` |
#' | `oddsRatio, lower, upper` | its logarithm | `"logOR"` |
#' | `riskRatio` or `hazardRatio`, `lower, upper` | its logarithm | `"logRR"`, `"other"` |
#' | `estimate, se` | as given | `from` |
#'
#' A direction, a design or a scale is never guessed: a row that lacks one is
#' `NA`, and `note` says what to give. `p` is used only in a row that has no other
#' result. A `d` or `g` with a standard error is taken as it is, and an interval
#' stands in for a size that is missing. If any count of a 2 x 2 table is 0, 1/2 is
#' added to all four. The estimates and variances are those of `metafor::escalc()`
#' with its defaults.
#'
#' @section Reported text:
#' These forms are read, with any spacing, typeset minus signs and decimal commas:
#' `t(38) = 2.50`, `paired t(19) = 2.5`, `F(1, 58) = 6.2`, \code{r = .35, n = 80},
#' `r(78) = .35`, `z = 2.1, N = 90`, `chi2(1, N = 90) = 4.2` (also with the Greek
#' letter), `d = 0.45, n1 = 40, n2 = 40`, `d = 0.45, n = 40 per group`,
#' `OR = 0.50 [0.30, 0.83]`, `RR 0.8 (90% CI 0.7 to 0.9)`, `12/40 vs 20/40`,
#' `b = 0.3, SE = 0.1` and `p = .03`. The other arguments supply what the text
#' lacks. Of several statistics, the first that is complete is used. Trailing
#' p-values and other named values are passed over, but any other word makes the
#' row `NA`, because it might change the meaning.
#'
#' @section Conversion:
#' Fisher's z is \eqn{asinh(d / \sqrt{h})}, with
#' \eqn{h = (n_1 + n_2 - 2)(1 / n_1 + 1 / n_2)}, or 4 if the groups' sizes are
#' unknown. The log odds ratio is \eqn{d \pi / \sqrt{3}}. Both use d without
#' Hedges' correction, and standard errors follow by the delta method, so a
#' borderline p-value can cross its threshold. Risk ratios and the scale `"other"`
#' do not convert. A paired d is relative to the sd of the differences, and so is
#' not comparable with that of two groups; it converts only to Fisher's z, as the
#' correlation of its t test.
#'
#' @param x Results as text, or a table from `metafor::escalc()` or `effectSize()`.
#' @param r A correlation.
#' @param d,g A standardised mean difference, without or with Hedges' correction.
#' @param t,F,chisq,z,p A test statistic or p-value. `F` and `chisq` must have 1
#'   (numerator) degree of freedom. `z` is not Fisher's z: give that as
#'   `estimate`, with `from = "z"`.
#' @param n,n1,n2 The number of participants or pairs in total, and in each group.
#' @param df,df1,df2 The degrees of freedom. For `F`, `df1` is the numerator's, and
#'   `df` or `df2` the denominator's.
#' @param mean1,sd1,mean2,sd2,rho Means and standard deviations, and the
#'   correlation within pairs. For one sample, `mean2` is the value tested and
#'   `sd2` is 0.
#' @param events1,events2 The number of events in each group.
#' @param oddsRatio,riskRatio,hazardRatio A ratio, not its logarithm.
#' @param estimate,se,variance Any estimate, and its standard error or variance.
#' @param lower,upper,conf.level A confidence interval, and its level, by default
#'   0.95.
#' @param sides Whether `p` is one-sided, 1, or two-sided, 2, which is the default.
#' @param sign The direction of `F`, `chisq` or `p`: 1 or `"+"`, -1 or `"-"`. For a
#'   one-sided `p`, the direction that was tested. A result with a sign of its own
#'   must agree with it.
#' @param paired `TRUE` for pairs or one sample, `FALSE` for two groups.
#' @param from The scale that `estimate` is on.
#' @param scale The scale to convert to: `"z"` (Fisher), `"smd"`, `"logOR"`,
#'   `"logRR"` or `"other"`. By default each row keeps its own. If the only results
#'   are estimates without `from`, it names the scale that they are on.
#' @param correct Whether to apply Hedges' correction.
#' @return A data frame with a row for each study, and the columns
#'   * `estimate`, `se`, `scale`;
#'   * `n`, `n1`, `n2`: the sizes, where known;
#'   * `design`: `"correlation"`, `"two groups"`, `"paired"`, `"odds ratio"`,
#'     `"risk ratio"` or `"other"`;
#'   * `risk1`, `risk2`: each group's share of events, for counts;
#'   * `note`: what was assumed, or why the row is `NA`.
#'
#'   The sizes, design and risks let a replication be planned in participants.
#' @references Viechtbauer, W. (2010). Conducting meta-analyses in R with the
#'   metafor package. *Journal of Statistical Software* 36(3), 1-48.
#'   \doi{10.18637/jss.v036.i03}
#' @family input
#' @examples
#' effectSize(d = 0.45, n1 = 40, n2 = 40)
#' effectSize(oddsRatio = 0.5, lower = 0.3, upper = 0.83)
#'
#' # Mixed kinds, brought to one scale
#' effectSize(r = c(0.3, NA), d = c(NA, 0.8), n = 60, n1 = c(NA, 10), scale = "z")
#' effectSize(c("t(38) = 2.50, p = .017", "F(1, 58) = 6.2"), sign = c(NA, -1))
#' @export
effectSize <- function(x = NULL, r = NULL, d = NULL, g = NULL, t = NULL, F = NULL, chisq = NULL,
                       z = NULL, p = NULL, n = NULL, n1 = NULL, n2 = NULL, df = NULL, df1 = NULL,
                       df2 = NULL, mean1 = NULL, sd1 = NULL, mean2 = NULL, sd2 = NULL, rho = NULL,
                       events1 = NULL, events2 = NULL, oddsRatio = NULL, riskRatio = NULL,
                       hazardRatio = NULL, estimate = NULL, se = NULL, variance = NULL,
                       lower = NULL, upper = NULL, conf.level = NULL, sides = NULL, sign = NULL,
                       paired = NULL, from = NULL, scale = NULL, correct = TRUE) {
  inputs <- mget(input_names[-1L], environment())
  inputs <- inputs[!vapply(inputs, is.null, NA)]
  source <- read_first_argument(x)
  inputs <- c(source$inputs[!names(source$inputs) %in% names(inputs)], inputs)
  check_inputs_used(names(inputs))
  rows <- common_length(inputs)
  if (!is.null(scale)) scale <- match(check_scale(scale, rows), scale_names)

  effects <- compute_effects(
    read_reports(inputs, rows), rows, scale, check_flag(correct),
    has_only_estimates(names(inputs)), source$earlier
  )
  warn_effects(effects$se, effects$note)
  if (length(source$carried) > 0L) {
    effects <- add_columns(lapply(source$carried, repeat_column, rows), effects)
  }
  new_table(effects, "replicast_effect_size", rows)
}

read_first_argument <- function(x) {
  if (is_effect_table(x)) {
    return(read_effect_table(x))
  }
  if (is.character(x) || is.factor(x) || (is.logical(x) && all(is.na(x)))) {
    return(list(inputs = list(text = x)))
  }
  if (!is.null(x)) {
    stop_argument(
      "x", "reported text or a table from escalc()", x,
      hint = "Name the kind of a number, as in effectSize(r = 0.3, n = 50)."
    )
  }
}

# The results that each of these inputs can go with.
input_uses <- local({
  given_error <- c("r", "d", "g", "estimate")
  interval <- c(given_error, "oddsRatio", "riskRatio", "hazardRatio")
  list(
    sd1 = "mean1", mean2 = "mean1", sd2 = "mean1", rho = "mean1", events2 = "events1",
    df = c("r", "d", "g", "t", "F", "chisq", "p"), df1 = c("F", "chisq", "p"), df2 = c("F", "p"),
    se = given_error, variance = given_error, lower = interval, upper = interval,
    conf.level = interval, sides = "p", from = "estimate"
  )
})

check_inputs_used <- function(inputs) {
  if (!any(inputs %in% statistic_inputs)) {
    raise_error(
      "No result is given. Give reported text, or one of ",
      enumerate(backtick(statistic_inputs[-1L]), "or"), ".",
      class = "replicast_error_argument"
    )
  }
  for (input in inputs[inputs %in% names(input_uses)]) {
    uses <- input_uses[[input]]
    if (!any(uses %in% inputs) && (!"text" %in% inputs || identical(uses, "mean1"))) {
      raise_error(
        "`", input, "` would not be used: it goes with ", enumerate(backtick(uses), "or"), ".",
        class = "replicast_error_argument"
      )
    }
  }
}

common_length <- function(inputs) {
  sizes <- lengths(inputs)
  longer <- which(sizes != 1L)
  if (length(longer) == 0L) {
    return(1L)
  }
  rows <- sizes[[longer[1L]]]
  for (at in longer[sizes[longer] != rows]) {
    shown <- sub("^text$", "x", names(inputs)[c(at, longer[1L])])
    rule <- paste0("of length 1, or ", format_count(rows), " like `", shown[2L], "`")
    stop_argument(shown[1L], rule, inputs[[at]])
  }
  rows
}
