test_that("results do not depend on the number of threads", {
  set.seed(1)
  cases <- hard_power_priors(400)
  run <- function(threads) {
    with_options(list(replicast.threads = threads), list(
      analyse_cases(cases), evaluateForecasts(forecastReplication(RProjects), by = "project")
    ))
  }
  expect_identical(run(2), run(1))
  expect_argument_error(run(0), "replicast.threads")
})

test_that("a result past the size limit is refused before it is built", {
  many <- data.frame(to = numeric(2e5), so = 1, sr = 1, scale = "z")
  with_options(list(replicast.max.rows = 6e5), {
    expect_error(forecastReplication(many), "limit is 600,000", class = "replicast_error_size")
  })
  expect_error(rforecast(1e10, forecastReplication(RProjects)), class = "replicast_error_size")
})

test_that("progress shows only where it is wanted", {
  show <- function(wanted) {
    with_options(list(replicast.progress = wanted), {
      capture.output(show_progress(0.5), clear_progress(), type = "message")
    })
  }
  expect_match(paste(show(TRUE), collapse = ""), "50%")
  expect_length(show(FALSE), 0)
})

test_that("a request past the row limit is refused before its input is read", {
  expect_error(z2p(1:1e10), "10,000,000,000 rows", class = "replicast_error_size")
  pairs <- data.frame(to = 1:300, so = 1, sr = 1, p = 0.5)
  outside <- stats::setNames(rep("p", 1e6), seq_len(1e6))
  expect_error(forecastReplication(pairs, "N", external = outside), class = "replicast_error_size")
})
