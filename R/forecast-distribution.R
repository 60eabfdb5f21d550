#' The distribution of a forecast
#'
#' Density, distribution function, quantiles and random draws of the
#' replication's estimate. As in [stats::dnorm()], `x` and the rows of
#' `forecasts` are recycled against each other.
#'
#' @param x Estimates for `dforecast()` and `pforecast()`, probabilities for
#'   `qforecast()`, and the number of draws for `rforecast()`.
#' @param forecasts Rows of a result of [forecastReplication()].
#' @param log,log.p Whether densities and probabilities are logarithms.
#' @param lower.tail Whether probabilities are of values up to `x`, or above it.
#' @return A numeric vector, on the scale of `forecasts$mean`. It is `NA` for a
#'   method that has no distribution.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' forecast <- forecastReplication(data.frame(ro = 0.3, no = 80, nr = 200), method = "SH")
#' pforecast(0, forecast) # the chance that the sign flips
#' tanh(qforecast(c(0.1, 0.5, 0.9), forecast)) # as correlations
#' dforecast(0.2, forecast)
#' rforecast(3, forecast)
#' @export
dforecast <- function(x, forecasts, log = FALSE) {
  forecast_density_cpp(x, forecasts, log)
}

#' @rdname dforecast
#' @export
pforecast <- function(x, forecasts, lower.tail = TRUE, log.p = FALSE) {
  forecast_probability_cpp(x, forecasts, lower.tail, log.p)
}

#' @rdname dforecast
#' @export
qforecast <- function(x, forecasts, lower.tail = TRUE, log.p = FALSE) {
  forecast_quantile_cpp(x, forecasts, lower.tail, log.p)
}

#' @rdname dforecast
#' @export
rforecast <- function(x, forecasts) forecast_draw_cpp(x, forecasts)

# What src/glue/forecast_column.cpp needs to rebuild the mixtures of learned rows, or NULL.
learned_inputs <- function(forecasts) {
  models <- read_models(forecasts, result_column(forecasts, "mean"))
  if (!is.null(models)) {
    inputs <- lapply(c(to = "to", so = "so", sr = "sr"), function(name) {
      recycling_source(result_column(forecasts, name, "any"))
    })
    unit <- learned_unit(stated_scale(result_column(forecasts, "scale")))
    if (all(is.na(unit)) && any(!is.na(models$model + forecasts$mean))) {
      stop_without_unit("Method L")
    }
    c(models, inputs, list(unit = unit))
  }
}

# The distinct models' `coefficients`, end to end, and each row's `model` among them or NA. NULL if
# no row has one. The column decides, not the method, so that users may rename methods to compare
# models.
read_models <- function(forecasts, mean) {
  text <- as.character(.subset2(forecasts, "model"))
  distinct <- unique(distinct_source(text))
  distinct <- distinct[!is.na(distinct) & distinct != ""]
  model <- if (length(distinct) > 0L) map_column(text, match, distinct) else NA
  method <- .subset2(forecasts, "method")
  if ("L" %in% distinct_source(method)) {
    learned <- which(map_column(method, `==`, "L"))
    lost <- learned[is.na(model[learned])]
    lost <- lost[!is.na(mean[lost])]
    if (length(lost) > 0L) {
      raise_error(
        "Forecasts of method L need their column `model`, but row ", lost[1L], " has lost it.",
        class = "replicast_error_table"
      )
    }
  }
  if (length(distinct) > 0L) {
    coefficients <- lapply(distinct, parse_model, "forecasts$model")
    list(model = model, coefficients = unlist(coefficients, use.names = FALSE))
  }
}

result_column <- function(forecasts, name, domain = NULL) {
  column <- if (is.data.frame(forecasts)) .subset2(forecasts, name)
  if (is.null(column)) {
    hint <- if (is.data.frame(forecasts)) paste0("It has no column `", name, "`.") else ""
    stop_argument("forecasts", "a result of forecastReplication()", forecasts, hint = hint)
  }
  if (!is.null(dim(column))) check_plain_column(column, paste0("forecasts$", name), "single values")
  if (!is.null(domain)) {
    check_numbers_cpp(distinct_source(column), paste0("forecasts$", name), domain)
  }
  column
}
