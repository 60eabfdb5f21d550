test_that("the four methods follow the paper's formulas", {
  set.seed(1)
  pairs <- random_pairs(200)
  forecasts <- forecastReplication(pairs, paper_methods, tau = 0.1, conf.level = 0.8, level = 0.01)
  expect_identical(forecasts$method, rep(paper_methods, each = 200))
  with(forecasts, {
    tau2 <- ifelse(method %in% c("H", "SH"), 0.01, 0)
    s <- ifelse(method %in% c("S", "SH"), pmax(1 - (so^2 + tau2) / to^2, 0), 1)
    expect_close(shrinkage, s)
    expect_close(mean, s * to)
    expect_close(sd, sqrt(s * (so^2 + tau2) + sr^2 + tau2))
    expect_close(lower, qnorm(0.1, mean, sd))
    expect_close(upper, qnorm(0.9, mean, sd))
    expect_close(pSignificant, pnorm((s * abs(to) - qnorm(0.99) * sr) / sd))
  })
})

test_that("sign and units change no probability", {
  set.seed(2)
  pairs <- random_pairs(50)
  forecasts <- forecastReplication(pairs, paper_methods, tau = 0.1)
  for (unit in c(-1, 1e-250, -1e250)) {
    other <- transform(
      pairs,
      to = to * unit, tr = tr * unit, so = so * abs(unit), sr = sr * abs(unit)
    )
    scaled <- forecastReplication(other, paper_methods, tau = 0.1 * abs(unit))
    expect_close(scaled$pSignificant, forecasts$pSignificant)
    expect_close(scaled$mean / unit, forecasts$mean)
    expect_close(scoreForecasts(scaled)$crps / abs(unit), scoreForecasts(forecasts)$crps)
  }
})

test_that("tau follows the scale, and no scale is assumed", {
  pair <- data.frame(to = 0.5, so = 0.2, sr = 0.1)
  sds <- vapply(c("z", "smd", "logOR"), function(s) forecastReplication(pair, "H", scale = s)$sd, 0)
  expect_close(sds, sqrt(0.05 + 2 * c(0.08, 0.16, 0.29)^2))
  expect_message(forecasts <- forecastReplication(pair), "left out", class = "replicast_message")
  expect_identical(forecasts$method, c("N", "S"))
  expect_error(forecastReplication(pair, "SH"), "`tau`", class = "replicast_error_scale")

  mixed <- cbind(pair, scale = c("smd", "logRR"))
  expect_warning(forecasts <- forecastReplication(mixed, c("N", "H")), "1 of 4 rows")
  expect_identical(is.na(forecasts$sd), c(FALSE, FALSE, FALSE, TRUE))
  expect_match(forecasts$note[4], "`tau`")
})

test_that("a bad row is kept with its reason and costs no other", {
  pairs <- data.frame(to = 0.3, so = c(0.1, -1, NA), sr = 0.1, mean = 1:3)
  expect_message(
    expect_warning(forecasts <- forecastReplication(pairs, "N"), class = "replicast_warning_rows"),
    "mean.input"
  )
  expect_identical(forecasts$mean, c(0.3, NA, NA))
  expect_identical(forecasts$mean.input, 1:3)
  expect_match(forecasts$note[2], "`so` in row 2 must be positive and finite, but is -1")
  expect_match(forecasts$note[3], "missing")
  expect_identical(nrow(forecastReplication(RProjects[0, ])), 0L)
})

test_that("wrong arguments are named, with their rule and value", {
  expect_argument_error(forecastReplication(1:3), "`pairs` must be a data frame")
  expect_argument_error(forecastReplication(RProjects, "X"), "`method` must be one of .*\"X\"")
  expect_argument_error(forecastReplication(RProjects, conf.level = 95), "write 0.95")
  expect_argument_error(forecastReplication(RProjects, tau = c(1, 2)), "each of the 143 rows")
  expect_argument_error(forecastReplication(RProjects, external = "market"), "name of a column")
  expect_argument_error(forecastReplication(RProjects, external = c(N = "po")), "new names")
  error <- tryCatch(evaluateForecasts(forecastReplication(RProjects, tau = -1)), error = identity)
  expect_identical(conditionCall(error), quote(forecastReplication(RProjects, tau = -1)))
})

