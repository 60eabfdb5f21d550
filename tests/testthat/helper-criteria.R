# The criteria from their definitions, in plain R, for the tests and tools/stress/criteria.R.

plain_log_bf_r <- function(to, so, tr, sr, ss = 0, truncate = FALSE) {
  whole <- dnorm(tr, 0, sqrt(sr^2 + ss^2), TRUE) - dnorm(tr, to, sqrt(so^2 + sr^2), TRUE)
  if (!truncate) {
    return(whole)
  }
  side <- ifelse(to < 0, -1, 1)
  pooled <- (to / so^2 + tr / sr^2) / sqrt(1 / so^2 + 1 / sr^2)
  whole + pnorm(side * to / so, log.p = TRUE) - pnorm(side * pooled, log.p = TRUE)
}

# The last value between `inside` and `outside` at which the vectorised `holds` is TRUE.
bisect_all <- function(holds, inside, outside, steps = 60L) {
  for (step in seq_len(steps)) {
    middle <- (inside + outside) / 2
    is_inside <- holds(middle)
    inside[is_inside] <- middle[is_inside]
    outside[!is_inside] <- middle[!is_inside]
  }
  inside
}

plain_log_bf_s <- function(to, so, tr, sr, truncate = FALSE) {
  original <- function(g) log1p(g) / 2 - (to / so)^2 * g / (2 * (1 + g))
  gap <- function(g) plain_log_bf_r(to, so, tr, sr, so * sqrt(g), truncate) - original(g)
  widest <- pmax((to / so)^2 - 1, 0)
  high <- log(pmax(widest, 1e-300))
  crossing <- exp(bisect_all(function(x) gap(exp(x)) <= 0, high - 120, high))
  ifelse(gap(widest) <= 0, original(widest), ifelse(gap(0) > 0, NaN, original(crossing)))
}

# Each statistic that has a formula, for a table with `margin` and `tau`.
plain_statistics <- function(pairs) {
  to <- abs(pairs$to)
  tr <- ifelse(pairs$to < 0, -pairs$tr, pairs$tr)
  so <- pairs$so
  sr <- pairs$sr
  margin <- pairs$margin
  both <- sqrt(so^2 + sr^2)
  upper <- function(z) pnorm(z, lower.tail = FALSE)
  sum_p <- upper(to / so) + upper(tr / sr)
  list(
    sameDirection = tr, significance = upper(tr / sr), twoTrials = upper(pmin(to / so, tr / sr)),
    meta = upper((to / so^2 + tr / sr^2) / sqrt(1 / so^2 + 1 / sr^2)),
    edgington = ifelse(sum_p <= 1, sum_p^2 / 2, 1 - (2 - sum_p)^2 / 2),
    equivalence = upper((margin - abs(tr - to)) / both), tost = upper((margin - abs(tr)) / sr),
    tostBoth = upper(pmin((margin - abs(tr)) / sr, (margin - to) / so)),
    bfReplication = exp(plain_log_bf_r(to, so, tr, sr)),
    bfDefault = sqrt(1 + margin^2 / sr^2) * exp(-(tr / sr)^2 / (2 + 2 * sr^2 / margin^2)),
    bfEquality = sqrt(1 + 2 * margin^2 / both^2) *
      exp(-(tr - to)^2 / both^2 / (2 + both^2 / margin^2)),
    originalInCi = 2 * upper(abs(tr - to) / sr), replicationInCi = 2 * upper(abs(tr - to) / so),
    predictionInterval = 2 * upper(abs(tr - to) / sqrt(both^2 + 2 * pairs$tau^2)),
    qTest = pchisq((tr - to)^2 / both^2, 1, lower.tail = FALSE),
    smallTelescopes = pnorm((tr - (qnorm(0.975) + qnorm(1 / 3)) * so) / sr),
    atLeastAsLarge = tr - to
  )
}

# The verdict that an assessment's statistic implies, without regard to direction.
verdict_of_statistic <- function(x) {
  id <- x$criterion[1L]
  passes <- switch(id,
    sameDirection = x$statistic > 0,
    atLeastAsLarge = x$statistic >= 0,
    edgington = x$statistic <= x$level^2,
    bfEquality = x$statistic >= 1 / x$level,
    if (id %in% criteria_without_size) x$statistic >= x$level else x$statistic <= x$level
  )
  passes & !is.nan(x$statistic)
}

criteria_without_size <- c(
  "originalInCi", "replicationInCi", "predictionInterval", "qTest", "smallTelescopes",
  "atLeastAsLarge"
)
criteria_with_size <- c(
  "sameDirection", "significance", "twoTrials", "meta", "edgington", "scepticalNominal",
  "scepticalGolden", "scepticalControlled", "equivalence", "tost", "tostBoth", "bfReplication",
  "bfReplicationTrunc", "bfSceptical", "bfScepticalTrunc", "bfDefault", "bfPowerPrior", "bfEquality"
)
criterion_ids <- c(criteria_with_size, criteria_without_size)

# A verb for one criterion, with the table's own `margin` and `tau`, and without its conditions.
ask_criterion <- function(verb, pairs, id, ...) {
  studies <- pairs[!names(pairs) %in% c("margin", "tau")]
  suppressMessages(suppressWarnings(verb(studies, id, ..., margin = pairs$margin, tau = pairs$tau)))
}

# The mass of N(mean, sd^2) on the estimates whose statistic passes. The ends of that set are found
# by bisection between `points` scores, so a part narrower than their spacing can be missed.
power_from_statistic <- function(pairs, id, mean, sd, level = NULL, points = 81L) {
  passes <- function(row, score) {
    studies <- take_rows(pairs, row)
    studies$tr <- mean[row] + sd[row] * score
    verdict_of_statistic(ask_criterion(assessReplication, studies, id, level = level[row]))
  }
  row <- rep(seq_len(nrow(pairs)), each = points)
  score <- rep(seq(-8, 8, length.out = points), nrow(pairs))
  passed <- passes(row, score)
  at <- which(diff(passed) != 0 & diff(row) == 0)
  power <- as.double(passed[score == -8])
  if (length(at) > 0L) {
    end <- bisect_all(function(x) passes(row[at], x) == passed[at], score[at], score[at + 1L], 42L)
    steps <- rowsum(ifelse(passed[at], -1, 1) * pnorm(end, lower.tail = FALSE), row[at])
    power[unique(row[at])] <- power[unique(row[at])] + steps
  }
  power
}

ordinary_pairs <- function(n) {
  so <- 0.1 * exp(runif(n, -1, 1))
  to <- so * runif(n, 0, 6) * sample(c(-1, 1), n, replace = TRUE)
  sr <- so * exp(runif(n, -1.6, 0.7))
  data.frame(
    to, so,
    tr = rnorm(n, to * runif(n, -0.5, 1.5), sr), sr, margin = so * runif(n, 5, 12),
    tau = so * runif(n, 0, 0.5), scale = "z"
  )
}

change_units <- function(pairs, unit) {
  signed <- intersect(c("to", "tr"), names(pairs))
  pairs[signed] <- pairs[signed] * unit
  spreads <- intersect(c("so", "sr", "margin", "tau"), names(pairs))
  pairs[spreads] <- pairs[spreads] * abs(unit)
  pairs
}
