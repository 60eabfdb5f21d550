# Installs replicast with whatever it needs, and runs its tests.
# Run from the repository's root: Rscript tools/test.R
# Tests that need a suggested package skip without it.

source("tools/dependencies.R")
install_missing("testthat (>= 3.1.6)")
install_replicast()

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  package = "replicast", load_package = "installed", reporter = "check", stop_on_failure = FALSE
))
failed <- sum(results$failed, results$error)
cat(sum(results$passed), "passed,", failed, "failed,", sum(results$skipped), "skipped\n")
quit(status = as.integer(failed > 0L))
