# nolint start: object_usage_linter. The linter does not see other files' helpers.
# A call of the sweep made long enough for threads to start, with no two rows alike.
lengthen <- function(call, rows) {
  vary <- function(x) rep_len(x, rows) * (1 - seq_len(rows) / (8 * rows))
  is_single <- vapply(call$arguments, function(x) is.double(x) && length(x) == 1L, NA)
  varied <- setdiff(names(which(is_single)), c("folds", "level"))
  # Counts must stay whole.
  varied <- varied[!grepl("^(n|events|df|sign)", varied) | call$name == "simulatePairs"]
  call$arguments[varied] <- lapply(call$arguments[varied], function(x) {
    if (call$name %in% sweep_drawing) rows else vary(x)
  })
  if (call$name == "hMeanChiSqMu") call$arguments$mu <- vary(0.1)
  call
}
# nolint end

test_that("every export gives the same result on one thread and on two", {
  set.seed(1)
  pairs <- cbind(random_pairs(2000L), scale = "z", project = seq_len(200L))
  grouped <- c("evaluateForecasts", "compareForecasts", "tauSensitivity")
  for (call in sweep_numeric_calls(pairs)) {
    call <- lengthen(call, if (grepl("posterior|HPD", call$name)) 2000L else 60000L)
    if (call$name %in% grouped) call$arguments$by <- "project"
    results <- lapply(1:2, function(threads) {
      set.seed(1)
      with_options(list(replicast.threads = threads), observe(run_call(call)))
    })
    expect_true(identical(results[[1L]], results[[2L]]), label = call$name)
    expect_null(results[[2L]]$error, label = call$name)
  }
})

test_that("an error during a threaded job stops it and leaves R usable", {
  set.seed(1)
  pairs <- random_pairs(1e5)
  expected <- powerPrior(pairs[1:500, ])
  # R checks its time limit where it checks for Ctrl-C.
  stopped <- tryCatch(
    utils::capture.output(type = "message", {
      setTimeLimit(elapsed = 0.1, transient = TRUE)
      repeat powerPrior(pairs)
    }),
    interrupt = function(condition) TRUE, error = function(condition) TRUE, finally = setTimeLimit()
  )
  expect_true(stopped)
  expect_identical(powerPrior(pairs[1:500, ]), expected)
})

test_that("a verb with several stages shows one figure for all, and forgets it", {
  verb <- function() {
    begin_stages(4L)
    stages$start <- stages$start - 10
    stage(NULL)
    show_progress(0.5)
  }
  said <- with_options(list(replicast.progress = TRUE), capture.output(verb(), type = "message"))
  expect_match(paste(said, collapse = ""), "25%.*38%")
  expect_false(has_run_long())
})
