# Reads the inputs of effectSize() and studyPairs() into the fields of src/core/effect/report.h.

field_domains <- c(
  r = "correlation", d = "finite", g = "finite", t = "finite", F = "non_negative",
  chisq = "non_negative", z = "finite", mean1 = "finite", events1 = "non_negative",
  oddsRatio = "positive", riskRatio = "positive", hazardRatio = "positive", estimate = "finite",
  p = "p_value", n = "size", n1 = "size", n2 = "size", df = "positive", df1 = "positive",
  df2 = "positive", sd1 = "non_negative", mean2 = "finite", sd2 = "non_negative",
  rho = "correlation", events2 = "non_negative", se = "positive", variance = "positive",
  lower = "finite", upper = "finite", conf.level = "probability"
)

# The inputs of which a row has one.
statistic_inputs <- c("text", names(field_domains)[seq_len(match("p", names(field_domains)))])

# Inputs that say how to read a result. A single value that is wrong spoils the whole call.
option_inputs <- c("conf.level", "sides", "sign", "paired", "from")

input_names <- union(c("text", names(field_domains)), option_inputs)

# The words that an option takes, and their codes.
option_words <- function(input) {
  coded <- function(code, ...) stats::setNames(rep(code, ...length()), c(...))
  switch(input,
    sign = list(
      codes = c(coded(1, "1", "+", "+1", "positive"), coded(-1, "-1", "-", "negative")),
      rule = "1, -1, \"+\" or \"-\""
    ),
    relative_sign = list(
      codes = c(option_words("sign")$codes, same = 2, opposite = -2),
      rule = "1, -1, \"+\", \"-\", \"same\" or \"opposite\""
    ),
    paired = list(
      codes = c(
        coded(1, "TRUE", "1", "T", "yes", "y", "paired", "within"),
        coded(0, "FALSE", "0", "F", "no", "n", "unpaired", "between")
      ),
      rule = "TRUE, FALSE, \"yes\" or \"no\""
    ),
    sides = list(codes = c("1" = 1, "2" = 2), rule = "1 or 2"),
    from = list(
      codes = stats::setNames(seq_along(scale_names) - 1, scale_names),
      rule = choice_rule(scale_names)
    )
  )
}

# `inputs` is a list named from `input_names`, each of length 1 or `rows`. `headers` names those
# that are a table's columns. With `relative`, a sign may be that of another study. Returns
#   fields    doubles for effect_size_cpp()
#   rejected  why a row cannot be used, or NULL if all can
#   unread_p  the same for `p`, which matters only in a row that has nothing better
read_reports <- function(inputs, rows, headers = character(), relative = FALSE) {
  reports <- list(fields = list())
  label <- function(input) if (input %in% names(headers)) headers[[input]] else input
  for (input in names(inputs)[names(inputs) != "text"]) {
    column <- inputs[[input]]
    is_constant <- length(column) == 1L && !input %in% names(headers)
    cells <- read_input(column, input, label(input), is_constant, relative)
    reports$fields[[input]] <- cells$value
    if (length(cells$rows) > 0L) {
      at <- if (length(column) == rows) cells$rows else seq_len(rows)
      kind <- if (input == "p") "unread_p" else "rejected"
      reports[[kind]] <- add_notes(reports[[kind]], at, cells$reasons, rows)
    }
  }
  variance <- reports$fields[["variance"]]
  if (!is.null(variance)) {
    reports$fields[["variance"]] <- NULL
    reports <- merge_fields(reports, list(se = sqrt(variance)), rows, label("variance"), label)
  }
  if (is.null(inputs[["text"]])) reports else add_text(reports, inputs[["text"]], rows, label)
}

read_input <- function(column, input, name, is_constant, relative) {
  if (!input %in% option_inputs) {
    return(read_numbers(column, name, field_domains[[input]], optional = TRUE))
  }
  if (input == "conf.level") {
    if (is_constant) check_number(column, "probability", name = name)
    return(read_numbers(column, name, "probability", optional = TRUE))
  }
  words <- option_words(if (relative && input == "sign") "relative_sign" else input)
  cells <- read_words(column, name, words$codes, words$rule)
  if (is_constant && length(cells$rows) > 0L) stop_argument(name, words$rule, column)
  cells
}

add_text <- function(reports, text, rows, label) {
  check_plain_column(text, label("text"), "text")
  text <- enc2utf8(repeat_column(as.character(text), rows))
  begin_stages(1L)
  parsed <- parse_reports_cpp(text)
  reject <- function(at, reason) {
    reasons <- sprintf(
      "`%s` in row %d is %s, %s", label("text"), at, show_values(text[at]), reason
    )
    add_notes(reports$rejected, at, reasons, rows)
  }
  unread <- which(parsed$problem > 0L)
  if (length(unread) > 0L) {
    unread <- unread[!is_blank(trim_text(text[unread]))]
    reports$rejected <- reject(unread, text_problems[parsed$problem[unread]])
  }
  for (field in intersect_names(parsed$fields, field_domains)) {
    values <- parsed$fields[[field]]
    outside <- find_invalid_cpp(values, field_domains[[field]], TRUE)
    if (length(outside$rows) > 0L) {
      reports$rejected <- reject(outside$rows, paste("but", field, "must be", outside$rule))
      parsed$fields[[field]][outside$rows] <- NA_real_
    }
  }
  merge_fields(reports, parsed$fields, rows, label("text"), label)
}

# Adds fields from another `source`. Where both give a value, the two must agree.
merge_fields <- function(reports, added, rows, source, label) {
  for (field in names(added)) {
    value <- added[[field]]
    if (!is.null(reports$fields[[field]])) {
      value <- rep_len(value, rows)
      earlier <- rep_len(reports$fields[[field]], rows)
      clash <- which(abs(value - earlier) > 1e-9 * abs(value))
      reasons <- sprintf(
        "`%s` in row %d disagrees with `%s`", label(field), clash, source
      )
      reports$rejected <- add_notes(reports$rejected, clash, reasons, rows)
      value[is.na(value)] <- earlier[is.na(value)]
    }
    reports$fields[[field]] <- value
  }
  reports
}

# Whether `scale` says what an estimate is already on. Beside other kinds of result it asks for a
# conversion, and an estimate needs `from`.
has_only_estimates <- function(inputs) all(inputs[inputs %in% statistic_inputs] == "estimate")

# The columns of effectSize() for what read_reports() gave. `scale` holds positions in
# `scale_names`, NA to keep a row's own. `earlier` has the columns of effects that are read again.
compute_effects <- function(reports, rows, scale, correct, scale_describes, earlier = NULL) {
  fields <- reports$fields
  if (!is.null(scale)) fields[["scale"]] <- scale - 1
  effects <- effect_size_cpp(
    fields, rows, correct, scale_describes, scale_names, design_names, effect_remarks
  )
  if (rows != 1L) effects <- lapply(effects, repeat_column, rows)
  if (!is.null(reports$unread_p)) {
    at <- which(!is.na(reports$unread_p) & effects$note == effect_remarks[["no_statistic"]])
    effects$note[at] <- reports$unread_p[at]
  }
  if (!is.null(earlier)) effects <- restore_effects(effects, earlier)
  if (!is.null(reports$rejected)) {
    at <- which(!is.na(reports$rejected))
    for (column in c("estimate", "se", "scale", "design")) effects[[column]][at] <- NA
    effects$note[at] <- reports$rejected[at]
  }
  effects
}
