test_that("comparisons agree with t.test() and wilcox.test()", {
  scored <- scoreForecasts(forecastReplication(RProjects, c("N", "H", "SH")))
  table <- compareForecasts(scored, by = "project", conf.level = 0.9)
  expect_identical(nrow(table), 32L)
  for (i in seq_len(nrow(table))) {
    rows <- scored[scored$project == table$project[i], ]
    score <- split(rows[[table$score[i]]], rows$method)
    difference <- score[[table$method[i]]] - score$SH
    expect_close(c(table$lower[i], table$upper[i]), t.test(difference, conf.level = 0.9)$conf.int)
    # From lower tails, because some versions of R take an upper one as 1 - p.
    lower_tail <- function(x) wilcox.test(x, alternative = "less")$p.value
    expect_close(table$pValue[i], min(2 * lower_tail(difference), 2 * lower_tail(-difference), 1))
  }
})

test_that("ties and zeros take the normal approximation", {
  pairs <- data.frame(to = 1, so = 0.1, tr = 0, sr = 0.1, a = c(5, 5, 2, 7, 9, 9, 4) / 10, b = 0.4)
  forecasts <- forecastReplication(pairs, "N", external = c("a", "b"))
  table <- compareForecasts(forecasts[forecasts$method != "N", ], reference = "b")
  expected <- wilcox.test(pairs$a^2 - pairs$b^2, exact = FALSE)$p.value
  expect_close(table$pValue, expected)
})

test_that("methods are compared on the pairs that both cover, in any order, and say so", {
  forecasts <- forecastReplication(RProjects[c(1:30, 1), ], c("N", "SH"))
  set.seed(5)
  partial <- compareForecasts(forecasts[sample(c(1:31, 34:62)), ], reference = "SH")
  shared <- compareForecasts(forecastReplication(RProjects[c(3:30, 1), ], c("N", "SH")))
  expect_close(partial$difference, shared$difference)
  expect_match(partial$note, "on the 29 that both scored, leaving out 2")
  expect_snapshot(partial)
})

test_that("a comparison needs two methods and a known reference", {
  expect_argument_error(compareForecasts(forecastReplication(RProjects, "N")), "two or more")
  expect_argument_error(compareForecasts(forecastReplication(RProjects), reference = "Z"), "\"Z\"")
})
