# A valid call of each function that works on one element at a time.
elementwise <- expression(
  z2p(z = 2), p2z(p = 0.1), zSceptical(zo = 3, zr = 2, c = 2), pSceptical(zo = 3, zr = 2, c = 2),
  powerSignificance(zo = 3, c = 2, level = 0.1, h = 1, shrinkage = 0.1),
  sampleSizeSignificance(zo = 3, power = 0.8, level = 0.1, h = 1, shrinkage = 0.1),
  effectSizeSignificance(zo = 3, c = 2, level = 0.1),
  powerSignificanceInterim(zo = 3, zi = 1, c = 2, f = 0.3, level = 0.1, shrinkage = 0.1),
  levelSceptical(level = 0.1, c = 2, type = "controlled"), T1EpSceptical(level = 0.1, c = 2),
  PPpSceptical(level = 0.1, c = 2, alpha = 0.1, power = 0.8),
  effectSizeReplicationSuccess(zo = 3, c = 2, level = 0.1),
  powerReplicationSuccess(zo = 3, c = 2, level = 0.1, shrinkage = 0.1, h = 1),
  sampleSizeReplicationSuccess(zo = 3, power = 0.8, level = 0.1, shrinkage = 0.1, h = 1),
  zBox(zo = 3, zr = 2, c = 2, level = 0.1), pBox(zo = 3, zr = 2, c = 2, level = 0.1),
  pEdgington(zo = 3, zr = 2, r = 2), powerEdgington(po = 0.01, r = 2, c = 2, level = 0.1),
  sampleSizeEdgington(zo = 3, r = 2, power = 0.8, level = 0.1, shrinkage = 0.1),
  pvalueBound(alpha = 0.01, n = 2), Qtest(thetao = 1, thetar = 2, seo = 1, ser = 1),
  pReplicate(po = 0.1, c = 2), pReplicate(zo = 2, c = 2), pIntrinsic(p = 0.1), pIntrinsic(z = 2),
  thresholdIntrinsic(alpha = 0.1)
)

for (call in elementwise) {
  test_that(paste(deparse1(call), "passes NA, empty input and bad types alike"), {
    for (name in names(Filter(is.numeric, as.list(call)))) {
      with_value <- function(value) eval(replace(call, name, list(value)))
      expect_identical(with_value(c(call[[name]], NA)), c(eval(call), NA))
      expect_identical(with_value(numeric()), numeric())
      expect_argument_error(with_value("1"), paste0("`", name, "` must be numeric"))
      expect_argument_error(with_value(-Inf), paste0("`", name, "` must be"))
    }
  })
}

test_that("options recycle and may be abbreviated, and one left out is the first", {
  p <- pSceptical(2, 3, 2, type = c("golden", "nominal", "controlled"))
  expect_identical(p, c(pSceptical(2, 3, 2), pSceptical(2, 3, 2, "one", c("n", "c"))))
  expect_warning(pSceptical(1:3, 3, 2, type = c("g", "n")), class = "replicast_warning_recycling")
  expect_argument_error(pSceptical(2, 3, 2, type = "gilded"), "`type` must be one of \"golden\"")
})

test_that("a function with one option takes its whole default, but no other vector", {
  expect_identical(pBox(3, 2, 1, alternative = c("two.sided", "one.sided")), pBox(3, 2, 1))
  expect_argument_error(pBox(3, 2, 1, alternative = c("one", "two")), "must be a single string")
})

test_that("elementwise results have the first argument's names and no dimensions", {
  expect_named(powerSignificance(c(a = 2), c = c(x = 1, y = 2)), c("a", NA))
  expect_null(attributes(powerSignificance(matrix(1:4, 2), c = c(x = 1))))
  expect_identical(powerSignificance(c(a = 2), numeric()), numeric())
})

test_that("arithmetic results take their shape from the first full-length argument", {
  grid <- matrix(3:4, 1, dimnames = list("r", c("x", "y")))
  expect_named(zSceptical(c(a = 1), c(b = 1, c = 2), c(d = 1, e = 2)), c("b", "c"))
  expect_identical(attributes(Qtest(c(a = 1, b = 2), grid, 1, 1)), attributes(grid))
  expect_identical(attributes(pBox(grid, 2, 1)), list(dim = 1:2))
  expect_named(pBox(c(a = 3), c(b = 2), 1, alternative = "one.sided"), "a")
  expect_named(zBox(c(a = 3), c(b = 2), 1), "b")
  expect_named(ci2se(c(a = 1), c(b = 2)), "b")
  expect_named(pReplicate(c(a = 0.1), c = c(b = 1)), "b")
})

test_that("an error names the user's call", {
  error <- expect_error(pSceptical(2, 3, -1))
  expect_identical(conditionCall(error), quote(pSceptical(2, 3, -1)))
})
