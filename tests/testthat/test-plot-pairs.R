skip_if_not_installed("ggplot2")

test_that("originals and replications are drawn as correlations, marked by significance", {
  points <- drawn_points(expect_drawn(plotPairs(RProjects)))
  expect_close(points$x, tanh(RProjects$fiso))
  expect_close(points$y, tanh(RProjects$fisr))
  significant <- sign(RProjects$fiso) * RProjects$fisr / RProjects$se_fisr > qnorm(0.975)
  expect_identical(points$shape == points$shape[significant][1L], significant)
  expect_identical(count_panels(plotPairs(RProjects, by = "project")), 4L)
  expect_identical(plotPairs(example_pair)$labels$x, "Original correlation")
})

test_that("other scales are left as they are, and mixed ones kept apart", {
  pairs <- data.frame(to = c(2, 0.5), so = 0.2, tr = c(1.5, 0.1), sr = 0.1)
  expect_identical(drawn_points(plotPairs(pairs))$x, pairs$to)
  expect_identical(plotPairs(pairs, scale = "logOR")$labels$x, "Original log odds ratio")
  mixed <- expect_drawn(plotPairs(pairs, scale = c("smd", "z")))
  expect_setequal(drawn_points(mixed)$x, c(2, tanh(0.5)))
  expect_identical(count_panels(mixed), 2L)
})

test_that("intervals are those of cor.test()", {
  test <- cor.test(cars$speed, cars$dist, conf.level = 0.9)
  figure <- expect_drawn(plot(effectSize(r = unname(test$estimate), n = 50), conf.level = 0.9))
  expect_close(unlist(layer_with(figure, "xmin")[c("xmin", "xmax")]), c(test$conf.int))
  expect_match(caption_of(figure), "90% confidence")
})

test_that("studies of the same name, or none, keep a line each", {
  pairs <- data.frame(study = c("a", "a", NA, strrep("long ", 40), "b\xe9"), example_pair)
  figure <- expect_drawn(plotPairs(pairs[-5L, ], "intervals"))
  expect_length(unique(round(drawn_points(figure)$y)), 4L)
  expect_identical(nrow(drawn_points(plotPairs(pairs, "intervals"))), 10L)
  labels <- distinct_labels(paste(strrep("The same opening ", 5), c("Study 1", "Study 2")), 40L)
  expect_true(all(endsWith(labels, c("Study 1", "Study 2")) & nchar(labels) <= 41L))
})

test_that("many studies are sorted instead of named, unless names are asked for", {
  figure <- expect_drawn(plotPairs(RProjects, "intervals"))
  expect_identical(figure$labels$y, "143 studies, sorted by estimate")
  originals <- subset(drawn_points(figure), PANEL == 1L)
  expect_false(is.unsorted(originals$x[order(originals$y)]))
  expect_null(plotPairs(RProjects, "intervals", labels = TRUE)$labels$y)
})

test_that("the caption accounts for rows that are not drawn", {
  pairs <- data.frame(to = seq(0.1, 1, length.out = 12000), so = 0.1, tr = 0.1, sr = 0.1)
  pairs$so[1:2] <- c(NA, -1)
  figure <- expect_drawn(plotPairs(pairs))
  expect_identical(nrow(drawn_points(figure)), 5000L)
  expect_identical(range(drawn_points(figure)$x), pairs$to[c(3L, 12000L)])
  expect_match(caption_of(figure), "5,000 of 11,998 pairs.*want of a value: 2 pairs")
})

test_that("bad calls get our errors", {
  forecasts <- forecastReplication(example_pair)
  expect_argument_error(plot(forecasts, "pie"), "`type` must be one of \"intervals\"")
  expect_argument_error(plot(forecasts, main = "Title"), "no argument `main`")
  expect_argument_error(plot(shippedForecastModel(), "curves", 1), "no more arguments")
  expect_argument_error(plot(forecasts[c("to", "mean")]), "it has no `method`")
  expect_argument_error(plot(forecasts[0L, ]), "it has no rows")
  expect_argument_error(plotPairs(transform(example_pair, no = NA)), "no pair has the values")
  expect_argument_error(plotPairs(RProjects, by = "lab"), "`by` must be the name of a column")
  expect_error(plotPairs(RProjects, by = "study"), "limit is 36", class = "replicast_error_size")
  expect_message(plot(forecasts, "density", by = "no"), "`by` is not used")
  expect_error(
    check_installed("not.a.package", "A plot"), "A plot needs the package not.a.package",
    class = "replicast_error_package"
  )
})

test_that("every result answers plot() and autoplot() alike, and draws no random number", {
  pairs <- RProjects[c(1:6, 100:105), ]
  forecasts <- forecastReplication(pairs)
  criteria <- list(
    assessReplication(pairs, "significance"), replicationPower(pairs, "significance"),
    designReplication(pairs, "sameDirection", prior = "conditional")
  )
  results <- c(criteria, lapply(criteria, summary), list(
    forecasts, evaluateForecasts(forecasts), compareForecasts(forecasts), tauSensitivity(pairs),
    shippedForecastModel(), powerPrior(pairs), smallTelescopesSize(pairs), studyPairs(pairs),
    poolSites(protzko2020), effectSize(d = 0.45, n1 = 40, n2 = 40)
  ))
  set.seed(1)
  seed <- .Random.seed
  for (result in results) {
    figure <- expect_drawn(ggplot2::autoplot(result))
    expect_identical(figure$data, plot(result)$data)
  }
  expect_identical(.Random.seed, seed)
})
