# The tables behind test-sweep.R. An export joins by itself: it is called with the values below for
# the arguments that have no default, and the tests fail if that call does not work.

sweep_pairs <- function(rows = 6L) {
  columns <- list(
    to = c(0.52, 0.31, -0.44, 0.27, 0.61, 0.38), so = c(0.12, 0.1, 0.15, 0.09, 0.2, 0.11),
    tr = c(0.41, 0.02, -0.3, 0.21, -0.05, 0.12), sr = c(0.08, 0.07, 0.1, 0.06, 0.12, 0.09),
    scale = "z", project = c("a", "a", "b", "b", "a", "b")
  )
  as.data.frame(lapply(columns, rep_len, rows))
}

# A valid value by the argument's name.
sweep_values <- function(pairs = sweep_pairs()) {
  list(
    to = 0.5, so = 0.12, tr = 0.4, sr = 0.1, tau = 0.1, theta = 0.3, thetao = 0.5, thetar = 0.4,
    seo = 0.12, ser = 0.1, thetahat = c(0.5, 0.4), se = c(0.12, 0.1), lower = 0.2, upper = 0.7,
    zo = 3.5, zr = 2.5, zi = 1.5, z = 2.5, p = 0.01, c = 1.5, level = 0.025, alpha = 0.05,
    power = 0.8, i2 = 0.3, spread = 0.3, BF = 0.2, n = 3, x = 0.3, shape1 = 2, shape2 = 3,
    file = tempfile(fileext = ".html"), pairs = pairs, forecasts = forecastReplication(pairs),
    posteriors = powerPrior(pairs)
  )
}

# Other ways to call an export. The first replaces the plain call.
sweep_variants <- function(pairs = sweep_pairs()) {
  sites <- transform(pairs, to = 0.5, so = 0.12)
  reported <- data.frame(ro = tanh(pairs$to), no = 40, rr = tanh(pairs$tr), nr = 90)
  design <- designReplication(effectSize(r = 0.5, n = 60), c("significance", "meta"), 0.5)
  planned <- list(zo = 3.5, power = 0.8)
  list(
    effectSize = list(
      list(r = 0.3, n = 40), list(d = 0.5, n1 = 20, n2 = 25), list(t = 2.5, n = 30, paired = TRUE),
      list(events1 = 8, n1 = 20, events2 = 4, n2 = 25), list(x = "t(38) = 2.5"),
      list(mean1 = 2, sd1 = 1, n1 = 20, mean2 = 1, sd2 = 1.5, n2 = 25),
      list(estimate = 2, lower = 1, upper = 3), list(oddsRatio = 2, p = 0.01),
      list(p = 0.01, n = 40, sign = 1), list(F = 6, df1 = 1, df2 = 38, sign = -1)
    ),
    studyPairs = list(list(data = pairs), list(data = reported)),
    forecastReplication = list(list(), list(pairs = reported)),
    poolSites = list(list(pairs = sites, by = "project")),
    fitForecastModel = list(list(folds = 2)),
    preregistration = list(list(x = design)),
    rforecast = list(list(x = 3)), rposterior = list(list(x = 3)),
    hMeanChiSq = list(list(z = c(2.5, 2))), pIntrinsic = list(list(p = 0.01), list(z = 2.5)),
    pEdgington = list(list(zo = 3.5, zr = 2.5), list(po = 0.01, pr = 0.02)),
    pReplicate = list(list(po = 0.01)), powerEdgington = list(list(zo = 3.5), list(po = 0.001)),
    sampleSizeEdgington = list(planned), sampleSizeSignificance = list(planned),
    sampleSizeReplicationSuccess = list(planned, c(planned, type = "controlled")),
    pSceptical = list(list(), list(type = "controlled")),
    levelSceptical = list(list(), list(c = 1.5, type = "controlled")),
    plotPP = list(list(nGrid = 5, plot = FALSE)), replicationReport = list(list(overwrite = TRUE))
  )
}

# Every call as list(name, arguments), where `own` names the arguments to vary.
sweep_calls <- function(pairs = sweep_pairs()) {
  values <- sweep_values(pairs)
  variants <- sweep_variants(pairs)
  calls <- list()
  for (name in sort(getNamespaceExports("replicast"))) {
    formal <- formals(getExportedValue("replicast", name))
    formal <- formal[names(formal) != "..."]
    required <- names(formal)[vapply(formal, function(default) identical(deparse(default), ""), NA)]
    own <- names(formal)
    for (variant in if (is.null(variants[[name]])) list(list()) else variants[[name]]) {
      arguments <- c(variant, values[intersect(setdiff(required, names(variant)), names(values))])
      if (is.null(own)) own <- names(arguments)
      calls <- c(calls, list(list(name = name, arguments = arguments, own = own)))
      own <- NULL
    }
  }
  calls
}

# Their help pages say where they have no value, and NA or NaN is then the answer.
sweep_undefined <- c("BFs", "hMeanChiSq", "hMeanChiSqMu", "pBox", "zBox")
sweep_drawing <- c("rforecast", "rposterior", "simulatePairs")
sweep_plotting <- c("plotPP", "plotPairs", "plotTheory", "replicationReport")

