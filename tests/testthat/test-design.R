study <- effectSize(d = 0.45, n1 = 40, n2 = 40)
design <- function(...) suppressWarnings(designReplication(...))
power_at <- function(to, so, sr, ...) replicationPower(data.frame(to, so, sr), ...)$power
size_for <- function(to, so, ...) design(data.frame(to, so), ...)

test_that("power and size match the reference values", {
  reference <- read_reference("design.csv")
  for (x in split(reference, reference[c("criterion", "prior")], drop = TRUE)) {
    ask <- function(verb, columns, ...) {
      ask_criterion(
        verb, x[c(columns, "margin", "tau")], x$criterion[1L], ...,
        prior = x$prior[1L], level = x$level, directional = FALSE
      )
    }
    expect_close(ask(replicationPower, c("to", "so", "sr"))$power, x$power, 1e-10, floor = 1)
    expect_close(ask(designReplication, c("to", "so"), power = x$target)$sr, x$sr_needed, 1e-8)
  }
})

test_that("power is the mass of the estimates whose statistic passes, and the simulated rate", {
  set.seed(51)
  x <- ordinary_pairs(8)
  sd <- sqrt(x$so^2 + 2 * x$tau^2 + x$sr^2)
  row <- rep(1:8, each = 500L)
  simulated <- take_rows(x, row)
  simulated$tr <- rnorm(length(row), x$to[row], sd[row])
  for (id in criterion_ids) {
    power <- ask_criterion(replicationPower, x, id, "predictive", directional = FALSE)$power
    expect_close(power, power_from_statistic(x, id, x$to, sd), 1e-9, floor = 1)
    power <- ask_criterion(replicationPower, x, id, "predictive")$power
    surplus <- sum(ask_criterion(assessReplication, simulated, id)$success - power[row])
    expect_lt(abs(surplus), 4 * sqrt(sum(500 * power * (1 - power))), label = id)
  }
})

test_that("the size is the smallest that reaches the target, whatever the sign and unit", {
  set.seed(52)
  x <- ordinary_pairs(12)[c("to", "so", "margin", "tau", "scale")]
  for (id in criteria_with_size) {
    found <- ask_criterion(designReplication, x, id, power = 0.6)
    solved <- is.finite(found$sr)
    expect_gt(sum(solved), 0L)
    expect_true(all(found$power[solved] >= 0.6 & found$maxPower[solved] >= found$power[solved]))
    expect_true(all(found$maxPower[!solved] < 0.6))
    found <- found[solved, ]
    expect_close(power_cpp(plan_of(found), found$sr), 0.6)
    expect_close(power_cpp(plan_of(found), 1 / sqrt(found$n - 3)), found$power)
    expect_true(all(power_cpp(plan_of(found), 1 / sqrt(found$n - 4)) < 0.6))

    plain <- ask_criterion(designReplication, x, id, prior = "EB")
    for (unit in c(-1e-300, 1e300)) {
      moved <- ask_criterion(designReplication, change_units(x, unit), id, prior = "EB")
      expect_close(moved$c, plain$c)
      expect_close(moved$maxPower, plain$maxPower, floor = 1)
    }
  }
})

test_that("power and size are those of the drop-ins and the forecasts", {
  zo <- c(2.3, 3, -4.5)
  for (prior in c("conditional", "predictive", "EB")) {
    expected <- powerSignificance(zo, 4, designPrior = prior)
    expect_close(power_at(zo, 1, 0.5, "significance", prior), expected, 1e-13)
    expect_close(
      size_for(zo, 1, "significance", prior = prior)$c,
      sampleSizeSignificance(zo, 0.8, designPrior = prior), 1e-13
    )
    for (type in c("Golden", "Controlled")) {
      id <- paste0("sceptical", type)
      type <- tolower(type)
      expected <- powerReplicationSuccess(zo, 4, designPrior = prior, type = type)
      expect_close(power_at(zo, 1, 0.5, id, prior), expected, 1e-13)
      expected <- sampleSizeReplicationSuccess(zo, 0.55, designPrior = prior, type = type)
      expect_close(size_for(zo, 1, id, 0.55, prior)$c, expected, 1e-13)
    }
  }
  forecasts <- forecastReplication(RProjects, c("H", "SH", "L"))
  power <- replicationPower(RProjects, "significance", c("predictive", "EB", "learned"), tau = 0.08)
  expect_close(power$power, forecasts$pSignificant, 1e-13)
})

