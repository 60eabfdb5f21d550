# What the report says. Each section takes the list from analyse_for_report() and the page, and
# returns HTML.

report_sections <- function() {
  list(
    Summary = summary_section, Data = data_section, `Replication success` = success_section,
    Forecasts = forecast_section, `Power priors` = power_prior_section
  )
}

is_one_pair <- function(results) nrow(results$used) == 1L

# "71 of 143 (50%)"
format_out_of <- function(count, n) {
  share <- format_percent(count / n)
  ifelse(n > 0, sprintf("%s of %s (%s)", format_count(count), format_count(n), share), "NA")
}

# Estimates of a result's `rows` as the figures show them, with their interval if there are three.
format_estimates <- function(x, rows, ...) {
  units <- result_units(x)
  text <- lapply(list(...), function(value) {
    value <- units$show(value, rows)
    ifelse(units$is_z[rows] | is.na(value), format_fixed(value), format_effect(value, x$so[rows]))
  })
  if (length(text) == 1L) text[[1L]] else do.call(format_interval, text)
}

format_log_bf <- function(log_bf) {
  ifelse(is.na(log_bf), "NA", formatBF(exp(pmin(pmax(log_bf, -50), 50))))
}

# The columns that name the pairs at `rows` of a result.
study_cells <- function(x, rows) list(Study = x$study[rows], Group = x[["group"]][rows])

named_once <- function(group) if (!is.null(group)) ifelse(duplicated(group), "", paste(group))

# The height of a figure that lists `count` lines, or sorts them if they are too many to name.
listing_height <- function(count, per_line, margins) {
  if (count > figure_limits[["named"]]) 6.5 else margins + per_line * count
}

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

# The rates after significant originals, or the others if there are none.
main_rates <- function(rates) {
  rates[rates$original == if ("significant" %in% rates$original) "significant" else "null", ]
}

data_section <- function(results, page) {
  pairs <- results$used
  count <- nrow(pairs)
  lost <- which(!results$usable)
  note <- results$note[results$usable]
  is_mixed <- !is.null(results$units$split)
  by <- results$panels_by
  reach <- stats::qnorm(0.975)
  c(
    if (is_mixed) {
      html_notes("The estimates are on several scales, so mean scores mix their units.")
    },
    if (count > 1L) {
      html_figure(
        page, "Each replication's estimate against its original's.", plotPairs(pairs, by = by),
        if (results$panels > 2L) 6 else 4.5
      )
    },
    if (count <= 20L) {
      html_figure(
        page, "The estimates of each pair.", plotPairs(pairs, "intervals", by),
        listing_height(count, 0.34, 1.1 + 0.3 * results$panels)
      )
    },
    html_table(
      page, paste0(capitalise(results$units$title), "s with 95% confidence intervals."), count,
      open = 30L, function(rows) {
        interval <- function(x, se) format_estimates(pairs, rows, x, x - reach * se, x + reach * se)
        c(study_cells(pairs, rows), list(
          Scale = results$units$split[[1L]][rows], Original = interval(pairs$to, pairs$so),
          Replication = interval(pairs$tr, pairs$sr),
          Note = if (any(!is.na(note) & note != "")) note[rows]
        ))
      }
    ),
    if (length(lost) == 0L) html_text("No row was left out."),
    if (length(lost) > 0L) {
      html_table(page, "Rows that were left out.", length(lost), function(rows) {
        at <- lost[rows]
        c(list(Row = at), study_cells(results$pairs, at), list(Reason = results$note[at]))
      })
    }
  )
}

success_section <- function(results, page) {
  verdicts <- results$verdicts
  count <- nrow(results$used)
  rates <- summary(verdicts)
  c(
    if (count == 1L) verdict_table(verdicts, page) else rate_parts(rates, results, page),
    if ("null" %in% rates$original) {
      nulls <- max((rates$n + rates$missing)[rates$original == "null"])
      html_notes(paste(
        if (count == 1L) "The original was" else count_of(nulls, "original was", "originals were"),
        "not significant.", null_result_advice
      ))
    },
    if (count > 1L && count <= figure_limits[["studies"]]) {
      html_figure(
        page, "The verdict on each pair by each criterion.",
        plot(verdicts, "grid", results$panels_by),
        listing_height(count, 0.22, 2.5 + 0.2 * results$panels)
      )
    },
    if (count > figure_limits[["named"]]) verdicts_by_pair(results, page)
  )
}

# The verdicts are in one block of all pairs for each criterion.
verdicts_by_pair <- function(results, page) {
  count <- nrow(results$used)
  starts <- seq(0L, nrow(results$verdicts) - 1L, by = count)
  titles <- paste(criterion_of(take_rows(results$verdicts, starts + 1L)))
  html_table(page, "Whether each pair meets each criterion.", count, open = 0L, function(rows) {
    met <- lapply(
      starts, function(start) c("no", "yes")[1L + results$verdicts$success[start + rows]]
    )
    c(list(Study = results$used$study[rows]), stats::setNames(met, titles))
  })
}

report_criterion_cells <- function(x) {
  cells <- criterion_cells(x)
  list(
    Criterion = title_of(x$criterion, criterion_titles), Level = cells$level, Margin = cells$margin
  )
}

verdict_table <- function(verdicts, page) {
  verdicts <- verdicts[order(aim_of(verdicts$criterion)), ]
  caption <- paste(
    "The verdict by each criterion. A statistic is a p-value, a Bayes factor or, without a level,",
    "an estimate on the scale of the analysis."
  )
  html_table(page, caption, nrow(verdicts), function(rows) {
    c(report_criterion_cells(verdicts), list(
      Statistic = format_statistic(verdicts$criterion, verdicts$statistic),
      Verdict = c("not met", "met")[1L + verdicts$success]
    ))
  })
}

