#' Write a report on a table of replications
#'
#' Writes one HTML file with the data and any rows left out, the success by each
#' criterion, the forecasts and their calibration, the power-prior results, and
#' methods and references. It holds its figures, and needs no network or script.
#'
#' @details
#' A single pair gets its own verdicts and curves; more get rates and summaries.
#' Tables list the first 2,000 rows, and figures are split for up to six groups.
#' More than 100,000 pairs or 200 groups are refused. Names and notes from
#' `pairs` are shown as text, whatever markup they hold.
#'
#' The report needs the packages ggplot2 and rmarkdown, and Pandoc.
#'
#' @inheritParams forecastReplication
#' @param file The path to write to. `.html` is added if it has no such ending.
#' @param by Names of columns to group by, such as `"project"`.
#' @param title The report's title.
#' @param criterion,level,margin Passed to [assessReplication()]. Forecasts of
#'   significance are always for one-sided 0.025.
#' @param tau The heterogeneity, for [forecastReplication()] and
#'   [assessReplication()], each of which has its own default.
#' @param overwrite Whether to replace an existing file.
#' @param progress Whether to announce each step in a message. By default, only
#'   for 1,000 pairs or more, or once the report has taken five seconds.
#' @return The file's absolute path, invisibly.
#' @inherit forecastReplication references
#' @seealso [replicast-plots] for the figures by themselves.
#' @examplesIf requireNamespace("ggplot2") && requireNamespace("rmarkdown")
#' pair <- data.frame(study = "Priming", ro = 0.4, no = 60, rr = 0.2, nr = 150)
#' if (rmarkdown::pandoc_available()) {
#'   report <- replicationReport(pair, tempfile(fileext = ".html"))
#'   if (interactive()) browseURL(report)
#' }
#' @export
replicationReport <- function(pairs, file, by = NULL, title = "Replication report",
                              criterion = NULL, level = NULL, margin = NULL, tau = NULL,
                              scale = NULL, overwrite = FALSE, progress = NULL) {
  if (missing(file)) stop_not_given("`file`", "the path of the HTML file to write")
  file <- check_report_file(file, check_flag(overwrite))
  check_string(title)
  data <- read_report_data(pairs, by, scale)
  announce <- progress_announcer(progress, nrow(data$pairs))
  check_report_tools()

  folder <- tempfile("replicast")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  announce("Analysing", count_of(nrow(data$pairs), "pair"))
  results <- analyse_for_report(data, criterion, level, margin, tau)
  page <- new_page(folder)
  sections <- lapply(names(report_sections()), function(heading) {
    announce("Writing the section", show_values(heading))
    c(paste("##", heading), raw_html(report_sections()[[heading]](results, page)))
  })
  announce("Assembling", show_values(basename(file)))
  rendered <- render_report(unlist(sections), title, folder)
  if (!suppressWarnings(file.copy(rendered, file, overwrite = overwrite, copy.mode = FALSE))) {
    raise_error("Could not write ", show_values(file), ".", class = "replicast_error_file")
  }
  warn_left_out(data)
  invisible(normalizePath(file))
}

report_limits <- c(pairs = 1e5, groups = 200, rows = 2000, panels = 6)

check_string <- function(x, name = deparse(substitute(x))) {
  if (!is.character(x) || length(x) != 1L || is.na(x) || !nzchar(x)) {
    stop_argument(name, "a single string", x)
  }
}

check_report_file <- function(file, overwrite) {
  check_string(file)
  if (dir.exists(file)) stop_argument("file", "a file's path, not a folder's", file)
  if (!grepl("\\.html?$", file, ignore.case = TRUE)) file <- paste0(file, ".html")
  if (!dir.exists(dirname(file)) || dir.exists(file)) {
    stop_argument("file", "the path of a file in a folder that exists", file)
  }
  if (file.exists(file) && !overwrite) {
    raise_error(
      "The file ", show_values(file), " exists already.\nUse `overwrite = TRUE` to replace it.",
      class = "replicast_error_file"
    )
  }
  file
}

check_report_tools <- function() {
  check_installed("ggplot2", "The report")
  check_installed("rmarkdown", "The report")
  if (!rmarkdown::pandoc_available("2.0")) {
    raise_error(
      "The report needs the program Pandoc, version 2.0 or later, which comes with RStudio.",
      class = "replicast_error_package"
    )
  }
}

progress_announcer <- function(progress, pairs) {
  if (!is.null(progress)) check_flag(progress)
  start <- proc.time()[["elapsed"]]
  function(...) {
    is_long <- pairs >= 1000L || proc.time()[["elapsed"]] - start > 5
    if (if (is.null(progress)) is_long else progress) raise_message(paste(...), " ...")
  }
}

