# Reads the arguments that say how success is judged, for assessReplication(), replicationPower()
# and designReplication().

# The table of src/core/criteria/criteria.cpp, as a list of columns that are named by `id`.
criteria_table <- local({
  table <- NULL
  function() {
    if (is.null(table)) {
      read <- criteria_cpp()
      read$aim <- c("effect", "closeness", "compatibility", "size")[read$aim]
      read$statistic <- c("estimate", "one-sided", "two-sided", "Bayes factor")[read$statistic]
      read$margin <- c("none", "half-width", "prior sd", "heterogeneity")[read$margin]
      read$level[is.na(read$level)] <- NA_real_
      table <<- lapply(read, stats::setNames, read$id)
    }
    table
  }
})

# One column of that table for each `id`, which in a result may have become a factor.
criteria_field <- function(field, id) unname(criteria_table()[[field]][as.character(id)])

has_design <- function(id) criteria_field("aim", id) %in% c("effect", "closeness")

# Returns `id`, and lists `level` and `margin` with an entry for each: one value, or one per pair.
read_criteria <- function(table, criterion, level, margin, for_design = FALSE) {
  known <- criteria_table()
  is_default <- is.null(criterion)
  if (is_default) {
    id <- unname(if (for_design) known$id[has_design(known$id)] else known$id)
  } else {
    id <- unname(known$id[check_choice(criterion, known$id, several = TRUE)])
    if (for_design) check_has_design(id)
  }
  kind <- known$margin[id]
  takes_margin <- if (is_default && is.null(names(margin))) kind == "half-width" else kind != "none"
  levels <- spread_over_criteria(level, "level", id, !is.na(known$level[id]), is_default)
  margins <- spread_over_criteria(margin, "margin", id, takes_margin, is_default)
  for (i in seq_along(id)) {
    levels[[i]] <- read_level(levels[[i]], id[i], table$rows)
    margins[[i]] <- read_margin(margins[[i]], kind[[i]], table)
  }
  lacking <- kind != "none" & vapply(margins, is_all_missing, NA)
  if (any(lacking)) report_lacking_margins(id[lacking], kind[lacking], is_default)
  if (length(level) == 1L && is.null(names(level))) report_shared_level(id[!lacking])
  list(id = id[!lacking], level = levels[!lacking], margin = margins[!lacking])
}

is_all_missing <- function(x) length(x) > 0L && anyNA(x) && all(is.na(x))

check_has_design <- function(id) {
  refused <- id[!has_design(id)][1L]
  if (is.na(refused)) {
    return(invisible())
  }
  reason <- if (criteria_field("aim", refused) == "size") {
    "does not measure evidence for an effect"
  } else {
    "counts a failure to reject as a success, which a noisy replication achieves easily"
  }
  raise_error(
    "`criterion` must be one that has a sample size, but \"", refused, "\" ", reason, ".\n",
    "replicationPower() gives its power.",
    if (refused == "smallTelescopes") " smallTelescopesSize() gives the size to reject its effect.",
    class = "replicast_error_argument"
  )
}

# A list with the value given for each criterion, or NULL. `takes` says which have a use for one.
spread_over_criteria <- function(value, name, id, takes, is_default) {
  spread <- vector("list", length(id))
  if (is.null(value) || (is.atomic(value) && is_all_missing(value))) {
    return(spread)
  }
  if (!is.list(value)) check_numbers_cpp(value, name, "any")
  if (!is.null(names(value))) {
    named <- check_names(value, unique(id), name)
    spread <- unname(as.list(value))[match(id, named)]
  } else if (!is.list(value) && (length(value) == 1L || length(id) == 1L)) {
    spread[] <- list(value)
  } else if (length(value) == length(id) && !is_default) {
    spread <- as.list(value)
  } else {
    stop_argument(
      name, "one number, one for each `criterion`, or numbers named by criterion", value,
      hint = paste0("For a value for each pair, use a list: ", name, " = list(tost = x).")
    )
  }
  if (any(lengths(spread) > 0L) && all(lengths(spread[takes]) == 0L)) {
    raise_message("`", name, "` is not used by ", enumerate(unique(id[lengths(spread) > 0L])), ".")
  }
  spread[!takes] <- list(NULL)
  spread
}

# The names of `x`, which must be distinct `choices`.
check_names <- function(x, choices, name) {
  name <- paste0("names(", name, ")")
  given <- check_choice(names(x), choices, several = TRUE, name)
  if (anyDuplicated(given)) stop_argument(name, "distinct", given, anyDuplicated(given))
  given
}

read_level <- function(level, id, rows) {
  known <- criteria_table()
  if (is.null(level) || is_all_missing(level)) {
    return(known$level[[id]])
  }
  kind <- known$statistic[[id]]
  if (kind == "Bayes factor" && is.numeric(level) && any(level > 1, na.rm = TRUE)) {
    at <- which(level > 1)[1L]
    hint <- paste0("For evidence of ", level[at], " to 1 by ", id, ", write 1/", level[at], ".")
    stop_argument("level", "above 0 and below 1", level, at, hint)
  }
  level <- check_number(level, "probability", rows)
  if (kind == "one-sided" && any(level > 0.5)) {
    hint <- paste0("The level of ", id, " is one-sided, such as ", known$level[[id]], ".")
    stop_argument("level", "at most 0.5", level, which(level > 0.5)[1L], hint)
  }
  level
}

