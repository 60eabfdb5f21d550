test_that("every measure agrees with metafor", {
  skip_if_not_installed("metafor")
  expect_escalc <- function(ours, theirs) {
    expect_close(ours$estimate, as.vector(theirs$yi), 1e-11, floor = 1e-3)
    expect_close(ours$se^2, theirs$vi, 1e-11)
  }
  # Its newer versions warn of large effects, which are wanted here.
  escalc <- function(...) suppressWarnings(metafor::escalc(...))
  set.seed(1)
  n1 <- sample(3:150, 300, TRUE)
  n2 <- sample(3:150, 300, TRUE)
  r <- runif(300, -0.99, 0.99)
  m <- rnorm(300)
  sd1 <- log_uniform(300, 0.3, 3)
  sd2 <- log_uniform(300, 0.3, 3)
  zero <- numeric(300)
  expect_escalc(effectSize(r = r, n = n1 + 2), escalc("ZCOR", ri = r, ni = n1 + 2))
  expect_escalc(effectSize(d = m, n1 = n1, n2 = n2), escalc("SMD", di = m, n1i = n1, n2i = n2))
  expect_escalc(effectSize(t = m, n1 = n1, n2 = n2), escalc("SMD", ti = m, n1i = n1, n2i = n2))

  means <- function(...) effectSize(mean1 = m, sd1 = sd1, mean2 = r, sd2 = sd2, ...)
  by_metafor <- function(measure, ...) {
    escalc(measure, m1i = m, sd1i = sd1, m2i = r, sd2i = sd2, ...)
  }
  expect_escalc(means(n1 = n1, n2 = n2), by_metafor("SMD", n1i = n1, n2i = n2))
  expect_escalc(means(n = 2 * n1, paired = FALSE), by_metafor("SMD", n1i = n1, n2i = n1))
  expect_escalc(means(rho = r, n = n1, paired = TRUE), by_metafor("SMCC", ri = r, ni = n1))
  expect_escalc(
    effectSize(mean1 = m, sd1 = sd1, mean2 = 0, sd2 = 0, n = n1, paired = TRUE),
    escalc("SMCC", m1i = m, sd1i = sd1, m2i = zero, sd2i = zero, ri = zero, ni = n1)
  )
  expect_escalc(means(n1 = n1, n2 = n2, scale = "logOR"), by_metafor("D2ORL", n1i = n1, n2i = n2))
  z <- means(n1 = n1, n2 = n2, scale = "z")
  expect_escalc(
    list(estimate = tanh(z$estimate), se = z$se / cosh(z$estimate)^2),
    by_metafor("RPB", n1i = n1, n2i = n2)
  )

  events1 <- rbinom(300, n1, 0.1)
  events2 <- rbinom(300, n2, 0.8)
  for (measure in list(c("OR", "logOR"), c("RR", "logRR"), c("OR2DL", "smd"))) {
    expect_escalc(
      without_row_warnings(
        effectSize(events1 = events1, n1 = n1, events2 = events2, n2 = n2, scale = measure[2L])
      ),
      escalc(measure[1L], ai = events1, n1i = n1, ci = events2, n2i = n2)
    )
  }
})

