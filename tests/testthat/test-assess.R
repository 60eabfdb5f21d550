pair <- data.frame(to = 0.3, so = 0.1, tr = 0.2, sr = 0.08, scale = "z")

test_that("every verdict agrees with its statistic, and that with its definition", {
  set.seed(41)
  x <- ordinary_pairs(400)
  plain <- plain_statistics(x)
  expect_setequal(criteria_table()$id, criterion_ids)
  for (id in criterion_ids) {
    found <- ask_criterion(assessReplication, x, id, directional = FALSE)
    expect_identical(found$success, verdict_of_statistic(found), label = id)
    expect_setequal(found$success, c(TRUE, FALSE))
    if (id %in% names(plain)) expect_close(found$statistic, plain[[id]], floor = 1e-290)
  }
})

test_that("sign and units change no verdict", {
  set.seed(42)
  x <- ordinary_pairs(100)
  for (id in criterion_ids) {
    found <- ask_criterion(assessReplication, x, id)
    for (unit in c(-1, 1e-300, -1e300)) {
      moved <- ask_criterion(assessReplication, change_units(x, unit), id)
      expect_identical(moved$success, found$success, label = id)
      factor <- if (id %in% c("sameDirection", "atLeastAsLarge")) abs(unit) else 1
      expect_close(moved$statistic / factor, found$statistic)
    }
  }
})

test_that("the statistics are those of the drop-ins", {
  x <- with(RProjects, data.frame(to = fiso, so = se_fiso, tr = fisr, sr = se_fisr))
  statistic <- function(id, ...) assessReplication(x, id, ...)$statistic
  expect_identical(statistic("bfReplication"), with(x, BFr(to, so, tr, sr)))
  expect_identical(statistic("bfReplicationTrunc"), with(x, BFr(to, so, tr, sr, truncate = TRUE)))
  expect_identical(statistic("bfSceptical"), with(x, BFs(to, so, tr, sr)))
  expect_identical(statistic("bfScepticalTrunc"), with(x, BFs(to, so, tr, sr, TRUE)))
  expect_identical(statistic("bfEquality", margin = 0.2), with(x, BFe(to, so, tr, sr, 0.2)))
  for (type in c("Nominal", "Golden", "Controlled")) {
    p <- with(x, pSceptical(to / so, tr / sr, (so / sr)^2, type = tolower(type)))
    expect_identical(statistic(paste0("sceptical", type)), unname(p))
  }
  expect_close(statistic("qTest"), with(x, Qtest(to, tr, so, sr)), 1e-12)
  weighted <- statistic("edgington", control = list(edgingtonWeight = 2))
  expect_close(weighted, with(x, pEdgington(to / so, tr / sr, r = 2)), 1e-12)
  expect_close(statistic("bfPowerPrior"), with(x, bfPPtheta(tr, sr, to, so)), 1e-12)
  shaped <- statistic("bfPowerPrior", control = list(powerPriorX = 2, powerPriorY = 3))
  expect_close(shaped, with(x, bfPPtheta(tr, sr, to, so, 2, 3)))
})

test_that("a reversed effect fails every criterion for an effect, and the row says so", {
  reversed <- data.frame(to = c(0.3, -1), so = 0.1, tr = c(-0.3, 0.05), sr = c(0.05, 0.2))
  effect <- setdiff(criteria_with_size, c("equivalence", "tost", "tostBoth", "bfEquality"))
  found <- assessReplication(reversed, effect, scale = "z")
  expect_false(any(found$success))
  expect_match(found$note, "the effect reversed")
  expect_close(found$statistic[found$criterion == "bfPowerPrior"][1L], 2.5e-6, 0.02)
  literal <- assessReplication(reversed, c("bfPowerPrior", "meta"), directional = FALSE)
  expect_identical(literal$success, c(TRUE, FALSE, FALSE, TRUE))
})

test_that("end points belong to a region, except 0 for the direction", {
  edge <- data.frame(to = c(0.3, 0.3, 0), so = 0.1, tr = c(0.3, 0, 1e-200), sr = 0.1)
  expect_identical(assessReplication(edge, "sameDirection")$success, c(TRUE, FALSE, TRUE))
  expect_identical(assessReplication(edge, "atLeastAsLarge")$success, c(TRUE, FALSE, TRUE))
})

test_that("an undefined sceptical Bayes factor is a failure that counts", {
  expect_no_warning(found <- assessReplication(RProjects, "bfSceptical"))
  undefined <- is.nan(found$statistic)
  expect_identical(sum(undefined), 64L)
  expect_false(any(found$success[undefined]))
  expect_match(found$note[undefined], "undefined, which is a failure")
  expect_identical(summary(found, nullLevel = NULL)$n, 143L)
})

test_that("heterogeneity is counted once for pooled sites", {
  sites <- data.frame(
    to = 0.6, so = 0.15, tr = c(0.30, 0.05, 0.18, -0.08, 0.42), sr = c(0.10, 0.08, 0.12, 0.09, 0.15)
  )
  found <- assessReplication(poolSites(sites), "predictionInterval")
  expect_close(found$statistic, 0.05805281662, 1e-9)
})

