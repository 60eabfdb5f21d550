#' The posterior distributions of a power prior
#'
#' Density, distribution function, quantiles and random draws of the effect or
#' the power parameter. As in [stats::dnorm()], `x` and the rows of `posteriors`
#' are recycled against each other. Tail probabilities keep ten digits down to
#' 1e-290.
#'
#' @param x Values of the parameter for `dposterior()` and `pposterior()`,
#'   probabilities for `qposterior()`, and the number of draws for `rposterior()`.
#' @param posteriors Rows of a result of [powerPrior()].
#' @param parameter `"theta"`, the effect, or `"alpha"`, the power parameter.
#' @param log Whether densities are logarithms.
#' @param lower.tail Whether probabilities are of values up to `x`, or above it.
#' @return A numeric vector. Draws are from the marginal posterior.
#' @inherit powerPrior references
#' @family power priors
#' @examples
#' posterior <- powerPrior(data.frame(to = 1.43, so = 0.62, tr = 0.33, sr = 0.24))
#' pposterior(0, posterior, lower.tail = FALSE) # the effect is positive
#' qposterior(c(0.025, 0.5, 0.975), posterior, "alpha")
#' dposterior(0.4, posterior)
#' rposterior(3, posterior, "alpha")
#' @export
dposterior <- function(x, posteriors, parameter = "theta", log = FALSE) {
  posterior_density_cpp(x, posterior_arguments(posteriors), is_alpha(parameter), check_flag(log))
}

#' @rdname dposterior
#' @export
pposterior <- function(x, posteriors, parameter = "theta", lower.tail = TRUE) {
  posterior_probability_cpp(
    x, posterior_arguments(posteriors), is_alpha(parameter), check_flag(lower.tail)
  )
}

#' @rdname dposterior
#' @export
qposterior <- function(x, posteriors, parameter = "theta", lower.tail = TRUE) {
  posterior_quantile_cpp(
    x, posterior_arguments(posteriors), is_alpha(parameter), check_flag(lower.tail)
  )
}

#' @rdname dposterior
#' @export
rposterior <- function(x, posteriors, parameter = "theta") {
  arguments <- posterior_arguments(posteriors)
  of_alpha <- is_alpha(parameter)
  draws <- count_draws_cpp(x, nrow(posteriors), "posteriors")
  check_size(draws)
  # Sorted by pair, so that each posterior is built once.
  row <- rep_len(seq_len(nrow(posteriors)), draws)
  sorted <- order(row)
  if (nrow(posteriors) > 1L || draws == 0) arguments <- lapply(arguments, `[`, row[sorted])
  values <- if (of_alpha) {
    posterior_quantile_cpp(stats::runif(draws), arguments, TRUE, TRUE)
  } else {
    effect_draw_cpp(stats::runif(draws), stats::rnorm(draws), arguments)
  }
  values[sorted] <- values
  values
}

is_alpha <- function(parameter) check_choice(parameter, c("theta", "alpha")) == "alpha"

# A row that powerPrior() could not use still shows its bad input, which must not reach the core.
posterior_arguments <- function(posteriors) {
  needed <- c(power_prior_columns, "thetaMean")
  if (!is.data.frame(posteriors) || !has_columns(posteriors, needed)) {
    stop_argument("posteriors", "a result of powerPrior() with all its columns", posteriors)
  }
  arguments <- power_prior_arguments(posteriors)
  if (anyNA(posteriors$thetaMean)) {
    arguments <- lapply(arguments, replace, is.na(posteriors$thetaMean), NA)
  }
  arguments
}
