printed <- function(x) paste(utils::capture.output(print(x)), collapse = " ")
original <- effectSize(r = 0.35, n = 103)

test_that("studies with like names, or none, are told apart", {
  long <- paste("Smith and Jones (2010), Experiment", 1:2)
  pairs <- data.frame(study = long, ro = c(0.4, 0.3), no = 60, rr = 0.1, nr = 150)
  results <- list(
    studyPairs(pairs), replicationPower(pairs, "meta"), forecastReplication(pairs, "N"),
    powerPrior(pairs)
  )
  for (result in results) expect_match(printed(result), "\\.\\.\\.\\w+ 1 .*\\.\\.\\.\\w+ 2 ")

  pairs <- data.frame(study = c("Wu", "Wu", NA), ro = 4:2 / 10, no = 60, rr = c(0.2, -0.2, 0.1))
  verdicts <- printed(assessReplication(cbind(pairs, nr = 150), "significance"))
  expect_match(verdicts, "Note on Wu (2): the effect reversed", fixed = TRUE)
  expect_match(verdicts, "not significant in 3.", fixed = TRUE)
})

test_that("the powers of one study at several sizes show those sizes", {
  power <- replicationPower(data.frame(ro = 0.4, no = 60, nr = c(111, 222)), "significance")
  expect_match(printed(power), "level +nr +conditional.* 111 .* 222 ")
  power <- replicationPower(data.frame(to = 0.4, so = 0.2, sr = c(0.111, 0.222)), "meta", "EB")
  expect_match(printed(power), "level +sr +EB.* 0.111 .* 0.222 ")
})

test_that("a pool without `by` is not named after the original's size", {
  sites <- studyPairs(effectSize(r = 0.4, n = 77), effectSize(r = 1:3 / 10, n = 100))
  expect_match(printed(poolSites(sites)), "share 1 +3 ")
})

test_that("a note on many results counts them, and odds ratios get a caution", {
  trial <- effectSize(oddsRatio = 0.5, lower = 0.3, upper = 0.83)
  design <- suppressWarnings(designReplication(trial))
  expect_match(printed(design), paste("Note on", sum(!is.na(design$sr)), "results: the number"))
  expect_match(printed(design), "clinical trial")
  expect_match(printed(forecastReplication(design[1L, 1:20], "L")), "clinical trial")
  expect_match(preregistration(design)[1L], "(OR = 0.5, standard error", fixed = TRUE)
})

test_that("rounding makes no ceiling reach its target, and no target certain", {
  # The predictive power of significance tends to pnorm(zo).
  weak <- data.frame(to = qnorm(0.797), so = 1)
  design <- suppressWarnings(designReplication(weak, "significance", prior = "predictive"))
  expect_match(printed(design), "max 79.7%")
  expect_match(printed(summary(design)), "none (0/1)", fixed = TRUE)
  design <- designReplication(original, "significance", 0.99995, "conditional")
  expect_match(preregistration(design), "A power of 99.995% needs")
})

test_that("a preregistration promises no size that the criterion does not set", {
  design <- designReplication(original, "meta", 0.95, "predictive", directional = FALSE)
  expect_identical(design$srSafe, Inf)
  expect_match(preregistration(design), "cannot set its size.$")
})
