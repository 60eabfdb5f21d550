# Sends every export hostile input and judges what comes back. The tables are in helper-sweep.R.

# nolint start: object_usage_linter. The linter does not see other files' helpers.
calls <- sweep_numeric_calls()

argument_faults <- function(call, values) {
  faults <- character()
  plain <- numeric_parts(observe(run_call(call))$value)
  for (argument in call$own) {
    for (kind in names(values)) {
      outcome <- observe(run_call(call, stats::setNames(values[kind], argument)))
      found <- outcome_faults(outcome, call, values[[kind]])
      is_quiet <- is.null(outcome$error) && outcome$warnings == 0L
      if (is_quiet && kind %in% names(sweep_wrong_types)) {
        found <- c(found, if (!identical(numeric_parts(outcome$value), plain)) "accepted")
      }
      faults <- c(faults, sprintf("%s(%s = %s): %s", call$name, argument, kind, found))
    }
  }
  faults
}

test_that("every export can be called with the values of the sweep", {
  faults <- lapply(calls, function(call) {
    outcome <- observe(run_call(call))
    found <- c(outcome$error, outcome_faults(outcome, call))
    sprintf("%s(): %s", call$name, found)
  })
  expect_no_faults(unlist(faults))
  swept <- vapply(calls, `[[`, "", "name")
  expect_setequal(c(swept, sweep_plotting), getNamespaceExports("replicast"))
})

test_that("the judge of the sweep sees each kind of fault", {
  judge <- function(code) outcome_faults(observe(code), list(name = "pSceptical"))
  expect_match(judge(log(-1)), "NaN")
  expect_match(judge(stop("raw")), "raw")
  expect_match(judge(NaN), "without a warning")
  expect_match(judge(1.5), "no probability")
  expect_match(judge(data.frame(power = NA, note = NA_character_)), "without a note")
  expect_null(judge(pSceptical("a", 1, 1)))
})

test_that("any value of any argument gives an answer, NA with a reason, or our error", {
  values <- c(sweep_numbers, sweep_wrong_types, sweep_shapes)
  expect_no_faults(unlist(lapply(calls, argument_faults, values)))
})

test_that("plots and the report answer bad arguments likewise", {
  skip_if_not_installed("ggplot2")
  plotting <- Filter(function(call) call$name %in% sweep_plotting, sweep_calls())
  faults <- with_null_device(lapply(plotting, function(call) {
    values <- c(sweep_numbers[c("NaN", "-Inf")], sweep_wrong_types[-1L], sweep_shapes["empty"])
    if (call$name != "replicationReport") values <- c(values, sweep_numbers[c("0", "1e300")])
    c(observe(run_call(call))$error, argument_faults(call, values))
  }))
  expect_no_faults(unlist(faults))
})

vector_faults <- function(call, argument, numeric) {
  faults <- character()
  values <- call$arguments[[argument]] * c(1, 0.5, NA, 1.125)
  run <- function(value, ...) observe(run_call(call, c(setNames(list(value), argument), ...)))
  firsts <- unlist(lapply(values[-3L], function(value) unname(run(value)$value[1L])))
  for (together in list(run(values), run(matrix(values, 2L)))) {
    if (!is.null(together$error) || !is.numeric(together$value)) next
    same <- all.equal(as.vector(together$value)[c(1L, 2L, 4L)], firsts, 1e-10)
    if (!isTRUE(same)) faults <- c(faults, sprintf("%s(%s): %s", call$name, argument, same))
  }
  for (other in setdiff(numeric, argument)[1L][length(numeric) > 1L]) {
    uneven <- run(values, lapply(call$arguments[other], rep, 3L))
    found <- c(uneven$foreign, if (is.null(uneven$error) && uneven$warnings == 0L) "quiet")
    faults <- c(faults, sprintf("%s(4 %s, 3 %s): %s", call$name, argument, other, found))
  }
  faults
}

