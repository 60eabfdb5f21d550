# Printouts of sample sizes.

#' @rdname designReplication
#' @param n The number of originals to print.
#' @param ... Not used.
#' @export
print.replicast_design <- function(x, n = 3, ...) {
  if (nrow(x) == 0L || !is_whole_design(x)) {
    return(NextMethod())
  }
  shown <- first_studies(x, n)
  labels <- label_studies(shown, c("to", "so", "tr"))
  target <- if (is_constant(shown$target)) paste("a power of", format_share(shown$target[1L]))
  cat_wrapped(
    describe_sizes(shown), " for ", c(target, "the target power")[1L], ", under each design prior",
    describe_sites(shown), "."
  )
  unattainable <- is.na(shown$sr) & !is.na(shown$maxPower)
  sensitivity <- describe_sensitivity(shown)
  cells <- format_participants(shown)
  cells[unattainable] <- paste("max", format_ceiling(shown$maxPower, shown$target)[unattainable])
  cat_by_prior(shown, labels, paste0(ifelse(is.na(sensitivity), "", "*"), cells))

  if (any(unattainable)) cat_wrapped("max: the target is unattainable, and no size has more power.")
  rows <- paste0(shown$criterion, " (", shown$prior, ")")
  cat_sensitivity(shown, if (is_constant(labels)) rows else paste(rows, "of", labels), sensitivity)
  cat_row_notes(labels, rows, sub("(; )?the target is unattainable[^;]*", "", shown[["note"]]))
  cat_prior_advice(shown)
  cat_remainder(x, nrow(shown))
  invisible(x)
}

# A ceiling that would round to the target gets more digits.
format_ceiling <- function(power, target) {
  ifelse(round(power, 2L) < target, format_percent(power), format_share(power))
}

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
    size[shown$attainable == 0] <- "none"
    paste0(size, " (", format_count(shown$attainable), "/", format_count(shown$studies), ")")
  })
}

#' @name smallTelescopesSize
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
