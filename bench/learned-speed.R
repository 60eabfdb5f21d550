# Method "L" and its fit against the same mathematics in vectorised R.
# Run from the repository's root: Rscript bench/learned-speed.R

source("bench/timing.R")
source("tests/testthat/helper-learned.R")
library(replicast)

# nolint start: object_usage_linter. The helpers come from the file sourced above.
# Eight Newton steps on the normal scale, which give ten digits on these pairs.
plain_quantile <- function(p, parts) {
  x <- rowSums(parts$weight * qnorm(p, parts$mean, parts$sd))
  for (step in 1:8) {
    score <- qnorm(mix_components(pnorm, x, parts))
    x <- x - (score - qnorm(p)) * dnorm(score) / mix_components(dnorm, x, parts)
  }
  x
}

plain_forecast <- function(pairs) {
  parts <- learned_components(pairs)
  boundary <- sign(pairs$to) * qnorm(0.975) * pairs$sr
  list(
    lower = plain_quantile(0.025, parts), upper = plain_quantile(0.975, parts),
    below = mix_components(pnorm, boundary, parts)
  )
}

plain_fit <- function(pairs) {
  loss <- function(k) -sum(log(mix_components(dnorm, pairs$tr, learned_components(pairs, k))))
  upper <- c(0.99, 0.99, 10, 2, 2, 2, 0.99, 2)
  nlminb(shippedForecastModel()$coefficients, loss, lower = 0.01, upper = upper)
}
# nolint end

set.seed(1)
pairs <- pairs_from_model(1e6, shippedForecastModel())
some <- pairs[1:1e5, ]
few <- pairs[1:500, ]
report_speed(list(
  compare_speed(
    "forecast L", 1e6, function() forecastReplication(pairs, "L"), function() plain_forecast(some),
    target = 3, peer_size = 1e5
  ),
  compare_speed(
    "forecast L", 1, function() forecastReplication(few[1, ], "L"),
    function() plain_forecast(few[1, ])
  ),
  compare_speed(
    "fit", 500, function() fitForecastModel(few, folds = 0), function() plain_fit(few),
    target = 3
  )
))
