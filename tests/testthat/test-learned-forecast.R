test_that("method L is the documented mixture", {
  set.seed(1)
  pairs <- random_pairs(300)
  f <- forecastReplication(pairs, "L", conf.level = 0.8, level = 0.01, scale = "z")
  parts <- learned_components(pairs)
  expect_close(f$mean, rowSums(parts$weight * parts$mean))
  expect_close(f$sd^2, rowSums(parts$weight * (parts$sd^2 + (parts$mean - f$mean)^2)))
  expect_close(f$shrinkage, f$mean / pairs$to)
  expect_close(mix_components(pnorm, f$lower, parts), 0.1)
  expect_close(mix_components(pnorm, f$upper, parts), 0.9)
  below <- mix_components(pnorm, sign(pairs$to) * qnorm(0.99) * pairs$sr, parts)
  expect_close(f$pSignificant, ifelse(pairs$to > 0, 1 - below, below))
  expect_close(dforecast(pairs$tr, f), mix_components(dnorm, pairs$tr, parts))
  for (lower in c(TRUE, FALSE)) {
    expect_close(pforecast(4, f, lower), mix_components(pnorm, 4, parts, lower))
    for (p in c(1e-200, 1e-5, 0.3, 0.5, 0.97)) {
      expect_close(mix_components(pnorm, qforecast(p, f, lower), parts, lower), p)
    }
  }
  draws <- rforecast(6000, f)
  expect_gt(ks.test(pforecast(draws, f), "punif")$p.value, 0.01)
})

test_that("quantiles are right where the components lie far apart", {
  pairs <- expand.grid(to = c(1e-3, 0.5, 3, 40), so = c(1e-3, 0.1, 5), sr = c(1e-4, 0.1, 10))
  model <- model_with(spread = 0.01, tau = 1e-3, pWide = 1e-4, tauWide = 0.01)
  f <- forecastReplication(pairs, "L", model = model, scale = "z")
  parts <- learned_components(pairs, model$coefficients)
  for (p in c(1e-12, 0.025, 0.17, 0.2, 0.5, 0.63, 0.975)) {
    expect_close(mix_components(pnorm, qforecast(p, f), parts), p)
  }
})

test_that("mixture scores agree with numerical integration", {
  pairs <- data.frame(
    to = c(0.3, -0.9, 0.02, 1.5), so = c(0.12, 0.05, 0.3, 0.1), tr = c(0.05, 0.4, -0.1, 3),
    sr = c(0.05, 0.02, 0.2, 0.1)
  )
  scores <- scoreForecasts(forecastReplication(pairs, "L", scale = "z"))
  for (i in seq_len(nrow(pairs))) {
    parts <- learned_components(pairs[i, ])
    mixed <- function(f, ...) Vectorize(function(x) mix_components(f, x, parts, ...))
    squared <- function(f, from, to) integrate(function(x) f(x)^2, from, to, rel.tol = 1e-12)$value
    tr <- pairs$tr[i]
    crps <- squared(mixed(pnorm), -9, tr) + squared(mixed(pnorm, lower.tail = FALSE), tr, 9)
    expect_close(scores$crps[i], crps)
    expect_close(scores$qs[i], squared(mixed(dnorm), -9, 9) - 2 * mixed(dnorm)(tr))
    expect_close(scores$ls[i], -log(mixed(dnorm)(tr)))
    expect_close(scores$pit[i], mixed(pnorm)(tr))
  }
})

test_that("the replication's size adds only sampling noise", {
  f <- forecastReplication(data.frame(to = 0.4, so = 0.15, sr = c(1e-9, 0.1)), "L", scale = "z")
  blurred <- function(effect) dforecast(effect, f[1, ]) * dnorm(0.25, effect, 0.1)
  expect_close(dforecast(0.25, f[2, ]), integrate(blurred, -2, 2, rel.tol = 1e-12)$value)
})

test_that("L mirrors, is continuous at 0 and trusts stronger originals more", {
  learned <- function(to, so = 0.1) {
    forecastReplication(data.frame(to, so, sr = 0.05), "L", scale = "z")
  }
  to <- c(1e-300, 0.01, 0.1, 0.2, 0.3, 0.5, 1, 3, 1e300)
  up <- learned(to)
  down <- learned(-to)
  expect_close(down$lower, -up$upper)
  expect_close(down$pSignificant, up$pSignificant)
  for (column in c("sd", "lower", "upper", "pSignificant")) {
    expect_close(learned(c(-1e-12, 1e-12))[[column]], learned(0)[[column]])
  }
  expect_false(is.unsorted(up$pSignificant))
  expect_false(is.unsorted(up$shrinkage))
  expect_true(all(up$shrinkage > 0 & up$shrinkage < 1 & up$lower < up$mean & up$mean < up$upper))
  expect_false(is.unsorted(learned(0, c(1e-300, 0.1, 1, 1e300))$sd, strictly = TRUE))
})

