# Printing of effect sizes, study pairs and pooled sites.

#' Print effect sizes, study pairs and pooled sites
#'
#' Shows each estimate with its 95% confidence interval. Fisher's z is shown as a
#' correlation, and the logarithm of a ratio as the ratio; the columns themselves
#' stay on the scale of analysis.
#'
#' @param x A result of [effectSize()], [studyPairs()] or [poolSites()].
#' @param n The number of rows to print.
#' @param ... Not used.
#' @return `x`, invisibly.
#' @inherit effectSize references
#' @examples
#' print(poolSites(protzko2020), n = 3)
#' @name print-input
#' @export
print.replicast_effect_size <- function(x, n = 20, ...) {
  if (nrow(x) == 0L || !is_intact(x, c("estimate", "se", "scale", "n", "n1", "n2", "design"))) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  cat_input(x, shown, shorten(study_labels(shown)), left = 3L, list(
    design = or_dash(shown$design), scale = or_dash(shown$scale),
    estimate = format_by_scale(shown$estimate, shown$se, shown$scale, format_estimate),
    se = format_by_scale(shown$se, shown$se, shown$scale, format_estimate),
    n = format_size(shown$n, shown$n1, shown$n2),
    `effect [95% CI]` = format_study(shown$estimate, shown$se, shown$scale, named = TRUE)
  ))
}

#' @rdname print-input
#' @export
print.replicast_pairs <- function(x, n = 20, ...) {
  if (nrow(x) == 0L || !is_intact(x, c("to", "so", "scale", "no"))) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  is_replicated <- is_intact(x, c("tr", "sr", "nr"))
  cat_heading(count_of(nrow(x), if (is_replicated) "study pair" else "original"), shown$scale)
  cat_input(x, shown, shorten(study_labels(shown), 20L), c(
    list(original = format_study(shown$to, shown$so, shown$scale), n = format_size(shown$no)),
    if (is_replicated) {
      list(replication = format_study(shown$tr, shown$sr, shown$scale), n = format_size(shown$nr))
    } else if (is_intact(x, c("sr", "nr"))) {
      list(`planned n` = format_size(shown$nr))
    }
  ))
}

#' @rdname print-input
#' @export
print.replicast_pooled <- function(x, n = 20, ...) {
  needed <- c("to", "so", "tr", "sr", "tau", "sites", "pOrig", "share", "threshold")
  if (nrow(x) == 0L || !is_intact(x, needed)) {
    return(NextMethod())
  }
  shown <- head_rows(x, n)
  scale <- if (is.null(shown[["scale"]])) rep(NA, nrow(shown)) else shown$scale
  cat_heading(paste(count_of(nrow(x), "replication"), "pooled over sites"), scale, paste0(
    " `share` is the share of true effects beyond ", enumerate(unique(shown$threshold), "or"),
    " in the original's direction."
  ))
  # The first column is that of `by`, if there was one.
  own <- c(header_key(needed), effect_columns)
  is_result <- header_key(names(shown)[1L]) %in% c(unlist(pair_layouts), original_sizes, own)
  first <- if (is_result) row.names(shown) else shown[[1L]]
  cat_input(x, shown, shorten(study_labels(shown, first), 20L), list(
    sites = format_size(shown$sites),
    original = format_study(shown$to, shown$so, scale, interval = FALSE),
    pooled = format_study(shown$tr, shown$sr, scale),
    tau = format_by_scale(shown$tau, shown$sr, scale, format_effect),
    pOrig = format_p(shown$pOrig), share = format_percent(shown$share)
  ))
}

cat_input <- function(x, shown, labels, columns, left = 1L) {
  unnamed <- is.na(labels) | labels == ""
  labels[unnamed] <- row.names(shown)[unnamed]
  cat_table(c(list(study = labels), columns), left)
  cat_notes(labels, as.character(shown[["note"]]))
  cat_remainder(x, nrow(shown))
  invisible(x)
}

cat_heading <- function(subject, scale, more = NULL) {
  scale <- unique(scale[!is.na(scale)])
  words <- c(
    z = "Fisher's z, shown as correlations", smd = "standardised mean differences",
    logOR = "log odds ratios, shown as odds ratios", logRR = "log risk ratios, shown as risk ratios"
  )
  measure <- if (length(scale) == 1L && scale %in% names(words)) {
    paste0(": ", words[[as.character(scale)]])
  }
  cat_wrapped(subject, measure, ", with 95% confidence intervals.", more)
}

or_dash <- function(text) ifelse(is.na(text), "-", as.character(text))

format_size <- function(n, n1 = NA, n2 = NA) {
  whole <- function(size) trimws(formatC(round(size, 1L), format = "g", digits = 10L))
  is_split <- rep_len(!is.na(n1 + n2), length(n))
  ifelse(is_split, paste(whole(n1), "+", whole(n2)), ifelse(is.na(n), "-", whole(n)))
}

# An extra digit, because these are numbers to compute with.
format_estimate <- function(x, spread) format_effect(x, spread / 10)

# Rows on the scale "other" share no units, so each is formatted alone.
format_by_scale <- function(x, spread, scale, format) {
  text <- character(length(x))
  is_standard <- scale %in% setdiff(scale_names, "other")
  text[is_standard] <- format(x[is_standard], spread[is_standard])
  for (i in which(!is_standard)) text[i] <- format(x[i], spread[i])
  text
}

# "0.30 [0.05, 0.51]" as a reader would cite it, or with `named`, "r = 0.30 [0.05, 0.51]".
format_study <- function(estimate, se, scale, interval = TRUE,
                         named = length(unique(scale[!is.na(scale)])) > 1L) {
  is_ratio <- scale %in% c("logOR", "logRR")
  is_z <- scale %in% "z"
  # Two decimals on a standard scale, and more only for very precise studies.
  spread <- ifelse(scale %in% c(NA, "other"), se, pmin(10 * se, 0.1, na.rm = TRUE))
  cite <- function(z) {
    value <- estimate + z * se
    value <- ifelse(is_z, tanh(value), ifelse(is_ratio, exp(value), value))
    format_by_scale(value, spread, scale, format_effect)
  }
  critical <- stats::qnorm(0.975)
  text <- if (interval) format_interval(cite(0), cite(-critical), cite(critical)) else cite(0)
  if (!named) {
    return(text)
  }
  symbol <- c(z = "r = ", smd = "SMD = ", logOR = "OR = ", logRR = "RR = ")[as.character(scale)]
  paste0(ifelse(is.na(symbol) | text == "NA", "", symbol), text)
}
