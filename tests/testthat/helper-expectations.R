# Judges accuracy at the worst element and relatively, so that tails count as much as the centre.
# Missing and infinite values must agree exactly. Below the size `floor`, errors are absolute.
expect_close <- function(actual, expected, tolerance = 1e-10, floor = 0) {
  label <- deparse(substitute(actual))[1L]
  if (length(actual) == 0L || !length(expected) %in% c(1L, length(actual))) {
    return(testthat::fail(sprintf("%s has length %d.", label, length(actual))))
  }
  expected <- rep_len(expected, length(actual))
  error <- abs(actual - expected) / pmax(abs(expected), floor)
  error[(is.na(actual) & is.na(expected)) | (actual == expected) %in% TRUE] <- 0
  error[is.na(error)] <- Inf
  worst <- which.max(error / tolerance)
  testthat::expect(all(error <= tolerance), sprintf(
    "%s[%d] is %.17g, not %.17g (error %.2g).",
    label, worst, actual[worst], expected[worst], error[worst]
  ))
}

read_reference <- function(file, ...) utils::read.csv(testthat::test_path("reference", file), ...)

# Evaluates a file with the columns call, expected and tolerance. A value of 0 is judged absolutely.
expect_reference_calls <- function(file) {
  rows <- read_reference(file, colClasses = "character", na.strings = character())
  evaluate <- function(call) as.double(suppressWarnings(eval(str2lang(call))))
  actual <- vapply(rows$call, evaluate, 0)
  expected <- suppressWarnings(as.double(rows$expected))
  expect_close(actual, expected, as.double(rows$tolerance), floor = expected %in% 0)
  testthat::expect_identical(unname(is.nan(actual)), is.nan(expected))
}

expect_argument_error <- function(call, pattern) {
  testthat::expect_error(call, pattern, class = "replicast_error")
}

with_options <- function(new, code) {
  old <- options(new)
  on.exit(options(old))
  code
}

log_uniform <- function(n, low, high) exp(stats::runif(n, log(low), log(high)))