test_that("it is right in the cases that are easy to get wrong", {
  literal <- function(...) power_at(..., prior = "predictive", directional = FALSE)
  expect_close(
    literal(c(0.3, 0.325524, 3, 0.28), 0.1, c(0.05, 0.05, 1, 0.2), "bfSceptical"),
    c(0.5658574577, 0.7469565855, 0.7667023768, 0), 1e-9
  )
  expect_close(literal(-0.25, 0.1, c(0.05, 0.1), "meta"), c(0.8812931111, 0.6210788560), 1e-9)
  expect_close(size_for(-0.5, 0.1, "significance", 0.95, "predictive", 0.05)$sr, 0.1355406717, 1e-9)
  expect_close(size_for(0.5, 0.1, "scepticalNominal", 0.975, "predictive")$sr, 0.1030504799, 1e-9)
  expect_close(size_for(0.245, 0.1, "scepticalNominal", 0.1, "conditional")$sr, 0.2717313996, 1e-9)
})

test_that("a size keeps its digits when the original barely leaves room for a success", {
  zo <- qnorm(0.975) + 1e-7
  sr <- size_for(zo, 1, "scepticalGolden", prior = "conditional")$sr
  expect_close(power_at(zo, 1, sr, "scepticalGolden", "conditional"), 0.8, 1e-7)
})

test_that("the highest power is found among peaks that lie close together", {
  x <- data.frame(to = 2.67687, so = 0.78462, margin = 3.62948, tau = 0, scale = "z")
  ask <- function(verb, x) {
    ask_criterion(verb, x, "bfEquality", prior = "learned", level = 0.41986, sites = 5)
  }
  on_grid <- ask(replicationPower, cbind(x, sr = seq(0.5, 3, by = 0.002)))$power
  expect_close(ask(designReplication, x)$maxPower, max(on_grid), 1e-6)
})

test_that("the answer is in participants, per group and in total", {
  expect_no_message(found <- designReplication(study, "significance", prior = "predictive"))
  expect_identical(c(found$n, found$n1, found$n2, found$no), c(296, 148, 148, 80))
  expect_output(print(found), "in total \\(per group\\).*296 \\(148\\)")
  lossy <- design(study, "significance", prior = "predictive", attrition = 0.2)
  expect_identical(c(lossy$n, lossy$n1, lossy$nAnalysed), c(370, 185, 296))
  expect_identical(lossy$power, found$power)
  unequal <- design(study, "significance", prior = "predictive", allocation = 0.25)
  exact <- (1 / (0.25 * 0.75) + study$estimate^2 / 2) / found$sr^2
  expect_identical(c(unequal$n1, unequal$n2), ceiling(exact * c(0.25, 0.75)))
  correlation <- effectSize(r = 0.3, n = 80)
  single <- design(correlation, "significance", 0.8, "conditional", attrition = 0.5)
  expect_identical(single$n, 2 * ceiling(3 + ((qnorm(0.975) + qnorm(0.8)) / atanh(0.3))^2))
  unsized <- size_for(0.3, 0.1, "significance", prior = "predictive")
  expect_match(unsized$note, "needs the original's")
  expect_close(unsized$power, 0.8)
})