test_that("the default criteria are those that need no further input", {
  needing <- c("equivalence", "tost", "tostBoth", "bfEquality")
  expect_setequal(assessReplication(pair)$criterion, setdiff(criterion_ids, needing))
  with_margin <- assessReplication(pair, margin = 0.2)
  expect_setequal(with_margin$criterion, setdiff(criterion_ids, "bfEquality"))
  expect_identical(with_margin$margin[with_margin$criterion == "bfDefault"], 1)
  expect_identical(assessReplication(pair[1:4], "bfDefault", scale = "smd")$margin, 2)
  expect_true("bfEquality" %in% assessReplication(pair, margin = c(bfEquality = 0.2))$criterion)
  expect_message(unscaled <- assessReplication(pair[1:4]), "bfDefault is left out")
  expect_false("bfDefault" %in% unscaled$criterion)
  expect_error(assessReplication(pair[1:4], "bfDefault"), class = "replicast_error_scale")
})

test_that("levels and margins can be set by criterion and by pair", {
  ids <- c("meta", "qTest", "sameDirection")
  expect_identical(assessReplication(pair, ids, c(Meta = 0.025))$level, c(0.025, 0.05, NA))
  expect_identical(assessReplication(pair, ids, c(NA, 0.1, NA))$level, c(0.025^2, 0.1, NA))
  expect_identical(assessReplication(pair, ids, 0.01)$level, c(0.01, 0.01, NA))
  each <- assessReplication(pair[c(1, 1), ], c("tost", "qTest"), margin = list(tost = c(0.1, 0.5)))
  expect_identical(each$success, c(FALSE, TRUE, TRUE, TRUE))
  expect_message(assessReplication(pair, level = 0.05), "p-values and Bayes factors alike")
  expect_message(assessReplication(pair, "meta", margin = 1), "`margin` is not used by meta")
})

test_that("a row that cannot be judged stays, with the reason", {
  x <- data.frame(to = c(0.3, NA, 0.3, 1e200), so = 0.1, tr = 0.2, sr = 0.08)
  expect_warning(
    found <- assessReplication(x, "tost", margin = c(0.5, 0.5, NA, 0.5)), "3 of 4 rows",
    class = "replicast_warning_rows"
  )
  expect_identical(found$success, c(TRUE, NA, NA, NA))
  expect_identical(found$note, c(
    NA, "`to` in row 2 is missing", "`margin` is missing",
    "the values differ by too many orders of magnitude"
  ))
  expect_output(print(summary(found)), "Not counted: 3 missing verdicts")
  expect_identical(nrow(summary(assessReplication(pair[0, ], scale = "z"))), 0L)
})

test_that("wrong arguments are named", {
  refuses <- function(pattern, ...) expect_argument_error(assessReplication(pair, ...), pattern)
  refuses("`criterion` must be one of", "magic")
  refuses("`margin` must be given for tost", "tost")
  refuses("`margin` must be positive", "tost", margin = 0)
  refuses("`margin` must be a single number", "tost", margin = 1:2)
  refuses("write 1/10", "bfSceptical", level = 10)
  refuses("at most 0.5", "significance", level = 0.95)
  refuses("`level` must be numeric", level = "0.05")
  refuses("`names\\(level\\)` must be one of", "meta", level = c(qTest = 0.1))
  refuses("must be distinct", level = c(meta = 0.1, meta = 0.2))
  refuses("one for each `criterion`", level = c(0.1, 0.2))
  refuses("`tau` must be 0 or more", tau = -1)
  refuses("`directional` must be TRUE or FALSE", directional = NA)
  refuses("`names\\(control\\)` must be one of", control = list(weight = 2))
  refuses("must be distinct", control = list(powerPriorX = 2, powerPriorX = 3))
  refuses("must be 1 or more", control = list(edgingtonWeight = 0.5))
})

test_that("summary() counts by group, with null originals apart and Wilson's interval", {
  found <- assessReplication(RProjects, c("significance", "qTest"))
  counts <- summary(found, by = "project", conf.level = 0.9)
  is_null <- with(RProjects, abs(fiso) / se_fiso < qnorm(0.975))
  succeeded <- with(RProjects, sign(fiso) * fisr / se_fisr >= qnorm(0.975))
  for (i in which(counts$criterion == "significance")) {
    rows <- RProjects$project == counts$project[i] & is_null == (counts$original[i] == "null")
    expect_identical(c(counts$successes[i], counts$n[i]), c(sum(succeeded[rows]), sum(rows)))
    wilson <- suppressWarnings(
      prop.test(counts$successes[i], counts$n[i], conf.level = 0.9, correct = FALSE)
    )
    expect_close(c(counts$lower[i], counts$upper[i]), c(wilson$conf.int), floor = 1e-3)
  }
  expect_identical(sum(counts$n), 2L * 143L)
  twice <- assessReplication(RProjects, c("meta", "meta"), level = c(0.025, 0.025^2))
  expect_identical(summary(twice, nullLevel = NULL)$n, c(143L, 143L))
})

test_that("verdicts print as tables, and as data once columns are gone", {
  expect_snapshot(assessReplication(data.frame(ro = 0.4, no = 60, rr = -0.2, nr = 150)))
  two <- data.frame(study = c("A", "B"), to = c(0.3, 0.05), so = 0.1, tr = c(0.25, 0), sr = 0.06)
  ids <- c("significance", "bfSceptical", "tostBoth")
  expect_snapshot(assessReplication(two, ids, margin = 0.25))
  many <- assessReplication(RProjects, c("significance", "bfSceptical"))
  expect_snapshot(many)
  expect_snapshot(summary(many, by = "project", nullLevel = NULL))
  expect_output(print(many[1, c("criterion", "success")]), "criterion success")
  expect_output(print(summary(many)[c("criterion", "n")]), "criterion +n")
  expect_s3_class(summary(many["success"]), "table")
})
