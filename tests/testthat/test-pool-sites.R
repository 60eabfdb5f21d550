five <- data.frame(
  to = 0.6, so = 0.15, tr = c(0.30, 0.05, 0.18, -0.08, 0.42), sr = c(0.10, 0.08, 0.12, 0.09, 0.15)
)
results <- c("tr", "sr", "tau", "pOrig", "share", "shareSe")

test_that("five sites give the values from 40-digit arithmetic", {
  pooled <- poolSites(five, threshold = 0.1)
  expect_close(
    with(pooled, c(tr, sr, tau^2, tau2Se, pOrig, share, shareSe)),
    c(0.1545408859, 0.08585595582, 0.02536959647, 0.025988302, 0.05805281662, 0.6339844448,
    0.2132623309),
    c(1e-9, 1e-9, 1e-9, 1e-7, 1e-9, 1e-9, 1e-9)
  )
  expect_close(pooled$shareLower, 0.6339844448 - qnorm(0.975) * 0.2132623309, 1e-8)
  expect_identical(c(pooled$shareUpper, pooled$sites), c(1, 5))
})

test_that("protzko2020 needs no arguments, and agrees with metafor", {
  pooled <- poolSites(protzko2020)
  originals <- subset(protzko2020, type == "original")
  originals <- originals[match(pooled$experiment, originals$experiment), ]
  expect_identical(
    list(pooled$to, pooled$so, pooled$no), list(originals$smd, originals$se, originals$n)
  )
  expect_identical(unique(pooled$scale), "smd")
  expect_snapshot(print(pooled, n = 4))
  skip_if_not_installed("metafor")
  for (i in seq_len(nrow(pooled))) {
    sites <- subset(protzko2020, experiment == pooled$experiment[i] & type != "original")
    fit <- metafor::rma(sites$smd, sei = sites$se, control = list(threshold = 1e-15, maxiter = 1e4))
    expect_close(
      with(pooled[i, ], c(tr, sr, tau^2, tau2Se)), c(fit$b, fit$se, fit$tau2, fit$se.tau2), 1e-9
    )
  }
})

test_that("the highest of several maxima is found", {
  set.seed(3)
  sites <- data.frame(experiment = rep(1:400, each = 5L), sr = log_uniform(2000, 0.01, 10))
  sites$tr <- sites$sr * rt(2000, 2)
  pooled <- poolSites(sites)
  shortfall <- mapply(function(site, tau) {
    best_on_grid(site$tr, site$sr) - restricted_likelihood(tau^2, site$tr, site$sr)
  }, split(sites, sites$experiment), pooled$tau)
  expect_lt(max(shortfall), 1e-10)
})

test_that("a shallow maximum next to the boundary is not stepped over", {
  tr <- c(-2.527815127, 0.006847461, 0.126795687, -0.048088478, 0.478507537)
  sr <- c(1.081449409, 0.688951199, 0.503365052, 2.740197352, 0.704387661)
  tau <- poolSites(data.frame(tr, sr))$tau
  expect_gte(restricted_likelihood(tau^2, tr, sr), best_on_grid(tr, sr))
  expect_gt(tau, 0)
})

test_that("two sites have a closed form, however unequal", {
  for (se in list(c(0.1, 0.2), c(1e-12, 0.5), c(1e-300, 1e-100))) {
    expect_close(poolSites(data.frame(tr = 0:1, sr = se))$tau^2, (1 - sum(se^2)) / 2, 1e-14)
  }
  same <- poolSites(data.frame(tr = c(1, 1), sr = c(3, 4)))
  expect_close(unlist(same[c("tr", "sr", "tau", "share", "shareSe")]), c(1, 2.4, 0, 1, NA))
})

test_that("sign, units and the order of the sites change nothing", {
  pooled <- unlist(poolSites(five, threshold = 0.1)[results])
  for (unit in c(1e-300, 1e300)) {
    mirrored <- transform(five[5:1, ] * unit, to = -to, tr = -tr)
    expect_close(
      unlist(poolSites(mirrored, threshold = 0.1 * unit)[results]),
      pooled * c(-unit, unit, unit, 1, 1, 1), 1e-13
    )
  }
})

