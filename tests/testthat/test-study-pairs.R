messy <- read.csv(messy_pairs_file(), encoding = "UTF-8")
estimates <- function(pairs) as.list(pairs)[c("to", "so", "tr", "sr")]
quiet_pairs <- function(...) without_row_warnings(studyPairs(...))

test_that("the messy table is read in one call, onto Fisher's z", {
  expect_warning(pairs <- studyPairs(messy), "1 of 12 rows is NA")
  r_of_t <- function(t, df) t / sqrt(t^2 + df)
  r_of_d <- function(d, h) d / sqrt(d^2 + h)
  expect_close(tanh(pairs$to), c(
    r_of_t(2.5, 38), r_of_t(sqrt(9.6), 58), 0.35, -0.28, sqrt(4.2 / 90),
    r_of_d(log(0.5) * sqrt(3) / pi, 4), r_of_d(log(12 * 19 / (28 * 21)) * sqrt(3) / pi, 3.9),
    r_of_d(0.62, 48 * (1 / 24 + 1 / 26)), r_of_t(4.1, 19), tanh(2.1 / sqrt(85)), NA,
    tanh(qnorm(0.985) / 7)
  ))
  expect_close(tanh(pairs$tr[c(2L, 12L)]), r_of_t(c(sqrt(21.3), -sqrt(0.52)), c(178, 204)))
  expect_identical(pairs$nr, c(160, 180, 210, 1050, 412, 1400, 300, 240, 60, 305, 240, 206))
  expect_identical(unique(pairs$scale), "z")
  expect_identical(as.list(pairs)[names(messy)], as.list(messy))
  expect_snapshot(pairs)
})

test_that("every reader of files gives the same pairs", {
  for (package in c("readr", "data.table", "dplyr", "haven")) skip_if_not_installed(package)
  spss <- tempfile(fileext = ".sav")
  on.exit(unlink(spss))
  haven::write_sav(messy, spss)
  tables <- list(
    read.csv(messy_pairs_file(), encoding = "UTF-8", stringsAsFactors = TRUE, check.names = FALSE),
    readr::read_csv(messy_pairs_file(), show_col_types = FALSE, progress = FALSE),
    data.table::fread(messy_pairs_file(), encoding = "UTF-8"),
    dplyr::group_by(messy, Field), haven::read_sav(spss)
  )
  for (table in tables) {
    before <- serialize(as.list(table)[names(table)], NULL)
    pairs <- quiet_pairs(table)
    expect_identical(estimates(pairs), estimates(quiet_pairs(messy)))
    expect_named(attributes(pairs), c("names", "class", "row.names"), ignore.order = TRUE)
    expect_identical(serialize(as.list(table)[names(table)], NULL), before)
  }
})

test_that("columns are found by a shared name, or named in the call", {
  expected <- estimates(studyPairs(effectSize(r = 0.3, n = 50), effectSize(r = 0.1, n = 90)))
  expect_close(unlist(expected), c(atanh(0.3), 1 / sqrt(47), atanh(0.1), 1 / sqrt(87)))
  expect_found <- function(headers, ...) {
    table <- stats::setNames(data.frame(0.3, 50, 0.1, 90), headers)
    expect_identical(estimates(studyPairs(table, ...)), expected)
  }
  expect_found(c("r_original", "Original N", "replicationR", "n.replication"))
  expect_found(c("r_o", "n_o", "r_r", "n_r"), "o", "r")
  expect_found(c("a", "b", "c", "d"), c(r = "A", n = "b"), list(r = "c", n = 90))
  expect_found(c("ro", "no", "rr", "nr"))
  text <- data.frame(first = "r = .3", second = "r = .1, n = 90", size = 50)
  expect_identical(estimates(studyPairs(text, c("first", n = "size"), "second")), expected)
  expect_named(studyPairs(text, "second", NULL)[4:6], c("to", "so", "scale"))
})

test_that("names that could mean two things are not taken", {
  expect_argument_error(studyPairs(data.frame(z_original = 1, f_original = 1)), "no column for")
  expect_argument_error(studyPairs(data.frame(to = 1, no = 9), "o", NULL), "no column for")
  twins <- data.frame(r_original = 0.1, original_r = 0.2)
  expect_argument_error(studyPairs(twins), "could each be `original r`")
})

test_that("both studies share the inputs in the call, and the columns `paired` and `scale`", {
  table <- data.frame(d_o = 0.5, n_o = 20, d_r = 0.2, n_r = 60, within = c("yes", "no"))
  designs <- function(...) studyPairs(table, "o", "r", ...)$design
  expect_identical(designs(paired = TRUE), c("paired", "paired"))
  expect_identical(designs(paired = "within"), c("paired", "two groups"))
  names(table)[5L] <- "Paired"
  expect_identical(designs(), c("paired", "two groups"))
  expect_identical(designs(paired = "no"), c("two groups", "two groups"))
  expect_refused(studyPairs(table[1:4], "o", "r"), "both studies: the design is unknown", "so")

  plain <- data.frame(to = 1, so = 0.5, tr = 2, sr = 0.5, scale = "logOR")
  expect_close(suppressMessages(studyPairs(plain, scale = "smd"))$tr, 2 * sqrt(3) / pi)
  expect_identical(studyPairs(plain[1:4], scale = "smd")[c("tr", "scale")]$scale, "smd")
})