test_that("an unattainable target is a row with the highest power, and one warning", {
  expect_warning(
    found <- designReplication(study, "scepticalGolden", prior = "predictive"),
    "unattainable: the power is at most 0.513",
    class = "replicast_warning_rows"
  )
  expect_identical(c(found$sr, found$n, found$power), rep(NA_real_, 3))
  at_limit <- size_for(0, 0.1, "significance", 0.5, "predictive")
  expect_identical(at_limit$sr, NA_real_)
  expect_close(size_for(0.1, 0.1, "significance", 0.9, "predictive")$maxPower, pnorm(1))
})

test_that("curves that are not monotone are described", {
  dipping <- size_for(0.35, 0.1, "meta", 0.95, "predictive", directional = FALSE, scale = "z")
  expect_identical(dipping$sr, Inf)
  expect_close(dipping$srSafe, 0.1113, 5e-4)
  expect_identical(dipping$n, ceiling(3 + 1 / dipping$srSafe^2))
  expect_match(dipping$note, "middling ones do not")
  carried <- size_for(1, 0.1, "meta", 0.9, "predictive", directional = FALSE)
  expect_identical(c(carried$sr, carried$srSafe, carried$power), c(Inf, Inf, 1))
  expect_match(carried$note, "any size")
  falling <- size_for(0.21, 0.1, "meta", 0.99, "predictive", 0.025, directional = FALSE)
  expect_match(falling$note, "a large one does not")
  expect_close(size_for(0.35, 0.1, "meta", 0.95, "predictive")$sr, dipping$srSafe)
  expect_match(size_for(0.245, 0.1, "scepticalNominal", 0.1, "conditional")$note, "falls short")
})

test_that("the informative prior and empirical Bayes follow their formulas, with the sign", {
  expect_close(power_at(0.3, 0.1, 0.05, "significance", "informative", priorSd = 0), 0.025)
  spread <- 0.1^2 + 0.05^2
  weights <- c(1 - spread / 0.2^2, 0.2^2 / (0.2^2 + spread))
  mean <- weights * 0.3 + (1 - weights) * 0.1
  expected <- pnorm((mean - qnorm(0.975) * 0.08) / sqrt(weights * spread + 0.05^2 + 0.08^2))
  found <- power_at(
    -0.3, 0.1, 0.08, "significance", c("EB", "informative"),
    tau = 0.05, priorMean = -0.1, priorSd = 0.2
  )
  expect_close(found, expected)
})

test_that("the settings of single criteria move their regions", {
  x <- data.frame(to = c(0.25, -0.3), so = 0.1, sr = 0.1)
  control <- list(edgingtonWeight = 2, bfDefaultMean = -0.2, powerPriorX = 3, powerPriorY = 0.5)
  scores <- qnorm(ppoints(4000))
  for (id in c("edgington", "bfDefault", "bfPowerPrior")) {
    ask <- function(verb, x, ...) {
      verb(x, id, ..., directional = FALSE, scale = "z", control = control)
    }
    outcomes <- cbind(x, tr = x$to + 0.1 * rep(scores, each = 2L))
    rate <- rowMeans(matrix(ask(assessReplication, outcomes)$success, 2L))
    expect_close(ask(replicationPower, x, "conditional")$power, rate, 5e-4, floor = 1)
  }
})

test_that("several sites shrink the share of heterogeneity, which is counted once", {
  sd <- sqrt(0.1^2 + 0.08^2 + (0.08^2 + 0.2^2) / 5)
  se <- c(random = sqrt((0.2^2 + 0.08^2) / 5), fixed = 0.2 / sqrt(5))
  for (analysis in names(se)) {
    ask <- function(f, ...) f(..., prior = "predictive", tau = 0.08, sites = 5, analysis = analysis)
    power <- pnorm((0.3 - qnorm(0.975) * se[[analysis]]) / sd)
    expect_close(ask(power_at, 0.3, 0.1, 0.2, "significance"), power)
    found <- ask(size_for, 0.3, 0.1, "significance", power, scale = "z")
    expect_close(c(found$sr, found$nTotal), c(0.2, 5 * 28))
    expect_close(ask(power_at, 0.3, 0.1, 0.2, "predictionInterval"), 0.95)
  }

  sites <- data.frame(to = 0.6, so = 0.15, tr = c(0.3, 0.05, 0.18, -0.08), sr = 0.1)
  pooled <- poolSites(sites)
  expect_no_message(found <- replicationPower(pooled, "significance", "predictive"))
  sd <- sqrt(0.15^2 + pooled$tau^2 + pooled$sr^2)
  expect_close(found$power, pnorm((0.6 - qnorm(0.975) * pooled$sr) / sd))
  expect_argument_error(replicationPower(pooled, "meta", "EB", sites = 2), "`sr` is pooled")
  expect_no_message(further <- design(pooled, "significance", prior = "predictive"))
  alone <- size_for(0.6, 0.15, "significance", 0.8, "predictive", tau = pooled$tau)
  expect_identical(further$sr, alone$sr)
  expect_identical(c(further$sites, further$sitesPooled), c(1, 4))
})

