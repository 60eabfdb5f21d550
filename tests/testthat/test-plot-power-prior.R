skip_if_not_installed("ggplot2")

test_that("both marginal posteriors integrate to 1, and have their intervals", {
  x <- powerPrior(example_pair)
  figure <- expect_drawn(plot(x))
  curves <- drawn_curves(figure)
  expect_close(vapply(split(curves, curves$PANEL), area_under, 0), c(1, 1), 3e-3)
  expect_close(layer_with(figure, "xmin")$xmin, c(tanh(x$thetaLower), x$alphaLower))
  expect_match(caption_of(figure), "the prior \\(dotted\\), and the limit")
})

test_that("the limit is left out where it does not hold, and a fixed alpha has no density", {
  informed <- powerPrior(example_pair, v = 1)
  expect_false(grepl("limit", caption_of(expect_drawn(plot(informed)))))
  expect_argument_error(plot(informed, "limit"), "one Beta prior and `v = Inf`")
  fixed <- powerPrior(example_pair, alpha = 0.5)
  expect_length(unique(drawn_curves(expect_drawn(plot(fixed)))$PANEL), 1L)
  expect_argument_error(plot(fixed, "joint"), "fixed `alpha`")
})

test_that("the joint posterior is the product of likelihood and priors", {
  pair <- data.frame(to = 1.43, so = 0.62, tr = 0.33, sr = 0.24)
  grid <- expect_drawn(plot(powerPrior(pair, x = 2, y = 3), "joint"))$data
  kernel <- with(grid, dnorm(0.33, x, 0.24) * dnorm(x, 1.43, 0.62 / sqrt(y)) * dbeta(y, 2, 3))
  expect_close(grid$density, kernel / max(kernel), 1e-9)
  expect_identical(count_panels(expect_drawn(plot(powerPrior(RProjects[1:2, ]), "joint"))), 2L)
})

test_that("many pairs get their intervals, and are refused as curves", {
  x <- powerPrior(RProjects)
  figure <- expect_drawn(plot(x, by = "project"))
  expect_setequal(drawn_points(figure)$x, c(tanh(x$thetaMean), x$alphaMean))
  expect_error(plot(x, "marginal"), "limit is 8", class = "replicast_error_size")
  expect_error(plot(x, "joint"), "limit is 12", class = "replicast_error_size")
})

test_that("the limiting posterior and the matching prior are those of the papers", {
  x <- powerPrior(example_pair, x = 2, y = 3)
  curves <- drawn_curves(expect_drawn(plot(x, "limit")))
  expect_close(curves$y, dbeta(curves$x, c(2, 2.5)[curves$group], 3))
  # alpha = (1 - I2) / (1 + I2), whose derivative is -2 / (1 + I2)^2.
  i2 <- subset(drawn_curves(expect_drawn(plot(x, "i2"))), PANEL == 2L)
  expect_close(i2$y, dbeta((1 - i2$x) / (1 + i2$x), 2, 3) * 2 / (1 + i2$x)^2)
})
