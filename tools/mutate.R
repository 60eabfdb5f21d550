# Breaks one formula at a time in a copy of the package, and fails unless a test notices each.
# Run from the repository's root: Rscript tools/mutate.R

# The file under src/core, its text, the broken text, and the test files to run.
mutations <- list(
  c("edgington.cpp", "(sum - 0.5) / weight", "(sum - 0.501) / weight", "success"),
  c("sceptical.cpp", "half_gap * half_gap + c * q * q", "half_gap * half_gap + c * q", "success"),
  c("interim.cpp", "std::sqrt(1.0 + c * f)", "std::sqrt(1.0 + c)", "success"),
  c("bayes_factors.cpp", "kSqrt2 * tau", "1.4142 * tau", "bayes"),
  c("scores.cpp", "2.0 * one->weight * other->weight", "one->weight * other->weight", "learned"),
  c("pooling.cpp", "2.0 / trace", "1.0 / trace", "pool"),
  c("effect/effect.cpp", "(n - 2.0) / n1", "(n - 1.0) / n1", "effect"),
  c("evaluation/binary.cpp", "(count(values) - 1.0)", "count(values)", "evaluate"),
  c("evaluation/paired.cpp", "ties / 48.0", "ties / 24.0", "compare"),
  c("math/kolmogorov.cpp", "2.0 * h - 1.0", "h - 1.0", "evaluate"),
  c("criteria/bayes_regions.cpp", "(1.0 + 1.0 / r)", "(1.0 + 0.99 / r)", "design"),
  c("power_prior/alpha_rule.cpp", "27.7 + 3.2", "5.0", "pprep")
)

copy <- file.path(tempfile(), "replicast")
library_path <- file.path(dirname(copy), "library")
dir.create(copy, recursive = TRUE)
dir.create(library_path)
parts <- c("DESCRIPTION", "NAMESPACE", "R", "data", "inst", "src", "tests")
invisible(file.copy(parts, copy, recursive = TRUE))
setwd(copy)
Sys.setenv(R_LIBS = paste(c(library_path, .libPaths()), collapse = .Platform$path.sep))
Sys.setenv(NOT_CRAN = "true", MAKEFLAGS = "-j2")

tests_pass <- function(filter) {
  flags <- c("INSTALL", "--no-byte-compile", "-l", shQuote(library_path), ".")
  if (tools::Rcmd(flags, stdout = FALSE, stderr = FALSE) != 0L) stop("The copy did not install.")
  run <- sprintf("setwd('tests'); testthat::test_check('replicast', filter = '%s')", filter)
  system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote(run)), FALSE, FALSE) == 0L
}

if (!tests_pass(paste(unique(vapply(mutations, `[`, "", 4L)), collapse = "|"))) {
  stop("The tests fail before anything is broken.")
}
noticed <- vapply(mutations, function(mutation) {
  path <- file.path("src", "core", mutation[1L])
  intact <- readLines(path)
  broken <- sub(mutation[2L], mutation[3L], intact, fixed = TRUE)
  if (identical(broken, intact)) stop(path, " no longer has ", mutation[2L], ".")
  writeLines(broken, path)
  on.exit(writeLines(intact, path))
  is_noticed <- !tests_pass(mutation[4L])
  cat(if (is_noticed) "noticed" else "MISSED ", path, "\n")
  is_noticed
}, NA)
quit(status = as.integer(!all(noticed)))