test_that("L converts by scale, and no scale is assumed", {
  pair <- data.frame(to = 0.3, so = 0.1, tr = 0.1, sr = 0.05)
  unit <- c(1, 2, 2 * pi / sqrt(3))
  pairs <- cbind(pair[c(1, 1, 1), ] * unit, scale = c("z", "smd", "logOR"))
  f <- scoreForecasts(forecastReplication(pairs, "L"))
  expect_close(f$upper / unit, f$upper[1])
  expect_close(f$crps / unit, f$crps[1])
  expect_identical(forecastReplication(pair, scale = "smd")$method, c(paper_methods, "L"))

  expect_message(forecastReplication(pair), "Methods H, SH and L are left out")
  expect_message(forecastReplication(pair, tau = 0.1), "Method L is left out")
  expect_error(forecastReplication(pair, "L"), "needs a scale", class = "replicast_error_scale")
  expect_error(forecastReplication(pair, model = model_with()), class = "replicast_error_scale")
  pairs$scale[2] <- "logRR"
  expect_warning(f <- forecastReplication(pairs, "L"), "Row 2: the learned model does not convert")
  expect_identical(is.na(dforecast(0, f)), c(FALSE, TRUE, FALSE))
})

test_that("a table carries its models through rbind, renaming and a CSV file", {
  pairs <- RProjects[1:20, c("fiso", "se_fiso", "fisr", "se_fisr")]
  shipped <- forecastReplication(pairs, c("SH", "L"))
  own <- forecastReplication(pairs, "L", model = model_with(fraction = 1 / 3))
  own$method <- "own"
  expected <- c(scoreForecasts(shipped)$crps, scoreForecasts(own)$crps)
  both <- rbind(shipped, own)
  expect_identical(scoreForecasts(both[60:1, ])$crps, rev(expected))
  file <- tempfile()
  write.csv(both, file, row.names = FALSE, na = "", quote = FALSE)
  expect_close(scoreForecasts(read.csv(file, stringsAsFactors = TRUE))$crps, expected)
  expect_close(forecastReplication(pairs, "L", model = own$model[1])$upper, own$upper)
  expect_setequal(compareForecasts(both)$method, c("L", "own"))
})

test_that("a damaged table or model is reported, never read as a normal", {
  f <- forecastReplication(RProjects[1:2, ], "L")
  expect_argument_error(dforecast(0, f[names(f) != "model"]), "row 1 has lost it")
  expect_argument_error(dforecast(0, f[names(f) != "scale"]), "no column `scale`")
  expect_argument_error(dforecast(0, transform(f, model = "L1 0.3")), "`forecasts\\$model` must be")
  expect_argument_error(dforecast(0, transform(f, model = "L2 0.3")), "its format is 2")
  expect_identical(is.na(dforecast(0, transform(f, so = c(-1, 0.1)))), c(TRUE, FALSE))

  forecast_with <- function(model) forecastReplication(RProjects, model = model)
  expect_argument_error(forecast_with(1), "`model` must be a model from fitForecastModel")
  expect_argument_error(forecast_with(NA_character_), "`model` must be a model")
  expect_argument_error(forecast_with(list(format = 1, coefficients = 1:8)), "numbers named pWeak")
  expect_argument_error(forecast_with(model_with(pWide = 1)), "below 1 for `pWide`")
  expect_argument_error(forecast_with(model_with(tau = NA)), "for `tau`")
})

test_that("scores of the shipped model on RProjects are called in-sample", {
  f <- forecastReplication(RProjects[c("ro", "no", "rr", "nr")], c("SH", "L"))
  expect_identical(grepl("in-sample", evaluateForecasts(f)$note), c(FALSE, TRUE))
  expect_match(compareForecasts(f)$note, "in-sample")
  for (result in list(f, evaluateForecasts(f), compareForecasts(f))) {
    expect_output(print(result), "in-sample")
  }
  set.seed(2)
  unseen <- forecastReplication(simulatePairs(50), c("SH", "L"))
  own <- forecastReplication(RProjects, c("SH", "L"), model = model_with(tau = 0.1))
  for (f in list(unseen, own)) {
    expect_true(all(is.na(c(evaluateForecasts(f)$note, compareForecasts(f)$note))))
    expect_no_match(capture_output(print(f)), "in-sample")
  }
})

test_that("the printout recommends L", {
  expect_snapshot(forecastReplication(data.frame(ro = 0.3, no = 80, nr = 200)))
  expect_snapshot(shippedForecastModel())
})
