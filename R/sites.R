# Reads the two forms of table that poolSites() takes.

# Returns a list of:
#   to, so, tr, sr  a value per row, NA where the row has none; `to` and `so` may be NULL
#   scale, note     as from read_pairs()
#   originals       the rows that are an original and no site
#   of_original     columns that describe the original in those rows
#   carried         the other columns, less those that describe one site
read_sites <- function(pairs, type, scale) {
  keys <- header_key(names(pairs))
  is_long <- inherits(pairs, "escalc") || ("se" %in% keys && any(c("estimate", "smd") %in% keys))
  if (length(layouts_with(c("tr", "sr"), keys)) == 0L) {
    if (!is_long) stop_without_sites(names(pairs))
    return(read_study_rows(pairs, type, scale))
  }
  if (!is.null(type)) stop_argument("type", "NULL for a table with a pair in each row", type)
  has_original <- any(c("to", "fiso", "ro") %in% keys)
  sites <- read_pairs(pairs, c(if (has_original) c("to", "so"), "tr", "sr"), scale = scale)
  if (!is.null(sites$tau)) {
    raise_error("`pairs` is already pooled over sites.", class = "replicast_error_table")
  }
  per_site <- c(
    "to", "so", "tr", "sr", "fisr", "se_fisr", "rr", "nr", "nr1", "nr2", "scale", "note"
  )
  sites$carried <- sites$carried[!header_key(names(sites$carried)) %in% per_site]
  c(sites, list(originals = integer()))
}

stop_without_sites <- function(headers) {
  raise_error(
    "`pairs` must have the sites' results as `tr` and `sr`, or `fisr` and `se_fisr`, or `rr` and ",
    "`nr`, or a row for each study with `estimate` and `se`.\n",
    describe_headers(headers, "effectSize() and studyPairs() take other kinds of result."),
    class = "replicast_error_table"
  )
}

read_study_rows <- function(pairs, type, scale) {
  if (inherits(pairs, "escalc")) {
    pairs <- suppressWarnings(effectSize(pairs, scale = scale))
  }
  columns <- table_columns(pairs)
  rows <- .row_names_info(pairs, 2L)
  at <- find_columns(c("estimate", "smd", "se", "n", "n1", "n2"), names(columns))
  is_smd <- is.na(at[1L])
  read <- function(at, domain) read_numbers(columns[[at]], names(columns)[at], domain)
  estimate <- read(at[1L + is_smd], "finite")
  se <- read(at[3L], "positive")
  role <- read_study_types(columns, type, rows)
  note <- NULL
  for (cells in list(estimate, se, role)) note <- add_notes(note, cells$rows, cells$reasons, rows)

  originals <- which(role$value)
  sizes <- stats::setNames(at[4:6], original_sizes)[!is.na(at[4:6])]
  design <- if (has_columns(columns, effect_columns)) c("design", "risk1", "risk2")
  only <- function(value, kept) replace(value, is.na(role$value) | role$value != kept, NA_real_)
  used <- c(names(columns)[at], design, "scale", "note")
  list(
    to = only(estimate$value, TRUE), so = only(se$value, TRUE),
    tr = only(estimate$value, FALSE), sr = se$value,
    scale = if (is_smd && is.null(scale)) "smd" else read_scale(scale, columns, "plain", rows),
    note = note, originals = originals,
    of_original = c(lapply(sizes, function(at) columns[[at]]), columns[design]),
    carried = columns[!names(columns) %in% used]
  )
}

# As read_numbers(), with TRUE for an original and FALSE for a site.
read_study_types <- function(columns, type, rows) {
  if (!is.null(type) && length(type) != 1L) stop_argument("type", "the name of one column", type)
  says_original <- function(column) !is.na(match_text(cell_text(column), "original"))
  at <- find_columns(if (is.null(type)) "type" else check_columns(type, columns), names(columns))
  if (is.na(at)) {
    is_text <- vapply(columns, function(x) is.character(x) || is.factor(x), NA)
    for (name in names(Filter(function(x) any(says_original(x)), columns[is_text]))) {
      raise_error(
        "Column `", name, "` seems to mark the originals. If so, give `type = \"", name, "\"`.",
        class = "replicast_error_table"
      )
    }
    return(list(value = logical(rows)))
  }
  column <- columns[[at]]
  check_plain_column(column, names(columns)[at], "words")
  value <- if (is.logical(column)) column else says_original(column)
  if (rows > 0L && !any(value, na.rm = TRUE)) check_without_originals(type, column)
  missing <- which(is.na(column) | cell_text(column) %in% "")
  value[missing] <- NA
  list(
    value = value, rows = missing,
    reasons = sprintf("`%s` in row %d is missing", names(columns)[at], missing)
  )
}

# Originals that are marked in other words would be pooled with their own replications.
check_without_originals <- function(type, column) {
  text <- cell_text(column)
  near <- grep("orig", text, ignore.case = TRUE, useBytes = TRUE)
  if (!is.null(type) || length(near) > 0L) {
    hint <- if (length(near) > 0L) paste0("It has ", show_values(text[near[1L]]), ".") else ""
    rule <- "a column that is \"original\" or TRUE in some row"
    stop_argument("type", rule, c(type, "type")[1L], hint = hint)
  }
}
