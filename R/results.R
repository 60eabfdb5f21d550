# Builds the data frames that the workflow returns.

# Appends columns to a list of them, whose positions stay. A different column of the same name is
# kept under a new one.
add_columns <- function(columns, added) {
  for (name in intersect_names(added, columns)) {
    if (identical(columns[[name]], added[[name]])) {
      added[[name]] <- NULL
      next
    }
    kept_as <- make.unique(c(names(columns), paste0(name, ".input")))[length(columns) + 1L]
    names(columns)[match(name, names(columns))] <- kept_as
    raise_message("The result has a column `", name, "`, so the input's is now `", kept_as, "`.")
  }
  c(columns, added)
}

intersect_names <- function(one, other) names(one)[names(one) %in% names(other)]

# Adds reasons at some rows of a note column, which is NULL while it has none.
add_notes <- function(note, at, reasons, rows) {
  if (length(at) == 0L) {
    return(note)
  }
  if (is.null(note)) {
    note <- rep.int(NA_character_, rows)
  } else {
    earlier <- note[at]
    has <- which(nzchar(earlier, keepNA = TRUE))
    reasons <- rep_len(reasons, length(at))
    reasons[has] <- paste(earlier[has], reasons[has], sep = "; ")
  }
  note[at] <- reasons
  note
}

# Two note columns as one, recycled to `rows`. Either may be NULL.
join_notes <- function(first, second, rows) {
  if (!is.null(first)) first <- repeat_column(as.character(first), rows)
  if (is.null(second)) {
    return(first)
  }
  second <- repeat_column(second, rows)
  if (is.null(first)) {
    return(second)
  }
  at <- which(!is.na(second))
  at <- at[is.na(first[at]) | !endsWith(first[at], second[at])]
  add_notes(first, at, second[at], rows)
}

new_table <- function(columns, class = NULL, rows = NROW(columns[[1L]])) {
  attributes(columns) <- list(
    names = names(columns), class = c(class, "data.frame"), row.names = .set_row_names(rows)
  )
  columns
}

# A verb's result: the columns of `pairs` (from read_pairs()) stacked in `blocks`, then `added`,
# whose columns recycle, then the notes of the input, of reading it, and of the verb.
new_result <- function(pairs, added, class, blocks = 1L, note = NULL) {
  rows <- pairs$rows * blocks
  carried <- pairs$carried
  note <- join_notes(join_notes(carried[["note"]], pairs$note, pairs$rows), note, rows)
  carried[["note"]] <- NULL
  added$note <- if (is.null(note)) NA_character_ else note
  columns <- add_columns(lapply(carried, repeat_column, rows), lapply(added, repeat_column, rows))
  new_table(columns, class, rows)
}

# The one warning of a call in which some rows, at positions `failed`, have no result.
warn_unusable <- function(failed, note) {
  if (length(failed) == 0L) {
    return(invisible())
  }
  raise_warning(
    format_count(length(failed)), " of ", format_count(length(note)), " rows ",
    if (length(failed) == 1L) "is" else "are", " NA; `note` says why. Row ", failed[1L], ": ",
    note[failed[1L]], ".",
    class = "replicast_warning_rows"
  )
}

# The same for the rows in which a result's column is NA.
warn_missing <- function(column, note) if (anyNA(column)) warn_unusable(which(is.na(column)), note)

has_columns <- function(x, names) all(names %in% names(x))

text_columns <- c(
  "method", "reference", "score", "criterion", "prior", "analysis", "model", "original", "scale",
  "design", "note"
)

# Methods ask this first, because `[` and dplyr keep the class but not every column, and users turn
# numbers into text for a paper.
is_intact <- function(x, names) {
  if (!has_columns(x, names)) {
    return(FALSE)
  }
  columns <- .subset(x, names)
  is_plain <- vapply(columns, function(column) is.atomic(column) && is.null(dim(column)), NA)
  is_number <- vapply(columns, function(column) is.numeric(column) || is.logical(column), NA)
  all(is_plain & (is_number | names %in% text_columns))
}

# Numbers the groups that columns form, in sorted order (a factor's own), with NA as a last group.
# Returns each row's `group`, their `count`, the `first` row of each, and a list `keys` of the
# columns with one value per group.
group_rows <- function(columns, rows) {
  group <- repeat_column(1L, rows)
  count <- min(rows, 1L)
  for (name in names(columns)) {
    column <- columns[[name]]
    if (!is.atomic(column) || !is.null(dim(column))) {
      stop_argument(name, "a plain column, to group by", column)
    }
    values <- unique(distinct_source(column))
    # A radix sort refuses text whose encoding is not declared, which is what read.csv() gives.
    ranks <- if (is.character(values)) order(enc2utf8(values), method = "radix") else order(values)
    values <- values[ranks]
    number <- map_column(column, match, values)
    if (count > 1L) {
      combined <- (group - 1) * length(values) + number
      values <- sort(unique(combined))
      number <- match(combined, values)
    }
    group <- number
    count <- length(values)
  }
  first <- first_rows_cpp(group, count)
  list(group = group, count = count, first = first, keys = lapply(columns, `[`, first))
}
