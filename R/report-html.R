# The report's HTML. Functions whose names start with html_ take plain text and escape it, except
# for html_element().

# Leaves letters, digits and harmless punctuation, and writes every other character as a numeric
# reference. So no markup of HTML, Markdown or knitr survives, and the result is ASCII on one line.
escape_html <- function(text) {
  text <- gsub("[\\x01-\\x20\\x7f]+", " ", trim_text(paste(text)), perl = TRUE)
  unsafe <- "[^A-Za-z0-9 .,;:()%/=+?-]"
  at <- grep(unsafe, text, perl = TRUE)
  distinct <- unique(text[at])
  escaped <- vapply(distinct, USE.NAMES = FALSE, "", FUN = function(one) {
    codes <- utf8ToInt(one)
    characters <- intToUtf8(codes, multiple = TRUE)
    is_unsafe <- grepl(unsafe, characters, perl = TRUE)
    paste(ifelse(is_unsafe, paste0("&#", codes, ";"), characters), collapse = "")
  })
  replace(text, at, escaped[match(text[at], distinct)])
}

html_element <- function(tag, html, attributes = NULL) {
  paste0("<", paste(c(tag, attributes), collapse = " "), ">", html, "</", tag, ">")
}

html_block <- function(tag, ..., attributes = NULL) {
  html_element(tag, paste(c(...), collapse = "\n"), attributes)
}

html_text <- function(..., class = NULL) {
  html_element("p", escape_html(paste0(...)), sprintf('class="%s"', class))
}

html_notes <- function(notes) {
  if (length(notes) > 0L) html_element("p", escape_html(gsub("`", "", notes)), 'class="note"')
}

# A block that Pandoc passes on without reading it as Markdown.
raw_html <- function(html) c("", "```{=html}", html, "```", "")

# Where a report's figures are drawn, and how many of them and of its tables there are so far.
new_page <- function(folder) list2env(list(folder = folder, Figure = 0L, Table = 0L))

html_caption <- function(page, kind, caption) {
  page[[kind]] <- page[[kind]] + 1L
  paste(html_element("b", paste0(kind, " ", page[[kind]], ".")), escape_html(caption))
}

# A region that scrolls can be reached by keyboard.
html_scroller <- function(html, is_long = FALSE) {
  class <- if (is_long) "scroll long" else "scroll"
  html_block("div", html, attributes = sprintf('class="%s" tabindex="0"', class))
}

# Headers of the columns that hold text, which wraps, and of those with a short label.
worded_columns <- c("Study", "Group", "Reason", "Note")
label_columns <- c("Criterion", "Method", "Scale", "Verdict", "Evidence", "Agreement")

# `cells(rows)` gives the named columns of some of the table's `count` rows; NULL columns are left
# out. A long table scrolls, and one with more than `open` rows starts folded.
html_table <- function(page, caption, count, cells, open = Inf) {
  shown <- min(count, report_limits[["rows"]])
  if (shown < count) {
    caption <- paste0(
      caption, " The first ", format_count(shown), " of ", count_of(count, "row"), "."
    )
  }
  columns <- Filter(Negate(is.null), cells(seq_len(shown)))
  row_of <- function(tag, values, scope = NULL) {
    html_element("tr", do.call(paste0, lapply(seq_along(columns), function(i) {
      header <- names(columns)[i]
      kind <- c(words = header %in% worded_columns, text = header %in% label_columns)
      class <- sprintf('class="%s"', names(which(kind)))
      text <- as.character(values[[i]])
      is_absent <- is.na(text) | (text == "NA" & length(class) == 0L)
      text[is_absent] <- if (header %in% worded_columns) "" else "\u2013"
      html_element(tag, escape_html(text), c(class, scope))
    })))
  }
  head <- html_element("thead", row_of("th", as.list(names(columns)), 'scope="col"'))
  table <- html_block("table", head, html_block("tbody", row_of("td", columns)))
  table <- html_scroller(table, shown > 30L)
  caption <- html_caption(page, "Table", caption)
  if (shown > open) {
    html_block("details", html_element("summary", caption), table)
  } else {
    html_block("figure", html_element("figcaption", caption), table)
  }
}

# A figure `height` inches high, as an embedded image. Its own caption joins the page's as text.
html_figure <- function(page, caption, figure, height) {
  width <- 7.2
  path <- file.path(page$folder, "figure.png")
  ggplot2::ggsave(
    path, figure + ggplot2::labs(caption = NULL),
    width = width, height = height, dpi = 180, bg = "white"
  )
  image <- sprintf(
    '<img src="%s" alt="%s" width="%.0f" height="%.0f">',
    knitr::image_uri(path), escape_html(caption), 100 * width, 100 * height
  )
  caption <- html_caption(page, "Figure", paste(caption, figure$labels$caption))
  html_block("figure", html_element("figcaption", caption), image)
}