test_that("inputs that break similar packages give the right result", {
  expect_estimate <- function(effect, value) expect_lt(abs(effect$estimate - value), 5e-6)
  expect_estimate(without_row_warnings(effectSize(d = -0.2, scale = "z")), -0.09983)
  expect_estimate(effectSize(d = -0.2, n = 100, paired = FALSE, scale = "z"), -0.09983)
  expect_estimate(effectSize(d = 0.8, n1 = 10, n2 = 50, scale = "z"), 0.29877)
  expect_refused(effectSize(d = 0.5, n1 = 10), "`n2` is missing")
  expect_estimate(effectSize(t = 2.5, n1 = 10, n2 = 50), 0.85477)
  expect_estimate(effectSize(t = 2.5, n = 20, paired = TRUE), 0.53661)
  ratio <- effectSize(oddsRatio = 0.5, lower = 0.3, upper = 0.83)
  expect_estimate(ratio, -0.69315)
  expect_lt(abs(ratio$se - 0.25961), 5e-6)

  typed <- effectSize(c("t(38) = 2.50", "t(38)=2.5", "F(1, 38) = 6.25"), sign = 1)
  expect_close(typed$estimate, 0.39519, 2e-5)
  expect_identical(typed$n, c(40, 40, 40))
  texts <- c("F(2, 87) = 4.5", "p < .001", "F(1, 38) = 6.25", "t(38) = 2.5")
  expect_warning(mixed <- effectSize(texts), "3 of 4 rows are NA")
  expect_identical(mixed$estimate, c(NA, NA, NA, typed$estimate[1L]))
  expect_true(all(mapply(grepl, c("more than 1 degree", "bound", "`sign`"), mixed$note[1:3])))
})

test_that("Hedges' factor is exact on both sides of its change of method", {
  n <- c(2.001, 3:100, 1e3, 1e6, 1e12)
  expect_close(effectSize(d = 1, n = n, paired = TRUE)$estimate, hedges_by_gamma(n - 1), 1e-13)
  g <- effectSize(d = 0.5, n1 = 20, n2 = 30)
  expect_close(c(g$estimate, g$se^2), c(0.4921397131, 0.0857553483), 1e-9)
  expect_identical(effectSize(d = 0.5, n1 = 20, n2 = 30, correct = FALSE)$estimate, 0.5)
  expect_equal(effectSize(g = g$estimate, n1 = 20, n2 = 30), g)
})

test_that("test statistics and p-values agree with one another", {
  t <- c(-4, 0.3, 2.5)
  by_t <- effectSize(t = t, df = 38)
  expect_close(tanh(by_t$estimate), t / sqrt(t^2 + 38))
  expect_equal(effectSize(F = t^2, df1 = 1, df2 = 38, sign = sign(t)), by_t)
  expect_equal(effectSize(p = 2 * pt(-abs(t), 38), df = 38, sign = sign(t)), by_t)
  expect_equal(effectSize(p = pt(-t, 38), df = 38, sides = 1, sign = "+"), by_t)
  expect_equal(effectSize(r = tanh(by_t$estimate), df = 38), by_t)
  expect_equal(
    effectSize(p = 2 * pt(-2.5, 58), n1 = 10, n2 = 50, sign = 1),
    effectSize(t = 2.5, n1 = 10, n2 = 50)
  )
  expect_equal(effectSize(t = t, df = 19, paired = TRUE), effectSize(t = t, n = 20, paired = TRUE))
  expect_equal(
    effectSize(t = t, df = 38, scale = "smd")[1:2], effectSize(t = t, n1 = 20, n2 = 20)[1:2]
  )
  expect_match(effectSize(t = 2, df = 38, scale = "smd")$note, "equal size")
  by_z <- effectSize(p = c(0.05, 1e-300), n = 50, sign = -1)
  expect_close(2 * pnorm(by_z$estimate / by_z$se), c(0.05, 1e-300))
  expect_close(tanh(effectSize(chisq = 4.2, n = 90, sign = -1)$estimate), -sqrt(4.2 / 90))
  expect_identical(effectSize(F = 0, df = 38)$estimate, 0)
  expect_equal(effectSize(t = t, df = 38, p = "< .05"), by_t)
})

test_that("the smallest p-values give their t", {
  p <- 10^-c(70, 90, 150, 220, 296)
  grid <- expand.grid(p = p, df = c(1.5, 2.5, 7.9, 300, 1999, 2001, 2.7e8))
  t <- sinh(effectSize(p = grid$p, df = grid$df, sign = 1)$estimate) * sqrt(grid$df)
  expect_close(2 * pt(-t, grid$df), grid$p, 1e-11)
})