test_that("vectors give what their elements give one by one, or an error or warning", {
  faults <- character()
  for (call in Filter(function(call) !call$name %in% sweep_drawing, calls)) {
    if (any(lengths(call$arguments) != 1L)) next
    numeric <- names(Filter(is.numeric, call$arguments))
    for (argument in numeric) faults <- c(faults, vector_faults(call, argument, numeric))
  }
  expect_no_faults(faults)
})

# A table with one thing wrong in `column`: its second cell, or its type.
spoil_column <- function(table, column) {
  values <- table[[column]]
  cells <- if (is.numeric(values)) sweep_numbers else list(`NA` = NA, text = "\xff<b>")
  spoilt <- c(lapply(cells, function(cell) replace(values, 2L, cell)), list(
    absent = NULL, `all NA` = rep(NA, length(values)), `as text` = as.character(values),
    factor = factor(values), list = as.list(values), matrix = cbind(values, values),
    date = as.Date("2020-01-01") + seq_along(values)
  ))
  lapply(spoilt, function(values) `[[<-`(table, column, value = values))
}

printed <- function(x) utils::capture.output(print(x), print(summary(x)))

# The answers in the rows that do not stem from the table's second row.
other_answers <- function(result, rows) {
  is_other <- rep_len(seq_len(rows) != 2L, nrow(result))
  as.list(result[is_other, names(result) %in% answer_columns, FALSE])
}

test_that("any cell or column of a table gives an answer that prints, and spares other rows", {
  faults <- character()
  summarises <- c("evaluateForecasts", "compareForecasts", "tauSensitivity", "poolSites")
  for (call in calls) {
    at <- names(Filter(is.data.frame, call$arguments))
    if (length(at) == 0L) next
    table <- call$arguments[[at]]
    clean <- observe(run_call(call))$value
    for (column in names(table)) {
      tables <- spoil_column(table, column)
      for (kind in names(tables)) {
        outcome <- observe(run_call(call, stats::setNames(tables[kind], at)))
        result <- outcome$value
        found <- outcome_faults(outcome, call, tables[[kind]][[column]])
        if (is.data.frame(result) && at %in% c("pairs", "data", "x")) {
          found <- c(found, observe(utils::capture.output(print(result)))$foreign[1L])
          if (kind %in% names(sweep_numbers) && !call$name %in% summarises) {
            spared <- lapply(list(result, clean), other_answers, nrow(table))
            if (!identical(spared[[1L]], spared[[2L]])) found <- c(found, "changes other rows")
          }
        }
        faults <- c(faults, sprintf("%s(%s$%s: %s): %s", call$name, at, column, kind, found))
      }
    }
  }
  expect_no_faults(faults)
})

# The same call in other units. The scale is then one without defaults in effect units.
in_units <- function(call, unit) {
  effects <- c(
    "to", "so", "tr", "sr", "tau", "theta", "thetao", "thetar", "seo", "ser", "thetahat", "se",
    "lower", "upper", "mean1", "mean2", "sd1", "sd2", "margin"
  )
  convert <- function(values) {
    at <- names(values) %in% effects
    replace(values, at, lapply(values[at], `*`, unit))
  }
  arguments <- convert(call$arguments)
  pairs <- convert(if (call$name == "poolSites") arguments$pairs else sweep_pairs())
  pairs$scale <- "other"
  tables <- list(
    pairs = pairs, data = pairs, posteriors = powerPrior(pairs),
    forecasts = forecastReplication(pairs, paper_methods, tau = 0.1 * unit)
  )
  at <- intersect(names(tables), names(arguments))
  if (grepl("^[dp](forecast|posterior)", call$name)) arguments$x <- arguments$x * unit
  if (call$name == "tauSensitivity") arguments$tau <- c(0, 0.1, 0.2) * unit
  set.seed(1)
  numeric_parts(run_call(call, replace(arguments, at, tables[at])))
}