test_that("one scale is kept, and pairs that cannot be compared are refused", {
  pair <- function(original, replication) studyPairs(data.frame(original, replication))
  expect_identical(pair("OR = 2 [1, 4]", "12/40 vs 9/40")$scale, "logOR")
  risks <- pair(c("RR = 2 [1, 4]", "r(9) = .3"), c("12/40 vs 9/40", "r(9) = .3"))
  expect_identical(risks$scale, c("logRR", "z"))
  expect_close(risks$tr[1L], log(12 / 9))
  expect_refused(
    pair("b = 2, SE = 1", "r(9) = .3"), "\"z\", is not the original's, \"other\"", "sr"
  )
  expect_refused(pair("paired t(19) = 2", "d = 1, n = 9 per group"), "paired design cannot", "sr")
})

test_that("a long table gives each row what it would get alone", {
  for (row in c(1L, 7L, 11L)) {
    long <- quiet_pairs(messy[rep(row, 2e4), ])
    expect_identical(as.list(long[2e4, ]), as.list(quiet_pairs(messy[row, ])))
  }
  unlike <- data.frame(original = rep("b = 2, SE = 1", 2e4), replication = "r(9) = .3")
  expect_refused(studyPairs(unlike), "is not the original's", "sr")
})

test_that("a replication's sign may be relative to the original's", {
  table <- data.frame(
    original = c("t(38) = -2", "t(38) = -2", "F(1, 38) = 4", "t(38) = 2"),
    replication = c(rep("F(1, 38) = 4", 3L), "t(38) = 2"),
    replication_sign = c("Same", "opposite", "same", "opposite")
  )
  pairs <- quiet_pairs(table)
  expect_identical(sign(pairs$tr), c(-1, 1, NA, NA))
  expect_match(pairs$note[3L], "relative to an original that has none")
  expect_match(pairs$note[4L], "contradicts")
})

test_that("a result can be converted again, and feeds the other functions", {
  pairs <- quiet_pairs(messy)
  expect_silent(back <- quiet_pairs(quiet_pairs(pairs, scale = "smd"), scale = "z"))
  expect_equal(as.list(back)[names(pairs)], as.list(pairs)[names(pairs)])
  forecasts <- without_row_warnings(forecastReplication(pairs, "N"))
  expect_identical(forecasts$note, pairs$note)
  expect_equal(estimates(studyPairs(RProjects)), estimates(read_pairs(RProjects)))
  expect_identical(nrow(studyPairs(messy[0L, ])), 0L)
})

test_that("tables from escalc() are read, side by side or as one", {
  skip_if_not_installed("metafor")
  table <- data.frame(study = c("a", "b"), r1 = c(0.3, 0.5), r2 = c(0.1, 0.2), n = c(50, 70))
  original <- metafor::escalc("ZCOR", ri = r1, ni = n, data = table)
  replication <- metafor::escalc("ZCOR", ri = r2, ni = n, data = table)
  expected <- estimates(studyPairs(table, c(r = "r1"), c(r = "r2"), n = "n"))
  expect_equal(estimates(studyPairs(original, replication)), expected)
  expect_identical(studyPairs(original = original, replication = replication)$study, table$study)
  both <- metafor::escalc("ZCOR", ri = r2, ni = n, data = original, var.names = c("yr", "vr"))
  expect_equal(estimates(studyPairs(both, "yi", "yr")), expected)
  expect_close(studyPairs(effectSize(r = 0.3, n = 50), replication)$to, rep(atanh(0.3), 2L))
})

test_that("a call that is wrong as a whole is an error", {
  table <- data.frame(a = 0.3, b = 50)
  expect_argument_error(studyPairs(messy, n = 100), "`n` would not be used")
  expect_argument_error(studyPairs("pairs.csv"), "`data` must be a data frame")
  expect_argument_error(studyPairs(table), "Name the columns, as in original =")
  expect_argument_error(studyPairs(table, c(r = "a", n = "b")), "replication = NULL")
  expect_argument_error(studyPairs(table, c("a", "b")), "`original` must be a name, a named vector")
  expect_argument_error(studyPairs(table, c(cor = "a")), "arguments of effectSize")
  expect_argument_error(
    studyPairs(table, c(r = "c")), "`original\\$r` must be the name of a column"
  )
  expect_argument_error(studyPairs(table, list(r = 1:3)), "a value for each row")
  expect_argument_error(
    studyPairs(table, effectSize(r = 1:3 / 9, n = 9)), "with 1 row, but it has 3"
  )
})

test_that("a planned size gives the standard error of a study like the original", {
  trial <- effectSize(oddsRatio = 0.5, lower = 0.3, upper = 0.83, n = 310)
  expect_silent(planned <- studyPairs(trial, list(n = 4 * 310)))
  expect_close(planned$sr, trial$se / 2)
  expect_identical(studyPairs(trial, replication = c(n = 4 * 310)), planned)
  expect_output(print(planned), "planned n")
  power <- replicationPower(planned, "significance", "conditional")$power
  expect_close(power, pnorm(2 * log(2) / trial$se - qnorm(0.975)))
  expect_identical(studyPairs(trial, replication = NULL)$so, trial$se)

  sheet <- data.frame(
    original = c("r = .3, n = 50", "r = .3, n = 50", "OR = 2 [1, 4]"), size = c("103", "?", "200")
  )
  expect_warning(planned <- studyPairs(sheet, replication = c(n = "size")), "2 of 3 rows")
  expect_close(planned$sr, c(0.1, NA, NA))
  expect_match(planned$note[2L], "`size` in row 2")
  expect_match(planned$note[3L], "needs the original's size")
  expect_argument_error(studyPairs(trial, list(n = -5)), "`replication\\$n` must be")
})