test_that("degrees of freedom give the precision and `n` the participants", {
  repeated <- effectSize(t = 3, df = 200, n = 30)
  expect_close(repeated$se, 1 / sqrt(199))
  expect_identical(list(repeated$n, repeated$design), list(30, "other"))
})

test_that("conversion keeps signs, comes back, and is the same from a finished table", {
  effects <- effectSize(r = c(-0.9, 0, 0.3), n = 50)
  for (scale in c("smd", "logOR")) {
    there <- effectSize(effects, scale = scale)
    expect_identical(sign(there$estimate), c(-1, 0, 1))
    expect_equal(effectSize(there, scale = "z"), effects)
  }
  expect_close(effectSize(r = 0.6, n = 50, scale = "smd")$estimate, 1.5)
  for (inputs in list(
    list(d = 0.8, n1 = 10, n2 = 50), list(t = 2.5, n = 20, paired = TRUE),
    list(d = 0.8, n = 30, paired = FALSE), list(events1 = 0, n1 = 20, events2 = 5, n2 = 20)
  )) {
    direct <- do.call(effectSize, c(inputs, scale = "z"))
    expect_equal(effectSize(do.call(effectSize, inputs), scale = "z"), direct)
    expect_equal(effectSize(direct, scale = "smd"), do.call(effectSize, c(inputs, scale = "smd")))
  }
  paired <- effectSize(t = 2.5, n = 20, paired = TRUE, scale = "z")
  expect_close(paired$estimate, effectSize(t = 2.5, df = 19)$estimate)
})

test_that("an estimate is converted only from a stated scale", {
  expect_identical(
    effectSize(estimate = 1, variance = 4)[2:3], effectSize(estimate = 1, se = 2)[2:3]
  )
  expect_identical(effectSize(estimate = 1, se = 2)$scale, "other")
  expect_identical(effectSize(estimate = 1, se = 2, scale = "SMD")$estimate, 1)
  expect_close(effectSize(estimate = 1, se = 2, from = "smd", scale = "logOR")$se, 2 * pi / sqrt(3))
  expect_refused(effectSize(estimate = 1, se = 2, r = NA, scale = "z"), "`from`")
  expect_refused(effectSize("b = 3, SE = 1", scale = "z"), "`from`")
})

test_that("intervals and standard errors stand in for sizes", {
  z <- qnorm(0.95)
  expect_close(effectSize(d = 0.5, lower = 0.1, upper = 0.9, conf.level = 0.9)$se, 0.4 / z)
  ends <- tanh(0.3 + c(-1, 1) * z * 0.1)
  expect_close(
    effectSize(r = tanh(0.3), lower = ends[1], upper = ends[2], conf.level = 0.9)$se, 0.1
  )
  expect_close(effectSize(r = 0.5, se = 0.075)$se, 0.1)
  expect_identical(effectSize(d = 0.5, se = 0.3, n1 = 20, n2 = 20)$se, 0.3)
  expect_identical(effectSize(hazardRatio = 2, lower = 1, upper = 4)$scale, "other")
})

test_that("an empty cell is corrected, and doubtful rows warn", {
  table <- effectSize(events1 = 0, n1 = 20, events2 = 5, n2 = 20)
  expect_close(c(table$estimate, table$se^2), c(-2.677480135, 2.2951147987), 1e-9)
  expect_match(table$note, "1/2 was added")
  doubtful <- "replicast_warning_doubtful"
  expect_warning(effectSize(events1 = 0, n1 = 9, events2 = 0, n2 = 9), "nobody", class = doubtful)
  expect_warning(effectSize(riskRatio = 0.8, lower = 0.3, upper = 0.83), "middle", class = doubtful)
})

