skip_if_not_installed("ggplot2")
skip_if_not_installed("rmarkdown")
skip_if_not(rmarkdown::pandoc_available("2.0"))

# The report's HTML, without its images' data.
report_html <- function(pairs, ...) {
  file <- replicationReport(pairs, tempfile(), ..., progress = FALSE)
  on.exit(unlink(file))
  html <- paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
  gsub("base64,[^\"]+", "base64,", html)
}

# What a browser shows of it, with a bar between cells.
shown_text <- function(html) {
  text <- gsub("<[^>]*>", "", gsub("</t[dh]>", "|", html))
  references <- gregexpr("&#[0-9]+;", text)
  codes <- as.integer(gsub("[^0-9]", "", regmatches(text, references)[[1L]]))
  regmatches(text, references) <- list(intToUtf8(codes, multiple = TRUE))
  text
}

expect_shows <- function(html, ...) {
  text <- shown_text(html)
  for (part in c(...)) testthat::expect(grepl(part, text, fixed = TRUE), paste("No", part))
}

test_that("the report has all its parts, the paper's figures, and nothing from elsewhere", {
  html <- report_html(RProjects, by = "project")
  headings <- regmatches(html, gregexpr("(?<=\">)[^<]+(?=</h2>)", html, perl = TRUE))[[1L]]
  expect_identical(headings, c(
    "Summary", "Data", "Replication success", "Forecasts", "Power priors", "Methods", "References"
  ))
  expect_shows(
    html, "143 pairs", "71 of 143 (50%)", "Experimental Economics|N|18|83%|0.21|0.013|11|15.0|",
    "L was learned from some", "No row was left out", "11 originals were not significant"
  )
  sources <- regmatches(html, gregexpr("src=\"[^\"]*", html))[[1L]]
  expect_identical(sources, rep("src=\"data:image/png;base64,", 8L))
  expect_false(grepl("<script|<link|url\\(|@import", html))
})

test_that("one pair gets its own verdicts, and the caller's state is left alone", {
  report_html(example_pair) # The packages that it loads set options of their own.
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  set.seed(1)
  state <- function() {
    list(.Random.seed, options(), par(), dev.list(), getwd(), list.files(tempdir()))
  }
  before <- state()
  html <- report_html(example_pair, criterion = c("significance", "tost"), margin = 0.1)
  expect_identical(state(), before)
  p <- pnorm(atanh(0.2) * sqrt(147), lower.tail = FALSE)
  expect_shows(
    html, "was 0.40 in the original and 0.20", sprintf("Significance|0.025||%.4f|met|", p),
    "1 of 1 criteria for an effect and 0 of 1 criteria for closeness", "One pair cannot show"
  )
})

test_that("names stay text, and rows that are left out are listed with their reason", {
  names <- c(
    "<b>bold</b> &amp; \"quoted\"", "`r stop('run')` $x^2$ **a** [b](c) @d \\e", "```{r} 1 ```",
    "</table><!-- M\u00fcller", "NA"
  )
  pairs <- data.frame(study = names, kind = names[c(1, 1, 2, 2, 2)], example_pair, note = names[3])
  pairs$nr[4L] <- 2
  pairs$study[3L] <- "```{r}\n1\n```"
  expect_warning(
    html <- report_html(pairs, by = "kind", title = names[2L]), "1 row as left out. Row 4",
    class = "replicast_warning_rows"
  )
  expect_shows(html, paste0(names, "|"), "`nr` in row 4 must be", "leaves out 1 row")
  expect_shows(regmatches(html, regexpr("<h1>.*</h1>", html)), names[2L])
  expect_false(grepl("<b>bold|<strong>a|<!--|href=\"c\"", html))
})

test_that("escaped text is plain ASCII on one line", {
  text <- c(intToUtf8(1:300), "a\xe9", NA)
  expect_false(any(grepl("[^A-Za-z0-9 .,;:()%/=+?&#-]", escape_html(text), useBytes = TRUE)))
  expect_identical(escape_html("a<b"), "a&#60;b")
})

test_that("the report says what an unknown scale leaves out, and long tables where they end", {
  count <- 2001L
  pairs <- data.frame(to = seq(0.2, 0.6, length.out = count), so = 0.1, tr = 0.2, sr = 0.1)
  pairs$lab <- rep_len(1:7, count)
  html <- suppressMessages(report_html(pairs, by = "lab", criterion = "significance"))
  expect_shows(html, "Methods H, SH and L are left out", "The first 2,000 of 2,001 rows", "lab = 7")
})

test_that("a file is replaced only on request", {
  stem <- tempfile()
  file <- paste0(stem, ".html")
  on.exit(unlink(file))
  writeLines("precious", file)
  expect_error(replicationReport(example_pair, stem), "exists", class = "replicast_error_file")
  expect_error(replicationReport(example_pair, file, overwrite = TRUE, level = 2), "`level`")
  expect_identical(readLines(file), "precious")
  path <- replicationReport(example_pair, file, overwrite = TRUE, progress = FALSE)
  expect_identical(path, normalizePath(file))
  expect_identical(readLines(file, 1L), "<!DOCTYPE html>")
})

test_that("progress is announced for many pairs, or on request", {
  expect_message(progress_announcer(NULL, 1000L)("Step"), "Step", class = "replicast_message")
  expect_message(progress_announcer(TRUE, 1L)("Step"), "Step")
  expect_silent(progress_announcer(FALSE, 1000L)("Step"))
})

test_that("bad calls get our errors, before any work", {
  report <- function(pairs = example_pair, file = tempfile(), ...) {
    replicationReport(pairs, file, ...)
  }
  expect_argument_error(replicationReport(example_pair), "`file` must be given")
  expect_argument_error(report(file = NA_character_), "`file` must be a single string")
  expect_argument_error(report(file = tempdir()), "not a folder's")
  expect_argument_error(report(file = file.path(tempfile(), "a.html")), "folder that exists")
  expect_argument_error(report(title = 1), "`title` must be a single string")
  expect_argument_error(report(progress = "yes"), "`progress` must be TRUE or FALSE")
  expect_argument_error(report(transform(example_pair, ro = 2)), "no pair to report on. Row 1")
  expect_argument_error(report(example_pair[0L, ]), "no pair to report on")
  many <- data.frame(id = seq_len(100001L), example_pair)
  expect_argument_error(report(many), "100,001 pairs, and the limit is 100,000")
  expect_argument_error(report(many[1:201, ], by = "id"), "201 groups")
})
