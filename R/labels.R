# What printouts, figures and the report call a study or a group.

# Texts that would become the same keep their ends, where "Experiment 2" tends to be.
shorten <- function(text, width = 28L) {
  text <- gsub("[[:space:]]+", " ", trim_text(as.character(text)))
  cut <- function(text, kept) {
    ending <- substring(text, nchar(text) - kept + 1L)
    paste0(substr(text, 1L, width - 3L - kept), "...", ending)
  }
  long <- which(nchar(text) > width)
  short <- replace(text, long, cut(text[long], 0L))
  distinct <- short[!duplicated(text)]
  alike <- long[short[long] %in% distinct[duplicated(distinct)]]
  replace(short, alike, cut(text[alike], width %/% 3L))
}

# What to call each row: the table's own name for the study, or else `fallback`.
study_labels <- function(x, fallback = row.names(x)) {
  at <- match(c("study", "experiment", "label", "name", "id"), header_key(names(x)))
  if (all(is.na(at))) fallback else as.character(x[[at[!is.na(at)][1L]]])
}

# Short labels, of which no two are the same. They keep their ends, where "Study 2" tends to be.
distinct_labels <- function(text, width = 80L) {
  text <- gsub("[[:cntrl:][:space:]]+", " ", trim_text(text))
  long <- which(nchar(text) > width)
  ending <- sub("^\\S* ", "", substring(text[long], nchar(text[long]) - 13L))
  opening <- sub(" \\S{0,8}$", "", substr(text[long], 1L, width - 4L - nchar(ending)))
  text[long] <- paste(opening, "...", ending)
  text[is.na(text) | text == ""] <- "(missing)"
  mark_repeats(text)
}

# "Wu", "Wu (2)"
mark_repeats <- function(text) {
  repeats <- stats::ave(seq_along(text), text, FUN = seq_along)
  make.unique(ifelse(repeats > 1L, paste0(text, " (", repeats, ")"), text))
}

# Distinct labels for studies, with their `numbers` where they have no name.
name_studies <- function(labels, numbers, width = 40L) {
  if (is.null(labels)) labels <- rep(NA_character_, length(numbers))
  unnamed <- is.na(labels) | trim_text(labels) == ""
  distinct_labels(replace(labels, unnamed, paste("Study", numbers[unnamed])), width)
}

# A label for each row of a printout, which two rows share only if they have the same name and the
# same `columns`. A study without a name gets its number.
label_studies <- function(x, columns) {
  given <- shorten(study_labels(x, rep(NA_character_, nrow(x))), 24L)
  key <- do.call(paste, c(list(given), unname(.subset(x, intersect(columns, names(x))))))
  first <- which(!duplicated(key))
  labels <- ifelse(given[first] %in% c(NA, ""), seq_along(first), given[first])
  mark_repeats(as.character(labels))[match(key, key[first])]
}

# The user's grouping columns of a summary, which come before the column `first`.
summary_groups <- function(x, first) .subset(x, seq_len(match(first, names(x)) - 1L))

# "Psychology, year = 2015" for each group of group_rows().
group_labels <- function(keys) {
  parts <- Map(function(key, name) {
    if (is.character(key) || is.factor(key)) trim_text(as.character(key)) else paste(name, "=", key)
  }, keys, names(keys))
  parts <- lapply(parts, function(part) replace(part, is.na(part), "(missing)"))
  do.call(paste, c(unname(parts), sep = ", "))
}
