original <- function(table) read_pairs(table, c("to", "so"))

designs <- function(scale = NULL) {
  effectSize(c(
    "r = .3, n = 50", "d = 0.8, n1 = 10, n2 = 50", "paired t(19) = 2.5", "12/40 vs 30/60",
    "0/20 vs 5/20", "OR = 0.5 [0.3, 0.83], N = 310"
  ), scale = scale)
}

test_that("the original's standard error needs the original's size, on any scale", {
  for (scale in list(NULL, "z", "smd")) {
    effects <- designs(scale)[-5L, ]
    size <- participants_for_se(original(effects), effects$se)
    expect_identical(size[c("n", "n1", "n2")], as.list(effects[c("n", "n1", "n2")]))
    expect_close(size$se, effects$se)
  }
  projects <- read_pairs(RProjects)
  expect_identical(participants_for_se(projects, projects$sr)$n, ceiling(round(RProjects$nr, 6L)))
})

test_that("a very unequal study keeps its size too", {
  study <- effectSize(g = 1.4, n1 = c(6751, 2), n2 = c(2, 6751))
  expect_identical(participants_for_se(original(study), study$se)$n, c(6753, 6753))
})

test_that("sizes follow each design's formula, with any allocation", {
  effects <- designs()
  g <- effects$estimate
  f <- 0.3
  odds <- function(p1, p2) 1 / (f * p1 * (1 - p1)) + 1 / ((1 - f) * p2 * (1 - p2))
  exact <- c(
    1 + 3 * 0.07^2, 1 / (f * (1 - f)) + g[2L]^2 / 2, 1 + g[3L]^2 / 2, odds(0.3, 0.5),
    odds(0.5 / 21, 5.5 / 21), 310 * effects$se[6L]^2
  ) / 0.07^2
  size <- participants_for_se(original(effects), rep(0.07, 6L), allocation = f)
  grouped <- c(2L, 4L, 5L)
  expect_identical(size$n[-grouped], ceiling(exact[-grouped]))
  expect_identical(size$n1[grouped], ceiling(f * exact[grouped]))
  expect_identical(size$n2[grouped], ceiling((1 - f) * exact[grouped]))
  expect_true(all(size$se <= 0.07))
  expect_match(size$note[-grouped], "`allocation` was not used")
  expect_close(se_for_participants(original(effects), exact, f), 0.07)

  risks <- effectSize("12/40 vs 30/60", scale = "logRR")
  n <- (0.7 / (f * 0.3) + 0.5 / ((1 - f) * 0.5)) / 0.07^2
  expect_close(se_for_participants(original(risks), n, f), 0.07)
})

test_that("conversion of scale leaves the size for a variance ratio as it is", {
  for_ratio <- function(effects) participants_for_se(original(effects), effects$se / 3.1, 0.4)$n
  expect_identical(for_ratio(designs("z"))[-2L], for_ratio(designs())[-2L])
  uncorrected <- effectSize(d = 0.8, n1 = 10, n2 = 50, correct = FALSE)
  expect_identical(for_ratio(designs("z"))[2L], for_ratio(uncorrected))
  sizeless <- effectSize(r = 0.5, se = 0.075, scale = "smd")
  expect_identical(participants_for_se(original(sizeless), sizeless$se)$n, 103)
})

test_that("d = 0.45 with 40 per group needs 148 per group for a predictive power of 0.8", {
  study <- effectSize(d = 0.45, n1 = 40, n2 = 40)
  power <- function(sr) pnorm((study$estimate - qnorm(0.975) * sr) / sqrt(study$se^2 + sr^2))
  sr <- uniroot(function(sr) power(sr) - 0.8, c(0.01, 1), tol = 1e-12)$root
  size <- participants_for_se(original(study), sr)
  expect_identical(c(size$n, size$n1, size$n2), c(296, 148, 148))
})

test_that("plain tables give a size where they can, in blocks", {
  size <- function(se, ...) participants_for_se(original(data.frame(...)), se)
  expect_identical(
    size(c(0.1, 0.1, 0.2, Inf, NA, NA), ro = 1:2 / 4, no = 20)$n, c(103, 103, 28, 4, NA, NA)
  )
  expect_identical(size(0.1, to = 1, so = 0.2, no = 50)$n, 200)
  expect_identical(size(0.1, to = 1, so = 0.2, n = "50", design = "survey")$n, 200)
  expect_identical(size(0.1, to = 1, so = 0.2, scale = "z")$n, 103)
  expect_identical(size(0.1, to = 1, so = 0.2, n1 = 20, n2 = 30, scale = "smd")$n2, 120)
  expect_match(size(0.1, to = 1, so = 0.2, scale = "smd")$note, "needs the original's")
  expect_identical(size(0.1, to = 1, so = 0.2, sr = 0.1, n = 50)$n, NA_real_)
  expect_identical(
    se_for_participants(original(data.frame(ro = 0.3, no = 20)), c(3, 7)), c(NA, 0.5)
  )
  expect_argument_error(participants_for_se(original(designs()), rep(1, 6), 30), "`allocation`")
})
