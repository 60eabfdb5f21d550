#' Study pairs from a table of reported results
#'
#' Brings a table with a row for each original study and its replication, in any
#' of the forms that [effectSize()] reads, to one scale and to the columns that the
#' other functions take.
#'
#' @details
#' `original` and `replication` each take one of these:
#' * A single name, by default `"original"` and `"replication"`. A column of that
#'   name holds reported text. A column that joins the name to an argument of
#'   [effectSize()] holds that input, as in `n_original`, `Original sign` or
#'   `replicationSe`. A column for `z` must be named in the call, because it could
#'   also be Fisher's z.
#' * The inputs by name, `c(d = "cohens_d", n1 = "treated", n2 = "controls")`, with
#'   `text` for reported text. A list may hold values too:
#'   `list(t = "t1", n = "N1", paired = TRUE)`.
#' * A table from [effectSize()] or `metafor::escalc()`. Two such tables need no
#'   `data`.
#'
#' A replication that is only planned is given by its total size alone, as
#' `replication = list(n = 600)` or `c(n = "planned")`. It is taken to have the
#' original's design, so the result has its `sr` and no `tr`, which is what
#' [replicationPower()] and [forecastReplication()] need.
#'
#' A table that has the columns `to, so, tr, sr`, or `fiso, se_fiso, fisr, se_fisr`,
#' or `ro, no, rr, nr` needs neither argument. A column `paired` applies to both
#' studies, and so does a column `scale`, as `from`. The replication's `sign` may
#' also be `"same"` or `"opposite"`.
#'
#' By default, results that are all on one scale stay on it. Otherwise they are
#' converted to Fisher's z, except for risk ratios and the scale `"other"`, which
#' cannot be. Signs are kept as they are given. A replication is `NA` if it is not
#' on its original's scale, or if one study is paired and the other has two groups.
#'
#' @param data A data frame, as any reader of files gives it. Numbers may be text
#'   or factors, and the letter case and punctuation of headers do not matter.
#' @param original,replication Where to find each study; see Details.
#'   `replication = NULL` reads originals alone.
#' @param scale The scale of the result: `"z"` (Fisher), `"smd"`, `"logOR"`,
#'   `"logRR"` or `"other"`. If the only results are estimates without `from`, it
#'   names the scale that they are on.
#' @param ... Inputs of [effectSize()] that both studies share, each a value or the
#'   name of a column: `paired = FALSE`, `from = "logOR"`, `conf.level = 0.9`.
#' @inheritParams effectSize
#' @return A data frame with the rows and columns of `data`, and
#'   * `to`, `so`, `tr`, `sr`: the estimates and standard errors;
#'   * `scale`;
#'   * `no`, `no1`, `no2`, `nr`, `nr1`, `nr2`: the sizes in total and by group;
#'   * `design`, `risk1`, `risk2`: the original's, as in [effectSize()];
#'   * `note`: what was assumed, or why a study is `NA`.
#' @inherit effectSize references
#' @family input
#' @examples
#' # Twelve made-up pairs, typed as papers print them
#' messy <- read.csv(system.file("extdata", "messy-pairs.csv", package = "replicast"),
#'   encoding = "UTF-8"
#' )
#' studyPairs(messy)
#'
#' trials <- data.frame(d1 = c(0.6, 0.4), N1 = c(40, 90), d2 = c(0.2, 0.35), N2 = c(200, 260))
#' studyPairs(trials, c(d = "d1", n = "N1"), c(d = "d2", n = "N2"), paired = FALSE)
#'
#' studyPairs(effectSize("t(38) = 2.5"), effectSize(r = 0.12, n = 150))
#'
#' # The power of 600 participants, after an odds ratio in 310
#' trial <- effectSize(oddsRatio = 0.5, lower = 0.3, upper = 0.83, n = 310)
#' replicationPower(studyPairs(trial, list(n = 600)), "significance", "predictive")
#' @export
studyPairs <- function(data = NULL, original = "original", replication = "replication",
                       scale = NULL, ..., correct = TRUE) {
  if (starts_with_original(data, original, replication, missing(original), missing(replication))) {
    if (missing(replication)) replication <- original
    original <- data
    data <- NULL
  }
  if (is.null(data) && is_effect_table(original)) data <- table_beside(original, replication)
  check_table(data)
  rows <- .row_names_info(data, 2L)
  if (!is.null(scale)) scale <- match(check_scale(scale, rows), scale_names)
  correct <- check_flag(correct)

  planned <- read_planned_size(replication, data)
  studies <- describe_studies(data, original, if (is.null(planned)) replication, missing(original))
  check_shared_used(names(list(...)), studies)
  studies <- lapply(studies, add_inputs, describe_shared(list(...), data))
  effects <- read_studies(studies, rows, scale, correct)
  pairs <- pair_effects(effects$original, effects$replication, rows)
  if (!is.null(planned)) pairs <- add_planned_size(pairs, planned, rows)

  is_result <- inherits(data, "replicast_pairs") && !is.null(data[["note"]])
  if (is_result && !is.null(pairs$note)) {
    pairs$note[!is.na(data$note) & endsWith(pairs$note, effect_remarks[["no_statistic"]])] <- NA
  }
  carried <- drop_repeated(table_columns(data), pairs$columns, is_result)
  table <- list(rows = rows, carried = carried)
  result <- new_result(table, pairs$columns, "replicast_pairs", note = pairs$note)
  if (!is.null(pairs$note) || is_result) {
    warn_effects(if (is.null(result[["sr"]])) result$so else result$so + result$sr, result$note)
  }
  result
}

