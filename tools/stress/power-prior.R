# Random hard inputs for the power prior, against identities and a slow independent integral.
# Run from the repository's root: Rscript tools/stress/power-prior.R [inputs]

library(replicast)
source("tests/testthat/helper-expectations.R")
source("tests/testthat/helper-power-prior.R")
n <- as.double(c(commandArgs(trailingOnly = TRUE), 1e6)[1L])
set.seed(1)

cases <- hard_power_priors(n)
log_z <- function(cases, more_x = 0, more_y = 0) {
  do.call(margLik, c(transform(cases, x = cases$x + more_x, y = cases$y + more_y), log = TRUE))
}
# alpha + (1 - alpha) = 1 links the marginal likelihoods under three priors.
recurrence_error <- function(cases) {
  z <- log_z(cases)
  parts <- cases$x * exp(log_z(cases, 1) - z) + cases$y * exp(log_z(cases, 0, 1) - z)
  abs(parts / (cases$x + cases$y) - 1)
}
# One prior for all rows takes the Gauss rules, and a differing last row the trapezoid rule.
shared <- transform(cases, x = 1, y = 1, v = Inf)
unshared <- rbind(shared, transform(shared[1L, ], x = 2))

ours <- analyse_cases(cases)
outside <- function(parameter) {
  pposterior(ours[[paste0(parameter, "Lower")]], ours, parameter) +
    pposterior(ours[[paste0(parameter, "Upper")]], ours, parameter, lower.tail = FALSE)
}
# Next to 1, neighbouring doubles can be far apart in mass.
resolved <- ours$alphaLower < 0.999 & (ours$alphaUpper < 0.999 | ours$priorY >= 1)
slow <- seq_len(min(n, 5000))
plain <- as.data.frame(ours)[slow, ]

errors <- c(
  recurrence = max(recurrence_error(cases)),
  gauss_against_trapezoid = max(abs(log_z(shared) - log_z(unshared)[seq_len(n)])),
  alpha_mean = max(abs(
    exp(log_z(cases, 1) - log_z(cases)) * cases$x / (cases$x + cases$y) / ours$alphaMean - 1
  )),
  theta_mass = max(abs(outside("theta") - 0.05)),
  theta_heights =
    max(abs(dposterior(ours$thetaLower, ours) / dposterior(ours$thetaUpper, ours) - 1)),
  alpha_mass = max(abs(outside("alpha") - 0.05)[resolved]),
  slow_integral = max(vapply(slow, function(i) max(power_prior_errors(cases[i, ], plain[i, ])), 0))
)
print(signif(errors, 2L))
quit(status = as.integer(!isTRUE(all(errors < 1e-9))))