# NA where a margin is unused or lacking. The default prior sd is that of one Fisher z.
read_margin <- function(margin, kind, table) {
  if (is.null(margin)) {
    return(if (kind == "prior sd") learned_unit(table$scale) else NA_real_)
  }
  check_numbers_cpp(margin, "margin", "positive")
  check_number(replace(margin, is.na(margin), 1), "positive", table$rows, "margin")
  as.double(margin)
}

report_lacking_margins <- function(id, kind, is_default) {
  advice <- paste0(scale_advice, ", or `margin = c(bfDefault = )`.")
  if (is_default) {
    if ("prior sd" %in% kind) raise_message("bfDefault is left out for want of its prior. ", advice)
  } else if (kind[1L] == "prior sd") {
    raise_error(
      id[1L], " needs the sd of its prior, which has no default on this scale.\n", advice,
      class = "replicast_error_scale"
    )
  } else {
    raise_error(
      "`margin` must be given for ", id[1L], ". It is ", margin_meanings[[kind[1L]]],
      ", in the units of the estimates.",
      class = "replicast_error_argument"
    )
  }
}

margin_meanings <- c(
  `half-width` = "the largest difference that is negligible",
  `prior sd` = "the sd of the effect under the alternative",
  heterogeneity = "the sd of each study's effect under the alternative"
)

report_shared_level <- function(id) {
  kinds <- criteria_field("statistic", id)
  if (any(kinds == "Bayes factor") && any(kinds == "one-sided" | kinds == "two-sided")) {
    raise_message(
      "`level` applies to p-values and Bayes factors alike. ",
      "To set it for some criteria only, name them: level = c(significance = 0.05)."
    )
  }
}

control_defaults <- list(edgingtonWeight = 1, bfDefaultMean = 0, powerPriorX = 1, powerPriorY = 1)

# The settings that were given, checked.
read_control <- function(control) {
  if (length(control) == 0L) {
    return(list())
  }
  given <- check_names(control, names(control_defaults), "control")
  control <- Map(function(name, value) {
    domain <- if (name == "bfDefaultMean") "finite" else "positive"
    check_number(value, domain, name = paste0("control$", name))
  }, given, control)
  if (isTRUE(control$edgingtonWeight < 1)) {
    stop_argument("control$edgingtonWeight", "1 or more", control$edgingtonWeight)
  }
  control
}

# The columns `criterion`, `level` and `margin`, with `each` blocks of `pairs` rows per criterion.
criterion_columns <- function(criteria, pairs, each = 1L) {
  rows <- pairs * each
  total <- as.double(rows) * length(criteria$id)
  check_size(total)
  stack <- function(values) {
    if (all(lengths(values) == 1L)) {
      return(repeat_column(unlist(values, use.names = FALSE), total, rows))
    }
    unlist(lapply(values, rep_len, rows), use.names = FALSE)
  }
  list(
    criterion = repeat_column(criteria$id, total, rows), level = stack(criteria$level),
    margin = stack(criteria$margin)
  )
}

design_priors <- c("conditional", "predictive", "EB", "informative", "learned")
site_analyses <- c("random", "fixed", "pooled")

plan_defaults <- c(
  list(prior = "conditional", sites = 1, priorMean = 0, priorSd = NA, model = NA_character_),
  control_defaults
)

# What src/bind_criteria.cpp reads. `columns` has a result's names. Its `criterion` and `prior` have
# a value for each block of `pairs` rows, and the others recycle.
new_plan <- function(columns, pairs) {
  plan <- c(columns, plan_defaults[!names(plan_defaults) %in% names(columns)])
  plan$pairs <- pairs
  plan$criterion <- match(plan$criterion, criteria_table()$id)
  plan$prior <- match(plan$prior, design_priors)
  plan$analysis <- match(plan$analysis, site_analyses)
  plan$unit <- learned_unit(plan$scale)
  texts <- as.character(unique(plan$model[!is.na(plan$model)]))
  plan$models <- as.double(unlist(lapply(texts, model_coefficients, "model")))
  plan$model <- match(plan$model, texts, nomatch = 1L)
  plan
}

# Notes on why the rows at `failed` have no result, except where reading `table` has said so.
explain_failures <- function(failed, table, columns) {
  pair <- (failed - 1L) %% table$rows + 1L
  estimates <- table[names(table) %in% c("to", "so", "tr", "sr")]
  is_read <- !is.na(Reduce(`+`, lapply(estimates, function(x) 0 * x[pair])))
  failed <- failed[is_read]
  reasons <- rep("the values differ by too many orders of magnitude", length(failed))
  if (!is.null(columns$prior)) {
    unit <- rep_len(learned_unit(table$scale), table$rows)[pair[is_read]]
    reasons[columns$prior[failed] == "learned" & is.na(unit)] <- no_unit_reason
  }
  takes_margin <- criteria_field("margin", columns$criterion[failed]) != "none"
  reasons[takes_margin & is.na(columns$margin[failed])] <- "`margin` is missing"
  reasons[is.na(rep_len(columns$tau, table$rows)[pair[is_read]])] <- "`tau` is missing"
  add_notes(NULL, failed, reasons, length(columns$criterion))
}
