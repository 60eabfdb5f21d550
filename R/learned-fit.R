#' Learn a forecast from past replications
#'
#' Fits the model of method `"L"` to your own field's study pairs, and reports how well it forecasts
#' pairs that it has not seen, beside method `"SH"`. [shippedForecastModel()] defines the model.
#'
#' @details
#' The fit maximises the likelihood times a normal prior on the coefficients' logarithms or log odds
#' (on `fraction` itself), which keeps it stable on as few as 20 pairs. It draws no random numbers.
#'
#' | | `pWeak` | `pStrong` | `zMid` | `fraction` | `spread` | `tau` | `pWide` | `tauWide` |
#' |---|---|---|---|---|---|---|---|---|
#' | Centre | 0.5 | 0.82 | 3 | 0.75 | 0.3 | 0.05 | 0.2 | 0.3 |
#' | Standard deviation | 1 | 1 | 0.3 | 0.25 | 0.5 | 0.5 | 0.7 | 0.5 |
#'
#' With `start`, the prior is centred on that model and is half as wide.
#'
#' Pairs from one paper or project are not independent, so each pair in a group of \eqn{m} is
#' weighted by \eqn{m^{-1/3}}, and a group is always held out whole. Groups are dealt into folds,
#' largest first, each into the fold that is then smallest. A replication more than about six
#' standard deviations outside the widest component is taken for an error: it does not move the fit,
#' and the call warns.
#'
#' Judge a model by its `scores`. Those of [evaluateForecasts()] on the pairs that it was fitted to
#' are too good.
#'
#' @inheritParams forecastReplication
#' @param pairs A data frame of originals and their replications, as for [forecastReplication()].
#'   Standardised mean differences and log odds ratios are converted to Fisher's z.
#' @param group Names of the columns that say which pairs belong together, such as `"paper"`, or a
#'   vector with a value for each pair. By default each pair is its own group.
#' @param start A model to start from and shrink towards, such as `shippedForecastModel()`. It helps
#'   most when pairs are few.
#' @param folds The number of folds, at most one for each group; 0 skips the cross-validation.
#' @return A list of plain data, for the `model` of [forecastReplication()]:
#'   * `format`: the version of this layout, 1;
#'   * `coefficients`: the eight coefficients, to four significant digits;
#'   * `pairs`, `groups`, `excluded`, `folds`: the numbers of pairs and groups used, of rows that
#'     could not be used, and of folds;
#'   * `scores`: for `"L"` and `"SH"`, the held-out means of `crps`, `ls` and `brier` on Fisher's z
#'     scale, the `coverage` of 95% intervals, and the `expected` and `observed` numbers of
#'     replications that are significant at one-sided 0.025. `NULL` without cross-validation;
#'   * `note`: cautions.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' model <- fitForecastModel(RProjects, group = "project")
#' model
#' forecastReplication(data.frame(ro = 0.3, no = 80, nr = 200), "L", model = model)
#' @export
fitForecastModel <- function(pairs, group = NULL, start = NULL, folds = 10, scale = NULL) {
  table <- read_pairs(pairs, scale = scale)
  groups <- read_groups(group, pairs)
  centre <- if (!is.null(start)) model_coefficients(start)
  folds <- check_count(folds)
  if (folds == 1) stop_argument("folds", "2 or more, or 0 for no cross-validation", folds)
  training <- training_pairs(table, groups)
  sizes <- tabulate(training$group)

  begin_stages(1 + min(folds, length(sizes)))
  fit <- fit_coefficients(training, centre)
  note <- fit_notes(fit, training$row, table$rows, training$reason)
  if (length(note) > 0L) {
    raise_warning(paste(note, collapse = "\n"), class = "replicast_warning_rows")
  }
  if (folds > 0 && length(sizes) == 1L) {
    note <- c(note, "There is only one group, so none could be held out.")
  }
  folds <- if (length(sizes) > 1L) as.integer(min(folds, length(sizes))) else 0L
  if (folds > 0L && identical(centre, shipped_coefficients) && any(is_shipped_pair(training))) {
    note <- c(note, paste("The scores of L are too good:", in_sample_reason))
  }
  new_forecast_model(
    fit$coefficients,
    pairs = length(training$row), groups = length(sizes),
    excluded = table$rows - length(training$row), folds = folds,
    scores = if (folds > 0L) {
      cross_validate(training, assign_folds_cpp(sizes, folds)[training$group], centre)
    },
    note = as.character(note)
  )
}

pair_roles <- c("to", "so", "tr", "sr")

# Each row's group, as a number.
read_groups <- function(group, pairs) {
  rows <- nrow(pairs)
  if (is.null(group)) {
    return(seq_len(rows))
  }
  names_columns <- is.character(group) && (length(group) != rows || all(group %in% names(pairs)))
  if (!names_columns && length(group) != rows) {
    stop_argument("group", "the name of a column, or a value for each pair", group)
  }
  columns <- if (names_columns) .subset(pairs, check_columns(group, pairs)) else list(group = group)
  group_rows(columns, rows)$group
}