check_report_size <- function(count, noun) {
  if (count > report_limits[[noun]]) {
    raise_error(
      "The report would have ", format_count(count), " ", noun, ", and the limit is ",
      format_count(report_limits[[noun]]), ".\nWrite one for each part of the table.",
      class = "replicast_error_size"
    )
  }
}

# Returns `pairs`, a table of only the columns that the report reads, so that no other can clash
# with a result's, and `usable`, `note` and `by`, which is "group" or NULL.
read_report_data <- function(pairs, by, scale) {
  check_table(pairs)
  check_report_size(nrow(pairs), "pairs")
  table <- read_pairs(pairs, scale = scale)
  rows <- table$rows
  note <- join_notes(table$carried[["note"]], table$note, rows)
  if (is.null(note)) note <- rep(NA_character_, rows)
  usable <- !is.na(table$to) & !is.na(table$so) & !is.na(table$tr) & !is.na(table$sr)
  if (!any(usable)) {
    first <- if (rows > 0L) paste0(" Row 1: ", note[1L], ".")
    raise_error("`pairs` has no pair to report on.", first, class = "replicast_error_table")
  }
  study <- trim_text(study_labels(pairs, rep(NA_character_, rows)))
  unnamed <- which(is.na(study) | study == "")
  study[unnamed] <- paste("Study", unnamed)
  columns <- c(list(study = study), table[c("to", "so", "tr", "sr")], list(scale = table$scale))
  if (!is.null(table$tau)) columns <- c(columns, table$carried[c("tau", "sites", "pOrig")])

  groups <- group_rows(by_columns(pairs, by), rows)
  check_report_size(groups$count, "groups")
  is_grouped <- length(groups$keys) > 0L
  if (is_grouped) columns$group <- as_factor(groups$group, make.unique(group_labels(groups$keys)))
  list(
    pairs = new_table(lapply(columns, repeat_column, rows)), usable = usable, note = note,
    by = if (is_grouped) "group"
  )
}

warn_left_out <- function(data) {
  lost <- which(!data$usable)
  if (length(lost) > 0L) {
    raise_warning(
      "The report lists ", count_of(length(lost), "row"), " as left out. Row ", lost[1L], ": ",
      data$note[lost[1L]], ".",
      class = "replicast_warning_rows"
    )
  }
}

# Adds the verbs' results for the usable pairs to `data`, and as `remarks` what the verbs had to
# say. All rows are analysed, so that an argument may have a value for each.
analyse_for_report <- function(data, criterion, level, margin, tau) {
  remarks <- character()
  for_usable <- function(result) take_result(result, which(rep_len(data$usable, nrow(result))))
  results <- withCallingHandlers(
    lapply(FUN = for_usable, list(
      verdicts = assessReplication(data$pairs, criterion, level, margin, tau),
      forecasts = forecastReplication(data$pairs, tau = tau),
      posteriors = powerPrior(data$pairs)
    )),
    replicast_warning_rows = function(warning) invokeRestart("muffleWarning"),
    replicast_message = function(message) {
      text <- conditionMessage(message)
      if (!startsWith(text, "The result has a column")) remarks <<- c(remarks, text)
    }
  )
  used <- take_rows(data$pairs, which(data$usable))
  groups <- length(unique(used$group))
  c(data, results, list(
    used = used, units = result_units(used), remarks = remarks, tau = tau,
    panels = max(groups * (groups <= report_limits[["panels"]]), 1L),
    panels_by = if (groups <= report_limits[["panels"]]) data$by
  ))
}

take_result <- function(x, rows) structure(take_rows(x, rows), class = class(x))

# Nothing is knitted, and all that comes from the user is escaped HTML by now.
render_report <- function(sections, title, folder) {
  shipped <- function(name) system.file("report", name, package = "replicast", mustWork = TRUE)
  write <- function(name, lines) {
    path <- file.path(folder, name)
    writeLines(lines, path, useBytes = TRUE)
    path
  }
  byline <- paste0(
    "Written on ", format(Sys.Date()), " by replicast ", utils::packageVersion("replicast"), "."
  )
  top <- c(html_element("h1", escape_html(title)), html_text(byline, class = "byline"))
  includes <- rmarkdown::includes(
    in_header = write("head.html", html_element("title", escape_html(title))),
    before_body = write("top.html", top)
  )
  options <- rmarkdown::pandoc_options("html5", "markdown", c(
    "--template", rmarkdown::pandoc_path_arg(shipped("template.html")), "--toc", "--toc-depth=2",
    "--metadata", "pagetitle=Report", rmarkdown::includes_to_pandoc_args(includes)
  ), ext = ".html")
  source <- write("report.md", c(sections, readLines(shipped("methods.md"), encoding = "UTF-8")))
  rmarkdown::render(source, rmarkdown::output_format(NULL, options), quiet = TRUE)
}