# Whether `data` is itself the originals, followed by the replications as the next argument or by
# name.
starts_with_original <- function(data, original, replication, lacks_original, lacks_replication) {
  if (!is_effect_table(data) || lacks_original == lacks_replication) {
    return(FALSE)
  }
  other <- if (lacks_original) replication else original
  is_effect_table(other) || is_planned(other) || (is.null(other) && !has_columns(data, "original"))
}

is_planned <- function(given) identical(names(given), "n") && !is.data.frame(given)

# NULL for a replication that has a result.
read_planned_size <- function(replication, data) {
  if (is_planned(replication)) read_named_inputs(as.list(replication), "replication", data)
}

# Adds to what pair_effects() gave the size of a planned replication, and the `sr` that it implies.
add_planned_size <- function(pairs, planned, rows) {
  name <- c(planned$headers, "replication$n")[[1L]]
  if (length(planned$headers) == 0L) check_number(planned$inputs$n, "size", rows, name)
  size <- read_numbers(planned$inputs$n, name, "size")
  n <- repeat_column(size$value, rows)
  columns <- pairs$columns
  originals <- c(columns[c("to", "so", "scale")], list(rows = rows, layout = "plain"))
  sr <- se_for_participants(c(originals, list(carried = columns)), n)
  note <- add_notes(pairs$note, size$rows, size$reasons, rows)
  unknown <- which(is.na(sr) & !is.na(n + columns$so))
  reason <- "a planned size needs the original's size, and must be large enough to analyse"
  columns <- append(columns, list(sr = sr), after = 2L)
  list(columns = c(columns, list(nr = n)), note = add_notes(note, unknown, reason, rows))
}

# The labels that come with two tables of effects. One original may stand for many replications.
table_beside <- function(original, replication) {
  is_longer <- is_effect_table(replication) && nrow(original) == 1L && nrow(replication) != 1L
  table <- if (is_longer) replication else original
  new_table(read_effect_table(table)$carried, rows = nrow(table))
}

describe_studies <- function(data, original, replication, by_default) {
  standard <- if (by_default && (is.null(replication) || identical(replication, "replication"))) {
    describe_layout(data)
  }
  if (!is.null(standard)) {
    return(standard[c(TRUE, !is.null(replication) && !is.null(standard$replication))])
  }
  c(
    list(original = describe_study(original, "original", data)),
    if (!is.null(replication)) list(replication = describe_study(replication, "replication", data))
  )
}

# The columns of effectSize() for each study, on `scale` or else on one that they share.
read_studies <- function(studies, rows, scale, correct) {
  reports <- Map(function(study, role) {
    read_reports(study$inputs, rows, study$headers, relative = role == "replication")
  }, studies, names(studies))
  only_estimates <- has_only_estimates(unlist(lapply(studies, function(x) names(x$inputs))))
  compute <- function(role, scale) {
    compute_effects(reports[[role]], rows, scale, correct, only_estimates, studies[[role]]$earlier)
  }

  effects <- list(original = compute("original", scale))
  if (!is.null(studies$replication)) {
    reports$replication <- resolve_signs(reports$replication, effects$original$estimate, rows)
    effects$replication <- compute("replication", scale)
  }
  targets <- if (is.null(scale)) shared_scales(lapply(effects, `[[`, "scale"))
  for (role in names(targets)) effects[[role]] <- compute(role, targets[[role]])
  effects
}

