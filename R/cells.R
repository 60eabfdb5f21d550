# Headers and cells as people type them.

# Bytes that are not valid text become "<e9>", so that no pattern fails on them.
trim_text <- function(text) {
  trimws(iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte"), whitespace = "[\\h\\v]")
}

# Reduces "SE fiso ", and what read.csv() makes of it ("SE.fiso.", "X.ro"), to "se_fiso" and "ro".
header_key <- function(headers) {
  untidy <- grepl("[^a-z0-9_]", headers, perl = TRUE, useBytes = TRUE)
  if (any(untidy)) {
    words <- sub("^X\\.+(U\\.FEFF\\.)?", "", headers[untidy], useBytes = TRUE)
    words <- gsub("[^A-Za-z0-9]+", " ", words, perl = TRUE, useBytes = TRUE)
    headers[untidy] <- chartr(" ", "_", tolower(trimws(words)))
  }
  headers
}

# The position of each wanted column, or NA. An exact name wins; two equal matches are an error.
find_columns <- function(wanted, headers, keys = header_key(headers)) {
  found <- match(wanted, headers)
  loose <- is.na(found)
  if (any(loose)) found[loose] <- match(header_key(wanted[loose]), keys)
  for (i in which(!is.na(found))) {
    twins <- if (loose[i]) which(keys == keys[found[i]]) else which(headers == wanted[i])
    if (length(twins) > 1L) {
      raise_error(
        "Columns ", enumerate(backtick(headers[twins])), " could each be `", wanted[i],
        "`. Rename or remove all but one.",
        class = "replicast_error_table"
      )
    }
  }
  found
}

# Numbers from text, with `problem` completing "`x` in row 2 ..." where a cell is not one.
parse_numbers <- function(text) {
  text <- trim_text(text)
  cell <- sub("^([-+])\\h+", "\\1", gsub("[\u2010-\u2014\u2212]", "-", text), perl = TRUE)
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
  blank <- is.na(cell) | tolower(cell) %in% c("", "na", "n/a", "#n/a", "nan", "null", ".", "-")
  value <- rep(NA_real_, length(cell))
  value[readable] <- as.double(cell[readable])
  problem <- rep(NA_character_, length(cell))
  unread <- !readable & !blank
  problem[unread] <- paste0(
    "is ", show_values(text[unread]), ", which is ",
    ifelse(ambiguous[unread], "ambiguous: the comma may mark decimals or thousands", "not a number")
  )
  list(value = value, problem = problem)
}

# A column as doubles in a domain named in src/bind_checks.cpp. Cells that cannot be used become NA,
# and `rows` and `reasons` say which and why. With `optional`, an empty cell needs no reason.
read_numbers <- function(column, name, domain = "finite", optional = FALSE) {
  if (!is.atomic(column) || length(column) != NROW(column)) {
    stop_argument(name, "a column of numbers", column)
  }
  cells <- if (is.numeric(column)) {
    list(value = as.double(column))
  } else {
    parse_numbers(as.character(column))
  }
  value <- cells$value
  invalid <- find_invalid_cpp(value, domain)
  rows <- invalid$rows
  if (length(rows) == 0L) {
    return(list(value = value, rows = rows, reasons = character()))
  }
  problem <- if (is.null(cells$problem)) rep(NA_character_, length(rows)) else cells$problem[rows]
  outside <- !is.na(value[rows])
  problem[outside] <- paste0("must be ", invalid$rule, ", but is ", value[rows[outside]])
  if (!optional) problem[is.na(problem)] <- "is missing"
  value[rows] <- NA_real_
  rows <- rows[!is.na(problem)]
  reasons <- sprintf("`%s` in row %d %s", name, rows, problem[!is.na(problem)])
  list(value = value, rows = rows, reasons = reasons)
}
