# The report's section on verdicts and success rates.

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

# The rates after significant originals, or the others if there are none.
main_rates <- function(rates) {
  rates[rates$original == if ("significant" %in% rates$original) "significant" else "null", ]
}