test_that("the learned prior joins where the scale is known, and takes a model", {
  x <- data.frame(to = 0.3, so = 0.1, sr = 0.08)
  expect_message(unscaled <- replicationPower(x, "meta"), "learned prior is left out")
  expect_identical(unscaled$prior, c("conditional", "predictive", "EB"))
  expect_error(replicationPower(x, "meta", "learned"), class = "replicast_error_scale")
  expect_warning(
    replicationPower(x[c(1, 1), ], "meta", "learned", scale = c("z", "other")), "does not convert"
  )
  model <- shippedForecastModel()
  model$coefficients[["fraction"]] <- 0.4
  own <- replicationPower(x, "significance", "learned", model = model, scale = "smd")
  expect_close(own$power, forecastReplication(x, "L", model = model, scale = "smd")$pSignificant)
  both <- rbind(own, replicationPower(x, "significance", "learned", scale = "smd"))
  expect_identical(power_cpp(plan_of(both), both$sr), both$power)
  expect_message(replicationPower(x, "meta", "EB", model = model), "`model` is not used")
})

test_that("one bad row costs no other, and an empty table gives an empty result", {
  x <- data.frame(to = c(0.3, 0.3, 1e-300, 0.3), so = c(0.1, -1, 1e300, 0.1), scale = "z")
  expect_warning(found <- designReplication(x, "meta", prior = "EB"), "2 of 4 rows")
  expect_identical(found$n[c(2, 3, 4)], c(NA, NA, found$n[1L]))
  expect_match(found$note[3L], "orders of magnitude")
  expect_output(print(found), "must be positive")
  expect_identical(is.na(preregistration(found)), c(FALSE, TRUE, TRUE, FALSE))
  empty <- designReplication(x[0, ], scale = "z")
  expect_identical(c(nrow(empty), nrow(summary(empty))), c(0L, 0L))
  expect_length(preregistration(empty), 0L)
  expect_identical(nrow(replicationPower(RProjects[0, ])), 0L)
})

test_that("wrong arguments are named", {
  refuses <- function(pattern, ...) expect_argument_error(designReplication(study, ...), pattern)
  refuses("write 0.8", power = 80)
  refuses("at most 1 - 1e-8", power = 1 - 1e-15)
  for (id in criteria_without_size) refuses("must be one that has a sample size", id)
  refuses("failure to reject.*smallTelescopesSize", "smallTelescopes")
  refuses("does not measure evidence", "atLeastAsLarge")
  refuses("`prior` must be one of", prior = "flat")
  refuses("`priorSd` must be given", prior = "informative")
  refuses("`sites` must be a whole number", sites = 2.5)
  refuses("`attrition` must be below 1", attrition = 1)
  refuses("`analysis` must be one of", analysis = "mixed")
  expect_argument_error(smallTelescopesSize(study, power = 0.04), "above `level`")
  expect_argument_error(preregistration(study), "a result of designReplication")
  expect_argument_error(preregistration(design(study, "meta")["n"]), "all its columns")
  expect_argument_error(preregistration(design(study, "meta"), "tost"), "`criterion` must be")
})