test_that("a given tau is used, and heterogeneity is counted once", {
  single <- poolSites(five[1L, ], tau = 0.2)
  expect_close(single$pOrig, 2 * pnorm(-0.3 / sqrt(0.15^2 + 0.1^2 + 2 * 0.2^2)))
  expect_close(forecastReplication(single, "H")$sd, sqrt(0.15^2 + 0.1^2 + 2 * 0.2^2))
  expect_close(poolSites(five, tau = 0)$tr, weighted.mean(five$tr, 1 / five$sr^2))
  table <- cbind(rbind(five, five[1L, ]), id = c(1, 1, 1, 1, 1, 2), prior = c(rep(NA, 5L), 0.2))
  expect_close(poolSites(table, "id", tau = "prior")$tau^2, c(0.02536959647, 0.04), 1e-9)
  expect_argument_error(poolSites(table, "id", tau = "sr"), "`sr` must be the same for all sites")
})

test_that("every form of table gives the same pool, with the original's columns", {
  expected <- poolSites(five)[results]
  long <- cbind(
    kind = c("Original", rep("site", 5L)), field = "memory", lab = 0:5,
    effectSize(estimate = c(0.6, five$tr), se = c(0.15, five$sr), n1 = 20:25, n2 = 30, from = "smd")
  )
  pooled <- poolSites(long, type = "kind")
  expect_identical(pooled[results], expected)
  expect_identical(list(pooled$field, pooled$no1, pooled$lab), list("memory", 20, NULL))
  expect_argument_error(poolSites(long), "give `type = \"kind\"`")
  expect_match(poolSites(long[-1L, ])$note, "no original")

  accented <- read.csv(text = "experiment,tr,sr\nCaf\u00e9,1,1\nAds,1,1")
  Encoding(accented$experiment) <- "unknown"
  expect_identical(poolSites(accented, tau = 0)$experiment, accented$experiment)
  expect_identical(nrow(poolSites(five[0L, ])), 0L)
  skip_if_not_installed("metafor")
  long$type <- long$lab == 0
  escalc <- metafor::escalc(yi = estimate, sei = se, data = long[c("type", "estimate", "se")])
  expect_equal(suppressMessages(poolSites(escalc))[results], expected)
})

test_that("a bad site or pool is named, and costs no other", {
  bad <- rbind(five, data.frame(to = 0.6, so = 0.15, tr = c(NA, 1), sr = c(1, -1)))
  expect_warning(pooled <- poolSites(bad), "2 rows have values that were left out")
  expect_identical(pooled[results], poolSites(five)[results])
  expect_identical(pooled$note, "left out: `tr` in row 6 is missing, and 1 more")

  expect_refused(poolSites(five[1L, ]), "a single site needs `tau`", "sr")
  expect_refused(poolSites(bad[6L, ]), "no site that can be used", "sr")
  expect_refused(poolSites(data.frame(tr = c(-1e308, 1e308), sr = 1)), "beyond the range", "sr")
  expect_refused(poolSites(cbind(five, experiment = NA)), "`by` is missing", "sr")
  expect_refused(poolSites(cbind(five, scale = c("z", rep("smd", 4L)))), "differ in scale", "sr")
  several <- transform(five, to = 1:5, experiment = "a")
  expect_refused(poolSites(several), "different originals", "sr")
  expect_argument_error(poolSites(several[1:4]), "more than one original")
})

test_that("a call that is wrong as a whole is an error", {
  expect_argument_error(poolSites(five[1:2]), "must have the sites' results")
  expect_argument_error(poolSites(five, by = "lab"), "`by` must be the name of a column")
  expect_argument_error(poolSites(five, type = "to"), "`type` must be NULL")
  expect_argument_error(poolSites(protzko2020, type = "lab"), "\"original\" or TRUE in some row")
  expect_argument_error(poolSites(protzko2020, type = character()), "the name of one column")
  expect_argument_error(poolSites(five, tau = -1), "`tau` must be 0 or more")
  expect_argument_error(poolSites(poolSites(five)), "already pooled")
})

test_that("an original that is marked in other words is not pooled with its sites", {
  studies <- data.frame(type = c("Original study", "site", "site"), estimate = 3:1 / 10, se = 0.1)
  expect_argument_error(poolSites(studies), "It has \"Original study\"")
  expect_identical(poolSites(studies[-1L, ])$sites, 2L)
})