# Turns the codes of "same" and "opposite", 2 and -2, into signs.
resolve_signs <- function(reports, to, rows) {
  if (!any(abs(as.double(reports$fields[["sign"]])) == 2, na.rm = TRUE)) {
    return(reports)
  }
  signs <- rep_len(reports$fields[["sign"]], rows)
  relative <- which(abs(signs) == 2)
  signs[relative] <- signs[relative] / 2 * ifelse(to[relative] < 0, -1, 1)
  reports$fields[["sign"]] <- signs
  reason <- "its sign is relative to an original that has none"
  reports$rejected <- add_notes(reports$rejected, relative[is.na(to[relative])], reason, rows)
  reports
}

# For each study that needs converting, the position in `scale_names` to give each row, or NA.
shared_scales <- function(scales) {
  present <- unique(unlist(lapply(scales, function(x) unique(distinct_source(x)))))
  if (sum(!is.na(present)) < 2L) {
    return(NULL)
  }
  # Counts give either ratio, so they follow a study that reports a risk ratio.
  is_risk <- Reduce(`|`, lapply(scales, `%in%`, "logRR"))
  convertible <- c("z", "smd", "logOR")
  are_mixed <- sum(convertible %in% unlist(lapply(scales, function(x) unique(x[!is_risk])))) > 1L
  lapply(scales, function(scale) {
    target <- rep(NA_real_, length(scale))
    target[are_mixed & scale %in% convertible] <- match("z", scale_names)
    target[is_risk] <- match("logRR", scale_names)
    target[scale %in% "other"] <- NA
    target
  })
}

# The `columns` of the result, and its `note`. `replication` may be NULL.
pair_effects <- function(original, replication, rows) {
  if (!is.null(replication)) replication <- drop_incomparable(replication, original, rows)
  scale <- original$scale
  if (!is.null(replication) && anyNA(original$estimate)) {
    scale[is.na(scale)] <- replication$scale[is.na(scale)]
  }
  columns <- list(
    to = original$estimate, so = original$se, tr = replication$estimate, sr = replication$se,
    scale = scale, no = original$n, no1 = original$n1, no2 = original$n2,
    nr = replication$n, nr1 = replication$n1, nr2 = replication$n2,
    design = original$design, risk1 = original$risk1, risk2 = original$risk2
  )
  list(
    columns = columns[!vapply(columns, is.null, NA)],
    note = pair_notes(original$note, replication$note, rows)
  )
}

pair_notes <- function(original, replication, rows) {
  said_of <- function(subject, note, at) {
    texts <- unique(note[at])
    paste0(subject, ": ", texts)[match(note[at], texts)]
  }
  first <- rows_where(!is.na(distinct_source(original)), rows)
  second <- rows_where(!is.na(distinct_source(replication)), rows)
  if (length(first) + length(second) == 0L) {
    return(NULL)
  }
  both <- second[which(original[second] == replication[second])]
  note <- add_notes(NULL, both, said_of("both studies", original, both), rows)
  first <- setdiff(first, both)
  second <- setdiff(second, both)
  note <- add_notes(note, first, said_of("original", original, first), rows)
  add_notes(note, second, said_of("replication", replication, second), rows)
}

# which() for a test on columns that may each be one value for all rows.
rows_where <- function(test, rows) {
  if (length(test) == 1L) seq_len(rows * isTRUE(test)) else which(test)
}

drop_incomparable <- function(replication, original, rows) {
  drop <- function(at, reason) {
    if (length(at) > 0L) {
      replication$estimate[at] <- replication$se[at] <- NA_real_
      replication$note[at] <- reason
    }
    replication
  }
  # 1 for a paired design, -1 for one with two groups, NA for the others
  pairing <- function(study) {
    designs <- c("paired", "two groups", "odds ratio", "risk ratio")
    c(1, -1, -1, -1)[match(distinct_source(study$design), designs)]
  }
  at <- rows_where(pairing(original) != pairing(replication), rows)
  replication <- drop(at, "a paired design cannot be compared with one of two groups")
  at <- rows_where(distinct_source(original$scale) != distinct_source(replication$scale), rows)
  drop(at, sprintf(
    "its scale, \"%s\", is not the original's, \"%s\"", replication$scale[at], original$scale[at]
  ))
}

# The input's columns, less those that the result repeats, or that an earlier call wrote.
drop_repeated <- function(columns, added, is_result) {
  for (name in intersect_names(columns, added)) {
    given <- columns[[name]]
    is_same <- is.numeric(given) && is.numeric(added[[name]]) &&
      isTRUE(all.equal(as.double(given), added[[name]], tolerance = 0))
    if (is_result || is_same) columns[[name]] <- NULL
  }
  columns
}