test_that("the small-telescopes size rejects the small effect with the target probability", {
  found <- smallTelescopesSize(data.frame(ro = c(0.3, -0.1), no = 103), attrition = 0.5)
  expect_close(pnorm(abs(found$smallEffect) / 0.1 - qnorm(0.975)), 1 / 3)
  expect_close(found$c, 2.64, 2e-3)
  expect_identical(found$n, 2 * ceiling(100 * found$c + 3))
  expect_true(all(found$power >= 0.8 & found$power < 0.802))
  edge <- data.frame(to = 0.3, so = 0.1, tr = qnorm(0.8) * found$sr[1L], sr = found$sr[1L])
  expect_close(assessReplication(edge, "smallTelescopes")$statistic, 0.05)
})

test_that("summaries add up the rows", {
  power <- replicationPower(RProjects, "significance", "EB")
  expect_close(summary(power, by = "project")$expected, c(rowsum(power$power, power$project)))
  sizes <- design(RProjects, "scepticalGolden", prior = "predictive")
  found <- summary(sizes)
  expect_identical(found$attainable, as.double(sum(!is.na(sizes$sr))))
  expect_identical(c(found$studies, found$totalN), c(143, sum(sizes$n, na.rm = TRUE)))
})

test_that("the printout shows a size that hangs on the original's rounding", {
  x <- data.frame(to = 1.995 * 0.2264, so = 0.2264, no1 = 40, no2 = 40, scale = "smd")
  expect_output(print(design(x, "scepticalGolden", prior = "conditional")), "Very sensitive")
  stable <- design(x, "significance", prior = "conditional")
  expect_no_match(capture_output(print(stable)), "sensitive")
})

test_that("a design prints alike with factors, and as data once its terms are changed", {
  found <- design(study, c("twoTrials", "bfReplication"))
  changed <- found
  changed[c("criterion", "prior")] <- lapply(found[c("criterion", "prior")], factor)
  expect_identical(capture_output(print(changed)), capture_output(print(found)))
  expect_identical(preregistration(changed), preregistration(found))
  changed$prior <- "mine"
  expect_output(print(changed), "maxPower")
  expect_argument_error(plan_of(changed), "unchanged")
})

test_that("results print as tables and paragraphs", {
  expect_snapshot(design(study))
  sites <- design(study, "significance", tau = 0.1, sites = 5, allocation = 1 / 3, attrition = 0.15)
  expect_snapshot(sites)
  expect_snapshot(preregistration(sites, prior = c("predictive", "learned")))
  expect_snapshot(size_for(c(0.3, 0.2), 0.1, "twoTrials", c(0.9, 0.8), "EB"))
  expect_snapshot(preregistration(design(
    data.frame(ro = 0.1, no = 400), c("tost", "bfEquality", "edgington"),
    prior = "informative", priorSd = 0, margin = list(tost = 0.1, bfEquality = 0.5),
    control = list(edgingtonWeight = 2)
  )))
  power <- replicationPower(RProjects, c("significance", "qTest"), level = c(qTest = 0.1))
  expect_snapshot(print(power, n = 2))
  expect_snapshot(summary(power))
  expect_snapshot(summary(design(RProjects, "meta", prior = c("EB", "learned")), by = "project"))
  expect_snapshot(smallTelescopesSize(study))
  for (x in list(sites, power, summary(sites), summary(power), smallTelescopesSize(study))) {
    expect_output(print(x["level"]), "level")
  }
  for (x in list(sites, power)) expect_s3_class(summary(x["power"]), "table")
})

test_that("a region around an overwhelming original keeps its width", {
  # Under the predictive prior these tests have their nominal level, whatever the original.
  pairs <- data.frame(to = 10^c(0, 8, 20, 40), so = 1, sr = 0.7)
  power <- replicationPower(pairs, c("qTest", "predictionInterval"), "predictive")$power
  expect_close(power, rep(0.95, 8))
})
