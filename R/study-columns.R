# Finds the columns that describe each study of a pair, for studyPairs().

# Headers that name an input by another word. `z` is not among the inputs that are found by name,
# because it could be Fisher's z or a test statistic.
input_aliases <- c(
  result = "text", direction = "sign", or = "oddsRatio", chi2 = "chisq", m1 = "mean1", m2 = "mean2"
)

# A study as a list of `inputs` and `headers` for read_reports(), and `earlier` for
# compute_effects(). `given` is the argument called `role`.
describe_study <- function(given, role, data) {
  if (is_effect_table(given)) {
    if (nrow(given) != nrow(data) && nrow(given) != 1L) {
      rule <- paste("a table with", count_of(nrow(data), "row"))
      raise_error(
        "`", role, "` must be ", rule, ", but it has ", format_count(nrow(given)), ".",
        class = "replicast_error_argument"
      )
    }
    study <- read_effect_table(given)
    if (!is.null(study$earlier)) study$earlier <- lapply(study$earlier, repeat_column, nrow(data))
    return(study)
  }
  if (!is.character(given) || length(given) != 1L || !is.null(names(given))) {
    study <- read_named_inputs(given, role, data)
    check_inputs_used(names(study$inputs))
    return(study)
  }
  if (given %in% attr(data, "yi.names")) {
    return(read_escalc(data, given))
  }
  headers <- find_tagged_columns(given, names(data))
  if (!any(names(headers) %in% statistic_inputs)) stop_without_study(given, role, names(data))
  study_from_headers(headers, data)
}

study_from_headers <- function(headers, data) {
  list(inputs = lapply(headers, function(header) data[[header]]), headers = headers)
}

# Headers named by their input: `tag` itself is text, and "n_tag", "Tag n" or "tagN" is `n`.
find_tagged_columns <- function(tag, headers) {
  split_words <- function(x) header_key(gsub("([a-z])([A-Z])", "\\1_\\2", x, useBytes = TRUE))
  keys <- split_words(headers)
  tag_key <- split_words(tag)
  word <- rep(NA_character_, length(keys))
  before <- which(startsWith(keys, paste0(tag_key, "_")))
  word[before] <- substring(keys[before], nchar(tag_key) + 2L)
  after <- which(endsWith(keys, paste0("_", tag_key)))
  word[after] <- substr(keys[after], 1L, nchar(keys[after]) - nchar(tag_key) - 1L)
  word[if (tag %in% headers) headers %in% tag else keys %in% tag_key] <- "text"

  word <- gsub("_", "", word, fixed = TRUE)
  inputs <- input_names[match(word, chartr(".", "_", tolower(input_names)))]
  inputs[word %in% "conflevel"] <- "conf.level"
  inputs[is.na(inputs)] <- input_aliases[word[is.na(inputs)]]
  is_cohens_f <- inputs %in% "F" & !grepl("F", headers, fixed = TRUE, useBytes = TRUE)
  found <- which(!is.na(inputs) & inputs != "z" & !is_cohens_f)
  for (input in inputs[found][duplicated(inputs[found])]) {
    stop_twin_columns(headers[found][inputs[found] == input], paste(tag, input))
  }
  stats::setNames(headers[found], inputs[found])
}

stop_without_study <- function(tag, role, headers) {
  raise_error(
    "`data` has no column for the result of the ", role, ", such as `", tag, "` for text, or `r_",
    tag, "` and `n_", tag, "`.\n",
    describe_headers(headers, paste0(
      "Name the columns, as in ", role, " = c(r = \"cor\", n = \"N\")",
      if (role == "replication") ", or give replication = NULL", "."
    )),
    class = "replicast_error_table"
  )
}

