paper_methods <- c("N", "S", "H", "SH")

# nolint start: object_usage_linter. The linter does not see other files' helpers.
random_pairs <- function(n) {
  so <- log_uniform(n, 0.03, 0.3)
  sr <- so * log_uniform(n, 0.2, 3)
  to <- so * stats::rnorm(n, 2, 2)
  data.frame(to, so, tr = 0.6 * to + stats::rnorm(n, 0, sr + 0.05), sr)
}
# nolint end

# Outside probabilities `p` for replications that were significant where `success` is 1.
belief_forecasts <- function(p, success) {
  pairs <- data.frame(to = 1, so = 0.1, tr = success, sr = 0.1, p = p)
  forecasts <- forecastReplication(pairs, "N", external = c(B = "p"))
  forecasts[forecasts$method == "B", ]
}
