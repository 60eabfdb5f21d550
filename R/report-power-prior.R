# The report's section on power priors.

power_prior_section <- function(results, page) {
  x <- results$posteriors
  caption <- paste(
    "Posterior means and 95% intervals of the", results$units$title, "and of the power parameter,",
    "with the Bayes factors for an effect (BF01) and for agreement (BFdc)."
  )
  c(
    html_text(
      "A power prior estimates the effect from both studies, and lets the data decide how much ",
      "weight the original keeps: the power parameter \u03b1, from 0 to 1."
    ),
    if (nrow(x) > 1L) evidence_table(summary(x, by = results$by), page),
    if (!all(is.na(x$thetaMean))) posterior_figures(results, page),
    html_table(page, caption, nrow(x), open = 30L, function(rows) {
      alpha <- lapply(
        list(x$alphaMean, x$alphaLower, x$alphaUpper), function(a) format_fixed(a[rows])
      )
      list(
        Study = x$study[rows],
        Effect = format_estimates(x, rows, x$thetaMean, x$thetaLower, x$thetaUpper),
        `Power parameter` = do.call(format_interval, alpha),
        BF01 = format_log_bf(x$logBfTheta[rows]), Evidence = effect_verdicts(x)[rows],
        BFdc = format_log_bf(x$logBfAlpha[rows]), Agreement = agreement_verdicts(x)[rows]
      )
    })
  )
}

evidence_table <- function(counts, page) {
  caption <- "Pairs whose Bayes factors favour each conclusion by more than 3 to 1."
  columns <- c(
    Pairs = "n", Effect = "effect", `Reversed effect` = "reversed", `No effect` = "noEffect",
    `Studies differ` = "differ", `No result` = if (any(counts$excluded > 0L)) "excluded"
  )
  html_table(page, caption, nrow(counts), function(rows) {
    c(list(Group = counts[["group"]]), lapply(columns, function(name) format_count(counts[[name]])))
  })
}

posterior_figures <- function(results, page) {
  x <- results$posteriors
  if (is_one_pair(results)) {
    return(c(
      html_figure(page, "The marginal posteriors.", plot(x, "marginal"), 3.6),
      html_figure(page, "The joint posterior.", plot(x, "joint"), 3.8)
    ))
  }
  html_figure(
    page, "The posterior of each pair.", plot(x, "intervals", results$panels_by),
    listing_height(nrow(x), 0.22, 0.8 + 0.3 * results$panels)
  )
}
