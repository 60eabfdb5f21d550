# What the printouts of verdicts, powers and designs share.

# A level as it is usually written: 0.025, or 1/10 for a Bayes factor.
format_level <- function(criterion, level) {
  is_factor <- criteria_field("statistic", criterion) %in% "Bayes factor"
  text <- ifelse(is_factor, paste0("1/", format_plain(1 / level)), format_plain(level))
  ifelse(is.na(level), "", text)
}

format_statistic <- function(criterion, statistic) {
  kind <- criteria_field("statistic", criterion)
  text <- format_plain(statistic, 2L)
  is_p <- kind %in% c("one-sided", "two-sided")
  text[is_p] <- format_p(statistic[is_p])
  is_factor <- kind %in% "Bayes factor" & !is.na(statistic)
  text[is_factor] <- formatBF(statistic[is_factor])
  replace(text, is.nan(statistic), "undefined")
}

# The columns that say which question a row answers, without those that say nothing.
criterion_cells <- function(x) {
  has_margin <- !is.na(x[["margin"]])
  c(
    list(criterion = x$criterion, level = format_level(x$criterion, x$level)),
    if (any(has_margin)) list(margin = ifelse(has_margin, format_plain(x$margin), ""))
  )
}

# The rows of the first `n` originals, which lie in every block of a result.
first_studies <- function(x, n) {
  n <- check_number(n, "positive_or_infinite")
  first <- seq_len(min(n, nrow(x)))
  rows <- which(x$to %in% x$to[first] & x$so %in% x$so[first])
  as.data.frame(x)[utils::head(rows, 200 * n), , drop = FALSE]
}

# Prints `cells` with a column for each value of `across`, and a line for each combination of the
# text columns `keys`. Cells that would share a place get a further line.
cat_grid <- function(keys, across, cells, left = 1L) {
  key <- do.call(paste, c(unname(keys), sep = "\r"))
  place <- paste(key, across)
  key <- paste(key, stats::ave(seq_along(place), place, FUN = seq_along))
  lines <- which(!duplicated(key))
  lines <- lines[order(match(keys[[1L]], keys[[1L]])[lines])]
  columns <- lapply(split(seq_along(across), factor(across, unique(across))), function(at) {
    found <- cells[at][match(key[lines], key[at])]
    replace(found, is.na(found), "")
  })
  cat_table(c(lapply(keys, `[`, lines), columns), left)
}

# Prints each part of the notes once: for a study if all its rows have it, or else for those `rows`,
# which are counted if they are many.
cat_row_notes <- function(studies, rows, note) {
  parts <- strsplit(as.character(note), "; ", fixed = TRUE)
  at <- rep(seq_along(parts), lengths(parts))
  text <- unlist(parts)
  study <- match(studies, studies)
  count <- stats::ave(at, study[at], paste(text), FUN = length)
  is_whole <- count == tabulate(study)[study[at]]
  some <- ifelse(count > 4L, paste(count, "results"), rows[at])
  labels <- if (any(study != 1L)) {
    ifelse(is_whole, studies[at], paste(some, "of", studies[at]))
  } else {
    ifelse(is_whole, "the study", some)
  }
  cat_notes(labels, text)
}

group_cells <- function(x, first) {
  lapply(summary_groups(x, first), function(column) paste(shorten(column)))
}
