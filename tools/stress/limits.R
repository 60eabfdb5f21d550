# Long calls: Ctrl-C, progress, growth of time and memory, and refusals under a memory cap.
# Linux only; it needs 10 GB. Run from the repository's root:
#   Rscript tools/stress/limits.R [rows] [pattern of the calls to try]

library(replicast)
given <- commandArgs(trailingOnly = TRUE)
rows <- as.double(c(given, 1e7)[1L])

draw_pairs <- function(n) {
  so <- stats::runif(n, 0.05, 0.2)
  to <- stats::rnorm(n, 0.3, 0.2)
  data.frame(to, so, tr = stats::rnorm(n, 0.6 * to, 0.15), sr = 0.7 * so, scale = "z")
}
forecast <- function(n, method) forecastReplication(draw_pairs(n / length(method)), method)
draw_sites <- function(n) {
  transform(draw_pairs(n), experiment = ceiling(seq_len(n) / 5), to = 0.5, so = 0.1)
}
draw_text <- function(n) rep_len(sprintf("t(%d) = %.2f, p < .05", 10:1009, 2 + 1:1000 / 500), n)

# For each call, a function of the number of rows that makes its input, and the call itself.
cases <- list(
  forecastReplication = list(draw_pairs, function(x) forecastReplication(x, "L")),
  scoreForecasts = list(function(n) forecast(n, "L"), scoreForecasts),
  evaluateForecasts = list(function(n) forecast(n, "SH"), evaluateForecasts),
  compareForecasts = list(function(n) forecast(n, c("N", "SH")), compareForecasts),
  tauSensitivity = list(draw_pairs, function(x) tauSensitivity(x, tau = 0:3 / 20)),
  fitForecastModel = list(draw_pairs, function(x) fitForecastModel(x, folds = 0)),
  poolSites = list(draw_sites, poolSites),
  `poolSites, one pool` = list(function(n) draw_pairs(n)[c("tr", "sr")], poolSites),
  simulatePairs = list(identity, function(n) simulatePairs(n, bias = 0.5)),
  effectSize = list(draw_text, effectSize),
  assessReplication = list(draw_pairs, function(x) assessReplication(x, "scepticalControlled")),
  designReplication = list(draw_pairs, function(x) {
    designReplication(x[c("to", "so")], "significance", prior = "predictive")
  }),
  bfPPtheta = list(draw_pairs, function(x) bfPPtheta(x$tr, x$sr, x$to, x$so))
)
cases <- cases[grepl(c(given[-1L], "")[1L], names(cases))]

megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.double(gsub("\\D", "", line)) / 1024
}
clock <- function(pid = Sys.getpid()) {
  ticks <- as.double(strsplit(readLines(file.path("/proc", pid, "stat")), " ")[[1L]][14:15])
  c(wall = as.double(Sys.time()), cpu = sum(ticks) / 100)
}
collect <- function(child) {
  value <- parallel::mccollect(child)[[1L]]
  if (!is.double(value)) stop("The child process failed: ", value)
  value
}

# The time of a whole call, its peak memory over the size of input plus result, and its progress.
measure <- function(case, input, bare) {
  collect(parallel::mcparallel({
    options(replicast.progress = TRUE)
    cat("5", file = "/proc/self/clear_refs") # resets the peak
    start <- clock()
    said <- utils::capture.output(result <- suppressWarnings(case(input)), type = "message")
    taken <- clock() - start
    peak <- megabytes("VmHWM") - bare
    size <- as.double(object.size(input) + object.size(result)) / 2^20
    c(taken, peak = peak, memory = peak / size, progress = any(grepl("%", said)))
  }))
}

