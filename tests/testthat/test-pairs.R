clean <- data.frame(ro = c(0.35, -0.2), no = c(64, 1200), rr = c(0.1, -0.25), nr = c(200, 90))
numbers_of <- function(table) read_pairs(table)[c("to", "so", "tr", "sr", "scale", "note")]

test_that("each layout is read, and the first that is complete wins", {
  pairs <- read_pairs(clean)
  expect_identical(pairs$to, atanh(clean$ro))
  expect_identical(pairs$sr, 1 / sqrt(clean$nr - 3))
  expect_identical(names(pairs$carried), c(names(clean), "to", "so", "tr", "sr", "scale"))
  expect_identical(read_pairs(RProjects)$to, RProjects$fiso)
  expect_identical(read_pairs(cbind(clean, to = 1, so = 1, tr = 1, sr = 1))$to, c(1, 1))
  expect_identical(suppressMessages(read_pairs(cbind(clean, to = 1, so = 1)))$to, pairs$to)
  expect_null(read_pairs(clean[-3L], c("to", "so", "sr"), "tr")$tr)
  expect_identical(read_pairs(clean[0L, ])$to, numeric())
  effect <- read_pairs(effectSize(d = 0.4, n1 = 20, n2 = 30), c("to", "so"))
  expect_identical(effect$carried[c("no", "no1", "no2")], list(no = 50, no1 = 20, no2 = 30))
})

test_that("a spreadsheet's columns give the clean table's result", {
  typed <- data.frame(
    RO = c(" .35", "\u22120,2"), `No ` = factor(c("64", "1 200")), X.rr = c("1e-1", "- 0.25"),
    NR = c(200L, 90L), check.names = FALSE
  )
  expect_identical(numbers_of(typed), numbers_of(clean))
  with_empty_row <- numbers_of(rbind(typed, NA))
  expect_identical(with_empty_row$to, c(atanh(clean$ro), NA))
  expect_identical(is.na(with_empty_row$note), c(TRUE, TRUE, FALSE))
})

test_that("cells are numbers, blank, or refused by column, row and value", {
  read <- function(text, ...) read_numbers(text, "x", ...)
  expect_identical(
    read(c("1,234.5", "1.234,5", "1'234", "0,234", "1,234,567", "+5.", "\u00a012\t"))$value,
    c(1234.5, 1234.5, 1234, 0.234, 1234567, 5, 12)
  )
  expect_identical(read(c("", "N/A", "-", NA, "."), optional = TRUE)$rows, integer())
  expect_identical(read(c("1", ""))$reasons, "`x` in row 2 is missing")
  expect_match(read(c("1", "1,234"))$reasons, "`x` in row 2 is \"1,234\", which is ambiguous")
  expect_match(read("4.321", "size")$reasons, "is \"4.321\", which is ambiguous")
  for (cell in list("35%", "(0.28)", "0x10", "1 2", "caf\xe9", TRUE, as.Date("2020-01-02"))) {
    expect_match(read(cell, optional = TRUE)$reasons, "which is not a number")
  }
  expect_match(read(c(Inf, -1), "positive")$reasons, "must be positive and finite, but is")
  expect_argument_error(read(list(1)), "`x` must be a column of numbers")
})

test_that("codes from SPSS and Stata are read by their labels", {
  skip_if_not_installed("haven")
  sizes <- haven::labelled_spss(c(50, 999), c(refused = 999), na_values = 999)
  expect_identical(read_numbers(sizes, "n")$value, c(50, NA))
  paired <- haven::labelled(c(1, 2), c(no = 1, yes = 2))
  expect_identical(effectSize(d = 1, n = 20, paired = paired)$design, c("two groups", "paired"))
})

test_that("a table without the columns says what it has, and the likely cause", {
  expect_argument_error(read_pairs(clean[-4L]), "but it has no `nr`.\nIt has \"ro\", \"no\" and")
  expect_argument_error(read_pairs(read.csv(text = "ro;no\n1;2")), "wrong separator")
  expect_argument_error(read_pairs(read.csv(text = "Title,,\nro,no,rr")), "title above")
  expect_argument_error(read_pairs(data.frame()), "no columns at all")
  expect_argument_error(read_pairs(as.matrix(clean)), "`pairs` must be a data frame")
  twins <- stats::setNames(cbind(clean, 1), c("RO", "no", "rr", "nr", "Ro "))
  expect_argument_error(read_pairs(twins), "could each be `ro`")
})

test_that("the scale comes from the table or the call, which must agree", {
  plain <- data.frame(to = 1:2, so = 1, tr = 1, sr = 1)
  expect_identical(read_pairs(plain)$scale, NA_character_)
  expect_identical(read_pairs(plain, scale = "SMD")$carried$scale, c("smd", "smd"))
  expect_identical(read_pairs(cbind(plain, Scale = c("logor", "Likert")))$scale, c("logOR", NA))
  expect_argument_error(read_pairs(clean, scale = "smd"), "\"z\" for a table of correlations")
  expect_argument_error(read_pairs(cbind(plain, scale = "smd"), scale = "z"), "as the table says")
  expect_identical(default_tau(c("z", "smd", "logOR", "logRR", NA)), c(0.08, 0.16, 0.29, NA, NA))
})

test_that("a row that effectSize() refused keeps that reason alone", {
  refused <- without_row_warnings(effectSize("F(2, 87) = 4.5"))
  expect_identical(read_pairs(refused, c("to", "so"))$note, refused$note)
})
