test_that("the minimisers are the global ones of the paper's Figure 10", {
  minima <- summary(tauSensitivity(RProjects, by = "project"))
  expect_close(minima$tauMin, c(
    0.092, 0.077, 0.092, 0.069, 0.068, 0.152, 0.072, 0.087, 0.085, 0.075, 0.091, 0.082,
    0.206, 0.173, 0.198, 0.195, 0.177, 0.271, 0.184, 0.185, 0.184, 0.153, 0.185, 0.246
  ))
})

test_that("a curve's point is the evaluation at that tau", {
  curves <- tauSensitivity(RProjects, tau = c(0.05, 0.2))
  table <- evaluateForecasts(forecastReplication(RProjects, c("H", "SH"), tau = 0.2))
  expect_close(curves$mean[curves$tau == 0.2], c(t(table[c("qs", "ls", "crps")])))
  expect_snapshot(curves)
})

test_that("without a scale the grid follows the units, and a bad pair is reported", {
  set.seed(6)
  pairs <- random_pairs(30)
  expect_close(tauSensitivity(1000 * pairs)$tauMin, 1000 * tauSensitivity(pairs)$tauMin)
  pairs$so[2] <- 0
  expect_warning(curves <- tauSensitivity(pairs), "Left out 1 pair")
  expect_identical(unique(curves$n), 29L)
})