test_that("a row that cannot be used says why", {
  expect_refused(effectSize(r = NA, n = 50), "no result is given")
  expect_refused(effectSize(r = 0.3, d = 0.5, n = 50), "more than one kind")
  expect_refused(effectSize(r = 1, n = 50), "`r` in row 1 must be above -1 and below 1, but is 1")
  expect_refused(effectSize(r = c(0.1, 0.2), n = Inf), "`n` in row 1 must be 1 or more")
  expect_refused(effectSize(r = 0.3, n = "1,234"), "`n` in row 1 is \"1,234\", which is ambiguous")
  expect_refused(effectSize(p = "< .05", n = 50, sign = 1), "`p` in row 1 is \"< .05\"")
  expect_refused(effectSize(r = 0.3), "`n` is missing")
  expect_refused(effectSize(r = 0.3, n = 3), "too small")
  expect_refused(effectSize(d = 0.3, n2 = 9), "`n1` is missing")
  expect_refused(effectSize(d = 0.3), "give `n1` and `n2`")
  expect_refused(effectSize(t = 2), "give `df`")
  expect_refused(effectSize(d = 0.3, n = 50), "design is unknown")
  expect_refused(effectSize(t = 2, n = 20, df = c(NA, 19)), "design is unknown")
  expect_refused(effectSize(chisq = 4, n = 50), "give `sign`")
  expect_refused(effectSize(p = 0.04, n = 50), "give `sign`")
  expect_refused(effectSize(mean1 = 1, sd1 = 1, n1 = 9, n2 = 9), "means need all")
  expect_refused(effectSize(mean1 = 1, sd1 = 1, mean2 = 0, sd2 = 1, n = 9, paired = TRUE), "`rho`")
  expect_refused(effectSize(mean1 = 1, sd1 = 0, mean2 = 1:2, sd2 = 0, n1 = 9, n2 = 9), "range")
  expect_refused(effectSize(events1 = 3, events2 = 4, n = 50), "counts need all")
  expect_refused(effectSize(events1 = 30, n1 = 20, events2 = 4, n2 = 20), "more events than")
  expect_refused(effectSize(oddsRatio = 2), "needs its confidence interval")
  expect_refused(effectSize(oddsRatio = 2, lower = c(3, 0), upper = 4), "between `lower` and")
  expect_refused(effectSize(estimate = 2), "`se` is missing")
  expect_refused(effectSize(estimate = 2, se = 1, variance = 2), "disagrees with `variance`")
  expect_refused(effectSize(d = 0.3, n = 50, n1 = 20, n2 = 20), "not the sum")
  expect_refused(effectSize(d = 0.3, n1 = 20, n2 = 20, paired = TRUE), "one size")
  expect_refused(effectSize(t = 2, n = 20, df = 38, paired = TRUE), "`df` differs")
  expect_refused(effectSize(chisq = 4, df = 2, n = 50, sign = 1), "more than 1 degree")
  expect_refused(effectSize(chisq = 50, n = 50, sign = 1), "below `n`")
  expect_refused(effectSize(t = 2, df = 38, sign = -1), "contradicts")
  expect_refused(effectSize(riskRatio = 2, lower = 1, upper = 4, scale = "z"), "no formula")
  expect_refused(effectSize(d = 1, n = 9, paired = TRUE, scale = "logOR"), "no formula")
})

test_that("a call that is wrong as a whole is an error", {
  expect_argument_error(effectSize(), "No result is given")
  expect_argument_error(effectSize(0.3, n = 50), "Name the kind")
  expect_argument_error(effectSize(r = 1:3 / 10, n = 5:6), "`n` must be of length 1, or 3 like `r`")
  expect_argument_error(effectSize(r = diag(2), n = 50), "`r` must be a column of numbers")
  expect_argument_error(effectSize(r = list(0.3), n = 50), "`r` must be a column of numbers")
  expect_argument_error(effectSize(t = 2, df = 9, se = 1), "`se` would not be used")
  expect_argument_error(effectSize("r = .3", sd1 = 1), "`sd1` would not be used")
  expect_argument_error(effectSize(F = 2, df = 9, sign = TRUE), "`sign` must be 1, -1")
  expect_argument_error(effectSize(t = 2, n = 9, paired = "maybe"), "`paired` must be TRUE")
  expect_argument_error(effectSize(d = 1, lower = 0, upper = 2, conf.level = 95), "`conf.level`")
  expect_argument_error(effectSize(r = 0.3, n = 9, scale = "d"), "`scale` must be one of")
  expect_argument_error(effectSize(r = 0.3, n = 9, scale = c("z", "z")), "one for each row")
  expect_identical(dim(effectSize(r = numeric(), n = 50)), c(0L, 10L))
})

