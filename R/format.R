# Numbers and tables as a paper would print them.

format_fixed <- function(x, digits = 2L) {
  ifelse(is.na(x), "NA", formatC(round(x, digits) + 0, format = "f", digits = digits))
}

format_plain <- function(x, digits = 3L) sprintf("%.*g", digits + 3L, signif(x, digits))

# Estimates in unknown units: decimals that give a typical `spread` two significant digits.
format_effect <- function(x, spread = x) {
  typical <- stats::median(abs(spread[is.finite(spread) & spread != 0]))
  digits <- if (is.na(typical)) 2 else max(1 - floor(log10(typical)), 0)
  if (digits > 7 || any(abs(x) > 1e9 & is.finite(x))) {
    return(formatC(x, format = "g", digits = 4L))
  }
  format_fixed(x, digits)
}

format_p <- function(p) {
  shown <- ifelse(p < 1e-3, format_fixed(p, 4L), formatC(p, format = "fg", digits = 2L, flag = "#"))
  ifelse(is.na(p), "NA", ifelse(p < 1e-4, "< 0.0001", shown))
}

format_percent <- function(p) ifelse(is.na(p), "NA", paste0(format_fixed(100 * p, 0L), "%"))

# Three digits, and more where a share below 1 would round to 100%.
format_share <- function(p) {
  digits <- pmin(pmax(ceiling(-log10(abs(1 - p))), 3, na.rm = TRUE), 10)
  paste0(format_plain(100 * p, as.integer(digits)), "%")
}

# Beyond this a number of participants is no plan, and its digits mean nothing.
format_people <- function(n) ifelse(n < 1e12 | is.na(n), format_count(n), format_plain(n, 2L))

# "71 of 143 (50%)"
format_out_of <- function(count, n) {
  share <- format_percent(count / n)
  ifelse(n > 0, sprintf("%s of %s (%s)", format_count(count), format_count(n), share), "NA")
}

format_log_bf <- function(log_bf) {
  ifelse(is.na(log_bf), "NA", formatBF(exp(pmin(pmax(log_bf, -50), 50))))
}

# "0.31 [0.12, 0.50]" from formatted parts.
format_interval <- function(estimate, lower, upper) {
  ifelse(lower == "NA", estimate, sprintf("%s [%s, %s]", estimate, lower, upper))
}

is_constant <- function(x) length(unique(x)) == 1L

count_of <- function(n, noun, plural = paste0(noun, "s")) {
  paste(format_count(n), if (n == 1) noun else plural)
}

cat_wrapped <- function(...) writeLines(strwrap(paste0(...), width = getOption("width")))

# Prints a named list of text columns: the first `left` flush left, the others flush right.
cat_table <- function(columns, left = 1L) {
  padded <- lapply(seq_along(columns), function(i) {
    cells <- c(names(columns)[i], as.character(columns[[i]]))
    format(cells, justify = if (i <= left) "left" else "right")
  })
  writeLines(trimws(do.call(paste, c(padded, sep = "  ")), "right"))
}

# Ends a printout that showed only the first `shown` rows of `x`.
cat_remainder <- function(x, shown) {
  if (nrow(x) > shown) {
    cat_wrapped(
      "... and ", count_of(nrow(x) - shown, "more row"),
      ". print(x, n = Inf) shows all rows, and as.data.frame(x) all columns."
    )
  }
}

# The first rows of a result, for print(x, n).
head_rows <- function(x, n) {
  n <- check_number(n, "positive_or_infinite")
  as.data.frame(x)[seq_len(min(n, nrow(x))), , drop = FALSE]
}

cat_notes <- function(labels, note) {
  noted <- which(!is.na(note) & note != "")
  for (text in unique(note[noted])) {
    cat_wrapped("Note on ", enumerate(unique(labels[noted][note[noted] == text])), ": ", text, ".")
  }
}
