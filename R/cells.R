# Headers and cells as people type them.

# Bytes that are not valid text become "<e9>", so that no pattern fails on them.
trim_text <- function(text) {
  trimws(iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte"), whitespace = "[\\h\\v]")
}

# The position of each wanted column, or NA. An exact name wins; two equal matches are an error.
find_columns <- function(wanted, headers, keys = header_key(headers)) {
  found <- match(wanted, headers)
  loose <- is.na(found)
  if (any(loose)) found[loose] <- match(header_key(wanted[loose]), keys)
  for (i in which(!is.na(found))) {
    twins <- if (loose[i]) which(keys == keys[found[i]]) else which(headers == wanted[i])
    if (length(twins) > 1L) stop_twin_columns(headers[twins], wanted[i])
  }
  found
}

stop_twin_columns <- function(headers, wanted) {
  raise_error(
    "Columns ", enumerate(backtick(headers)), " could each be `", wanted,
    "`. Rename or remove all but one.",
    class = "replicast_error_table"
  )
}

is_blank <- function(text) {
  is.na(text) | tolower(text) %in% c("", "na", "n/a", "#n/a", "nan", "null", ".", "-")
}

# Dashes and the minus sign as "-".
plain_dashes <- function(text) gsub("[\u2010-\u2014\u2212]", "-", text, perl = TRUE)

check_plain_column <- function(column, name, content) {
  if (!is.atomic(column) || length(column) != NROW(column)) {
    stop_argument(name, paste("a column of", content), column)
  }
}

# Numbers from text, with `problem` completing "`x` in row 2 ..." where a cell is not one.
parse_numbers <- function(text) {
  is_plain <- grepl("^-?[0-9]*\\.?[0-9]+$", text, perl = TRUE, useBytes = TRUE)
  cells <- list(value = rep(NA_real_, length(text)), problem = rep(NA_character_, length(text)))
  cells$value[is_plain] <- as.double(text[is_plain])
  rest <- which(!is_plain & !is.na(text) & nzchar(text))
  if (length(rest) > 0L) {
    typed <- parse_typed_numbers(trim_text(text[rest]))
    cells$value[rest] <- typed$value
    cells$problem[rest] <- typed$problem
  }
  cells
}

parse_typed_numbers <- function(text) {
  cell <- sub("^([-+])\\h+", "\\1", plain_dashes(text), perl = TRUE)
  is_like <- function(pattern) grepl(paste0("^[-+]?", pattern, "$"), cell, perl = TRUE)
  thousands <- function(mark) paste0("[1-9]\\d{0,2}(", mark, "\\d{3})+")

  # A comma before exactly three digits may be a decimal mark or a thousands separator.
  ambiguous <- is_like("[1-9]\\d{0,2},\\d{3}")
  grouped <- !ambiguous & is_like(paste0(thousands("[,'\u2019\\h]"), "(\\.\\d*)?"))
  cell[grouped] <- gsub("[^-+0-9.]", "", cell[grouped])
  grouped <- is_like(paste0(thousands("[.\\h]"), ",\\d+"))
  cell[grouped] <- gsub("[^-+0-9,]", "", cell[grouped])
  cell <- chartr(",", ".", cell)

  readable <- !ambiguous & is_like("((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|Inf)")
  value <- rep(NA_real_, length(cell))
  value[readable] <- as.double(cell[readable])
  problem <- rep(NA_character_, length(cell))
  unread <- !readable & !is_blank(cell)
  problem[unread] <- paste0(
    "is ", show_values(text[unread]), ", which is ",
    ifelse(ambiguous[unread], "ambiguous: the comma may mark decimals or thousands", "not a number")
  )
  list(value = value, problem = problem)
}

# Nobody counts people to three decimals, but many write 4,321 of them as "4.321".
doubt_points <- function(cells, column) {
  text <- as.character(column)
  at <- grep("^\\s*[1-9][0-9]{0,2}\\.[0-9]{3}\\s*$", text, perl = TRUE, useBytes = TRUE)
  cells$value[at] <- NA_real_
  cells$problem[at] <- paste0(
    "is ", show_values(text[at]), ", which is ambiguous: the point may mark decimals or thousands"
  )
  cells
}

# A probability may be typed as "60%".
read_percentages <- function(cells, column) {
  at <- grep("[0-9]\\s*%\\s*$", column, useBytes = TRUE)
  percent <- parse_numbers(sub("%\\s*$", "", column[at], useBytes = TRUE))
  cells$value[at] <- percent$value / 100
  cells$problem[at] <- percent$problem
  cells
}

# A column as doubles in a domain named in src/bind_checks.cpp. Cells that cannot be used become NA,
# and `rows` and `reasons` say which and why. With `optional`, an empty cell needs no reason.
read_numbers <- function(column, name, domain = "finite", optional = FALSE) {
  check_plain_column(column, name, "numbers")
  is_text <- !is.numeric(column)
  cells <- if (is_text) parse_numbers(as.character(column)) else list(value = as.double(column))
  if (is_text && domain == "unit") cells <- read_percentages(cells, column)
  if (is_text && domain %in% c("size", "correlation_size")) cells <- doubt_points(cells, column)
  value <- cells$value
  # A column from SPSS can declare a code such as -99 to be missing.
  if (is.object(column)) value[is.na(column)] <- NA_real_
  find_invalid <- function(values) find_invalid_cpp(values, domain, optional && !is_text)
  invalid <- find_invalid(distinct_source(value))
  if (length(invalid$rows) > 0L) invalid <- find_invalid(value)
  rows <- invalid$rows
  if (length(rows) == 0L) {
    return(list(value = value, rows = rows, reasons = character()))
  }
  problem <- if (is_text) cells$problem[rows] else rep(NA_character_, length(rows))
  outside <- !is.na(value[rows])
  problem[outside] <- paste0("must be ", invalid$rule, ", but is ", value[rows[outside]])
  if (!optional) problem[is.na(problem)] <- "is missing"
  value[rows] <- NA_real_
  rows <- rows[!is.na(problem)]
  reasons <- sprintf("`%s` in row %d %s", name, rows, problem[!is.na(problem)])
  list(value = value, rows = rows, reasons = reasons)
}

# A column as text. One from SPSS or Stata gives its labels, because its codes are arbitrary.
cell_text <- function(column) {
  labels <- attr(column, "labels", exact = TRUE)
  if (is.null(labels)) {
    return(as.character(column))
  }
  text <- as.character(unclass(column))
  at <- match(text, as.character(labels))
  text[!is.na(at)] <- names(labels)[at[!is.na(at)]]
  replace(text, is.na(column), NA)
}

# As read_numbers(), for a column of the words that name `codes`. Empty cells need no reason.
read_words <- function(column, name, codes, rule) {
  check_plain_column(column, name, "words")
  text <- cell_text(column)
  distinct <- unique(text)
  value <- unname(codes)[match(distinct, names(codes))]
  is_unread <- is.na(value) & !is.na(distinct)
  if (any(is_unread)) {
    words <- plain_dashes(trim_text(distinct))
    value <- unname(codes)[match_text(words, names(codes))]
    is_unread <- is.na(value) & !is_blank(words)
  }
  at <- match(text, distinct)
  rows <- which(is_unread[at])
  shown <- show_values(text[rows])
  reasons <- sprintf("`%s` in row %d must be %s, but is %s", name, rows, rule, shown)
  list(value = value[at], rows = rows, reasons = reasons)
}
