# The notes on an effect size.

# In the order of TextProblem in src/core/effect/text.h.
text_problems <- c(
  "which is not understood: write it like \"t(38) = 2.50\", or see ?effectSize",
  "which is too long to be one result",
  "which does not say what kind of number it is: write it like \"r = .35\"",
  "which is a bound, not a value",
  "in which a comma is ambiguous: it may mark decimals or thousands",
  "which lacks its degrees of freedom",
  "which holds more than one result or size",
  "whose statistics differ in sign"
)

# These two are in the order of Remark in src/core/effect/report.h.
usable_remarks <- c(
  equal_groups = "two groups of equal size are assumed",
  empty_cell = "a cell is 0, so 1/2 was added to all four",
  no_contrast = "nobody or everybody had the event, so the estimate says little",
  lopsided_interval = "the estimate is far from the middle of its interval, so check all three"
)

unusable_remarks <- c(
  no_statistic = "no result is given",
  several_statistics = "more than one kind of result is given, so keep one",
  needs_n = "`n` is missing",
  needs_n1 = "`n2` is given, but `n1` is missing",
  needs_n2 = "`n1` is given, but `n2` is missing",
  needs_groups = "the size is missing: give `n1` and `n2`, or `n` and `paired`",
  needs_df = "the size is missing: give `df`, or `n1` and `n2`, or `n` and `paired`",
  needs_paired = paste(
    "the design is unknown: give `paired = TRUE` for pairs or one sample,",
    "and `n1` and `n2` or `paired = FALSE` for two groups"
  ),
  needs_sign = "F, chi-square and p have no direction: give `sign`",
  needs_means = "means need all of `mean1`, `sd1`, `mean2` and `sd2`",
  needs_rho = "paired means need their correlation, `rho`",
  needs_events = "counts need all of `events1`, `n1`, `events2` and `n2`",
  needs_interval = "a ratio needs its confidence interval, `lower` and `upper`",
  needs_se = "`se` is missing",
  needs_from = "the scale of the estimate is unknown: give it as `from`",
  sizes_disagree = "`n` is not the sum of `n1` and `n2`",
  paired_with_groups = "a paired design has one size, `n`, and no `n1` or `n2`",
  paired_df = "a paired test has `n` - 1 degrees of freedom, but `df` differs",
  too_small = "the sample is too small: it must leave more than 1 degree of freedom",
  several_df = "a test of more than 1 degree of freedom has no single effect",
  chisq_too_large = "the chi-square of a 2 x 2 table must be below `n`",
  too_many_events = "a group has more events than members",
  outside_interval = "the estimate must lie between `lower` and `upper`, both possible values",
  sign_disagrees = "`sign` contradicts the result's own sign",
  not_convertible = "no formula converts this result to the scale that was asked for",
  out_of_range = "the estimate or its standard error is 0 / 0, or beyond the range of numbers"
)

effect_remarks <- c(usable_remarks, unusable_remarks)

# The call's one warning: of rows without a result, or else of rows that look mistyped.
warn_effects <- function(se, note) {
  if (anyNA(se)) {
    return(warn_unusable(which(is.na(se)), note))
  }
  texts <- distinct_source(note)
  texts <- unique(texts[!is.na(texts)])
  is_doubtful <- grepl(effect_remarks[["no_contrast"]], texts, fixed = TRUE) |
    grepl(effect_remarks[["lopsided_interval"]], texts, fixed = TRUE)
  if (any(is_doubtful)) {
    rows <- which(note %in% texts[is_doubtful])
    raise_warning(
      count_of(length(rows), "row looks", "rows look"), " doubtful; `note` says why. Row ",
      rows[1L], ": ", note[rows[1L]], ".",
      class = "replicast_warning_doubtful"
    )
  }
}
