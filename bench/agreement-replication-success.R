# Compares the 32 functions with ReplicationSuccess on ordinary random inputs, over every option, in
# value and in shape. Each disagreement must be of a kind that `?replicast-migration` lists, and is
# settled against the definition. Fails if one is left over.
# Run from the repository's root: Rscript bench/agreement-replication-success.R [CALLS [PATTERN]]

source("tools/dependencies.R")
install_missing("ReplicationSuccess")
library(replicast)
arguments <- replace(c("1000", ""), seq_along(commandArgs(TRUE)), commandArgs(TRUE))
set.seed(1L)

one_of <- function(...) sample(c(...), 1L)
z_values <- function(n) sample(c(-1, 1), n, TRUE, c(1, 3)) * runif(n, 0.2, 5)
four_ways <- function() one_of("two.sided", "one.sided", "less", "greater")

# How to draw `n` values of an argument, by its name.
draws <- list(
  zo = z_values, zr = z_values, zi = z_values, z = z_values, thetao = rnorm, thetar = rnorm,
  c = function(n) exp(rnorm(n, 0.3)), f = runif, p = runif, po = function(n) runif(n, 0, 0.06),
  level = function(n) runif(n, 0.002, 0.1), alpha = function(n) runif(n, 0.001, 0.05),
  power = function(n) runif(n, 0.3, 0.95), conf.level = function(n) runif(1L, 0.8, 0.99),
  h = function(n) rexp(n) * one_of(0, 1), tau = function(n) rexp(n, 5), r = function(n) 1 + rexp(n),
  shrinkage = function(n) runif(n, 0, 0.5), seo = function(n) runif(n, 0.05, 0.5),
  ser = function(n) runif(n, 0.05, 0.5), lower = runif, upper = function(n) 1 + rexp(n),
  thetahat = function(n) rnorm(n, 1), se = function(n) runif(n, 0.2, 1),
  w = function(n) runif(n, 0.5, 3), mu = function(n) rnorm(1L),
  n = function(n) sample(2:4, n, TRUE),
  strict = function(n) one_of(TRUE, FALSE), ratio = function(n) one_of(TRUE, FALSE),
  antilog = function(n) one_of(TRUE, FALSE), bound = function(n) one_of(TRUE, FALSE),
  designPrior = function(n) one_of("conditional", "predictive", "EB"),
  alternative = function(n) four_ways(), pr = runif
)

# Arguments that stand in for one another: one of these sets is left out.
left_out <- list(
  pEdgington = list(c("po", "pr"), c("zo", "zr"), c("po", "zr")), powerEdgington = list("zo", "po"),
  sampleSizeEdgington = list("zo", "po"), pReplicate = list("zo", "po"), pIntrinsic = list("p", "z")
)

draw_arguments <- function(name) {
  defaults <- formals(getExportedValue("ReplicationSuccess", name))
  n <- if (startsWith(name, "hMean")) one_of(2:5) else one_of(1L, 1L, 2L)
  x <- lapply(stats::setNames(nm = names(defaults)), function(argument) {
    is_option <- is.call(defaults[[argument]]) && identical(defaults[[argument]][[1L]], quote(c))
    if (is_option) one_of(eval(defaults[[argument]])) else draws[[argument]](n)
  })
  if (name %in% names(left_out)) x[sample(left_out[[name]], 1L)[[1L]]] <- NULL
  for (i in which(lengths(x) == 2L & !startsWith(name, "hMean"))) {
    shape <- one_of("plain", "plain", "named", "matrix")
    if (shape == "named") names(x[[i]]) <- paste0(names(x)[i], 1:2)
    if (shape == "matrix") x[[i]] <- matrix(x[[i]], 1L, dimnames = list("row", c("a", "b")))
  }
  x
}

run <- function(name, x, ..., package = "replicast") {
  f <- getExportedValue(package, name)
  tryCatch(suppressWarnings(do.call(f, utils::modifyList(x, list(...)))), error = identity)
}

shape <- function(x) {
  if (is.list(x)) {
    return(list(attributes(x)[sort(names(attributes(x)))], lapply(x, shape)))
  }
  list(is.character(x), length(x), dim(x), dimnames(x), names(x))
}

