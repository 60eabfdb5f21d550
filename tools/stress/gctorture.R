# Every export with a garbage collection at each allocation inside compiled code, which exposes
# objects that are not protected. Run from the repository's root: tools/sanitize.sh gctorture

library(replicast)
source("tests/testthat/helper-sweep.R")
package <- asNamespace("replicast")

lazy_columns <- function(values) {
  lazy <- function() package$repeat_lazily_cpp(values, 40L, 3L)
  gctorture(torture)
  on.exit(gctorture(FALSE))
  changed <- lazy()
  changed[2L] <- values[3L]
  list(lazy()[c(1L, 40L)], rev(lazy()), changed, unserialize(serialize(lazy(), NULL)))
}

# nolint start: object_usage_linter. The linter does not see what source() defines.
# Each call, and the drop-ins also with named vectors, matrices and an error.
run_all <- function(calls) {
  outcomes <- lapply(calls, function(call) {
    set.seed(1)
    first <- utils::head(Filter(is.double, call$arguments), 1L)
    shapes <- list(identity, function(x) c(a = x, b = NA), function(x) matrix(x, 2L, 2L))
    if (length(first) == 0L) shapes <- shapes[1L]
    lapply(shapes, function(shape) observe(run_call(call, lapply(first, shape))))
  })
  c(outcomes, lapply(list(c(0.5, NA, 2), 1:3, c(TRUE, NA, FALSE), as.character(1:3)), lazy_columns))
}
# nolint end

calls <- sweep_numeric_calls(sweep_pairs(4L))
torture <- FALSE
expected <- run_all(calls)

torture <- TRUE
for (name in ls(package, pattern = "^[a-z].*_cpp$")) {
  binding <- package[[name]]
  body(binding) <- bquote({
    .(as.call(c(quote(list), lapply(names(formals(binding)), as.name))))
    before <- gctorture(TRUE)
    on.exit(gctorture(before))
    .(body(binding))
  })
  utils::assignInNamespace(name, binding, package)
}
invisible(compiler::enableJIT(0L))
same <- mapply(identical, run_all(calls), expected)
cat(sum(same), "of", length(same), "results are the same under gctorture\n")
quit(status = as.integer(!all(same)))
