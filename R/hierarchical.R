#' Translate between power priors and hierarchical models
#'
#' In a normal hierarchical model the two studies' effects vary around a common
#' mean with standard deviation `tau`. With a flat prior on that mean, it gives
#' the replication's effect the same posterior as a power prior with
#' \deqn{\alpha = s_o^2 / (2 \tau^2 + s_o^2) = (1 - I^2) / (1 + I^2),}
#' where \eqn{I^2 = \tau^2 / (s_o^2 + \tau^2)} is the relative heterogeneity.
#'
#' So the prior Beta(x, y) of \eqn{\alpha} matches the generalised beta prior
#' GenBeta(y, x, 2) of \eqn{I^2}. GenBeta(\eqn{a, b, \lambda}) has the density
#' \deqn{\lambda^a t^{a - 1} (1 - t)^{b - 1} / (B(a, b) (1 - (1 - \lambda) t)^{a + b}).}
#'
#' @param tau The heterogeneity, in the units of `so`.
#' @param so The original's standard error.
#' @param alpha The power parameter.
#' @param i2 The relative heterogeneity, from 0 to 1.
#' @param x Values at which to evaluate the density.
#' @param shape1,shape2,lambda The parameters \eqn{a}, \eqn{b} and \eqn{\lambda}.
#' @param log Whether to return the logarithm.
#' @return A numeric vector. Arguments are recycled.
#' @inherit powerPrior references
#' @family power priors
#' @examples
#' alphaFromTau(0.08, so = 0.11)
#' tauFromAlpha(0.5, so = 0.11)
#' i2FromAlpha(0.5)
#' alphaFromI2(0.25)
#' i2FromTau(0.08, so = 0.11)
#' tauFromI2(0.25, so = 0.11)
#' dgenbeta(c(0.1, 0.5, 0.9), 1, 1, 2) # the prior of I2 that matches a uniform alpha
#' @export
alphaFromTau <- function(tau, so) from_tau_cpp(tau, so, TRUE)

#' @rdname alphaFromTau
#' @export
tauFromAlpha <- function(alpha, so) to_tau_cpp(alpha, so, TRUE)

#' @rdname alphaFromTau
#' @export
alphaFromI2 <- function(i2) swap_alpha_and_i2_cpp(i2, FALSE)

#' @rdname alphaFromTau
#' @export
i2FromAlpha <- function(alpha) swap_alpha_and_i2_cpp(alpha, TRUE)

#' @rdname alphaFromTau
#' @export
i2FromTau <- function(tau, so) from_tau_cpp(tau, so, FALSE)

#' @rdname alphaFromTau
#' @export
tauFromI2 <- function(i2, so) to_tau_cpp(i2, so, FALSE)

#' @rdname alphaFromTau
#' @export
dgenbeta <- function(x, shape1, shape2, lambda = 2, log = FALSE) {
  generalised_beta_cpp(x, shape1, shape2, lambda, log)
}
