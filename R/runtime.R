# Called from compiled code during long jobs.

thread_count <- function() {
  threads <- check_count(getOption("replicast.threads", 2L), 1, "options(replicast.threads)")
  as.integer(min(threads, 256))
}

wants_progress <- function() isTRUE(getOption("replicast.progress", interactive()))

show_progress <- function(share) {
  if (wants_progress()) cat(sprintf("\rreplicast: %3.0f%%", 100 * share), file = stderr())
}

clear_progress <- function() {
  if (wants_progress()) cat("\r", strrep(" ", 15L), "\r", sep = "", file = stderr())
}
