# The report's first section: its findings in a few sentences.

summary_section <- function(results, page) {
  lost <- sum(!results$usable)
  groups <- length(unique(results$used$group))
  points <- c(
    paste0(
      "The report covers ", count_of(nrow(results$used), "pair"),
      " of an original study and its replication",
      if (groups > 1L) paste(", in", count_of(groups, "group")), ".",
      if (lost > 0L) paste0(" It leaves out ", count_of(lost, "row"), ", for reasons given below.")
    ),
    if (is_one_pair(results)) summarise_one_pair(results) else summarise_pairs(results)
  )
  c(html_block("ul", html_element("li", escape_html(points))), html_notes(results$remarks))
}

summarise_one_pair <- function(results) {
  pair <- results$used
  posterior <- results$posteriors
  verdicts <- results$verdicts
  met <- function(aim, question) {
    success <- stats::na.omit(verdicts$success[aim_of(verdicts$criterion) == aim_titles[[aim]]])
    if (length(success) > 0L) paste(sum(success), "of", length(success), "criteria for", question)
  }
  met <- c(
    met("effect", "an effect"), met("closeness", "closeness"), met("compatibility", "compatibility")
  )
  c(
    paste0(
      "The ", results$units$title, " was ", format_estimates(pair, 1L, pair$to),
      " in the original and ",
      format_estimates(pair, 1L, pair$tr), " in the replication."
    ),
    if (length(met) > 0L) paste0("The pair meets ", enumerate(met), "."),
    if (!is.na(posterior$thetaMean)) {
      paste0(
        "From both studies, a power prior puts it at ",
        format_estimates(
          posterior, 1L, posterior$thetaMean, posterior$thetaLower, posterior$thetaUpper
        ),
        " (posterior mean and 95% interval)."
      )
    }
  )
}

summarise_pairs <- function(results) {
  rates <- main_rates(summary(results$verdicts))
  rates <- rates[rates$n > 0L & aim_of(rates$criterion) == aim_titles[["effect"]], ]
  describe <- function(at) {
    title <- title_of(rates$criterion[at], criterion_titles)
    paste0(format_out_of(rates$successes[at], rates$n[at]), " for \u201c", title, "\u201d")
  }
  ends <- unique(c(which.min(rates$rate), which.max(rates$rate)))
  evaluation <- evaluateForecasts(results$forecasts)
  evaluation <- evaluation[evaluation$method %in% c("N", "SH") & evaluation$n > 0L, ]
  evaluation <- evaluation[evaluation$n == max(evaluation$n, 0L), ]
  ways <- c(N = "by taking originals at face value", SH = "with shrinkage and heterogeneity")
  counts <- summary(results$posteriors)
  c(
    if (nrow(evaluation) > 0L) {
      paste0(
        "The replication was significant, at one-sided 0.025 in the original's direction, in ",
        format_out_of(evaluation$observed[1L], evaluation$n[1L]), ". Forecasts expected ",
        enumerate(paste(format_fixed(evaluation$expected, 1L), ways[evaluation$method])), "."
      )
    },
    if (length(ends) > 0L) {
      paste0(
        "By the criteria for an effect, success after a ", rates$original[1L], " original ",
        if (length(ends) > 1L) "ranges from " else "is ", enumerate(describe(ends), "to"), "."
      )
    },
    paste0(
      "Power priors find evidence of an effect in the original's direction in ",
      count_of(counts$effect, "pair"), ", of a reversed effect in ", format_count(counts$reversed),
      " and of no effect in ", format_count(counts$noEffect), "."
    )
  )
}
