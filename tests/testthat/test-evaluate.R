test_that("all 286 figures of Pawel and Held (2020) are reproduced", {
  published <- read_reference("pawel-held-2020.csv", colClasses = "character")
  forecasts <- suppressWarnings(forecastReplication(RProjects, external = c(PM = "pm_belief")))
  table <- evaluateForecasts(forecasts, by = "project")
  row <- match(paste(published$project, published$method), paste(table$project, table$method))
  ours <- mapply(function(row, column) table[[column]][row], row, published$column)
  is_bound <- startsWith(published$published, "<")
  printed <- as.double(sub("<", "", published$published))
  decimals <- nchar(sub("^[^.]*\\.?", "", published$published))
  agrees <- ifelse(is_bound, ours < printed, abs(ours - printed) <= 0.5 * 10^-decimals)
  expect_identical(sum(agrees), 286L)
})

test_that("the tests agree with lm(), glm(), ks.test() and DeLong's definition", {
  set.seed(4)
  for (n in c(12, 60, 99, 400)) {
    s <- scoreForecasts(forecastReplication(random_pairs(n), "H", tau = 0.07))
    ours <- evaluateForecasts(s, conf.level = 0.9)
    wald <- function(fit, null) drop((coef(fit) - null) %*% solve(vcov(fit), coef(fit) - null))
    u <- (s$tr - s$mean) / s$sd
    expect_close(ours$chisqDss, wald(lm(u^2 / 2 + log(sd) ~ log(sd), s), c(0.5, 1)))
    expect_close(ours$chisqCrps, wald(lm(crps ~ sd, s, weights = sd^-2), c(0, 1 / sqrt(pi))))
    ks <- ks.test(s$pit, "punif")
    expect_close(ours$ks, ks$statistic)
    expect_close(ours$pKs, ks$p.value, if (n < 100) 1e-12 else 1e-4, floor = 1)

    x <- qlogis(s$pSignificant)
    fit <- glm(s$significant ~ x, family = binomial, control = list(epsilon = 1e-15, maxit = 50))
    fit <- update(fit, start = coef(fit))
    expect_close(c(ours$slopeLower, ours$slopeUpper), confint.default(fit, "x", 0.9), 1e-8)
    wins <- (sign(outer(x[s$significant], x[!s$significant], "-")) + 1) / 2
    auc <- mean(wins)
    se <- sqrt(var(rowMeans(wins)) / nrow(wins) + var(colMeans(wins)) / ncol(wins))
    interval <- plogis(qlogis(auc) + qnorm(c(0.5, 0.05, 0.95)) * se / (auc * (1 - auc)))
    expect_close(c(ours$auc, ours$aucLower, ours$aucUpper), interval)
  }
})

test_that("probabilities that round to 1 keep their order", {
  pairs <- data.frame(to = c(2, 3, 4, 5), so = 0.1, tr = c(0, 0, 1, 1), sr = 0.1)
  expect_identical(evaluateForecasts(forecastReplication(pairs, "N"))$auc, 1)
})

test_that("the AUC keeps its direction, counts ties and copes with small classes", {
  auc <- function(p, success) {
    unlist(evaluateForecasts(belief_forecasts(p, success))[c("auc", "aucLower")])
  }
  expect_close(auc(c(0.2, 0.8), c(1, 0)), c(0, NA))
  expect_close(auc(c(0.9, 0.1, 0.2), c(1, 0, 0)), c(1, NA))
  expect_close(auc(0.3, rep(0:1, 50000))[1], 0.5)
  expect_close(auc(c(0.2, 0.8), 1), c(NA, NA))
})

test_that("the slope is NA under separation, and ignores certainties that came true", {
  slope <- function(p, success) evaluateForecasts(belief_forecasts(p, success))$slope
  expect_identical(slope(c(0.1, 0.5, 0.5, 0.9), c(0, 0, 1, 1)), NA_real_)
  # Two distinct probabilities give a saturated model: 1 of 3 at odds 1/4, 2 of 3 at odds 4.
  p <- rep(c(0.2, 0.8), each = 3)
  success <- c(0, 0, 1, 0, 1, 1)
  expect_close(slope(c(p, 0, 1), c(success, 0, 1)), 0.5)
  expect_identical(slope(c(p, 1), c(success, 0)), NA_real_)
})

test_that("a small group, equal sds and a missing outcome cost nothing else", {
  pairs <- cbind(RProjects[1:21, ], part = rep(c("a", "b"), c(20, 1)))
  table <- evaluateForecasts(forecastReplication(pairs, "SH"), by = "part")
  expect_false(anyNA(table[1, names(table) != "note"]))
  expect_false(anyNA(table[2, c("qs", "ls", "crps", "brier")]))
  expect_true(all(is.na(table[2, c("zLs", "pCalibration", "pKs", "pExpected", "slope", "auc")])))

  equal <- forecastReplication(data.frame(to = 1:5, so = 1, tr = c(2, 1, 5, NA, 4), sr = 1), "N")
  expect_warning(table <- evaluateForecasts(equal), "`tr` in row 4 is missing")
  expect_identical(c(table$n, table$excluded), c(4L, 1L))
  expect_identical(table$chisqDss, NA_real_)
  expect_close(table$pCalibration, 2 / sum(1 / (2 * pnorm(-abs(c(table$zLs, table$zCrps))))))
})

test_that("a tiny Kolmogorov-Smirnov p-value keeps its digits", {
  # With every PIT below 1 / n, D = 1 - max(PIT) and P(D >= d) = 2 (1 - d)^n.
  pairs <- data.frame(to = 0, so = 0.6, tr = -seq(2, 3, length.out = 10), sr = 0.8)
  expect_close(evaluateForecasts(forecastReplication(pairs, "N"))$pKs, 2 * pnorm(-2)^10)
})

test_that("an evaluation prints as two tables", {
  pairs <- RProjects[RProjects$project != "Psychology", ]
  forecasts <- suppressWarnings(forecastReplication(pairs, "SH", external = c(PM = "pm_belief")))
  expect_snapshot(evaluateForecasts(forecasts, by = "project"))
})

test_that("mean scores say when they mix scales", {
  pairs <- data.frame(
    to = 1:4 / 4, so = 0.1, tr = 0.3, sr = 0.1, scale = c("z", "smd", "z", "z"),
    part = c(1, 1, 2, 2)
  )
  forecasts <- forecastReplication(pairs, c("N", "S"))
  is_noted <- function(table) grepl("mix scales", table$note)
  expect_identical(is_noted(evaluateForecasts(forecasts, "part")), c(TRUE, TRUE, FALSE, FALSE))
  expect_identical(is_noted(compareForecasts(forecasts, "part")), rep(c(TRUE, FALSE), each = 4))
  expect_false(any(is_noted(evaluateForecasts(forecasts, "scale"))))
})