difference <- function(ours, theirs, floor = 1e-300) {
  if (is.character(ours) || is.character(theirs)) {
    return(if (identical(ours, theirs)) 0 else Inf)
  }
  ours <- unlist(ours, use.names = FALSE)
  theirs <- unlist(theirs, use.names = FALSE)
  error <- abs(ours - theirs) / pmax(abs(ours), floor)
  error[which(ours == theirs | (is.na(ours) & is.na(theirs)))] <- 0
  max(replace(error, is.na(error), Inf))
}

# The peer's own accuracy: relative, and absolute below `floor`, since it takes tails as 1 - p.
accuracy <- function(name, x) {
  searches <- identical(x$type, "controlled")
  integrates <- name %in% c("T1EpSceptical", "PPpSceptical")
  if (name == "hMeanChiSqCI") {
    list(tolerance = 1e-3, floor = 1)
  } else if (searches || integrates) {
    list(tolerance = 1e-3, floor = 1e-6)
  } else {
    list(tolerance = 1e-8, floor = 1e-6)
  }
}

# Definitions, by adaptive quadrature in R ---------------------------------------------------------

tails <- function(x) 1 + (x$alternative == "two.sided")

sceptical_z <- function(x) {
  a <- x$zo^2
  b <- x$zr^2
  sqrt(2 * a * b / (a + b + sqrt((a - b)^2 + 4 * x$c * a * b)))
}

null_tail <- Vectorize(function(z, c) {
  integrand <- function(x) exp(-z^2 * (1 + sqrt(1 + (c - 1) * sin(x)^2)) / sin(x)^2)
  2 / pi * integrate(integrand, 0, pi / 2, rel.tol = 1e-11, abs.tol = 0)$value
})

critical_value <- function(x) {
  nominal <- -qnorm(x$level / tails(x))
  controlled <- Vectorize(function(level, c) {
    miss <- function(z) log(null_tail(z, c) / (2 * level / tails(x))^2)
    uniroot(miss, c(0.01, 4) / (1 + c)^0.25, extendInt = "downX", tol = 1e-13)$root
  })
  switch(x$type,
    nominal = nominal,
    golden = nominal / sqrt((1 + sqrt(5)) / 2),
    controlled = controlled(x$level, x$c)
  )
}

threshold <- function(zo, c, z) ifelse(abs(zo) > z, z * sqrt(abs(1 + c / (zo^2 / z^2 - 1))), Inf)

sceptical_power <- function(x) {
  s <- pmax(1 - (1 + x$h) / x$zo^2, 0)
  mean <- abs(x$zo) * sqrt(x$c) * if (x$designPrior == "EB") s else 1 - x$shrinkage
  variance <- list(conditional = 0, predictive = 1 + 2 * x$h, EB = s * (1 + x$h) + x$h)
  sd <- sqrt(1 + x$c * variance[[x$designPrior]])
  t <- threshold(x$zo, x$c, critical_value(x))
  pnorm(mean, t, sd) + (isTRUE(x$strict) && tails(x) == 2) * pnorm(-mean, t, sd)
}

project_power <- function(x) {
  signs <- c(1, -1)[seq_len(tails(x))]
  for_one <- function(mean, c, z) {
    either_sign <- function(f, mean) Reduce(`+`, lapply(signs * mean, f))
    integrand <- function(zo) {
      either_sign(function(m) dnorm(zo, m), mean) *
        either_sign(function(m) pnorm(m - threshold(zo, c, z)), mean * sqrt(c))
    }
    integrate(integrand, z, Inf, rel.tol = 1e-11, abs.tol = 0)$value
  }
  mapply(for_one, qnorm(x$power) - qnorm(x$alpha / tails(x)), x$c, critical_value(x))
}

# The power is the target at each size that was found, and below it on a grid of smaller ones.
is_least_size <- function(x, size) {
  all(vapply(seq_along(size), function(i) {
    row <- lapply(x, function(values) values[[min(i, length(values))]])
    power_at <- function(c) sceptical_power(c(row, list(c = c)))
    found <- !is.na(size[i])
    smaller <- if (found) size[i] * c(0.01, 0.3, 0.9) else 10^(-2:4)
    all(power_at(smaller) < row$power) && (!found || abs(power_at(size[i]) - row$power) < 1e-8)
  }, NA))
}

harmonic_p <- function(x, mu) {
  z <- (x$thetahat - mu) / x$se
  suits <- c(greater = all(z >= 0), less = all(z <= 0), two.sided = abs(sum(sign(z))) == length(z))
  share <- if (x$alternative == "none") 1 else tails(x) / 2^length(z) * suits[[x$alternative]]
  2 * share * pnorm(-sum(sqrt(x$w)) / sqrt(sum(x$w / z^2)))
}

