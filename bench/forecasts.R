# Forecasts against vectorised R, scoringRules and pROC, with the default two threads.
# Run from the repository's root: Rscript bench/forecasts.R

source("bench/timing.R")
source("bench/forecast-peers.R")
install_missing(c("pROC", "scoringRules"))
library(replicast)

# A tenth of the originals are so strong, or so far from their replication, that tails matter.
draw_pairs <- function(n) {
  so <- runif(n, 0.05, 0.3)
  to <- so * rnorm(n, 2.5, ifelse(runif(n) < 0.1, 6, 1.5))
  data.frame(to, so, tr = rnorm(n, 0.5 * to, 0.2), sr = so * runif(n, 0.3, 1.2), scale = "z")
}

# nolint start: object_usage_linter. The peers come from the file sourced above.
forecast_rows <- function(n) {
  pairs <- draw_pairs(n)
  forecast <- function(pairs) forecastReplication(pairs, c("N", "S", "H", "SH"))
  target <- function(ratio) if (n >= 1e6) ratio else 1
  one <- forecastReplication(pairs, "SH")
  p <- runif(n)
  tau <- seq(0, 0.4, length.out = if (n >= 1e6) 5L else 401L)
  # The slowest peers take minutes for a million pairs, and their time per pair grows with n.
  some <- utils::head(pairs, 1e5)
  versus <- function(case, ours, peer, ...) compare_speed(case, n, ours, peer, ...)
  list(
    versus(
      "forecastReplication", function() forecast(pairs), function() plain_forecasts(pairs),
      target(3)
    ),
    versus(
      "forecast and score", function() scoreForecasts(forecast(pairs)),
      function() plain_scores(plain_forecasts(pairs)), target(3)
    ),
    # Regressions need more than one pair, so the peer then only scores.
    versus(
      "forecast and evaluate", function() evaluateForecasts(forecast(pairs)),
      function() (if (n > 1) plain_evaluation else plain_scores)(plain_forecasts(pairs)), target(10)
    ),
    versus(
      "compareForecasts", function() compareForecasts(forecast(pairs)),
      function() plain_comparison(plain_forecasts(some)), target(3), nrow(some)
    ),
    versus(
      "tauSensitivity", function() tauSensitivity(pairs, tau = tau),
      function() plain_sensitivity(pairs, tau), target(3)
    ),
    versus("scoreForecasts, scoringRules", function() scoreForecasts(one), function() {
      cbind(one,
        ls = scoringRules::logs_norm(one$tr, one$mean, one$sd),
        crps = scoringRules::crps_norm(one$tr, one$mean, one$sd)
      )
    }),
    versus("dforecast", function() dforecast(p, one), function() dnorm(p, one$mean, one$sd)),
    versus("pforecast", function() pforecast(p, one), function() pnorm(p, one$mean, one$sd)),
    versus("qforecast", function() qforecast(p, one), function() qnorm(p, one$mean, one$sd)),
    versus("rforecast", function() rforecast(n, one), function() rnorm(n, one$mean, one$sd)),
    versus("tauFromSpread", function() tauFromSpread(p), function() atanh(p / 2) / qnorm(0.975)),
    versus("spreadFromTau", function() spreadFromTau(p), function() 2 * tanh(qnorm(0.975) * p))
  )
}
# nolint end

report_speed(do.call(c, lapply(c(1, 143, 1e6), forecast_rows)))
