# What every benchmark shares. Each compares replicast with a peer in the same run.

source("tools/dependencies.R")

# Seconds per call of `f`: the best of `rounds` rounds, each long enough for the clock.
seconds_per_call <- function(f, least = 0.05, rounds = 3L) {
  time_calls <- function(calls) {
    start <- Sys.time()
    for (i in seq_len(calls)) f()
    as.double(Sys.time() - start, units = "secs")
  }
  calls <- 1L
  while ((elapsed <- time_calls(calls)) < least) calls <- calls * 4L
  if (elapsed > 3) rounds <- 1L
  min(elapsed, vapply(rep(calls, rounds - 1L), time_calls, 0)) / calls
}

# One row of results. A slow peer may be timed on fewer elements, `peer_size`, than ours.
compare_speed <- function(case, size, ours, peer, target = 1, peer_size = size) {
  quiet <- function(f) suppressMessages(suppressWarnings(seconds_per_call(f)))
  if (max(size, peer_size) >= 1e5) gc()
  ours_us <- 1e6 * quiet(ours) / size
  peer_us <- 1e6 * quiet(peer) / peer_size
  data.frame(case, size, ours_us, peer_us, ratio = peer_us / ours_us, target)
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
