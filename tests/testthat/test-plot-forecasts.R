skip_if_not_installed("ggplot2")

naive <- forecastReplication(RProjects, "N")
naive_sd <- sqrt(RProjects$se_fiso^2 + RProjects$se_fisr^2)
naive_pit <- pnorm(RProjects$fisr, RProjects$fiso, naive_sd)
markets <- subset(RProjects, !is.na(pm_belief))
with_market <- forecastReplication(markets, "SH", external = c(PM = "pm_belief"))

test_that("prediction intervals are correlations, with the paper's coverage", {
  figure <- expect_drawn(plot(naive))
  expect_close(layer_with(figure, "ymin")$ymin, tanh(qnorm(0.025, RProjects$fiso, naive_sd)))
  shapes <- drawn_points(figure)$shape
  covered <- abs(naive_pit - 0.5) < 0.475
  expect_identical(shapes == shapes[covered][1L], covered)
  by_project <- expect_drawn(plot(naive, by = "project"))
  expect_identical(layer_with(by_project, "label")$label, c("83%", "84%", "70%", "67%"))
})

test_that("forecasts without outcomes show their means, and methods without intervals are left", {
  figure <- expect_drawn(plot(forecastReplication(example_pair[-3L], "N"), "intervals"))
  expect_close(drawn_points(figure)$y, 0.4)
  expect_length(layers_with(figure, "label"), 0L)
  expect_identical(count_panels(expect_drawn(plot(with_market))), 1L)
  expect_argument_error(plot(subset(with_market, method == "PM")), "no row has a forecast")
  expect_match(caption_of(plot(forecastReplication(RProjects, "L"))), "L was learned from some")
})

test_that("each density integrates to 1 on the scale that is shown", {
  figure <- expect_drawn(plot(forecastReplication(data.frame(ro = 0.7, no = 20, nr = 30))))
  curves <- drawn_curves(figure)
  expect_lt(max(abs(curves$x)), 1)
  expect_close(vapply(split(curves, curves$group), area_under, 0), rep(1, 5L), 3e-3)
  expect_length(unique(curves$linetype), 5L)

  pairs <- data.frame(to = c(30, NA), so = 3, sr = 4, scale = "z")
  far <- suppressWarnings(forecastReplication(pairs, "N"))
  curve <- drawn_curves(expect_drawn(plot(far)))
  expect_close(curve$y, dnorm(curve$x, 30, 5))
  expect_error(plot(naive, "density"), "143 panels", class = "replicast_error_size")
})

test_that("PIT histograms count as hist() does, and test as ks.test() does", {
  figure <- expect_drawn(plot(naive, "pit", by = "project", bins = 5))
  counts <- lapply(split(naive_pit, RProjects$project), function(pit) {
    hist(pit, 0:5 / 5, plot = FALSE, right = FALSE)$counts
  })
  expect_equal(layer_with(figure, "ymax")$ymax, unlist(counts, use.names = FALSE))
  expect_equal(layer_with(figure, "yintercept")$yintercept, c(18, 31, 73, 21) / 5)
  p <- ks.test(naive_pit[RProjects$project == "Experimental Economics"], "punif")$p.value
  labels <- layer_with(figure, "label")$label
  expect_identical(labels[c(1L, 3L)], c(sprintf("p = %.4f", p), "p < 0.0001"))
  expect_drawn(plot(forecastReplication(example_pair), "pit"))
})

test_that("market beliefs separate the outcomes of the social sciences, as in the paper", {
  market <- subset(with_market, method == "PM" & project == "Social Sciences")
  points <- drawn_points(expect_drawn(plot(market, "beliefs")))
  expect_identical(points$x, market$pm_belief)
  expect_identical(points$y > -1, points$x > 0.55)
})

test_that("each figure of an evaluation draws its columns", {
  x <- evaluateForecasts(with_market, by = "project")
  figure <- expect_drawn(plot(x))
  expect_setequal(drawn_points(figure)$x, c(x$slope, x$auc))
  expect_setequal(layer_with(figure, "xmin")$xmin, c(x$slopeLower, x$aucLower))
  expect_match(caption_of(figure), "left blank")
  drawn <- function(type) drawn_points(expect_drawn(plot(with_market, type, by = "project")))$x
  expect_setequal(drawn("scores"), na.omit(c(x$qs, x$ls, x$crps, x$brier)))
  expect_setequal(drawn("coverage"), na.omit(x$coverage))
  expect_setequal(drawn("expected"), c(x$observed, x$expected) / x$n)

  single <- evaluateForecasts(forecastReplication(example_pair))
  expect_identical(count_panels(expect_drawn(plot(single))), 4L)
  expect_argument_error(plot(single, "calibration"), "both successes and failures")
})

test_that("a comparison draws its differences and names its reference", {
  x <- compareForecasts(forecastReplication(RProjects, c("N", "SH")), by = "project")
  figure <- expect_drawn(plot(x))
  expect_setequal(drawn_points(figure)$x, x$difference)
  expect_identical(figure$labels$x, "Mean score minus that of SH")
})

test_that("scores against tau mark the minima and the default", {
  figure <- expect_drawn(plot(tauSensitivity(RProjects, by = "project")))
  expect_identical(count_panels(figure), 12L)
  # The minimisers of the log score in Psychology and of SH's CRPS in the social sciences.
  expect_true(all(c(173, 177, 246) %in% round(1000 * drawn_points(figure)$x)))
  expect_equal(unique(layer_with(figure, "xintercept")$xintercept), 0.08)
  own <- tauSensitivity(example_pair, tau = c(0, 0.1))
  expect_length(layers_with(plot(own), "xintercept"), 0L)
  expect_equal(unique(layer_with(plot(own, tau = 0.05), "xintercept")$xintercept), 0.05)
})

test_that("the figures without data follow the paper's formulas", {
  shrinkage <- drawn_curves(expect_drawn(plotTheory(d = 2)))
  expect_equal(shrinkage$y, pmax(1 - 3 / shrinkage$x^2, 0))
  expect_length(unique(drawn_curves(expect_drawn(plotTheory()))$linetype), 5L)
  naive <- subset(drawn_curves(plotTheory("probability", c = 2)), group == 1L)
  expect_close(naive$y, pnorm((sqrt(2) * naive$x - qnorm(0.975)) / sqrt(3)))
  expect_identical(count_panels(expect_drawn(plotTheory("probability"))), 3L)
  spread <- drawn_curves(expect_drawn(plotTheory("spread")))
  expect_equal(spread$y, 2 * tanh(1.96 * spread$x), tolerance = 1e-4)
  expect_argument_error(plotTheory(d = -1), "`d` must be")
  expect_argument_error(plotTheory(d = 1:9), "fewer values of `d`")
})