rate_parts <- function(rates, results, page) {
  main <- main_rates(rates)
  subject <- paste0("Success after a ", main$original[1L], " original")
  lines <- nlevels(criterion_of(main))
  grouped <- if (!is.null(results$by)) summary(results$verdicts, by = results$by)
  table <- function(caption, x, open = Inf) {
    x <- x[order(if (is.null(x[["group"]])) x$original else x$group, aim_of(x$criterion)), ]
    caption <- paste0(caption, ", with 95% intervals.")
    html_table(page, caption, nrow(x), open = open, function(rows) {
      x <- x[rows, ]
      c(list(Group = x[["group"]]), report_criterion_cells(x), list(
        Met = format_out_of(x$successes, x$n),
        Interval = ifelse(
          x$n > 0L, paste(format_percent(x$lower), "to", format_percent(x$upper)), NA
        ),
        `No verdict` = if (any(x$missing > 0L)) x$missing
      ))
    })
  }
  null <- rates[rates$original == "null" & main$original[1L] != "null", ]
  c(
    if (any(main$n > 0L)) {
      c(
        html_figure(page, paste0(subject, "."), plot(main), 1.1 + 0.2 * lines),
        if (results$panels > 1L) {
          height <- (1.4 + 0.2 * lines) * ceiling(results$panels / 4)
          html_figure(page, paste0(subject, ", by group."), plot(main_rates(grouped)), height)
        }
      )
    },
    table(subject, main),
    if (!is.null(grouped)) table(paste(subject, "by group", sep = ", "), main_rates(grouped), 0L),
    if (nrow(null) > 0L) table("Criteria met after a null original", null, 0L)
  )
}

forecast_section <- function(results, page) {
  tau <- if (is.null(results$tau)) results$used[["tau"]] else results$tau
  if (is.null(tau)) tau <- default_tau(results$used$scale)
  tau <- unique(format_plain(range(if (all(is.na(tau))) 0 else tau, na.rm = TRUE)))
  c(
    html_text(
      "What could have been expected of ", if (is_one_pair(results)) "the" else "each",
      " replication, given its original and its size?",
      if ("H" %in% results$forecasts$method) {
        paste0(
          " Methods H and SH let true effects vary with a standard deviation of ",
          paste(tau, collapse = " to "), if (all(results$units$is_z)) " on Fisher's z scale", "."
        )
      }
    ),
    if (is_one_pair(results)) one_forecast_parts(results, page) else evaluation_parts(results, page)
  )
}

one_forecast_parts <- function(results, page) {
  x <- suppressWarnings(scoreForecasts(results$forecasts), "replicast_warning_rows")
  caption <- paste("Forecasts with 95% prediction intervals.", describe_significance(x$level))
  c(
    html_figure(page, "Forecasts of the replication, and what it found.", plot(x, "density"), 4.4),
    html_table(page, caption, nrow(x), function(rows) {
      list(
        Method = method_title(x$method),
        Forecast = format_estimates(x, rows, x$mean, x$lower, x$upper),
        `Replication inside` = c("no", "yes")[1L + x$covered],
        `Chance of significance` = format_percent(x$pSignificant)
      )
    }),
    html_text("One pair cannot show whether forecasts are calibrated.")
  )
}

evaluation_parts <- function(results, page) {
  forecasts <- results$forecasts
  by <- results$panels_by
  overall <- evaluateForecasts(forecasts)
  table <- function(caption, x, open = Inf) {
    html_table(page, caption, nrow(x), open = open, function(rows) {
      x <- x[rows, ]
      list(
        Group = named_once(x[["group"]]), Method = x$method, Pairs = format_count(x$n),
        Coverage = format_percent(x$coverage), CRPS = format_effect(x$crps),
        `Calibration p` = format_p(x$pCalibration), Significant = format_count(x$observed),
        Expected = format_fixed(x$expected, 1L), Brier = format_fixed(x$brier, 3L)
      )
    })
  }
  panel_rows <- nlevels(panel_of(c(results$used[by], results$units$split), nrow(results$used)))
  # Histograms and regressions of a handful of pairs would show noise.
  has_enough <- nrow(results$used) >= 10L * results$panels
  caption <- c(
    "How the forecasts did: the coverage of their 95% intervals, mean scores, and the number of",
    "significant replications beside the number expected.",
    describe_methods(overall$method, overall$note)
  )
  c(
    table(paste(caption, collapse = " "), overall),
    if (!is.null(results$by)) {
      table("The same by group.", evaluateForecasts(forecasts, results$by), 30L)
    },
    html_figure(
      page, "Replications and their forecasts.", plot(forecasts, "intervals", by),
      if (panel_rows > 1L) 1.3 + 1.4 * panel_rows else if (nrow(overall) > 2L) 5 else 3.6
    ),
    if (nrow(results$used) >= 10L) calibration_parts(forecasts, if (has_enough) by, page)
  )
}

calibration_parts <- function(forecasts, by, page) {
  evaluation <- evaluateForecasts(forecasts, by)
  panels <- max(length(unique(evaluation[["group"]])), 1L)
  c(
    html_figure(
      page, "Calibration of the forecasts of the estimate.", plot(forecasts, "pit", by),
      if (panels > 1L) 0.9 + 1.2 * panels else if (nrow(evaluation) > 2L) 4 else 2.8
    ),
    if (!all(is.na(evaluation$auc))) {
      html_figure(
        page, "Calibration and discrimination of the forecasts of significance.",
        plot(evaluation, "calibration"), 0.8 + 0.1 * panels + 0.2 * nrow(evaluation)
      )
    }
  )
}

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
