# Tables that already hold effects: those of effectSize(), and those of metafor::escalc().

effect_columns <- c("estimate", "se", "scale", "n", "n1", "n2", "design", "risk1", "risk2", "note")

escalc_scales <- c(
  ZCOR = "z", ZPCOR = "z", SMD = "smd", SMDH = "smd", SMCC = "smd", SMCR = "smd", OR2DL = "smd",
  OR2DN = "smd", OR = "logOR", PETO = "logOR", D2ORL = "logOR", D2ORN = "logOR", RR = "logRR"
)

is_effect_table <- function(x) {
  is.data.frame(x) && (inherits(x, "escalc") || has_columns(x, effect_columns))
}

# Returns the `inputs` for read_reports(), the `earlier` columns for compute_effects(), and the
# table's other columns as `carried`.
read_effect_table <- function(table) {
  columns <- table_columns(table)
  if (inherits(table, "escalc")) {
    return(read_escalc(table))
  }
  inputs <- columns[c("estimate", "se", "n", "n1", "n2")]
  list(
    inputs = c(inputs, list(from = columns$scale, paired = paired_in(columns$design))),
    earlier = columns[c("design", "risk1", "risk2", "note")],
    carried = columns[!names(columns) %in% effect_columns]
  )
}

paired_in <- function(design) c(TRUE, FALSE)[match(design, c("paired", "two groups"))]

# What a second reading of effects cannot tell from their estimates.
restore_effects <- function(effects, earlier) {
  is_stated <- earlier$design %in% design_names & !is.na(effects$estimate)
  effects$design[is_stated] <- as.character(earlier$design[is_stated])
  effects$risk1 <- as.double(earlier$risk1)
  effects$risk2 <- as.double(earlier$risk2)
  if (!is.null(earlier$note)) {
    repeats_reason <- !is.na(earlier$note) & effects$note %in% effect_remarks[
      c("no_statistic", "needs_se", "needs_n1", "needs_n2", "equal_groups")
    ]
    effects$note <- join_notes(
      earlier$note, replace(effects$note, repeats_reason, NA), length(effects$note)
    )
  }
  effects
}

# `name` picks one of several sets of effects; by default the latest.
read_escalc <- function(table, name = attr(table, "yi.names")[1L]) {
  sets <- attr(table, "yi.names")
  used <- if (is.null(sets)) c("yi", "vi") else c(name, attr(table, "vi.names")[match(name, sets)])
  columns <- table_columns(table)
  if (!has_columns(columns, used)) {
    raise_error(
      "The table from escalc() has lost its columns ", enumerate(backtick(used)), ".",
      class = "replicast_error_table"
    )
  }
  effect <- columns[[used[1L]]]
  measure <- c(attr(effect, "measure"), "")[1L]
  inputs <- list(estimate = as.vector(effect), variance = columns[[used[2L]]])
  if (measure %in% c("COR", "UCOR")) {
    names(inputs)[1L] <- "r"
  } else if (measure %in% names(escalc_scales)) {
    inputs$from <- escalc_scales[[measure]]
  } else if (measure != "" && measure != "GEN") {
    inputs$from <- "other"
  }
  sizes <- escalc_sizes(inputs, measure, attr(effect, "ni"), if (length(sets) < 2L) columns)
  list(inputs = c(inputs, sizes), carried = columns[!names(columns) %in% used])
}

# metafor keeps the total size in an attribute, which dplyr and others do not reorder with the
# rows. So a size comes from the columns, or from a variance that bears it out.
escalc_sizes <- function(inputs, measure, total, columns) {
  whole <- function(n) ifelse(abs(n - round(n)) < 1e-6, round(n), NA_real_)
  unit_variance <- inputs[[1L]]^2 / 2
  if (measure == "SMCC") {
    return(list(n = whole((1 + unit_variance) / inputs$variance), paired = TRUE))
  }
  if (has_columns(columns, c("n1i", "n2i"))) {
    return(list(n1 = columns$n1i, n2 = columns$n2i))
  }
  if (measure == "ZCOR") {
    return(list(n = whole(1 / inputs$variance + 3)))
  }
  if (measure == "SMD" && length(total) == length(unit_variance)) {
    # The groups differ by sqrt(N^2 - 4 n1 n2). Which is the larger cannot be told.
    product <- total / (inputs$variance - unit_variance / total)
    gap <- whole(sqrt(abs(whole(total^2 - 4 * product))))
    group <- ifelse(gap == 0, total / 2, NA_real_)
    return(list(n = ifelse(is.na(gap), NA_real_, total), n1 = group, n2 = group))
  }
  if (has_columns(columns, "ni")) list(n = columns$ni)
}
