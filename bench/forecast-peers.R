# Forecasts and their evaluation as a careful user would write them in vectorised R.

# The same data frame as forecastReplication() gives for the paper's four methods.
plain_forecasts <- function(pairs, tau = 0.08) {
  methods <- c("N", "S", "H", "SH")
  n <- nrow(pairs)
  out <- lapply(pairs, rep, times = 4L)
  tau2 <- rep(c(0, 0, tau^2, tau^2), each = n)
  spread <- out$so^2 + tau2
  s <- pmax(1 - rep(c(0, 1, 0, 1), each = n) * spread / out$to^2, 0)
  mean <- s * out$to
  sd <- sqrt(s * spread + out$sr^2 + tau2)
  reach <- qnorm(0.975) * sd
  as.data.frame(c(out, list(
    method = rep(methods, each = n), mean = mean, sd = sd, lower = mean - reach,
    upper = mean + reach, shrinkage = s,
    pSignificant = pnorm((abs(mean) - qnorm(0.975) * out$sr) / sd), conf.level = 0.95,
    level = 0.025, model = NA_character_, note = NA_character_
  )))
}

plain_scores <- function(f) {
  u <- (f$tr - f$mean) / f$sd
  density <- dnorm(u)
  pit <- pnorm(u)
  significant <- sign(f$to) * f$tr > qnorm(0.975) * f$sr
  cbind(f,
    qs = (0.5 / sqrt(pi) - 2 * density) / f$sd, ls = log(f$sd) + 0.5 * (u^2 + log(2 * pi)),
    crps = f$sd * (u * (2 * pit - 1) + 2 * density - 1 / sqrt(pi)), pit = pit,
    covered = f$lower <= f$tr & f$tr <= f$upper, significant = significant,
    brier = (significant - f$pSignificant)^2
  )
}

plain_evaluation <- function(forecasts) {
  wald <- function(fit, null) drop((coef(fit) - null) %*% solve(vcov(fit), coef(fit) - null))
  scored <- plain_scores(forecasts)
  do.call(rbind, lapply(split(scored, scored$method), function(s) {
    u <- (s$tr - s$mean) / s$sd
    y <- s$significant
    p <- s$pSignificant
    log_odds <- qlogis(pmin(p, 1 - 1e-16))
    slope <- coef(summary(glm(y ~ log_odds, family = binomial)))
    data.frame(
      t(colMeans(s[c("covered", "qs", "ls", "crps", "brier")])),
      zLs = (mean(u^2) - 1) * sqrt(nrow(s) / 2),
      zCrps = sum(s$crps - s$sd / sqrt(pi)) / sqrt(0.1627516 * sum(s$sd^2)),
      chisqDss = wald(lm(u^2 / 2 + log(s$sd) ~ log(s$sd)), c(0.5, 1)),
      chisqCrps = wald(lm(s$crps ~ s$sd, weights = s$sd^-2), c(0, 1 / sqrt(pi))),
      pKs = ks.test(s$pit, "punif")$p.value, observed = sum(y), expected = sum(p),
      zSpiegelhalter = sum((y - p) * (1 - 2 * p)) / sqrt(sum((1 - 2 * p)^2 * p * (1 - p))),
      slope = slope[2L, 1L], slopeSe = slope[2L, 2L],
      t(as.vector(pROC::ci.auc(y, log_odds, direction = "<", quiet = TRUE)))
    )
  }))
}

plain_comparison <- function(forecasts) {
  scores <- plain_scores(forecasts)[c("qs", "ls", "crps", "brier")]
  by_method <- split(scores, forecasts$method)
  differences <- unlist(lapply(by_method[c("N", "S", "H")], `-`, by_method$SH), recursive = FALSE)
  do.call(rbind, lapply(differences, function(d) {
    interval <- if (length(d) > 1L) t.test(d)$conf.int else c(NA, NA)
    data.frame(difference = mean(d), t(interval), pValue = wilcox.test(d)$p.value)
  }))
}

plain_sensitivity <- function(pairs, tau) {
  grid <- expand.grid(tau = tau, shrinks = 0:1)
  means <- mapply(function(tau, shrinks) {
    spread <- pairs$so^2 + tau^2
    s <- pmax(1 - shrinks * spread / pairs$to^2, 0)
    sd <- sqrt(s * spread + pairs$sr^2 + tau^2)
    u <- (pairs$tr - s * pairs$to) / sd
    density <- dnorm(u)
    c(
      qs = mean((0.5 / sqrt(pi) - 2 * density) / sd), ls = mean(log(sd / density)),
      crps = mean(sd * (u * (2 * pnorm(u) - 1) + 2 * density - 1 / sqrt(pi)))
    )
  }, grid$tau, grid$shrinks)
  cbind(grid, t(means))
}
