# Printouts of verdicts, powers and designs.

# A level as it is usually written: 0.025, or 1/10 for a Bayes factor.
format_level <- function(criterion, level) {
  is_factor <- criteria_field("statistic", criterion) %in% "Bayes factor"
  text <- ifelse(is_factor, paste0("1/", format_plain(1 / level)), format_plain(level))
  ifelse(is.na(level), "", text)
}

format_plain <- function(x, digits = 3L) sprintf("%.*g", digits + 3L, signif(x, digits))

format_statistic <- function(criterion, statistic) {
  kind <- criteria_field("statistic", criterion)
  text <- format_plain(statistic, 2L)
  is_p <- kind %in% c("one-sided", "two-sided")
  text[is_p] <- format_p(statistic[is_p])
  is_factor <- kind %in% "Bayes factor" & !is.na(statistic)
  text[is_factor] <- formatBF(statistic[is_factor])
  replace(text, is.nan(statistic), "undefined")
}

# The columns that say which question a row answers, without those that say nothing.
criterion_cells <- function(x) {
  has_margin <- !is.na(x[["margin"]])
  c(
    list(criterion = x$criterion, level = format_level(x$criterion, x$level)),
    if (any(has_margin)) list(margin = ifelse(has_margin, format_plain(x$margin), ""))
  )
}

# Each row's study: its label, or else its number among the distinct originals.
label_studies <- function(x) {
  given <- intersect(c("to", "so", "tr", if (!has_columns(x, "target")) "sr"), names(x))
  key <- do.call(paste, unname(.subset(x, given)))
  shorten(study_labels(x, match(key, unique(key))), 24L)
}

# The rows of the first `n` originals, which lie in every block of a result.
first_studies <- function(x, n) {
  n <- check_number(n, "positive_or_infinite")
  first <- seq_len(min(n, nrow(x)))
  rows <- which(x$to %in% x$to[first] & x$so %in% x$so[first])
  as.data.frame(x)[utils::head(rows, 200 * n), , drop = FALSE]
}

# Prints `cells` with a column for each value of `across`, and a line for each combination of the
# text columns `keys`. Cells that would share a place get a further line.
cat_grid <- function(keys, across, cells, left = 1L) {
  key <- do.call(paste, c(unname(keys), sep = "\r"))
  place <- paste(key, across)
  key <- paste(key, stats::ave(seq_along(place), place, FUN = seq_along))
  lines <- which(!duplicated(key))
  lines <- lines[order(match(keys[[1L]], keys[[1L]])[lines])]
  columns <- lapply(split(seq_along(across), factor(across, unique(across))), function(at) {
    found <- cells[at][match(key[lines], key[at])]
    replace(found, is.na(found), "")
  })
  cat_table(c(lapply(keys, `[`, lines), columns), left)
}