test_that("units and extreme magnitudes change nothing that they should not", {
  unit <- 10^c(-300, -160, 0, 160, 300)
  means <- function(...) {
    effectSize(mean1 = 3 * unit, sd1 = 2 * unit, mean2 = unit, sd2 = 2 * unit, correct = FALSE, ...)
  }
  expect_close(means(n1 = 9, n2 = 30)$estimate, 1)
  expect_close(means(n = 9, rho = 0.5, paired = TRUE)$estimate, 1)
  expect_close(
    effectSize(oddsRatio = unit, lower = unit / 2, upper = unit * 2)$se, log(2) / qnorm(0.975)
  )
  expect_close(effectSize(g = 1e300, n1 = 25, n2 = 25)$se, 1e299)
  expect_close(effectSize(t = unit, df = 4)$estimate, asinh(unit / 2))
  counts <- effectSize(events1 = 1e299, n1 = 1e300, events2 = 5e299, n2 = 1e300)
  expect_close(counts$estimate, log(1 / 9))
})

test_that("tables from escalc() keep their scale, labels and the sizes that can be trusted", {
  skip_if_not_installed("metafor")
  studies <- data.frame(study = c("a", "b"), di = c(0.8, -0.2), n1i = c(10, 30), n2i = c(50, 30))
  smd <- metafor::escalc("SMD", di = di, n1i = n1i, n2i = n2i, data = studies)
  direct <- effectSize(d = studies$di, n1 = studies$n1i, n2 = studies$n2i, scale = "z")
  converted <- effectSize(smd, scale = "z")
  expect_equal(converted[names(direct)], direct)
  expect_identical(converted$study, c("a", "b"))

  bare <- metafor::escalc("SMD", di = c(0.8, -0.2), n1i = c(10, 40), n2i = c(50, 40))
  expect_identical(c(effectSize(bare)$n, effectSize(bare)$n1), c(60, 80, NA, 40))
  attr(bare$yi, "ni") <- c(80, 60)
  expect_identical(effectSize(bare)$n, c(NA_real_, NA_real_))

  expect_equal(effectSize(metafor::escalc("ZCOR", ri = 0.3, ni = 50)), effectSize(r = 0.3, n = 50))
  expect_close(effectSize(metafor::escalc("COR", ri = 0.3, ni = 50))$se, 1 / 7)
  change <- metafor::escalc("SMCC", m1i = 1, m2i = 0, sd1i = 2, sd2i = 0, ri = 0, ni = 20)
  expect_equal(effectSize(change), effectSize(d = 0.5, n = 20, paired = TRUE))
  difference <- metafor::escalc("RD", ai = 5, n1i = 20, ci = 9, n2i = 20)
  expect_refused(effectSize(difference, scale = "z"), "no formula")
  attr(difference, "vi.names") <- "gone"
  expect_argument_error(effectSize(difference), "lost its columns")
})

test_that("effect sizes print as a paper would cite them", {
  effects <- without_row_warnings(effectSize(c(
    "t(38) = 2.5", "d = 0.45, n = 40 per group", "OR = 0.50 [0.30, 0.83]", "b = 1250, SE = 300",
    "F(2, 87) = 4.5"
  )))
  expect_snapshot(effects)
  expect_output(print(effects[1:2]), "estimate +se")
})
