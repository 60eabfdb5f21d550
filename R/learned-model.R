# The learned model as R data, and as the text that a table of forecasts holds.

model_format <- 1L

# In the order of LearnedModel::from_coefficients(), each with the bounds that it must stay inside.
coefficient_bounds <- list(
  pWeak = c(0, 1), pStrong = c(0, 1), zMid = c(0, 1e3), fraction = c(-1e3, 1e3),
  spread = c(0, 1e3), tau = c(0, 1e3), pWide = c(0, 1), tauWide = c(0, 1e3)
)
coefficient_names <- names(coefficient_bounds)
coefficient_floor <- vapply(coefficient_bounds, min, 0)
coefficient_ceiling <- vapply(coefficient_bounds, max, 0)

# The size of one Fisher z: d is about 2 z, and logOR is d pi / sqrt(3).
learned_units <- c(z = 1, smd = 2, logOR = 2 * pi / sqrt(3))

# NA where the learned model does not convert to the scale.
learned_unit <- function(scale) unname(learned_units[scale])

no_unit_reason <- "the learned model does not convert to this scale"

stop_without_unit <- function(subject) {
  raise_error(
    subject, " needs a scale that converts to Fisher's z.\n", scale_advice, ".",
    class = "replicast_error_scale"
  )
}

new_forecast_model <- function(coefficients, ...) {
  model <- list(format = model_format, coefficients = coefficients, ...)
  structure(model, class = "replicast_model")
}

# The coefficients of a `model` argument, for C++: NULL is the shipped model.
model_coefficients <- function(model, name = deparse(substitute(model))) {
  if (is.null(model)) {
    return(shipped_coefficients)
  }
  if (is.character(model) && length(model) == 1L) {
    return(parse_model(model, name))
  }
  if (!is.list(model) || !all(c("format", "coefficients") %in% names(model))) {
    stop_argument(name, "a model from fitForecastModel()", model)
  }
  check_model_format(model[["format"]], name)
  check_coefficients(model[["coefficients"]], paste0(name, "$coefficients"))
}

check_model_format <- function(format, name) {
  if (!is.numeric(format) || !identical(as.double(format), as.double(model_format))) {
    raise_error(
      "`", name, "` must be a model of format ", model_format, ", but its format is ",
      describe_value(format), ".\nUpdate replicast, or fit the model again.",
      class = "replicast_error_argument"
    )
  }
}

check_coefficients <- function(coefficients, name) {
  if (!is.numeric(coefficients) || !identical(names(coefficients), coefficient_names)) {
    stop_argument(name, paste("numbers named", enumerate(coefficient_names)), coefficients)
  }
  inside <- coefficients > coefficient_floor & coefficients < coefficient_ceiling
  if (!isTRUE(all(inside))) {
    at <- which(is.na(inside) | !inside)[1L]
    rule <- paste("above", coefficient_floor[at], "and below", coefficient_ceiling[at])
    stop_argument(name, paste0(rule, " for `", coefficient_names[at], "`"), coefficients, at)
  }
  coefficients + 0
}

# "L1 0.3712 0.8235 ...": the format, then the coefficients. It needs no quotes in a CSV file.
model_text <- function(coefficients) {
  paste(c(paste0("L", model_format), sprintf("%.15g", coefficients)), collapse = " ")
}

parse_model <- function(text, name) {
  words <- strsplit(iconv(text, "latin1", "ASCII", "byte"), " ", fixed = TRUE)[[1L]]
  words <- words[nzchar(words)]
  numbers <- suppressWarnings(as.double(c(sub("^L", "", words[1L]), words[-1L])))
  is_model <- grepl("^L[0-9]+$", words[1L])
  if (is_model) check_model_format(numbers[1L], name)
  if (!is_model || length(numbers) != length(coefficient_names) + 1L) {
    stop_argument(name, "a model, or its text as forecastReplication() wrote it", text)
  }
  check_coefficients(stats::setNames(numbers[-1L], coefficient_names), name)
}
