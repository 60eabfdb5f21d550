#' Pool the sites of a replication
#'
#' Combines the sites that replicated an original study in a random-effects model,
#' and says how well the original fits among them. The result is a table of pairs,
#' which the other functions take without counting the heterogeneity twice.
#'
#' @details
#' The sites' true effects are normal with mean \eqn{\mu} and standard deviation
#' \eqn{\tau}. \eqn{\tau} maximises the restricted likelihood (REML), as in
#' `metafor::rma()`; where that has several maxima, the highest is taken. Following
#' Mathur and VanderWeele (2020):
#' * \eqn{P_{orig} = 2 \Phi(-|t_o - \mu| / \sqrt{\tau^2 + s_o^2 + se^2})} is the
#'   probability of an original at least this far from the sites' mean, if it came
#'   from the same distribution.
#' * The share of true effects above `threshold` is
#'   \eqn{\Phi((\mu - threshold) / \tau)}. For a negative original it is the share
#'   below `-threshold`. Its interval, by the delta method, is rough with few sites
#'   or a share near 0 or 1, and there is none if \eqn{\tau} is 0.
#'
#' A site that cannot be used is left out of its pool, and `note` names it.
#'
#' @param pairs A data frame in one of two forms:
#'   * a row for each site, with the columns of a study pair (see
#'     [forecastReplication()]) and the original repeated;
#'   * a row for each study, original or site, as in [protzko2020]: the columns
#'     `estimate` (or `smd`) and `se`, or a table from `metafor::escalc()`.
#'
#'   Without an original, the sites are pooled and `pOrig` is `NA`.
#' @param by The names of the columns that tell the originals apart. By default
#'   `experiment` if the table has it, and otherwise all rows are one replication.
#' @param type With a row for each study, the column that is `"original"`, or
#'   `TRUE`, for the originals. By default `type`.
#' @param threshold The smallest effect that counts for `share`, on the scale of
#'   the estimates.
#' @param tau A value to use in place of the estimate, or the name of a column of
#'   them, in which `NA` asks for the estimate. A single site needs one.
#' @param conf.level The level of the interval for `share`.
#' @inheritParams forecastReplication
#' @return A data frame with a row for each original, in the order of their first
#'   rows. It has the columns of `pairs` that are the same for all its sites, and
#'   * `to`, `so`: the original's estimate and standard error;
#'   * `tr`, `sr`: the pooled estimate, and its standard error, which includes `tau`;
#'   * `tau`, and `tau2Se`, the standard error of its square;
#'   * `sites`: how many were pooled;
#'   * `pOrig`;
#'   * `share`, `shareSe`, `shareLower`, `shareUpper`, `threshold`;
#'   * `note`: what was left out, or why the row is `NA`.
#' @references Mathur, M. B. and VanderWeele, T. J. (2020). New statistical metrics
#'   for multisite replication projects. *Journal of the Royal Statistical Society
#'   A* 183(3), 1145-1166.
#' @family input
#' @examples
#' pooled <- poolSites(protzko2020, threshold = 0.1)
#' pooled
#' forecastReplication(pooled[1:2, ], method = "SH")
#'
#' # Independent laboratories only
#' poolSites(subset(protzko2020, type != "self-replication"))
#' @export
poolSites <- function(pairs, by = NULL, type = NULL, threshold = 0, tau = NULL, conf.level = 0.95,
                      scale = NULL) {
  check_table(pairs)
  threshold <- check_number(threshold)
  conf.level <- check_number(conf.level, "probability")
  begin_stages(3L)
  sites <- stage(read_sites(pairs, type, scale))
  groups <- stage(group_sites(pairs, by))
  tau <- read_site_tau(tau, pairs, groups)

  to <- shared_value(sites$to, groups)
  so <- shared_value(sites$so, groups)
  scale <- shared_value(sites$scale, groups)
  originals <- tabulate(groups$group[sites$originals], groups$count)
  has_several <- to$differs | so$differs | originals > 1L
  if (length(groups$by) == 0L && any(has_several)) {
    raise_error(
      "`pairs` holds more than one original. Name the column that tells them apart as `by`.",
      class = "replicast_error_table"
    )
  }
  refused <- add_notes(NULL, which(groups$is_unnamed), "`by` is missing", groups$count)
  reason <- "its rows have different originals, which `by` must tell apart"
  refused <- add_notes(refused, which(has_several), reason, groups$count)
  refused <- add_notes(refused, which(scale$differs), "its rows differ in scale", groups$count)
  if (!is.null(refused)) sites$tr[!is.na(refused)[groups$group]] <- NA_real_
  to$value[has_several] <- so$value[has_several] <- NA_real_

  pooled <- pool_sites_cpp(
    sites$tr, sites$sr, groups$group, to$value, so$value, tau, threshold, conf.level
  )
  added <- c(
    list(to = to$value, so = so$value), pooled, list(threshold = threshold),
    if (!all(is.na(scale$value))) list(scale = scale$value)
  )
  table <- list(rows = groups$count, carried = carry_over_sites(sites, groups))
  note <- note_pools(pooled, sites$note, groups, refused)
  result <- new_result(table, added, "replicast_pooled", note = note)
  warn_pools(result, sites$note)
  result
}

