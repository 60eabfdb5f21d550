# Threads and progress of long jobs. Compiled code calls most of these.

thread_count <- function() {
  threads <- check_count(getOption("replicast.threads", 2L), 1, "options(replicast.threads)")
  as.integer(min(threads, 256))
}

wants_progress <- function() isTRUE(getOption("replicast.progress", interactive()))

# A verb with several long steps counts them here, so that it shows one figure for the whole call.
stages <- list2env(list(count = 1, done = 0, start = Inf))

# Lasts until the calling function ends.
begin_stages <- function(count) {
  if (wants_progress()) {
    list2env(list(count = count, done = 0, start = proc.time()[["elapsed"]]), stages)
    do.call(on.exit, list(quote(end_stages()), add = TRUE), envir = parent.frame())
  }
}

end_stages <- function() {
  if (has_run_long()) clear_progress()
  list2env(list(count = 1, done = 0, start = Inf), stages)
}

has_run_long <- function() stages$start < Inf && proc.time()[["elapsed"]] - stages$start > 2

# Returns the stage's `value`, which it evaluates first.
stage <- function(value) {
  force(value)
  if (stages$start < Inf) stages$done <- stages$done + 1
  report_progress(0)
  value
}

report_progress <- function(share) if (has_run_long()) show_progress(share)

# `share` is that of the current stage.
show_progress <- function(share) {
  percent <- 100 * min((stages$done + share) / stages$count, 1)
  if (wants_progress()) cat(sprintf("\rreplicast: %3.0f%%", percent), file = stderr())
}

clear_progress <- function() {
  if (wants_progress()) cat("\r", strrep(" ", 15L), "\r", sep = "", file = stderr())
}
