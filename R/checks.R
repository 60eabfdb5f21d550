# Checks of the workflow's arguments. Each returns the value in the form that the caller needs.

# Numbers in a domain named in src/bind_checks.cpp: one, or one for each of `rows`.
check_number <- function(x, domain = "finite", rows = 1L, name = deparse(substitute(x))) {
  check_numbers_cpp(x, name, domain)
  if (length(x) != 1L && length(x) != rows) {
    per_row <- if (rows != 1L) paste0(", or one for each of the ", format_count(rows), " rows")
    stop_argument(name, paste0("a single number", per_row), x)
  }
  if (anyNA(x)) stop_argument(name, "a number", x, which(is.na(x))[1L])
  as.double(x)
}

check_count <- function(x, min = 0, name = deparse(substitute(x))) {
  count <- check_number(x, name = name)
  if (count < min || count != round(count)) {
    stop_argument(name, paste("a whole number,", min, "or more"), x)
  }
  count
}

check_flag <- function(x, name = deparse(substitute(x))) {
  if (!isTRUE(x) && !isFALSE(x)) stop_argument(name, "TRUE or FALSE", x)
  isTRUE(x)
}

# Strings among `choices`, in any letter case.
check_choice <- function(x, choices, several = FALSE, name = deparse(substitute(x))) {
  text <- if (is.factor(x)) as.character(x) else x
  if (!is.character(text) || length(text) == 0L || (length(text) > 1L && !several)) {
    stop_argument(name, choice_rule(choices), x)
  }
  found <- match_text(text, choices)
  if (anyNA(found)) stop_argument(name, choice_rule(choices), text, which(is.na(found))[1L])
  choices[found]
}

# match() that forgives letter case and surrounding spaces.
match_text <- function(text, choices) {
  found <- match(text, choices)
  if (anyNA(found)) {
    distinct <- unique(text)
    found <- match(tolower(trim_text(distinct)), tolower(choices))[match(text, distinct)]
  }
  found
}

check_table <- function(x, name = deparse(substitute(x))) {
  if (!is.data.frame(x)) stop_argument(name, "a data frame", x)
  invisible(x)
}

# The names of columns of `table`, as the table spells them. NULL names none.
check_columns <- function(x, table, name = deparse(substitute(x))) {
  if (is.null(x)) {
    return(character())
  }
  if (!is.character(x)) stop_argument(name, "the name of a column, in quotes", x)
  found <- find_columns(x, names(table))
  if (anyNA(found)) {
    hint <- paste0("The columns are ", enumerate(backtick(utils::head(names(table), 30L))), ".")
    stop_argument(name, "the name of a column", x, which(is.na(found))[1L], hint)
  }
  names(table)[found]
}

# Refuses a result that would not fit in memory before any of it is allocated.
check_size <- function(rows) {
  limit <- check_count(getOption("replicast.max.rows", 2e8), 1, "options(replicast.max.rows)")
  if (rows > min(limit, .Machine$integer.max)) {
    raise_error(
      "The result would have ", format_count(rows), " rows, and the limit is ", format_count(limit),
      ".\nSplit the job, or raise `options(replicast.max.rows)`.",
      class = "replicast_error_size"
    )
  }
}