# The seconds from a SIGINT, sent once the call has used `after` seconds of CPU, until the child is
# back in control. On a busy machine CPU time is the fairer measure, so the smaller one counts.
delay_of_interrupt <- function(case, input, after) {
  expected <- evaluateForecasts(forecastReplication(RProjects))
  child <- parallel::mcparallel({
    tryCatch(
      {
        suppressWarnings(case(input))
        Sys.sleep(600)
      },
      interrupt = identity
    )
    stopped <- clock()
    stopifnot(identical(evaluateForecasts(forecastReplication(RProjects)), expected))
    stopped
  })
  give_up <- Sys.time() + 1 + 10 * after
  while (clock(child$pid)[["cpu"]] < after && Sys.time() < give_up) Sys.sleep(0.01)
  sent <- clock(child$pid)
  tools::pskill(child$pid, tools::SIGINT)
  min(collect(child) - sent)
}

try_case <- function(case) {
  collect(parallel::mcparallel({
    set.seed(1)
    bare <- megabytes("VmRSS")
    input <- case[[1L]](rows / 10)
    small <- measure(case[[2L]], input, bare)
    input <- case[[1L]](rows)
    gc()
    large <- measure(case[[2L]], input, bare)
    moments <- pmax(large[["cpu"]] * c(0.05, 0.2, 0.4, 0.6, 0.85), 0.05)
    delays <- vapply(moments, delay_of_interrupt, 0, case = case[[2L]], input = input)
    c(large, growth = large[["cpu"]] / small[["cpu"]], delay = max(delays))
  }))
}

# Each must be refused within a second by an R that may use 2 GB.
refusals <- c(
  "simulatePairs(1e10)", "rforecast(1e10, forecastReplication(RProjects))",
  "rposterior(1e10, powerPrior(RProjects))", "plotPP(0.4, 0.1, 0.5, 0.1, nGrid = 1e5)",
  "tauSensitivity(transform(many, id = 1:1e6), 'id', tau = 1:1e4 / 1e4)",
  "assessReplication(many, rep('significance', 1e4))",
  "replicationPower(many, rep('significance', 1e4))",
  "designReplication(many, rep('significance', 1e4))",
  "forecastReplication(transform(many, p = 0.5), external = setNames(rep('p', 1e4), 1:1e4))",
  "ci2p(1:1e6, 2:1000001, alternative = rep('two.sided', 1e4))",
  "z2p(1:1e10)", "pSceptical(2, 2, 1:1e10)"
)
seconds_to_refuse <- function(call) {
  script <- tempfile()
  writeLines(c(
    "library(replicast)",
    "many <- data.frame(to = rep(0.5, 1e6), so = 0.1, tr = 0.4, sr = 0.1, scale = 'z')",
    sprintf("time <- system.time(outcome <- tryCatch(%s, error = identity))", call),
    "cat(if (inherits(outcome, 'replicast_error')) sum(time[1:2]) else Inf)"
  ), script)
  said <- system(paste("ulimit -v 2000000; Rscript", script), intern = TRUE)
  as.double(c(said, Inf)[1L])
}

passed <- TRUE
for (name in names(cases)) {
  found <- as.list(try_case(cases[[name]]))
  # Sorting and caches make ten times the rows cost somewhat more than ten times the time.
  missed <- c(
    growth = found$growth > 15, memory = found$memory > 2, `Ctrl-C` = found$delay > 1,
    progress = min(found$wall, found$cpu) > 4 && !found$progress
  )
  passed <- passed && !any(missed)
  cat(
    sprintf("%-20s %5.1f s CPU, %4.1f x a tenth;", name, found$cpu, found$growth),
    sprintf("peak %4.0f MB, %.1f x input + result;", found$peak, found$memory),
    sprintf("Ctrl-C %.2f s;", found$delay), if (found$progress) "progress;",
    sprintf("MISSED %s", names(which(missed))), "\n"
  )
}
for (call in if (length(given) < 2L || given[2L] == "refusals") refusals) {
  seconds <- seconds_to_refuse(call)
  passed <- passed && seconds < 1
  cat(if (seconds < 1) "refused in" else "MISSED", sprintf("%.2f s: %s\n", seconds, call))
}
quit(status = as.integer(!passed))
