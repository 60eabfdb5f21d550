# A slow, independent power prior: the definitions as written, on a fine grid of logit(alpha).
# The grid stretches smoothly beyond +-35, where only the prior's tails are left.
slow_posterior <- function(tr, sr, to, so, x = 1, y = 1, m = 0, v = Inf, step = 0.02) {
  to_logit <- function(t) t + 2 * exp(-35) * sinh(t)
  given <- function(t) {
    u <- to_logit(t)
    log_alpha <- plogis(u, log.p = TRUE)
    alpha <- pmax(exp(log_alpha), 1e-200)
    variance <- 1 / (alpha / so^2 + 1 / v)
    centre <- variance * (alpha * to / so^2 + m / v)
    log_joint <- x * log_alpha + y * plogis(-u, log.p = TRUE) - lbeta(x, y) +
      log1p(2 * exp(-35) * cosh(t)) + dnorm(tr, centre, sqrt(variance + sr^2), log = TRUE)
    posterior_variance <- 1 / (1 / variance + 1 / sr^2)
    list(
      alpha = alpha, log_joint = log_joint, sd = sqrt(posterior_variance),
      mean = posterior_variance * (centre / variance + tr / sr^2)
    )
  }
  t <- seq(-48, 48, by = step / sqrt(1 + min(x, y) / 500))
  grid <- given(t)
  top <- max(grid$log_joint)
  total <- sum(exp(grid$log_joint - top))
  weight <- exp(grid$log_joint - top) / total
  log_z <- top + log(total * (t[length(t)] - t[1]) / (length(t) - 1))
  theta_mean <- sum(weight * grid$mean)

  alpha_cdf <- function(alpha, lower = TRUE) {
    if (alpha <= 0 || alpha >= 1) {
      return(as.double((alpha >= 1) == lower))
    }
    end <- uniroot(function(t) to_logit(t) - qlogis(alpha), c(-48, 48), tol = 1e-15)$root
    # Boole's rule between the grid's points.
    cuts <- if (lower) c(t[t < end], end) else c(end, t[t > end])
    width <- rep(diff(cuts), each = 17)
    points <- rep(cuts[-length(cuts)], each = 17) + width * 0:16 / 16
    boole <- c(7, rep(c(32, 12, 32, 14), 3), 32, 12, 32, 7) / 360
    sum(width * boole * exp(given(points)$log_joint - log_z))
  }
  list(
    log_z = log_z, alpha_mean = sum(weight * grid$alpha), theta_mean = theta_mean,
    theta_sd = sqrt(sum(weight * (grid$sd^2 + (grid$mean - theta_mean)^2))), alpha_cdf = alpha_cdf,
    theta_density = function(theta) sum(weight * dnorm(theta, grid$mean, grid$sd)),
    theta_cdf = function(theta, lower = TRUE) sum(weight * pnorm(theta, grid$mean, grid$sd, lower))
  )
}

# nolint start: object_usage_linter. The linter does not see other files' helpers.
# Pairs and priors of every hard kind: conflict, precise or noisy replications, bimodal posteriors,
# U-shaped, lopsided and concentrated Beta priors, and proper initial priors.
hard_power_priors <- function(n) {
  sometimes <- function(share, special, usual) ifelse(runif(n) < share, special, usual)
  so <- log_uniform(n, 0.01, 1)
  sr <- so * sometimes(0.5, log_uniform(n, 1e-3, 300), log_uniform(n, 0.3, 2))
  to <- so * rnorm(n, 2, 2)
  gap <- sometimes(0.3, log_uniform(n, 2, 100), sometimes(0.5, runif(n, 2, 7), abs(rnorm(n))))
  shape <- function() sometimes(0.6, log_uniform(n, 0.05, sometimes(0.3, 5000, 20)), 1)
  data.frame(
    tr = to + sample(c(-1, 1), n, TRUE) * gap * sqrt(so^2 + sr^2), sr, to, so, x = shape(),
    y = shape(), m = so * rnorm(n, 0, 5), v = sometimes(0.3, so^2 * log_uniform(n, 0.01, 1e6), Inf)
  )
}
# nolint end

# The errors of powerPrior()'s row `ours` against slow_posterior() for the one-row table `case`.
power_prior_errors <- function(case, ours) {
  slow <- do.call(slow_posterior, case)
  outside <- slow$theta_cdf(ours$thetaLower) + slow$theta_cdf(ours$thetaUpper, FALSE)
  c(
    log_z = abs(do.call(margLik, c(case, log = TRUE)) - slow$log_z) / max(1, abs(slow$log_z) / 1e3),
    alpha_mean = abs(ours$alphaMean / slow$alpha_mean - 1),
    theta_mean = abs(ours$thetaMean - slow$theta_mean) / (slow$theta_sd + abs(slow$theta_mean)),
    theta_sd = abs(ours$thetaSd / slow$theta_sd - 1),
    theta_mass = abs(1 - outside - ours$conf.level),
    theta_heights =
      abs(slow$theta_density(ours$thetaLower) / slow$theta_density(ours$thetaUpper) - 1)
  )
}

analyse_cases <- function(cases, ...) powerPrior(cases, cases$x, cases$y, cases$m, cases$v, ...)