sweep_numbers <- list(
  `NA` = NA, `NaN` = NaN, `Inf` = Inf, `-Inf` = -Inf, `0` = 0, `-1` = -1, `1e-300` = 1e-300,
  `1e300` = 1e300, `-1e300` = -1e300
)
# Values that must be refused or have no effect. The function is what an undefined `c` finds.
sweep_wrong_types <- list(
  text = "\xff<b>", factor = factor("seven"), list = list(list(1)), `function` = c,
  date = as.Date("2020-01-01"), complex = 1i
)
sweep_shapes <- list(
  `NULL` = NULL, empty = numeric(), `no text` = character(), `NA text` = NA_character_,
  `TRUE` = TRUE, matrix = matrix(c(0.2, 0.3, 0.4, 0.6), 2L), `length 5` = 1:5 / 8,
  `no table` = data.frame()
)

# The `value` or `error` of some code, with its `warnings`, and any `foreign` condition's message.
observe <- function(code) {
  seen <- list(warnings = 0L)
  keep <- function(condition) {
    ours <- c("replicast_error", "replicast_warning", "replicast_message")
    if (!inherits(condition, ours)) seen$foreign <<- c(seen$foreign, conditionMessage(condition))
    if (inherits(condition, "error")) seen$error <<- conditionMessage(condition)
    if (inherits(condition, "message")) invokeRestart("muffleMessage")
    if (inherits(condition, "warning")) {
      seen$warnings <<- seen$warnings + 1L
      invokeRestart("muffleWarning")
    }
    NULL
  }
  value <- tryCatch(withCallingHandlers(code, warning = keep, message = keep), error = keep)
  c(seen, list(value = value))
}

run_call <- function(call, changes = list()) {
  call$arguments[names(changes)] <- changes
  do.call(call$name, call$arguments, envir = asNamespace("replicast"))
}

# The numeric vectors in a result, by name.
numeric_parts <- function(value) {
  if (inherits(value, "ggplot")) {
    return(list())
  }
  if (is.list(value)) {
    return(unlist(lapply(value, numeric_parts), recursive = FALSE))
  }
  if (is.numeric(value)) list(as.vector(value))
}

# The columns that hold a table's answer, and those that hold probabilities.
answer_columns <- c(
  "estimate", "se", "pSignificant", "brier", "thetaMean", "thetaSd", "logBfTheta", "logBfAlpha",
  "success", "power", "maxPower", "pOrig", "difference"
)
probability_columns <- c(
  "pSignificant", "pit", "brier", "coverage", "auc", "pKs", "pCalibration", "pValue", "power",
  "maxPower", "alphaMean", "alphaLower", "alphaUpper", "pOrig", "share"
)
probability_exports <-
  "^(p[a-z]+r|pforecast|p[A-Z].*|power[ERS].*|.*2p|T1E.*|PPp.*|Qtest|i2From.*)$"

# What is wrong with a table whose columns `given` came from the input.
table_faults <- function(table, given) {
  added <- as.list(table)[setdiff(names(table), given)]
  unexplained <- is.na(table[["note"]])
  has_nan <- vapply(added, function(x) is.double(x) && any(is.nan(x) & unexplained), NA)
  lacks_reason <- vapply(added[names(added) %in% answer_columns], function(column) {
    any(is.na(column) & unexplained)
  }, NA)
  is_outside <- vapply(added[names(added) %in% probability_columns], function(p) {
    any(p < 0 | p > 1, na.rm = TRUE)
  }, NA)
  c(
    sprintf("NaN in %s", names(which(has_nan))),
    sprintf("NA without a note in %s", names(which(lacks_reason))),
    sprintf("%s is no probability", names(which(is_outside))),
    if (any(added[["lower"]] > added[["upper"]], na.rm = TRUE)) "lower is above upper"
  )
}

# What is wrong with the outcome of a call in which `changed` was one of the values.
outcome_faults <- function(outcome, call, changed = NULL) {
  value <- outcome$value
  if (!is.null(outcome$foreign) || !is.null(outcome$error)) {
    return(outcome$foreign[1L])
  }
  if (is.data.frame(value) && !is.null(value[["note"]])) {
    tables <- Filter(is.data.frame, call$arguments)
    given <- if (call$name != "evaluateForecasts") unlist(lapply(tables, names))
    # An input's NaN is carried along, also under these names.
    return(table_faults(value, c(given, "tr", "sr.input")))
  }
  number_faults(outcome, call, changed)
}

number_faults <- function(outcome, call, changed) {
  numbers <- unlist(numeric_parts(outcome$value))
  has_reason <- outcome$warnings > 0L || (is.atomic(changed) && anyNA(changed)) ||
    call$name %in% sweep_undefined
  is_probability <- grepl(probability_exports, call$name) && !isTRUE(changed)
  c(
    if (anyNA(numbers) && !has_reason) "NA without a warning",
    if (is_probability && any(numbers < 0 | numbers > 1, na.rm = TRUE)) "no probability"
  )
}

expect_no_faults <- function(faults) {
  testthat::expect(length(faults) == 0L, paste(c("", faults), collapse = "\n"))
}

# Plots go nowhere while `code` runs.
with_null_device <- function(code) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  code
}

# Reports and plots need suggested packages, and take a thousand times as long as the others.
sweep_numeric_calls <- function(pairs = sweep_pairs()) {
  Filter(function(call) !call$name %in% sweep_plotting, sweep_calls(pairs))
}