#' @rdname assessReplication
#' @param n The number of rows to print. A longer result prints as its summary.
#' @param ... Not used.
#' @export
print.replicast_assessment <- function(x, n = 50, ...) {
  if (nrow(x) == 0L || !is_intact(x, assessment_columns)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  if (nrow(shown) < nrow(x)) {
    print(summary(x))
    cat_wrapped("print(x, n = Inf) shows all ", format_count(nrow(x)), " verdicts.")
    return(invisible(x))
  }
  labels <- label_studies(shown)
  several <- length(unique(labels)) > 1L
  cat_wrapped("Did it replicate? ?assessReplication defines the criteria.")
  cells <- c(if (several) list(study = labels), criterion_cells(shown), list(
    statistic = format_statistic(shown$criterion, shown$statistic),
    success = ifelse(is.na(shown$success), "NA", ifelse(shown$success, "yes", "no"))
  ))
  cat_table(lapply(cells, `[`, order(match(labels, labels))), left = 1L + several)
  cat_row_notes(labels, shown$criterion, shown[["note"]])
  is_null <- abs(shown$to) / shown$so < stats::qnorm(0.975)
  if (any(is_null, na.rm = TRUE)) {
    whose <- if (several) paste(" in", enumerate(unique(labels[which(is_null)])))
    cat_wrapped("The original was not significant", whose, ". ", null_result_advice)
  }
  invisible(x)
}

null_result_advice <- paste(
  "Two non-significant results are not a success:",
  "judge a null result by \"tostBoth\", with a `margin`."
)

# Prints each part of the notes once: for a study if all its rows have it, or else for those `rows`.
cat_row_notes <- function(studies, rows, note) {
  parts <- strsplit(as.character(note), "; ", fixed = TRUE)
  at <- rep(seq_along(parts), lengths(parts))
  text <- unlist(parts)
  study <- match(studies, studies)
  is_whole <- stats::ave(at, study[at], paste(text), FUN = length) == tabulate(study)[study[at]]
  labels <- if (any(study != 1L)) {
    ifelse(is_whole, studies[at], paste(rows[at], "of", studies[at]))
  } else {
    ifelse(is_whole, "the study", rows[at])
  }
  cat_notes(labels, text)
}

# The user's grouping columns of a summary, which come before the column `first`.
group_cells <- function(x, first) {
  lapply(.subset(x, seq_len(match(first, names(x)) - 1L)), function(column) paste(shorten(column)))
}

#' @export
print.replicast_assessment_summary <- function(x, n = 100, ...) {
  counts <- c("successes", "n", "missing", "rate", "lower", "upper", "conf.level")
  if (nrow(x) == 0L || !is_intact(x, c("original", "criterion", "level", counts))) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  titles <- c(
    any = "Successes", significant = "Successes after a significant original",
    null = "Criteria met after an original null result"
  )
  for (kind in intersect(names(titles), shown$original)) {
    part <- shown[shown$original %in% kind, , drop = FALSE]
    groups <- group_cells(part, "original")
    cat_wrapped(titles[[kind]], ", with ", 100 * part$conf.level[1L], "% intervals:")
    cat_table(left = length(groups) + 1L, c(groups, criterion_cells(part), list(
      successes = sprintf(
        "%s of %s (%s)",
        format_count(part$successes), format_count(part$n), format_percent(part$rate)
      ),
      interval = paste(format_percent(part$lower), "to", format_percent(part$upper))
    )))
    if (kind == "null") cat_wrapped(null_result_advice)
    cat("\n")
  }
  missing <- sum(x$missing, na.rm = TRUE)
  if (missing > 0) cat_wrapped("Not counted: ", count_of(missing, "missing verdict"), ".")
  cat_remainder(x, nrow(shown))
  invisible(x)
}

#' @rdname replicationPower
#' @param n The number of studies to print.
#' @param ... Not used.
#' @export
print.replicast_power <- function(x, n = 3, ...) {
  if (nrow(x) == 0L || !is_intact(x, c(plan_columns, "sr", "power"))) {
    return(NextMethod())
  }
  shown <- first_studies(x, n)
  cat_wrapped("Probability of success under each design prior", describe_sites(shown), ".")
  labels <- label_studies(shown)
  cat_by_prior(shown, labels, format_fixed(shown$power))
  cat_row_notes(labels, paste0(shown$criterion, " (", shown$prior, ")"), shown[["note"]])
  cat_prior_advice(shown)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

# Prints a cell for each row of a power or a design, with the priors side by side. Settings that
# differ between the rows get a column.
cat_by_prior <- function(x, labels, cells) {
  several <- length(unique(labels)) > 1L
  settings <- c("tau", "sites", "analysis", "directional", "priorMean", "priorSd")
  varying <- Filter(Negate(is_constant), x[names(x) %in% c(settings, "target", "attrition")])
  varying <- lapply(varying, function(x) if (is.numeric(x)) format_plain(x) else paste(x))
  keys <- c(if (several) list(study = labels), criterion_cells(x), varying)
  cat_grid(keys, x$prior, cells, left = 1L + several)
}

is_constant <- function(x) length(unique(x)) == 1L

describe_sites <- function(x) {
  parts <- c(
    if (is_constant(x$tau) && isTRUE(x$tau[1L] > 0)) paste("tau =", format_plain(x$tau[1L])),
    if (is_constant(x$sites) && isTRUE(x$sites[1L] > 1)) count_of(x$sites[1L], "site")
  )
  if (length(parts) > 0L) paste(", with", enumerate(parts))
}

cat_prior_advice <- function(x) {
  is_learned <- x$prior %in% "learned"
  if (!any(is_learned)) {
    return(invisible())
  }
  is_shipped <- all(x$model[is_learned] == model_text(shipped_coefficients))
  cat_wrapped(
    "Rely on the learned prior: it comes from past replications",
    if (isTRUE(is_shipped)) {
      ", mostly in psychology, where the other priors expect more successes than there were"
    },
    ".",
    if (any(x$tau > 0, na.rm = TRUE)) " It has its own heterogeneity, so `tau` does not widen it."
  )
}

#' @rdname designReplication
#' @param n The number of originals to print.
#' @param ... Not used.
#' @export
print.replicast_design <- function(x, n = 3, ...) {
  if (nrow(x) == 0L || !is_whole_design(x)) {
    return(NextMethod())
  }
  shown <- first_studies(x, n)
  labels <- label_studies(shown)
  target <- if (is_constant(shown$target)) paste("a power of", format_share(shown$target[1L]))
  cat_wrapped(
    describe_sizes(shown), " for ", c(target, "the target power")[1L], ", under each design prior",
    describe_sites(shown), "."
  )
  unattainable <- is.na(shown$sr) & !is.na(shown$maxPower)
  sensitivity <- describe_sensitivity(shown)
  cells <- format_participants(shown)
  cells[unattainable] <- paste("max", format_percent(shown$maxPower[unattainable]))
  cat_by_prior(shown, labels, paste0(ifelse(is.na(sensitivity), "", "*"), cells))

  if (any(unattainable)) cat_wrapped("max: the target is unattainable, and no size has more power.")
  rows <- paste0(shown$criterion, " (", shown$prior, ")")
  cat_sensitivity(shown, if (is_constant(labels)) rows else paste(rows, "of", labels), sensitivity)
  cat_row_notes(labels, rows, sub("(; )?the target is unattainable[^;]*", "", shown[["note"]]))
  cat_prior_advice(shown)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

format_share <- function(p) paste0(format_plain(100 * p), "%")

# Beyond this a number of participants is no plan, and its digits mean nothing.
format_people <- function(n) ifelse(n < 1e12 | is.na(n), format_count(n), format_plain(n, 2L))

# "296 (148)" for equal groups, "300 (100 + 200)" for unequal ones, and "c = 3.7" without a size.
format_participants <- function(x) {
  groups <- ifelse(
    x$n1 == x$n2, format_people(x$n1), paste(format_people(x$n1), "+", format_people(x$n2))
  )
  size <- ifelse(is.na(x$n1), format_people(x$n), paste0(format_people(x$n), " (", groups, ")"))
  ifelse(is.na(x$n) & !is.na(x$c), paste("c =", format_plain(x$c)), size)
}

# What the cells of format_participants() hold.
describe_sizes <- function(x) {
  has_sites <- any(x[["sites"]] > 1, na.rm = TRUE)
  if (all(is.na(x$n)) && !all(is.na(x$c))) {
    return(paste0("Size", if (has_sites) " of each site", " relative to the original"))
  }
  paste0(
    "Participants", if (has_sites) " at each site" else " in total",
    if (!all(is.na(x$n1))) " (per group)",
    if (any(x$attrition > 0, na.rm = TRUE)) " to recruit",
    if (is_constant(x$attrition) && isTRUE(x$attrition[1L] > 0)) {
      paste0(", with ", format_share(x$attrition[1L]), " attrition,")
    }
  )
}

# An estimate rounded to two decimals leaves about this much doubt in its z-value.
rounding_in_z <- 0.02

# For each row of a design, the sizes for a slightly stronger and a slightly weaker original if they
# differ by more than half, or else NA.
describe_sensitivity <- function(x) {
  relative_size <- function(shift) {
    x$to <- (1 - 2 * (x$to < 0)) * pmax(abs(x$to) + shift * x$so, 0)
    (x$so / design_cpp(plan_of(x), x$target)$sr)^2
  }
  strong <- relative_size(rounding_in_z)
  weak <- relative_size(-rounding_in_z)
  is_stable <- pmax(strong, weak) <= 1.5 * pmin(strong, weak)
  per_group <- !is.na(x$n1) & x$n1 == x$n2
  describe <- function(c) {
    people <- signif(ifelse(per_group, x$n1, x$n) * c / x$c, 2L)
    size <- ifelse(is.na(x$n), paste("c =", format_plain(c, 2L)), format_people(people))
    ifelse(is.na(c), "unattainable", paste0(size, ifelse(per_group, " per group", "")))
  }
  is_sensitive <- is.finite(x$sr) & !is_stable %in% TRUE
  ifelse(is_sensitive, paste(describe(strong), "to", describe(weak)), NA)
}

cat_sensitivity <- function(x, rows, sensitivity) {
  at <- which(!is.na(sensitivity))
  if (length(at) == 0L) {
    return(invisible())
  }
  z <- abs(x$to[at]) / x$so[at]
  move <- if (is_constant(z)) {
    paste("from", format_fixed(z[1L] + rounding_in_z), "to", format_fixed(z[1L] - rounding_in_z))
  } else {
    paste("from", rounding_in_z, "above its value to", rounding_in_z, "below")
  }
  cat_wrapped("* Very sensitive to the original's rounding. As its z goes ", move, ", about:")
  writeLines(paste0("  ", rows[at], ": ", sensitivity[at]))
}

# Prints a summary's groups and criteria, and the text from `cells()` under each prior.
cat_prior_summary <- function(x, n, title, cells) {
  shown <- head_rows(x, n)
  groups <- group_cells(shown, "criterion")
  cat_wrapped(title)
  cat_grid(c(groups, criterion_cells(shown)), shown$prior, cells(shown), length(groups) + 1L)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

#' @export
print.replicast_power_summary <- function(x, n = 200, ...) {
  if (nrow(x) == 0L || !is_intact(x, c("criterion", "level", "prior", "n", "expected"))) {
    return(NextMethod())
  }
  cat_prior_summary(x, n, "Expected successes under each design prior.", function(shown) {
    paste(format_fixed(shown$expected, 1L), "of", format_count(shown$n))
  })
}

#' @export
print.replicast_design_summary <- function(x, n = 200, ...) {
  needed <- c("criterion", "level", "prior", "studies", "attainable", "medianC", "medianN")
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  title <- "Median participants where the target is attainable (in how many of the studies)."
  cat_prior_summary(x, n, title, function(shown) {
    people <- ceiling(shown$medianN)
    size <- format_participants(list(n = people, n1 = NA + people, c = shown$medianC))
    paste0(size, " (", format_count(shown$attainable), "/", format_count(shown$studies), ")")
  })
}

#' @rdname smallTelescopesSize
#' @param x A result of `smallTelescopesSize()`.
#' @param n The number of rows to print.
#' @param ... Not used.
#' @export
print.replicast_telescopes <- function(x, n = 20, ...) {
  needed <- c("smallEffect", "c", "n", "n1", "n2", "power", "level", "attrition")
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  cat_wrapped(
    describe_sizes(shown), " to reject the small effect at one-sided ",
    enumerate(unique(shown$level), "or"), ", if the true effect is 0."
  )
  labels <- shorten(study_labels(shown), 24L)
  cat_table(list(
    study = labels, `small effect` = format_effect(shown$smallEffect),
    size = format_participants(shown), power = format_fixed(shown$power)
  ))
  cat_notes(labels, shown[["note"]])
  cat_remainder(x, nrow(shown))
  invisible(x)
}
