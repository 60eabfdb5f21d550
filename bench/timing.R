# What every benchmark shares. Each compares replicast with a peer in the same run.

source("tools/dependencies.R")

# Seconds per call of each function: the best of `rounds` rounds, each long enough for the clock.
# The functions take turns, because the state of R's heap changes the cost of a large result.
seconds_per_call <- function(..., least = 0.05, rounds = 4L) {
  time_calls <- function(f, calls) {
    start <- Sys.time()
    for (i in seq_len(calls)) f()
    as.double(Sys.time() - start, units = "secs")
  }
  first <- vapply(list(...), function(f) {
    calls <- 1
    while ((elapsed <- time_calls(f, calls)) < least) calls <- calls * 4
    c(calls = calls, elapsed = elapsed)
  }, c(calls = 0, elapsed = 0))
  best <- first["elapsed", ]
  for (i in rep(which(best < 3), rounds - 1L)) {
    best[i] <- min(best[i], time_calls(...elt(i), first["calls", i]))
  }
  unname(best / first["calls", ])
}

# One row of results. A slow peer may be timed on fewer elements, `peer_size`, than ours.
compare_speed <- function(case, size, ours, peer, target = 1, peer_size = size) {
  if (max(size, peer_size) >= 1e5) gc()
  us <- 1e6 * suppressMessages(suppressWarnings(seconds_per_call(ours, peer))) / c(size, peer_size)
  data.frame(case, size, ours_us = us[1L], peer_us = us[2L], ratio = us[2L] / us[1L], target)
}

# Prints rows from compare_speed(), the furthest below its target first, or hands them to run.R.
report_speed <- function(rows) {
  table <- do.call(rbind, rows)
  if (nzchar(Sys.getenv("REPLICAST_BENCH_ROWS"))) {
    return(saveRDS(table, tempfile(tmpdir = Sys.getenv("REPLICAST_BENCH_ROWS"))))
  }
  table <- table[order(table$ratio / table$target), ]
  table$met <- ifelse(table$ratio >= table$target, "yes", "NO")
  numbers <- c("size", "ours_us", "peer_us", "ratio", "target")
  table[numbers] <- lapply(table[numbers], formatC, digits = 3L, format = "fg", big.mark = ",")
  old <- options(width = 200L)
  on.exit(options(old))
  print(table, row.names = FALSE, right = FALSE)
}
