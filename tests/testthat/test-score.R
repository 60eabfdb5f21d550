test_that("scores equal their defining integrals", {
  scored <- scoreForecasts(forecastReplication(RProjects[c(1, 40, 100), ], paper_methods))
  area <- function(f, from, to) integrate(f, from, to, rel.tol = 1e-12)$value
  for (i in seq_len(nrow(scored))) {
    with(scored[i, ], {
      crps_area <- area(function(x) pnorm(x, mean, sd)^2, -10, tr) +
        area(function(x) pnorm(x, mean, sd, lower.tail = FALSE)^2, tr, 10)
      expect_close(crps, crps_area)
      expect_close(qs, area(function(x) dnorm(x, mean, sd)^2, -5, 5) - 2 * dnorm(tr, mean, sd))
      expect_close(ls, -dnorm(tr, mean, sd, log = TRUE))
      expect_close(pit, pnorm(tr, mean, sd))
      expect_identical(covered, abs(tr - mean) <= qnorm(0.975) * sd)
      expect_close(brier, ((tr / sr > qnorm(0.975)) - pSignificant)^2)
    })
  }
})

test_that("scores are finite far in the tail", {
  far <- data.frame(to = 0, so = 0.6, tr = 50, sr = 0.8)
  scored <- scoreForecasts(forecastReplication(far, "N"))
  expect_close(c(scored$ls, scored$crps), c(1250.919, 49.43581), 1e-6)
})

test_that("success takes its direction from the original, also when the mean is 0", {
  pairs <- data.frame(to = c(0.05, -0.05), so = 0.1, tr = -0.5, sr = 0.1)
  expect_identical(scoreForecasts(forecastReplication(pairs, "S"))$significant, c(FALSE, TRUE))
})

test_that("outcomes can be added after the forecast", {
  forecasts <- forecastReplication(RProjects[c("ro", "no", "nr")], "SH")
  expect_argument_error(scoreForecasts(forecasts), "no `tr`")
  forecasts$rr <- RProjects$rr
  fresh <- forecastReplication(RProjects, "SH")
  expect_close(scoreForecasts(forecasts)$crps, scoreForecasts(fresh)$crps)
  forecasts$to <- 2 * forecasts$to
  expect_argument_error(suppressMessages(scoreForecasts(forecasts)), "needs the column `tr`")
})
