# The mixture of ?shippedForecastModel for Fisher's z, in plain R: a column for each component.
learned_components <- function(pairs, coefficients = shippedForecastModel()$coefficients) {
  k <- as.list(coefficients)
  z <- pairs$to / pairs$so
  strength <- z^6 / (z^6 + k$zMid^6)
  p <- stats::plogis((1 - strength) * stats::qlogis(k$pWeak) + strength * stats::qlogis(k$pStrong))
  v <- k$spread^2 * (pairs$to^2 + pairs$so^2)
  list(
    weight = cbind((1 - k$pWide) * (1 - p), (1 - k$pWide) * p, k$pWide / 2, k$pWide / 2),
    mean = outer(k$fraction * pairs$to, c(0, 1, 0, 1)),
    sd = sqrt(k$tau^2 + pairs$sr^2 + cbind(0, v, v + k$tauWide^2, v + k$tauWide^2))
  )
}

# The mixture of `f`, such as dnorm, at one x for each pair.
mix_components <- function(f, x, components, ...) {
  rowSums(components$weight * f(x, components$mean, components$sd, ...))
}

model_with <- function(...) {
  model <- shippedForecastModel()
  changes <- c(...)
  model$coefficients[names(changes)] <- changes
  model
}

# Selected originals, with replications that follow a learned model.
pairs_from_model <- function(n, model) {
  pairs <- simulatePairs(
    n, 0.1, 0.3,
    so = exp(stats::runif(n, -3.2, -1.4)), sr = exp(stats::runif(n, -3.9, -2.3)), bias = 0.7
  )[c("to", "so", "sr", "scale")]
  components <- learned_components(pairs, model$coefficients)
  chosen <- 1L + rowSums(stats::runif(n) > components$weight %*% upper.tri(diag(4L), diag = TRUE))
  at <- cbind(seq_len(n), chosen)
  pairs$tr <- stats::rnorm(n, components$mean[at], components$sd[at])
  pairs
}