test_that("results follow a change of units from 1e-300 to 1e300", {
  faults <- character()
  # These work in Fisher's z, or give text.
  exempt <- c("fitForecastModel", "spreadFromTau", "formatBF", "preregistration")
  for (call in Filter(function(call) !call$name %in% exempt, calls)) {
    plain <- observe(in_units(call, 1))$value
    doubled <- observe(in_units(call, 2))$value
    if (is.null(plain)) faults <- c(faults, paste0(call$name, "() has no result"))
    for (unit in 2^c(-996, -400, 400, 996)) {
      outcome <- observe(in_units(call, unit))
      found <- c(outcome$foreign, outcome$error)
      for (i in seq_along(outcome$value)) {
        # Doubling the unit shows whether a number is a power of it, or holds its logarithm.
        power <- round(log2(abs(doubled[[i]] / plain[[i]])), 6L)
        shift <- round((doubled[[i]] - plain[[i]]) / log(2), 6L)
        expected <- ifelse(power %in% -2:2, plain[[i]] * unit^power, plain[[i]] + shift * log(unit))
        in_range <- is.finite(expected) & abs(expected) > 1e-305
        error <- abs(outcome$value[[i]] / expected - 1)[in_range]
        if (!isTRUE(all(error < 1e-8))) found <- c(found, paste(names(plain)[i], "changes"))
      }
      faults <- c(faults, sprintf("%s() in units of %.0e: %s", call$name, unit, found))
    }
  }
  expect_no_faults(faults)
})

test_that("results print and summarise when empty, cut, stacked, or through dplyr and data.table", {
  skip_if_not_installed("dplyr")
  skip_if_not_installed("data.table")
  results <- lapply(calls, function(call) observe(run_call(call))$value)
  results <- Filter(is.data.frame, c(results, lapply(Filter(is.data.frame, results), summary)))
  results <- results[!duplicated(lapply(results, class))]
  changes <- list(
    `no rows` = function(x) x[0L, ], `one row` = function(x) x[nrow(x), ],
    `NA row` = function(x) x[c(1L, NA), ], `only NA` = function(x) x[NA_integer_, ],
    `no columns` = function(x) x[0L],
    reversed = function(x) x[rev(seq_len(nrow(x))), rev(names(x))],
    rbind = function(x) rbind(x, x), bind_rows = function(x) dplyr::bind_rows(x, x, .id = "copy"),
    filter = function(x) dplyr::filter(x, dplyr::row_number() %% 2L == 0L),
    group_by = function(x) dplyr::ungroup(dplyr::group_by(x, dplyr::across(1L))),
    count = function(x) dplyr::count(x, dplyr::across(1L)),
    factors = function(x) dplyr::mutate(x, dplyr::across(where(is.character), factor)),
    rounded = function(x) dplyr::mutate(x, dplyr::across(where(is.double), round)),
    formatted = function(x) dplyr::mutate(x, dplyr::across(where(is.double), format)),
    data.table = data.table::as.data.table, saved = function(x) unserialize(serialize(x, NULL))
  )
  faults <- character()
  for (result in results) {
    without <- lapply(seq_along(result), function(at) result[-at])
    changed <- c(lapply(changes, function(change) change(result)), setNames(without, names(result)))
    for (kind in names(changed)) {
      outcome <- observe(printed(changed[[kind]]))
      found <- unique(c(outcome$foreign, outcome$error))
      faults <- c(faults, sprintf("%s, %s: %s", class(result)[1L], kind, found))
    }
  }
  expect_no_faults(faults)
})

test_that("a table without rows gives a result without rows, or our error", {
  faults <- lapply(calls, function(call) {
    tables <- lapply(Filter(is.data.frame, call$arguments), function(table) table[0L, ])
    outcome <- if (length(tables) > 0L) observe(run_call(call, tables))
    found <- c(outcome$foreign, if (NROW(outcome$value) > 0L) "has rows")
    if (!is.null(outcome$value)) found <- c(found, observe(printed(outcome$value))$foreign)
    sprintf("%s(): %s", call$name, found)
  })
  expect_no_faults(unlist(faults))
})
# nolint end
