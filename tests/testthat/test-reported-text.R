expect_reads_as <- function(..., texts) {
  expected <- effectSize(...)
  for (text in texts) {
    testthat::expect_equal(effectSize(text, sign = list(...)$sign), expected, label = text)
  }
}

test_that("t tests are read however they are typeset", {
  expect_reads_as(t = -2.5, df = 38, texts = c(
    "t(38) = -2.50", " t (38)=- 2.5 ", "T(38) = \u22122.5", "t(38)\u00a0=\u2009\u20132,50",
    "t[38] = -2.5.", "*t*(38) = -2.5**", "\U0001d461(38) = -25e-1", "t = -2.5, df = 38",
    "t(df = 38) = -2.5", "(t(38) = -2.5, p = .017, two-tailed)", "t(38) = -2.5; p < 0,05",
    "t(38) = -2.5, p = 1.7 \u00d7 10^-2", "t(38) = -2.5, p = n.s.", "p = .017, t(38) = -2.5",
    "M = 3.2, SD = 1.1, t(38) = -2.5, 95% CI [-1.4, -0.1]", "t(38) = -2.5, d = 0.79 [0.1, 1.4]",
    "d = -0.79, t(38) = -2.5", "b = -3, SE = 1.2, t(38) = -2.5", "\uff54(38) \uff1d -2.5"
  ))
  expect_reads_as(
    texts = c("paired t(19) = 2.5", "t(19) = 2.5 (paired)"), t = 2.5, n = 20, paired = TRUE
  )
  expect_reads_as(texts = "t(38) = 2.5, independent", t = 2.5, n = 40, paired = FALSE)
})

test_that("the other statistics are read", {
  expect_reads_as(F = 6.2, df = 1234, sign = -1, texts = c(
    "F(1, 1234) = 6.2", "F(1,1234)=6.20", "F(1, 1,234) = 6.2, MSE = 3, \u03b7p\u00b2 = .1",
    "F(1; 1234) = 6,2, f = 0.25", "F = 6.2, df = 1, 1234", "F(1, 1234) = 6.2, partial eta2 = .1"
  ))
  expect_reads_as(chisq = 4.2, n = 1090, sign = 1, texts = c(
    "\u03c72(1, N = 1090) = 4.2", "\u03c7\u00b2 (1, n=1,090) = 4.2", "X2(1, 1090) = 4.2",
    "chi-square(1) = 4.2, N = 1090", "X-squared = 4.2, df = 1, N = 1090",
    "$\\chi^2$(1, N = 1090) = 4.2"
  ))
  expect_reads_as(r = 0.35, n = 80, texts = c(
    "r = .35, n = 80", "r(78) = 0.35", "r(N = 80) = +.35", "Pearson's r = .35 (N = 80)"
  ))
  expect_reads_as(texts = "Z = 2.1, N = 90", z = 2.1, n = 90)
  expect_reads_as(d = 0.45, n1 = 40, n2 = 40, texts = c(
    "d = 0.45, n1 = 40, n\u2082 = 40", "Cohen\u2019s d = .45, n = 40 per group"
  ))
  expect_reads_as(texts = "dz = 0.45, n = 20", d = 0.45, n = 20, paired = TRUE)
  expect_reads_as(
    texts = "Hedges' g = -0.3 [-0.5 \u2013 -0.1]", g = -0.3, lower = -0.5, upper = -0.1
  )
  expect_reads_as(texts = "\u03b2 = 0.3, SE = 0.1", estimate = 0.3, se = 0.1)
  expect_reads_as(texts = "p = .03, one-tailed, N = 50", p = 0.03, sides = 1, n = 50, sign = 1)
  expect_reads_as(events1 = 12, n1 = 40, events2 = 20, n2 = 1040, texts = c(
    "12/40 vs 20/1040", "12 of 40 (30%) versus 20 of 1,040 (1.9%)"
  ))
})