test_that("a spread of 0.3 gives the paper's tau", {
  expect_identical(round(tauFromSpread(0.3), 3), 0.077)
  expect_close(spreadFromTau(tauFromSpread(c(1e-9, 0.5, 1.9))), c(1e-9, 0.5, 1.9))
  expect_argument_error(tauFromSpread(2), "below 2")
})

test_that("d, p, q and r agree with the normal distribution's", {
  f <- forecastReplication(RProjects[1:3, ], "SH")
  x <- c(-30, -1, 0.2, 0.4, 3, 30)
  expect_close(dforecast(x, f), dnorm(x, f$mean, f$sd))
  expect_close(dforecast(x, f, log = TRUE), dnorm(x, f$mean, f$sd, log = TRUE))
  p <- c(0, 1e-300, 0.01, 0.6, 0.99, 1)
  log_p <- c(-Inf, -500, -3, -0.1, -1e-20, 0)
  for (lower in c(TRUE, FALSE)) {
    expect_close(pforecast(x, f, lower), pnorm(x, f$mean, f$sd, lower))
    expect_close(pforecast(x, f, lower, TRUE), pnorm(x, f$mean, f$sd, lower, TRUE))
    expect_close(qforecast(p, f, lower), qnorm(p, f$mean, f$sd, lower))
    expect_close(qforecast(log_p, f, lower, TRUE), qnorm(log_p, f$mean, f$sd, lower, TRUE))
  }
  expect_close(pnorm(qforecast(-1e5, f, log.p = TRUE), f$mean, f$sd, log.p = TRUE), -1e5)
  set.seed(3)
  expect_gt(ks.test(pforecast(rforecast(3000, f), f), "punif")$p.value, 0.01)
  expect_length(rforecast(2, f), 2)
  expect_argument_error(rforecast(1, f[0, ]), "1 or more, to draw from")
  expect_argument_error(dforecast(0, RProjects), "no column `mean`")
  expect_argument_error(qforecast(2, f), "from 0 to 1")
})

test_that("forecasts survive subsetting, binding and saving", {
  forecasts <- forecastReplication(RProjects)
  file <- tempfile()
  saveRDS(rbind(forecasts[1:100, ], forecasts[-(1:100), ]), file)
  expect_identical(evaluateForecasts(readRDS(file)), evaluateForecasts(forecasts))
  expect_output(print(forecasts[1:2, c("method", "mean")]), "method +mean")
})

test_that("forecasts print as a table", {
  expect_snapshot(print(scoreForecasts(forecastReplication(RProjects, "SH")), n = 3))
  expect_snapshot(forecastReplication(data.frame(to = 120, so = 30, sr = 20), "N"))
})

test_that("summary() counts the expected successes, also before there are outcomes", {
  pairs <- data.frame(to = c(0.3, 0.5, NA), so = 0.1, sr = 0.1, field = c("a", "a", "b"))
  table <- summary(suppressWarnings(forecastReplication(pairs, "S")), by = "field")
  s <- 1 - 1 / c(9, 25)
  expect_identical(table$n, c(2, 0))
  expect_close(table$expected, c(sum(pnorm((s * c(3, 5) - qnorm(0.975)) / sqrt(1 + s))), 0))
  expect_close(table$meanShrinkage, c(mean(s), NA))
})

test_that("outside probabilities may be typed as percentages", {
  pairs <- data.frame(to = 0.3, so = 0.1, sr = 0.1, own = c("60%", " 7,5 % ", "0.2", "150%", "a%"))
  expect_warning(forecasts <- forecastReplication(pairs, "N", external = "own"), "2 of 10")
  expect_close(forecasts$pSignificant[6:10], c(0.6, 0.075, 0.2, NA, NA))
})

test_that("an original without a replication is told how to give its size", {
  expect_error(
    forecastReplication(effectSize(d = 0.5, n1 = 20, n2 = 20)), "list(n = 200)",
    fixed = TRUE, class = "replicast_error_table"
  )
})
