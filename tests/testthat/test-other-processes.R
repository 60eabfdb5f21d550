# One cell of a simulation study, large enough to start threads and to make columns lazy.
study_cell <- function(seed) {
  set.seed(seed, kind = "Mersenne-Twister")
  pairs <- replicast::simulatePairs(2500, effectSd = 0.1, bias = 0.5)
  forecasts <- replicast::forecastReplication(pairs)
  list(forecasts, replicast::evaluateForecasts(forecasts), replicast::powerPrior(pairs))
}
environment(study_cell) <- baseenv()

test_that("forked children give the serial result after threads ran in the parent", {
  skip_on_cran()
  skip_on_os("windows")
  serial <- lapply(1:2, study_cell)
  expect_identical(parallel::mclapply(1:2, study_cell, mc.cores = 2L), serial)
})

test_that("a PSOCK cluster gives the serial result through future", {
  skip_on_cran()
  skip_if_not_installed("future")
  before <- future::plan(future::multisession, workers = 2L)
  on.exit(future::plan(before))
  serial <- lapply(1:2, study_cell)
  cells <- lapply(1:2, function(seed) future::future(study_cell(seed), seed = NULL))
  expect_identical(future::value(cells), serial)

  forecasts <- study_cell(1L)[[1L]]
  scored <- future::future(replicast::scoreForecasts(forecasts))
  expect_identical(future::value(scored), scoreForecasts(forecasts))
})

test_that("attaching the package loads none of those that it only suggests", {
  skip_on_cran()
  code <- "library(replicast); writeLines(loadedNamespaces())"
  loaded <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(code)), stdout = TRUE)
  expect_true("replicast" %in% loaded)
  expect_length(intersect(c("ggplot2", "generics", "rmarkdown", "knitr"), loaded), 0L)
})