test_that("ratios are read with their intervals", {
  expect_reads_as(oddsRatio = 0.5, lower = 0.3, upper = 0.83, texts = c(
    "OR = 0.50 [0.30, 0.83]", "OR=.5[.3,.83]", "OR 0.50 (95% CI 0.30\u20130.83)",
    "odds ratio: 0\u00b750, 95% CI: 0\u00b730 to 0\u00b783; p = 0\u00b7008",
    "OR = 0,5 [0,30; 0,83]",
    "OR = 0.5, p = .008, CI 95% = (0.3, 0.83)", "aOR 0.5; 95% confidence interval, 0.3 to 0.83",
    "OR, 0.5; 95% CI, 0.3 to 0.83", "adjusted OR 0.5 (0.3-0.83)",
    "adjusted odds ratio [aOR], 0.50; 95% CI, 0.30-0.83"
  ))
  expect_reads_as(
    texts = "RR = 2, 90% CI [1,4]", riskRatio = 2, lower = 1, upper = 4, conf.level = 0.9
  )
})

test_that("numbers are read to the last bit", {
  text <- c("0.1", "0.3", "123456.789012", "0.123456789012345678", "1.5e-300")
  value <- c(1 / 10, 3 / 10, 123456789012 / 1e6, 0.123456789012345678, 1.5e-300)
  expect_close(
    effectSize(sprintf("b = %s, SE = 1", text))$estimate, value, c(0, 0, 0, 3e-16, 3e-16)
  )
})

test_that("arguments complete the text, and must agree with it", {
  expect_equal(effectSize(factor("r = .35"), n = 80), effectSize(r = 0.35, n = 80))
  mixed <- effectSize(c("r = .35", "", "n/a", NA), r = c(NA, 0.35, 0.35, 0.35), n = 80)
  expect_close(mixed$estimate, atanh(0.35))
  expect_refused(effectSize("r = .35, n = 80", n = 82), "`n` in row 1 disagrees with `text`")
  expect_refused(effectSize(NA), "no result is given")
})

test_that("text that could be misread is refused with the reason", {
  refused <- function(texts, reason) expect_refused(effectSize(texts, n = 90, sign = 1), reason)
  refused(reason = "not understood", c(
    "significant", "r2 = .35", "R = .5", "T = 120", "f = 0.25", "partial r = .3", "|t(88)| = 2",
    "t(88) = 2.5, reversed", "t(88) = 2.5.1", "t(88) = 2. 5", "t(88) = 2 5", "t(88) = \u00b12.5",
    "r = 35%", "H(2) = 7, p = .03", "d = -0.3 [-0.5 -0.1]", "r = .3, N = 90.5", "t(88) = \x962.5"
  ))
  refused(strrep("t(88) = 2.5 ", 100), "too long")
  refused(c("0.35", "-2"), "what kind of number")
  refused(c("p < .001", "p \u2264 .05", "p = ns", "F(1, 88) < 1"), "a bound")
  refused(c("t(1,234) = 2.5", "t(1, 88) = 2.5", "t(88) = 2,500", "OR = 2 [1,100; 4]"), "comma")
  refused(c("F = 4.5", "F(88) = 4.5", "chi2 = 4.2"), "lacks its degrees of freedom")
  refused(c("t(88) = 2; t(88) = 3", "r = .3, n = 20, n = 70", "p = .1, p = .2"), "more than one")
  refused("t(88) = 2.5, d = -0.5", "differ in sign")
  refused(c("r = 1.2", "p = .000", "t(0) = 2", "z = 1e999"), "but [a-z]+ must be")
})

test_that("100,000 mutated strings each get a value or a reason", {
  set.seed(2020)
  text <- mutate_reports(1e5)
  expect_silent(effects <- without_row_warnings(effectSize(text, sign = 1)))
  has_value <- is.finite(effects$estimate) & is.finite(effects$se) & effects$se > 0
  expect_identical(text[!has_value & is.na(effects$note)], character())
  expect_identical(is.na(effects$se), !has_value)
  expect_gt(sum(has_value), 1000)
  expect_true(all(validUTF8(effects$note)))
})
