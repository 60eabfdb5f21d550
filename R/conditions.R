# Errors, warnings and messages. Each is classed, and errors and warnings name the user's call.

# The innermost call of an export from outside the package, or else the outermost call into it.
# Following parents, not the stack, keeps the blame on `inner()` in `outer(inner(x))`, where lazy
# evaluation nests the two.
user_call <- function() {
  package <- topenv()
  parents <- sys.parents()
  is_ours <- logical(length(parents))
  for (frame in seq_along(parents)) {
    is_ours[frame] <- identical(topenv(environment(sys.function(frame))), package)
  }
  for (frame in rev(which(is_ours & !c(FALSE, is_ours)[parents + 1L]))) {
    called <- sys.call(frame)[[1L]]
    if (is.language(called) && any(all.names(called) %in% getNamespaceExports(package))) {
      return(sys.call(frame))
    }
  }
  sys.call(which(is_ours)[1L])
}

raise_error <- function(..., class = NULL) {
  stop(errorCondition(paste0(...), class = c(class, "replicast_error"), call = user_call()))
}

raise_warning <- function(..., class = NULL) {
  warning(warningCondition(paste0(...), class = c(class, "replicast_warning"), call = user_call()))
}

raise_message <- function(...) {
  condition <- simpleMessage(paste0(..., "\n"))
  class(condition) <- c("replicast_message", class(condition))
  message(condition)
}

# "`c` must be 0 or more, but `c[2]` is -1." Position 0 blames the value as a whole.
stop_argument <- function(name, rule, value, position = 0, hint = "") {
  is_element <- position > 0 && length(value) > 1L
  subject <- if (is_element) sprintf("`%s[%.0f]`", name, position) else "it"
  raise_error(
    "`", name, "` must be ", rule, ", but ", subject, " is ",
    describe_value(if (is_element) value[[position]] else value), ".",
    if (nzchar(hint)) "\n", hint,
    class = "replicast_error_argument"
  )
}

stop_compiled_argument <- function(name, rule, boxed_value, position, hint) {
  stop_argument(name, rule, boxed_value[[1L]], position, hint)
}

stop_not_given <- function(what, meaning) {
  raise_error(what, " must be given: ", meaning, ".", class = "replicast_error_argument")
}

describe_value <- function(x) {
  if (is.null(x)) {
    return("NULL")
  }
  if (!is.atomic(x) || is.object(x)) {
    return(paste("an object of class", class(x)[1L]))
  }
  if (length(x) == 1L) {
    return(show_values(x))
  }
  start <- if (length(x) > 0L) paste(", starting with", show_values(x[[1L]]))
  paste0("a ", mode(x), " vector of length ", length(x), start)
}

# Values as they read in a message: text in quotes and cut short, numbers in full.
show_values <- function(x) {
  if (!is.character(x)) {
    return(paste(x))
  }
  shown <- encodeString(x, quote = "\"")
  ifelse(nchar(shown) > 60L, paste0(substr(shown, 1L, 56L), "...\""), shown)
}

# "a, b or c"
enumerate <- function(words, last = "and") {
  if (length(words) < 2L) {
    return(words)
  }
  paste(paste(words[-length(words)], collapse = ", "), last, words[length(words)])
}

backtick <- function(names) paste0("`", names, "`")

choice_rule <- function(choices) paste("one of", enumerate(show_values(choices), "or"))

format_count <- function(n) {
  digits <- sprintf("%.0f", n)
  is_long <- any(nchar(digits) > 3L)
  if (is_long) prettyNum(digits, big.mark = ",", preserve.width = "none") else digits
}

warn_recycling <- function(size, rows) {
  raise_warning(
    "An argument of length ", format_count(size), " was recycled to length ", format_count(rows),
    ", which is not a multiple of it.",
    class = "replicast_warning_recycling"
  )
}

warn_failures <- function(reason, count, rows, first) {
  which_results <- if (rows == 1) {
    "The result is missing"
  } else {
    sprintf(
      "%s of %s results %s missing, the first at position %s",
      format_count(count), format_count(rows), if (count == 1) "is" else "are", format_count(first)
    )
  }
  raise_warning(which_results, ": ", reason, ".", class = "replicast_warning_failure")
}
