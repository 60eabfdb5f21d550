# Printouts of verdicts and success rates.

#' @rdname assessReplication
#' @param n The number of rows to print. A longer result prints as its summary.
#' @param ... Not used.
#' @export
print.replicast_assessment <- function(x, n = 50, ...) {
  if (nrow(x) == 0L || !is_intact(x, assessment_columns)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  if (nrow(shown) < nrow(x)) {
    print(summary(x))
    cat_wrapped("print(x, n = Inf) shows all ", format_count(nrow(x)), " verdicts.")
    return(invisible(x))
  }
  labels <- label_studies(shown, pair_roles)
  several <- length(unique(labels)) > 1L
  cat_wrapped("Did it replicate? ?assessReplication defines the criteria.")
  cells <- c(if (several) list(study = labels), criterion_cells(shown), list(
    statistic = format_statistic(shown$criterion, shown$statistic),
    success = ifelse(is.na(shown$success), "NA", ifelse(shown$success, "yes", "no"))
  ))
  cat_table(lapply(cells, `[`, order(match(labels, labels))), left = 1L + several)
  cat_row_notes(labels, shown$criterion, shown[["note"]])
  is_null <- abs(shown$to) / shown$so < stats::qnorm(0.975)
  if (any(is_null, na.rm = TRUE)) {
    whose <- if (several) paste(" in", enumerate(unique(labels[which(is_null)])))
    cat_wrapped("The original was not significant", whose, ". ", null_result_advice)
  }
  invisible(x)
}

null_result_advice <- paste(
  "Two non-significant results are not a success:",
  "judge a null result by \"tostBoth\", with a `margin`."
)

#' @export
print.replicast_assessment_summary <- function(x, n = 100, ...) {
  counts <- c("successes", "n", "missing", "rate", "lower", "upper", "conf.level")
  if (nrow(x) == 0L || !is_intact(x, c("original", "criterion", "level", counts))) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  titles <- c(
    any = "Successes", significant = "Successes after a significant original",
    null = "Criteria met after an original null result"
  )
  for (kind in intersect(names(titles), shown$original)) {
    part <- shown[shown$original %in% kind, , drop = FALSE]
    groups <- group_cells(part, "original")
    cat_wrapped(titles[[kind]], ", with ", 100 * part$conf.level[1L], "% intervals:")
    cat_table(left = length(groups) + 1L, c(groups, criterion_cells(part), list(
      successes = format_out_of(part$successes, part$n),
      interval = paste(format_percent(part$lower), "to", format_percent(part$upper))
    )))
    if (kind == "null") cat_wrapped(null_result_advice)
    cat("\n")
  }
  missing <- sum(x$missing, na.rm = TRUE)
  if (missing > 0) cat_wrapped("Not counted: ", count_of(missing, "missing verdict"), ".")
  cat_remainder(x, nrow(shown))
  invisible(x)
}
