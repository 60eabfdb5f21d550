# Runs every speed benchmark, each in its own R, and prints one table with the worst gap first.
# Run from the repository's root, with replicast installed: Rscript bench/run.R

source("bench/timing.R")

scripts <- file.path("bench", c(
  "forecasts.R", "learned-speed.R", "power-prior.R", "replication-success.R", "bayes-factors.R",
  "design.R", "input.R", "workflow.R", "threads.R"
))
words <- unlist(lapply(scripts, function(script) {
  gsub("\"", "", utils::getParseData(parse(script, keep.source = TRUE))$text)
}))
untimed <- setdiff(getNamespaceExports("replicast"), words)
if (length(untimed) > 0L) stop("No benchmark times ", toString(untimed), ".")

folder <- tempfile()
dir.create(folder)
Sys.setenv(REPLICAST_BENCH_ROWS = folder)
for (script in scripts) {
  cat("\n==", script, "\n")
  if (system2(file.path(R.home("bin"), "Rscript"), script) != 0L) stop(script, " failed.")
}
Sys.unsetenv("REPLICAST_BENCH_ROWS")
cat("\n== Microseconds per element, and the peer's time over ours\n")
report_speed(lapply(list.files(folder, full.names = TRUE), readRDS))
