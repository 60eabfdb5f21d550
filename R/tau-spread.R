#' Choose the heterogeneity from a spread of correlations
#'
#' The heterogeneity `tau` of Fisher's z is easier to judge as the width of the
#' range that holds 95% of the true correlations, around an overall effect of 0:
#' `spread` \eqn{= 2 \tanh(1.96 \tau)}. A spread of 0.3, a medium effect, gives
#' 0.077, which rounds to the default of [forecastReplication()].
#'
#' @param spread The width of that range, from 0 to below 2.
#' @param tau The standard deviation of true effects on Fisher's z scale.
#' @return A numeric vector.
#' @inherit forecastReplication references
#' @family forecasts
#' @examples
#' tauFromSpread(c(0.1, 0.3, 0.5))
#' spreadFromTau(0.08)
#' @export
tauFromSpread <- function(spread) tau_from_spread_cpp(spread)

#' @rdname tauFromSpread
#' @export
spreadFromTau <- function(tau) spread_from_tau_cpp(tau)
