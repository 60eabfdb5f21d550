#' Compare forecasting methods on the same pairs
#'
#' Compares each method's scores with those of a reference method, on the pairs
#' that both have scored. Rows are matched by their estimates and standard
#' errors, so tables may be filtered, sorted or joined with `rbind()` first.
#'
#' @inheritParams evaluateForecasts
#' @param reference The method to compare with: by default `"SH"`, or else the
#'   first.
#' @return A data frame with a row for each group, method and `score` (`"qs"`,
#'   `"ls"`, `"crps"`, `"brier"`):
#'   * `n`: the number of pairs that both methods scored;
#'   * `mean`, `referenceMean`: their mean scores on those pairs;
#'   * `difference`, `lower`, `upper`: the method's mean minus the reference's,
#'     with Student's interval. Positive values favour the reference;
#'   * `pValue`: Wilcoxon's paired test, exact for fewer than 50 pairs without
#'     ties or zeros;
#'   * `note`: how many pairs only one of the two scored, and whether the
#'     shipped model was learned from any of them.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' forecasts <- forecastReplication(RProjects, method = c("N", "SH"))
#' compareForecasts(forecasts, by = "project")
#' @export
compareForecasts <- function(forecasts, by = NULL, reference = NULL, conf.level = 0.95) {
  outcomes <- read_outcomes(forecasts)
  conf.level <- check_number(conf.level, "probability")
  method <- as.character(result_column(forecasts, "method"))
  methods <- setdiff(distinct_source(method), NA)
  if (length(methods) < 2L) stop_argument("unique(forecasts$method)", "two or more", methods)
  if (is.null(reference)) reference <- if ("SH" %in% methods) "SH" else methods[1L]
  reference <- check_choice(reference, methods)
  by <- setdiff(check_columns(by, forecasts), "method")
  groups <- group_rows(.subset(forecasts, by), outcomes$rows)
  begin_stages(1L + 4L * (length(methods) - 1L))
  scores <- stage(score_rows(forecasts, outcomes))[c("qs", "ls", "crps", "brier")]
  warn_unscored(forecasts$pSignificant, scores$brier, outcomes$note)

  identity <- c(list(group = groups$group), outcomes[c("to", "so", "tr", "sr")])
  base <- which(map_column(method, `==`, reference))
  seen <- in_sample_rows(forecasts, outcomes)
  mixed <- mixed_scale_notes(outcomes$scale, groups$group, groups$count)
  parts <- list()
  for (other in setdiff(methods, reference)) {
    own <- which(map_column(method, `==`, other))
    partner <- base[match_pairs(identity, own, base)]
    seen_here <- seen[method[seen] %in% c(other, reference)]
    caution <- in_sample_notes(groups$group[seen_here], groups$count)
    caution <- join_notes(caution, mixed, groups$count)
    for (score in names(scores)) {
      part <- stage(compare_score(scores[[score]], groups, own, partner, base, conf.level))
      if (is.null(part)) next
      part$note <- join_notes(part$note, caution, groups$count)
      labels <- list(method = other, reference = reference, score = score)
      parts <- c(parts, list(c(lapply(labels, rep, groups$count), part)))
    }
  }
  if (length(parts) == 0L) {
    raise_error("No other method has a score to compare with ", reference, "'s.")
  }
  stack_groups(parts, groups, "replicast_comparison")
}

# For each of `rows`, its position among `base`. Equal pairs are matched in their order.
match_pairs <- function(identity, rows, base) {
  if (identical(lapply(identity, `[`, rows), lapply(identity, `[`, base))) {
    return(seq_along(base))
  }
  pair <- group_rows(lapply(identity, `[`, c(rows, base)), length(rows) + length(base))$group
  number_repeats <- function(pair) {
    sorted <- order(pair)
    repeats <- integer(length(pair))
    repeats[sorted] <- sequence(rle(pair[sorted])$lengths)
    pair + repeats * (length(rows) + length(base) + 1)
  }
  match(number_repeats(pair[seq_along(rows)]), number_repeats(pair[-seq_along(rows)]))
}

# NULL if one of the two methods has no such score at all.
compare_score <- function(score, groups, own, partner, base, conf.level) {
  group <- groups$group
  count_scored <- function(rows) tabulate(drop_missing(group[rows], score[rows]), groups$count)
  counts <- list(count_scored(own), count_scored(base))
  if (min(vapply(counts, sum, 0)) == 0) {
    return(NULL)
  }
  part <- compare_scores_cpp(group[own], groups$count, score[own], score[partner], conf.level)
  unshared <- counts[[1L]] + counts[[2L]] - 2L * part$n
  part$note <- ifelse(
    unshared == 0L, NA_character_,
    sprintf("compared on the %d that both scored, leaving out %d", part$n, unshared)
  )
  part
}

# Joins lists of columns that have `each` rows for every group into one table, sorted by group.
stack_groups <- function(parts, groups, class, each = 1L) {
  group <- rep(rep(seq_len(groups$count), each = each), length(parts))
  sorted <- order(group)
  columns <- lapply(stats::setNames(nm = names(parts[[1L]])), function(name) {
    unlist(lapply(parts, `[[`, name), use.names = FALSE)[sorted]
  })
  new_table(add_columns(lapply(groups$keys, `[`, group[sorted]), columns), class)
}

#' @rdname compareForecasts
#' @inheritParams forecastReplication
#' @param x A result of `compareForecasts()`.
#' @export
print.replicast_comparison <- function(x, n = 40, ...) {
  needed <- c("method", "reference", "score", "n", "difference", "lower", "upper", "pValue", "note")
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  reference <- enumerate(unique(shown$reference), "or")
  cat_wrapped(
    "Mean score minus that of ", reference, ", with Wilcoxon's paired test. A positive difference ",
    "favours ", reference, "."
  )
  effect <- function(value) format_effect(value, shown$difference)
  keys <- key_columns(shown[setdiff(names(shown), "reference")], "score")
  cat_table(left = length(keys), c(keys, list(
    n = shown$n,
    difference = format_interval(
      effect(shown$difference), effect(shown$lower), effect(shown$upper)
    ),
    p = format_p(shown$pValue)
  )))
  cat_notes(shown$method, shown$note)
  cat_remainder(x, nrow(shown))
  invisible(x)
}