# Each row's `group`, their `count`, the `first` row of each, and whether it `is_unnamed`.
group_sites <- function(pairs, by) {
  by <- if (is.null(by)) {
    stats::na.omit(names(pairs)[find_columns("experiment", names(pairs))])
  } else {
    check_columns(by, pairs)
  }
  columns <- table_columns(pairs)[by]
  sorted <- group_rows(columns, .row_names_info(pairs, 2L))
  first <- sort(sorted$first)
  group <- sorted$group
  if (is.unsorted(sorted$first)) group <- match(sorted$first, first)[group]
  is_empty <- function(key) is.na(key[first]) | if (is.numeric(key)) FALSE else key[first] %in% ""
  list(
    by = as.character(by), group = group, count = length(first), first = first,
    is_unnamed = Reduce(`|`, lapply(columns, is_empty), logical(length(first)))
  )
}

# Each group's first `value` that is not NA, and whether another `differs` from it.
shared_value <- function(x, groups) {
  differs <- logical(groups$count)
  if (length(x) <= 1L) {
    value <- if (length(x) == 1L) x else NA_real_
    return(list(value = rep_len(value, groups$count), differs = differs))
  }
  value <- x[groups$first]
  if (anyNA(value)) {
    known <- rev(which(!is.na(x)))
    value[groups$group[known]] <- x[known]
  }
  differs[groups$group[which(x != value[groups$group])]] <- TRUE
  list(value = value, differs = differs)
}

read_site_tau <- function(tau, pairs, groups) {
  if (!is.character(tau) || length(tau) != 1L) {
    return(if (is.null(tau)) NA_real_ else check_number(tau, "non_negative"))
  }
  name <- check_columns(tau, pairs)
  cells <- read_numbers(pairs[[name]], name, "non_negative", optional = TRUE)
  tau <- shared_value(cells$value, groups)
  if (length(cells$rows) > 0L || any(tau$differs)) {
    reasons <- c(cells$reasons, paste0("`", name, "` must be the same for all sites of a pool"))
    raise_error(reasons[1L], ".", class = "replicast_error_argument")
  }
  tau$value
}

# The columns that describe an original and not one site: those of `by`, any others that never vary
# within a group, and the original's own.
carry_over_sites <- function(sites, groups) {
  columns <- sites$carried
  # Most columns vary within the first rows already.
  early <- seq_len(min(length(groups$group), 100L))
  is_constant <- vapply(columns, function(column) {
    if (!is.atomic(column) || !is.null(dim(column))) {
      return(FALSE)
    }
    values <- as.vector(unclass(column))
    identical(values[groups$first[groups$group[early]]], values[early]) &&
      identical(values[groups$first][groups$group], values)
  }, NA)
  kept <- union(match(groups$by, names(columns), 0L), which(is_constant))
  original <- sites$originals[match(seq_len(groups$count), groups$group[sites$originals])]
  add_columns(lapply(columns[kept], `[`, groups$first), lapply(sites$of_original, `[`, original))
}

note_pools <- function(pooled, site_note, groups, refused) {
  count <- groups$count
  failed <- which(is.na(pooled$tr))
  reasons <- c(
    "it has no site that can be used", "a single site needs `tau`",
    "its estimates are beyond the range of numbers"
  )[pmin(pooled$sites[failed], 2L) + 1L]
  if (!is.null(refused)) reasons <- ifelse(is.na(refused[failed]), reasons, refused[failed])
  note <- add_notes(NULL, failed, reasons, count)
  lacking <- which(is.na(pooled$pOrig) & !is.na(pooled$tr))
  note <- add_notes(note, lacking, "it has no original, so no `pOrig`", count)

  unused <- which(!is.na(site_note))
  if (length(unused) == 0L) {
    return(note)
  }
  first <- unused[!duplicated(groups$group[unused])]
  more <- tabulate(groups$group[unused], count)[groups$group[first]] - 1L
  more <- ifelse(more > 0L, paste(", and", more, "more"), "")
  reasons <- paste0("left out: ", site_note[first], more)
  add_notes(note, groups$group[first], reasons, count)
}

warn_pools <- function(result, site_note) {
  unused <- which(!is.na(site_note))
  if (anyNA(result$tr)) {
    warn_unusable(which(is.na(result$tr)), result$note)
  } else if (length(unused) > 0L) {
    raise_warning(
      count_of(length(unused), "row has", "rows have"), " values that were left out; `note` says ",
      "which. The first: ", site_note[unused[1L]], ".",
      class = "replicast_warning_rows"
    )
  }
}
