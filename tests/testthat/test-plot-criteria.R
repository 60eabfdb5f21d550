skip_if_not_installed("ggplot2")

test_that("the grid has a cell for each pair and criterion, also for pairs that are alike", {
  pairs <- RProjects[c(1:6, 1L), ]
  pairs$fisr[2L] <- NA
  x <- suppressWarnings(assessReplication(pairs, c("significance", "qTest")))
  cells <- drawn_points(expect_drawn(plot(x)))
  expect_identical(nrow(unique(cells[c("x", "y")])), 14L)
  expect_identical(match(cells$shape, cells$shape), match(x$success, x$success))
  expect_equal(as.numeric(cells$y), rep(7:1, 2L))

  single <- drawn_points(expect_drawn(plot(assessReplication(example_pair))))
  expect_length(unique(single$x), 1L)
  many <- assessReplication(RProjects, "significance")
  expect_match(expect_drawn(plot(many, "grid", "project"))$labels$y, "143 studies")
  expect_error(plot(many[rep(1:143, 8L), ], "grid"), "1,000", class = "replicast_error_size")
})

test_that("rates have Wilson's intervals, apart for null originals", {
  figure <- expect_drawn(plot(assessReplication(RProjects, "significance")))
  met <- with(RProjects, sign(fiso) * fisr / se_fisr > qnorm(0.975))
  is_null <- with(RProjects, abs(fiso) / se_fiso < qnorm(0.975))
  wilson <- function(met) prop.test(sum(met), length(met), correct = FALSE)$conf.int[1L]
  expect_close(sort(layer_with(figure, "xmin")$xmin), sort(unname(c(tapply(met, is_null, wilson)))))
  expect_length(unique(drawn_points(figure)$shape), 2L)
  expect_identical(count_panels(plot(assessReplication(RProjects), by = "project")), 8L)
})

test_that("a criterion at two levels gets two lines, and every criterion has a title", {
  x <- assessReplication(RProjects[1:9, ], c("meta", "meta"), level = c(0.025, 0.005))
  expect_setequal(levels(criterion_of(x)), paste("Meta-analysis at", c(0.025, 0.005)))
  expect_setequal(names(criterion_titles), criteria_table()$id)
})

test_that("a power curve follows the textbook formula, and marks the planned size", {
  figure <- expect_drawn(plot(replicationPower(example_pair, "significance", "conditional")))
  curve <- drawn_curves(figure)
  expect_close(curve$y, pnorm(atanh(0.4) * sqrt(10^curve$x - 3) - qnorm(0.975)))
  expect_close(10^drawn_points(figure)$x, 150)

  bare <- data.frame(to = 0.3, so = 0.1, sr = 0.05)
  figure <- expect_drawn(plot(replicationPower(bare, "qTest", "predictive"), target = 0.9))
  expect_match(figure$labels$x, "relative to the original")
  expect_close(10^drawn_points(figure)$x, 4)
  expect_identical(layer_with(figure, "yintercept")$yintercept, 0.9)
})

test_that("a design shows its size, its target, and the ceiling of one that is unattainable", {
  original <- effectSize(d = 0.45, n1 = 40, n2 = 40)
  criteria <- c("significance", "scepticalGolden")
  x <- suppressWarnings(designReplication(original, criteria, prior = "predictive"))
  figure <- expect_drawn(plot(x))
  expect_close(10^drawn_points(figure)$x, 296)
  expect_equal(layer_with(figure, "yend")$yend[2L], 0.513, tolerance = 1e-3)
  expect_identical(unique(layer_with(figure, "yintercept")$yintercept), 0.8)
  expect_match(caption_of(expect_drawn(plot(x, "studies"))), "unattainable.*1 design")
  expect_argument_error(plot(x[2L, ], "studies"), "no row has a size")
})

test_that("a design's point is on its curve with unequal groups, attrition and sites", {
  figure <- plot(designReplication(effectSize(d = 0.45, n1 = 40, n2 = 40), "significance",
    prior = "predictive", tau = 0.1, sites = 2, allocation = 0.2, attrition = 0.3
  ))
  curve <- drawn_curves(expect_drawn(figure))
  point <- drawn_points(figure)
  expect_close(approx(curve$x, curve$y, point$x, ties = mean)$y, point$y, 3e-3)
  expect_match(figure$labels$x, "at each site")
})

test_that("many studies get a point each, and summaries one for each group", {
  x <- replicationPower(RProjects, "significance")
  expect_setequal(drawn_points(expect_drawn(plot(x, by = "project")))$x, x$power)
  expect_error(plot(x, "curve"), "143 panels", class = "replicast_error_size")
  means <- drawn_points(expect_drawn(plot(summary(x))))$x
  expect_close(sort(means), sort(unname(c(tapply(x$power, x$prior, mean)))))
  design <- designReplication(RProjects, "significance", prior = "conditional")
  expect_close(10^drawn_points(expect_drawn(plot(design)))$x, design$n)
  expect_close(10^drawn_points(plot(summary(design)))$x, median(design$n))
})

test_that("the small-telescopes curve follows its formula", {
  figure <- expect_drawn(plot(smallTelescopesSize(example_pair[1:2])))
  curve <- drawn_curves(figure)
  small <- qnorm(0.975) - qnorm(2 / 3)
  expect_close(curve$y, pnorm(small * sqrt(10^curve$x) - qnorm(0.95)))
  expect_match(caption_of(figure), "154 participants")
})

test_that("a criterion that has become a factor keeps its aim", {
  rates <- summary(assessReplication(RProjects[1:6, ], c("qTest", "significance")))
  rates$criterion <- factor(rates$criterion)
  expect_identical(as.character(plot(rates)$data$panel), c("Compatible?", "An effect?"))
})
