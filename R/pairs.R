# Reads a table of study pairs for any verb of the workflow.

# The ways to name a pair's columns; the first that has all that a verb needs wins.
pair_layouts <- list(
  plain = c(to = "to", so = "so", tr = "tr", sr = "sr"),
  fisher = c(to = "fiso", so = "se_fiso", tr = "fisr", sr = "se_fisr"),
  correlation = c(to = "ro", so = "no", tr = "rr", sr = "nr"),
  effect_size = c(to = "estimate", so = "se", tr = "tr", sr = "sr")
)

original_sizes <- c(n = "no", n1 = "no1", n2 = "no2")

# Returns a list of:
#   rows            the number of pairs
#   to, so, tr, sr  doubles, NA where unusable; NULL unless needed, or optional and present
#   scale           one of `scale_names`, or NA if unknown; one value, or one per row
#   note            why a row cannot be used, or NULL if all can
#   tau             for a table from poolSites(), whose `sr` already includes it; else NULL
#   layout          the name in `pair_layouts` of the columns that were read
#   carried         the table's columns, then those above under their standard names
read_pairs <- function(pairs, need = c("to", "so", "tr", "sr"), optional = character(),
                       scale = NULL, name = "pairs") {
  check_table(pairs, name)
  columns <- table_columns(pairs)
  keys <- header_key(names(columns))
  layout <- find_layout(names(columns), keys, need, optional, name)
  result <- list(rows = .row_names_info(pairs, 2L), layout = layout$kind)
  # The sizes of an effectSize() are the original's; a verb may add those of the replication.
  if (layout$kind == "effect_size" && all(effect_columns %in% names(columns))) {
    renamed <- match(names(original_sizes), names(columns))
    if (!any(original_sizes %in% names(columns))) names(columns)[renamed] <- original_sizes
  }

  for (role in names(layout$at)) {
    at <- layout$at[[role]]
    cells <- read_role(columns[[at]], names(columns)[at], role, layout$kind, !role %in% need)
    result[[role]] <- cells$value
    result$note <- add_notes(result$note, cells$rows, cells$reasons, result$rows)
    # A numeric column with the standard name stays as given, so that a bad value can be seen.
    if (keys[at] == role) {
      names(columns)[at] <- role
      if (!is.numeric(columns[[at]])) columns[[at]] <- cells$value
    } else {
      columns <- add_columns(columns, result[role])
    }
  }
  result$note <- prefer_own_notes(result$note, pairs)
  if (all(c("tau", "sites", "pOrig") %in% names(columns))) {
    result$tau <- read_numbers(columns$tau, "tau", "non_negative")$value
  }
  result$scale <- read_scale(scale, columns, layout$kind, result$rows)
  result$carried <- record_scale(columns, result$scale, result$rows)
  result
}

# The columns as a plain list, without the attributes of a tibble, data.table or escalc.
table_columns <- function(table) {
  attributes(table) <- list(names = names(table))
  table
}

# A table from this package has already said why a row is NA, which tells more than that it is.
prefer_own_notes <- function(note, pairs) {
  own <- c("replicast_effect_size", "replicast_pairs", "replicast_pooled")
  if (is.null(note) || !inherits(pairs, own) || !is.character(pairs[["note"]])) {
    return(note)
  }
  is_explained <- !is.na(note) & !is.na(pairs$note) & !grepl("must be", note, fixed = TRUE)
  replace(note, is_explained, pairs$note[is_explained])
}

# The names of the layouts that have all of `roles` among the headers' `keys`.
layouts_with <- function(roles, keys) {
  names(pair_layouts)[vapply(pair_layouts, function(layout) all(layout[roles] %in% keys), NA)]
}

find_layout <- function(headers, keys, need, optional, name) {
  for (kind in names(pair_layouts)) {
    wanted <- pair_layouts[[kind]]
    if (all(wanted[need] %in% keys)) {
      wanted <- wanted[names(wanted) %in% c(need, optional) & wanted %in% keys]
      at <- find_columns(wanted, headers, keys)
      names(at) <- names(wanted)
      return(list(kind = kind, at = at))
    }
  }
  sets <- lapply(pair_layouts[c("plain", "fisher", "correlation")], `[`, need)
  closest <- sets[[which.max(vapply(sets, function(set) sum(set %in% keys), 0L))]]
  advice <- if (identical(setdiff(need, "sr"), c("to", "so")) && all(effect_columns %in% keys)) {
    "Give the replication's size: studyPairs(x, list(n = 200))."
  } else {
    "studyPairs() takes other names and other kinds of result."
  }
  raise_error(
    "`", name, "` must have the columns ",
    paste(vapply(sets, function(set) enumerate(backtick(set)), ""), collapse = ", or "),
    ", but it has no ", enumerate(backtick(setdiff(closest, keys)), "or"), ".\n",
    describe_headers(headers, advice),
    class = "replicast_error_table"
  )
}

describe_headers <- function(headers, advice) {
  if (length(headers) == 0L) {
    return("It has no columns at all.")
  }
  cause <- if (length(headers) == 1L) {
    "Was the file read with the wrong separator?"
  } else if (mean(grepl("^(X|V|\\.\\.\\.)[.0-9]*$", headers, useBytes = TRUE)) >= 0.5) {
    "Does the file have a title above its header, or no header?"
  } else {
    advice
  }
  paste0("It has ", enumerate(show_values(utils::head(headers, 12L))), ". ", cause)
}

read_role <- function(column, header, role, kind, optional) {
  is_estimate <- role == "to" || role == "tr"
  if (kind != "correlation") {
    return(read_numbers(column, header, if (is_estimate) "finite" else "positive", optional))
  }
  domain <- if (is_estimate) "correlation" else "correlation_size"
  cells <- read_numbers(column, header, domain, optional)
  cells$value <- if (is_estimate) atanh(cells$value) else 1 / sqrt(cells$value - 3)
  cells
}

read_scale <- function(scale, columns, kind, rows) {
  is_fisher <- kind == "fisher" || kind == "correlation"
  stated <- if (is_fisher) "z" else scale_in_table(columns)
  if (is.null(scale)) {
    return(stated)
  }
  scale <- check_scale(scale, rows)
  clash <- which(scale != stated & stated != "other")[1L]
  if (!is.na(clash)) {
    rule <- paste0(
      show_values(rep_len(stated, clash)[clash]),
      if (is_fisher) " for a table of correlations" else ", as the table says"
    )
    stop_argument("scale", rule, scale, clash, "studyPairs(pairs, scale = ) converts.")
  }
  scale
}

scale_in_table <- function(columns) {
  at <- find_columns("scale", names(columns))
  if (is.na(at)) {
    return(NA_character_)
  }
  stated_scale(columns[[at]])
}

stated_scale <- function(column) {
  if (!is.null(dim(column))) check_plain_column(column, "scale", "words")
  scale_names[match_text(cell_text(collapse_constant(column)), scale_names)]
}

# Writes a known scale into the table, so that the result can feed another verb.
record_scale <- function(columns, scale, rows) {
  if (all(is.na(scale))) {
    return(columns)
  }
  given <- columns[["scale"]]
  if (!is.null(given) && (rows == 0L || isTRUE(all(paste(stated_scale(given)) == paste(scale))))) {
    return(columns)
  }
  add_columns(columns, list(scale = repeat_column(scale, rows)))
}