# For each function, the listed fault and a test that our result, not the peer's, is right.
matches <- function(definition) function(x, ours) difference(ours, definition(x)) < 1e-8
settled <- list(
  zSceptical = list("takes its shape from c", matches(sceptical_z)),
  pSceptical = list("inexact controlled tail", matches(function(x) {
    p <- sqrt(null_tail(sceptical_z(x), x$c))
    if (tails(x) == 2) p else ifelse(x$zo * x$zr > 0, p / 2, 1 - p / 2)
  })),
  levelSceptical = list("coarse root", matches(function(x) tails(x) * pnorm(-critical_value(x)))),
  T1EpSceptical = list("inexact tail or coarse root", matches(function(x) {
    null_tail(critical_value(x), x$c) * tails(x)^2 / 4
  })),
  PPpSceptical = list("inexact integral or coarse root", matches(project_power)),
  effectSizeReplicationSuccess = list("coarse root", matches(function(x) {
    zr <- threshold(x$zo, x$c, critical_value(x))
    ifelse(is.finite(zr), zr / sqrt(x$c) / abs(x$zo), NA)
  })),
  powerReplicationSuccess = list("coarse root", matches(sceptical_power)),
  sampleSizeReplicationSuccess = list("h ignored, search limits, false NaN", is_least_size),
  pReplicate = list("sign of zo", matches(function(x) {
    zo <- if (is.null(x$zo)) qnorm(x$po / tails(x)) else x$zo
    pnorm(abs(zo) / sqrt(1 + 1 / x$c))
  })),
  pBox = list("first c only, or stops", matches(function(x) {
    p <- 2 * pnorm(-run("zBox", x))
    if (tails(x) == 2) p else ifelse(x$zo * x$zr > 0, p / 2, 1 - p / 2)
  })),
  zBox = list("first c only", matches(function(x) {
    z <- -qnorm(x$level / tails(x))
    ifelse(abs(x$zo) > z, abs(x$zr) * z / threshold(x$zo, x$c, z), NA)
  })),
  hMeanChiSqMu = list("wrong direction", function(x, ours) {
    harmonic_p(x, x$mu) == 0 && (is.character(ours) || is.nan(ours))
  }),
  hMeanChiSqCI = list("stops, or absolute tolerance", function(x, ours) {
    limits <- setdiff(ours$CI[is.finite(ours$CI)], x$thetahat)
    if (length(limits) == 0L) {
      return(1 - x$conf.level >= tails(x) / 2^length(x$se))
    }
    difference(vapply(limits, harmonic_p, 0, x = x), 1 - x$conf.level) < 1e-8
  })
)

# Run ----------------------------------------------------------------------------------------------

compare_call <- function(name) {
  x <- draw_arguments(name)
  ours <- run(name, x)
  theirs <- run(name, x, package = "ReplicationSuccess")
  answered <- !inherits(ours, "error") && !inherits(theirs, "error")
  same_shape <- answered && identical(shape(ours), shape(theirs))
  needed <- accuracy(name, x)
  if (same_shape && difference(ours, theirs, needed$floor) <= needed$tolerance) {
    return("agree")
  }
  # A fault in the values never excuses another shape, unless the shape is part of the fault.
  may_settle <- same_shape || !answered || name %in% c("hMeanChiSqMu", "zSceptical")
  is_right <- settled[[name]][[2L]]
  if (may_settle && !is.null(is_right) && isTRUE(is_right(lapply(x, c), ours))) {
    return("settled")
  }
  message(name, deparse1(x), "\n  ours: ", deparse1(ours), "\n  peer: ", deparse1(theirs))
  "unexplained"
}

functions <- grep(arguments[2L], sort(getNamespaceExports("ReplicationSuccess")), value = TRUE)
counts <- t(vapply(functions, function(name) {
  stopifnot(identical(formals(name), formals(getExportedValue("ReplicationSuccess", name))))
  outcomes <- replicate(as.integer(arguments[1L]), compare_call(name))
  table(factor(outcomes, c("agree", "settled", "unexplained")))
}, integer(3L)))
fault <- vapply(functions, function(name) toString(settled[[name]][[1L]]), "")
options(width = 200L)
print(data.frame(counts, fault = ifelse(counts[, "settled"] > 0L, fault, "")), right = FALSE)
quit(status = as.integer(sum(counts[, "unexplained"]) > 0L))
