# The report's section on the pairs, and on the rows that were left out.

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