# From c(r = "column"), or a list that may also hold values: list(t = "column", paired = TRUE).
read_named_inputs <- function(given, role, data) {
  is_named <- (is.character(given) || is.list(given)) && !is.data.frame(given) &&
    length(names(given)) > 0L
  if (!is_named) {
    rule <- "a name, a named vector such as c(r = \"cor\", n = \"N\"), or an effectSize()"
    stop_argument(role, rule, given)
  }
  given <- as.list(given)
  names(given)[names(given) %in% c("", "x")] <- "text"
  unknown <- which(!names(given) %in% input_names | duplicated(names(given)))
  if (length(unknown) > 0L) {
    rule <- "distinct arguments of effectSize(), such as \"r\" and \"n\""
    stop_argument(paste0("names(", role, ")"), rule, names(given), unknown[1L])
  }
  study <- list(inputs = given, headers = character())
  for (input in names(given)) {
    name <- paste0(role, "$", input)
    if (names_a_column(given[[input]], input, data)) {
      study$headers[[input]] <- check_columns(given[[input]], data, name)
      study$inputs[[input]] <- data[[study$headers[[input]]]]
    } else if (!length(given[[input]]) %in% c(1L, nrow(data))) {
      stop_argument(name, "a column's name, a value, or a value for each row", given[[input]])
    }
  }
  study
}

names_a_column <- function(value, input, data) {
  if (!is.character(value) || length(value) != 1L) {
    return(FALSE)
  }
  # `from = "z"` means the scale even beside a column `z`.
  if (input != "from" && value %in% names(data)) {
    return(TRUE)
  }
  words <- option_words(if (input == "sign") "relative_sign" else input)
  is.null(words) || is.na(match_text(value, names(words$codes)))
}

# The inputs of both studies: those in `...`, and the columns `paired` and `scale`.
describe_shared <- function(dots, data) {
  shared <- if (length(dots) > 0L) read_named_inputs(dots, "...", data)
  at <- find_columns(c(paired = "paired", from = "scale"), names(data))
  if (!is.na(at[2L]) && all(is.na(match_text(cell_text(data[[at[2L]]]), scale_names)))) at[2L] <- NA
  headers <- stats::setNames(names(data)[at], c("paired", "from"))[!is.na(at)]
  add_inputs(shared, study_from_headers(headers, data))
}

check_shared_used <- function(inputs, studies) {
  for (study in studies) inputs <- inputs[inputs %in% names(study$inputs)]
  if (length(inputs) > 0L) {
    raise_error(
      "`", inputs[1L], "` would not be used: each study has its own.",
      class = "replicast_error_argument"
    )
  }
}

# A study with those of the `other` inputs that it lacks.
add_inputs <- function(study, other) {
  new <- setdiff(names(other$inputs), names(study$inputs))
  study$inputs <- c(study$inputs, other$inputs[new])
  study$headers <- c(study$headers, other$headers[names(other$headers) %in% new])
  study
}

# The two studies of a table that read_pairs() takes, or NULL if it is not one.
describe_layout <- function(data) {
  keys <- header_key(names(data))
  kind <- c(
    layouts_with(c("to", "so", "tr", "sr"), keys), layouts_with(c("to", "so"), keys), NA
  )[1L]
  if (is.na(kind) || kind == "effect_size") {
    return(NULL)
  }
  lapply(c(original = "o", replication = "r"), function(study) {
    wanted <- pair_layouts[[kind]][paste0(c("t", "s"), study)]
    names(wanted) <- if (kind == "correlation") c("r", "n") else c("estimate", "se")
    sizes <- stats::setNames(paste0("n", study, c("", "1", "2")), c("n", "n1", "n2"))
    wanted <- c(wanted, sizes[!names(sizes) %in% names(wanted)])
    at <- find_columns(wanted, names(data), keys)
    if (is.na(at[1L])) {
      return(NULL)
    }
    found <- study_from_headers(stats::setNames(names(data)[at], names(wanted))[!is.na(at)], data)
    if (kind == "fisher") found$inputs$from <- "z"
    if (kind == "plain" && has_columns(data, c("design", "risk1", "risk2"))) {
      found$inputs$paired <- paired_in(data$design)
      found$earlier <- table_columns(data)[c("design", "risk1", "risk2")]
    }
    found
  })
}
