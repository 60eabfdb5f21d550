#' The sample-size paragraph of a preregistration
#'
#' Puts a design into words: the original result, the criterion of success, the
#' assumptions, the size and its power.
#'
#' @param x A result of [designReplication()].
#' @param criterion,prior The rows to describe. By default, all.
#' @param ... Not used.
#' @return A character vector with a paragraph for each row, which prints as
#'   wrapped text. It is `NA` for a row that could not be analysed.
#' @inherit replicationPower source
#' @family criteria
#' @examples
#' original <- effectSize(d = 0.45, n1 = 40, n2 = 40)
#' design <- designReplication(original, "significance", prior = "predictive", attrition = 0.1)
#' preregistration(design)
#' @export
preregistration <- function(x, ...) UseMethod("preregistration")

#' @export
preregistration.default <- function(x, ...) {
  stop_argument("x", "a result of designReplication(), with all its columns", x)
}

#' @rdname preregistration
#' @export
preregistration.replicast_design <- function(x, criterion = NULL, prior = NULL, ...) {
  if (!is_whole_design(x)) {
    return(NextMethod())
  }
  chosen <- function(wanted, name) {
    present <- unique(as.character(x[[name]]))
    x[[name]] %in% if (is.null(wanted)) present else check_choice(wanted, present, TRUE, name)
  }
  x <- as.data.frame(x)[chosen(criterion, "criterion") & chosen(prior, "prior"), , drop = FALSE]
  text <- rep(NA_character_, nrow(x))
  usable <- !is.na(x$maxPower)
  if (any(usable)) {
    x <- x[usable, , drop = FALSE]
    text[usable] <- paste(word_original(x), word_criterion(x), word_assumptions(x), word_size(x))
  }
  structure(text, class = "replicast_paragraphs")
}

#' @export
print.replicast_paragraphs <- function(x, ...) {
  writeLines(strwrap(paste(x, collapse = "\n\n"), width = getOption("width")))
  invisible(x)
}

# `text` where `condition` is TRUE, and nothing elsewhere.
only_if <- function(condition, ...) ifelse(condition %in% TRUE, paste0(...), "")

word_original <- function(x) {
  scale <- rep_len(read_scale(NULL, x, "plain", nrow(x)), nrow(x))
  measure <- c(
    z = "a Fisher's z", smd = "a standardised mean difference", logOR = "a log odds ratio",
    logRR = "a log risk ratio"
  )[scale]
  size <- if (is_intact(x, "no")) x[["no"]] else rep(NA, nrow(x))
  paste0(
    "The original study found ", ifelse(is.na(measure), "an effect", measure), " of ",
    format_plain(x$to), " (", only_if(scale == "z", "r = ", format_plain(tanh(x$to)), ", "),
    only_if(scale == "logOR", "OR = ", format_plain(exp(x$to)), ", "),
    only_if(scale == "logRR", "RR = ", format_plain(exp(x$to)), ", "),
    "standard error ", format_plain(x$so), ", z = ", format_fixed(x$to / x$so), ")",
    only_if(!is.na(size), " in ", format_people(size), " participants"), "."
  )
}

word_criterion <- function(x) {
  known <- lapply(criteria_table(), `[`, as.character(x$criterion))
  threshold <- ifelse(known$statistic == "Bayes factor", "a threshold of", "a one-sided level of")
  # Only the equality Bayes factor must be large.
  level <- format_level(x$criterion, x$level)
  level <- ifelse(x$criterion == "bfEquality", sub("^1/", "", level), level)
  margin <- c(
    `half-width` = "a margin of", `prior sd` = "a prior standard deviation of",
    heterogeneity = "a standard deviation of effects under the alternative of"
  )[known$margin]
  setting <- function(name, criterion, words) {
    if (!has_columns(x, name)) {
      return("")
    }
    only_if(x$criterion == criterion, ", with ", words, " of ", format_plain(x[[name]]))
  }
  paste0(
    "The replication will count as a success if ", known$meaning,
    only_if(!is.na(x$level), ", at ", threshold, " ", level),
    only_if(!is.na(x$margin), ", with ", margin, " ", format_plain(x$margin)),
    setting("edgingtonWeight", "edgington", "a weight on the replication"),
    setting("bfDefaultMean", "bfDefault", "a prior mean"),
    setting("powerPriorX", "bfPowerPrior", "a first beta shape"),
    setting("powerPriorY", "bfPowerPrior", "a second beta shape"), ".",
    only_if(x$directional & known$aim == "effect", " A reversed effect will count as a failure.")
  )
}

word_assumptions <- function(x) {
  shipped <- x$model %in% model_text(shipped_coefficients)
  beliefs <- cbind(
    conditional = "equals the original estimate",
    predictive = "is as uncertain as the original study leaves it",
    EB = paste("is the original's, shrunk by empirical Bayes towards", format_plain(x$priorMean)),
    informative = ifelse(x$priorSd %in% 0, paste("equals", format_plain(x$priorMean)), paste0(
      "has a normal prior with mean ", format_plain(x$priorMean), " and standard deviation ",
      format_plain(x$priorSd), ", updated by the original study"
    )),
    learned = paste0(
      "follows a forecast learned from past replications",
      ifelse(shipped, ", mostly in psychology", paste0(" (model ", x$model, ")"))
    )
  )
  heterogeneity <- ifelse(
    x$tau > 0, paste("a standard deviation of", format_plain(x$tau)), "no heterogeneity"
  )
  paste0(
    "The power assumes that the true effect ",
    beliefs[cbind(seq_len(nrow(x)), match(x$prior, colnames(beliefs)))],
    only_if(x$prior != "learned", ", with ", heterogeneity, " between studies"), ".",
    only_if(
      x$sites > 1, " The study will run at ", format_count(x$sites), " equal sites, pooled in a ",
      ifelse(x$analysis == "random", "random-effects", "fixed-effect"), " analysis",
      only_if(x$analysis == "random" & x$prior == "learned", " with ", heterogeneity), "."
    )
  )
}

word_size <- function(x) {
  each_site <- only_if(x$sites > 1, " at each site")
  groups <- ifelse(
    x$n1 == x$n2, paste(format_people(x$n1), "per group"),
    paste(format_people(x$n1), "and", format_people(x$n2), "in the two groups")
  )
  sr <- ifelse(x$sr == Inf & !is.na(x$srSafe), x$srSafe, x$sr)
  unbounded <- "is reached however small the study, so this criterion cannot set its size."
  need <- ifelse(sr == Inf, unbounded, paste0(
    "needs a standard error of at most ", format_plain(sr), each_site, ", which is ",
    format_plain((x$so / sr)^2), " times the precision of the original."
  ))
  people <- paste0(
    " We will recruit ", format_people(x$n), " participants", each_site,
    only_if(!is.na(x$n1), " (", groups, ")"),
    only_if(x$sites > 1, ", ", format_people(x$nTotal), " in all"),
    only_if(
      x$attrition > 0, ", so that ", format_people(x$nAnalysed), " remain", each_site, " after ",
      format_share(x$attrition), " attrition"
    ),
    ". This gives a power of ", format_share(x$power), "."
  )
  paste("A power of", format_share(x$target), ifelse(
    is.na(x$sr),
    paste0("is unattainable: no sample size gives more than ", format_share(x$maxPower), "."),
    paste0(need, only_if(!is.na(x$n) & sr < Inf, people))
  ))
}
