# Columns that repeat a few values. Long ones are lazy: see src/bind_repeat.cpp.

# `x` recycled to `rows`, each value `each` times in a row.
repeat_column <- function(x, rows, each = 1L) {
  if (!is.null(dim(x))) {
    return(x[rep(seq_len(nrow(x)), each = each, length.out = rows), , drop = FALSE])
  }
  # A single value is copied: it may be a default in our code, which data.table would overwrite.
  if (length(x) == rows && each == 1L && rows != 1L) {
    return(x)
  }
  is_plain <- is.null(attributes(x)) && typeof(x) %in% lazy_types
  if (rows < 1e4 || !is_plain) {
    return(rep(x, each = each, length.out = rows))
  }
  check_size(rows)
  repeat_lazily_cpp(x, rows, each)
}

lazy_types <- c("double", "integer", "logical", "character")

# A vector with the same distinct values as `x`, in the same order: short if `x` is lazy.
distinct_source <- function(x) {
  recipe <- repeat_recipe_cpp(x)
  if (is.null(recipe)) x else recipe[[1L]]
}

# A vector that recycles to `x`: short if `x` lazily repeats it whole.
recycling_source <- function(x) {
  recipe <- repeat_recipe_cpp(x)
  tiles <- !is.null(recipe) && recipe[[2L]][2L] == 1L && length(x) %% length(recipe[[1L]]) == 0L
  if (tiles) recipe[[1L]] else x
}

# f(x, ...) for an f that works element by element, done once for the values that `x` repeats.
map_column <- function(x, f, ...) {
  recipe <- repeat_recipe_cpp(x)
  if (is.null(recipe)) {
    return(f(x, ...))
  }
  repeat_column(f(recipe[[1L]], ...), recipe[[2L]][1L], recipe[[2L]][2L])
}

# One value if all of `x` are the same, so that it recycles instead; otherwise `x`.
collapse_constant <- function(x) {
  source <- distinct_source(x)
  last <- length(source)
  is_constant <- last > 0L && identical(source[1L], source[last]) && length(unique(source)) == 1L
  if (is_constant) source[1L] else x
}