# The usable pairs on Fisher's z scale, with their `row` and `group`, and the `reason` of the first
# pair that is not usable.
training_pairs <- function(table, groups) {
  unit <- learned_unit(table$scale)
  if (table$rows > 0L && all(is.na(unit))) stop_without_unit("fitForecastModel()")
  converted <- table[pair_roles]
  if (!identical(unit, 1)) converted <- lapply(converted, `/`, unit)
  usable <- if (anyNA(converted, recursive = TRUE)) do.call(stats::complete.cases, converted)
  first <- match(FALSE, usable)
  reason <- if (!is.na(first)) {
    own <- c(table$note[first], no_unit_reason)
    paste0("Row ", first, ": ", own[!is.na(own)][1L], ".")
  }
  row <- if (is.na(first)) seq_len(table$rows) else which(usable)
  if (length(row) < 2L) {
    raise_error(
      "`pairs` must have 2 or more usable pairs, but it has ", length(row), ".",
      if (!is.null(reason)) "\n", reason,
      class = "replicast_error_table"
    )
  }
  if (!is.na(first)) {
    converted <- lapply(converted, `[`, row)
    groups <- cumsum(tabulate(groups[row]) > 0L)[groups[row]]
  }
  c(converted, list(group = groups, row = row, reason = reason))
}

# The fit to some rows of the training pairs, with coefficients rounded as model_text() will show
# them.
fit_coefficients <- function(training, centre, rows = NULL) {
  part <- training[c(pair_roles, "group")]
  if (!is.null(rows)) part <- lapply(part, `[`, rows)
  fit <- stage(fit_learned_cpp(part$to, part$so, part$tr, part$sr, part$group, centre))
  inside <- pmax(0.9999 * coefficient_floor, pmin(0.9999 * coefficient_ceiling, fit$coefficients))
  fit$coefficients <- stats::setNames(as.double(sprintf("%.4g", inside)), coefficient_names)
  fit
}

fit_notes <- function(fit, used, rows, reason) {
  c(
    if (length(used) < rows) {
      paste0("Left out ", count_of(rows - length(used), "row"), " that cannot be used. ", reason)
    },
    if (length(fit$outliers) > 0L) {
      paste0(
        "The fit ignores ", count_of(length(fit$outliers), "pair"), " too far from any forecast, ",
        "the first in row ", used[fit$outliers[1L]], ". Check the values and their scale."
      )
    },
    if (!fit$converged) "The fit stopped before it converged."
  )
}

# The scores of L, each fold forecast by a fit to the others, and of SH.
cross_validate <- function(training, fold, centre) {
  methods <- c("L", "SH")
  totals <- 0
  for (held_out in split(seq_along(fold), fold)) {
    model <- new_forecast_model(fit_coefficients(training, centre, -held_out)$coefficients)
    unseen <- new_table(lapply(training[pair_roles], `[`, held_out))
    scored <- scoreForecasts(forecastReplication(unseen, methods, model = model, scale = "z"))
    summed <- .subset(scored, c("crps", "ls", "brier", "covered", "pSignificant", "significant"))
    totals <- totals + vapply(summed, .colSums, c(0, 0), length(held_out), length(methods))
  }
  totals <- unname(totals)
  means <- totals / length(fold)
  new_table(list(
    method = methods, crps = means[, 1L], ls = means[, 2L], brier = means[, 3L],
    coverage = means[, 4L], expected = totals[, 5L], observed = totals[, 6L]
  ))
}

coefficient_meanings <- c(
  pWeak = "chance of a real effect after a weak original",
  pStrong = "the same after a strong one",
  zMid = "|z| of the original halfway between them",
  fraction = "mean of a real effect, as a share of the original",
  spread = "its sd, as a share of the original",
  tau = "sd that every effect has",
  pWide = "chance of a surprise",
  tauWide = "extra sd of a surprise"
)

#' @rdname fitForecastModel
#' @param x A model.
#' @export
print.replicast_model <- function(x, ...) {
  coefficients <- model_coefficients(x)
  cat_wrapped(
    "A forecast learned from ", count_of(x$pairs, "pair"), " in ", count_of(x$groups, "group"),
    ", on Fisher's z scale."
  )
  cat_table(left = 2L, list(
    coefficient = coefficient_names, meaning = coefficient_meanings,
    value = format_fixed(coefficients, 3L)
  ))
  scores <- x$scores
  if (!is.null(scores)) {
    cat("\n")
    cat_wrapped("Held out by group, in ", x$folds, " folds. Smaller scores are better.")
    cat_table(list(
      method = scores$method, CRPS = format_fixed(scores$crps, 3L), LS = format_fixed(scores$ls),
      Brier = format_fixed(scores$brier, 3L), `95% coverage` = format_percent(scores$coverage),
      significant = format_count(scores$observed), expected = format_fixed(scores$expected, 1L)
    ))
  }
  for (note in x$note) cat_wrapped(note)
  invisible(x)
}
