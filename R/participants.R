# Between a replication's standard error and its number of participants.
#
#   participants_for_se() takes the standard errors that are needed, and
#     gives list(n, n1, n2, se, note), each as long as `se`. Each group is rounded up, `n` is their
#     sum, and `se` is the standard error at that size. `n1` and `n2` are NA in a design without
#     groups. An NA `se` gives NA, and Inf gives the smallest study that can be analysed. Where the
#     size cannot be known all four are NA, and `note`, which is NULL if it has nothing to say,
#     gives the reason. It also says where `allocation` does not apply.
#
#   se_for_participants(), for power curves and planned sizes,
#     gives the standard error of a study of `n` in total, split without rounding. It is NA where
#     the size cannot be known, or `n` gives no estimate (3 or fewer for a correlation).
#
# `pairs` is what read_pairs() returns, with `to` and `so`. `se` and `n` are doubles, a whole number
# of blocks of `pairs$rows` long. `allocation` is the first group's share, one or one per pair; it
# is checked here, and NULL keeps the original's.
#
# The replication has the original's design, effect and risks. These are read from the columns that
# effectSize() and studyPairs() write: `design`, `no`, `no1`, `no2`, `risk1` and `risk2`. A table
# that has no replication may call the sizes `n`, `n1` and `n2`. Without `design`, Fisher's z is a
# correlation, whose size follows from `so` alone; an SMD with both group sizes has two groups; and
# anything else needs `no` times the variance ratio.

participants_for_se <- function(pairs, se, allocation = NULL) {
  size <- participants_for_se_cpp(describe_originals(pairs, allocation), se)
  unknown <- if (anyNA(size$n)) which(!size$known)
  note <- add_notes(NULL, unknown, paste(
    "the number of participants needs the original's: give it as `n` in effectSize(),",
    "or as a column `no`"
  ), length(se))
  if (!is.null(allocation)) {
    ungrouped <- which(!is.na(size$n) & is.na(size$n1))
    reason <- "`allocation` was not used: the original is not known to have two groups"
    note <- add_notes(note, ungrouped, reason, length(se))
  }
  list(n = size$n, n1 = size$n1, n2 = size$n2, se = size$se, note = note)
}

se_for_participants <- function(pairs, n, allocation = NULL) {
  se_for_participants_cpp(describe_originals(pairs, allocation), n)
}

describe_originals <- function(pairs, allocation) {
  allocation <- if (!is.null(allocation)) check_number(allocation, "probability", pairs$rows)
  columns <- if (pairs$layout %in% c("plain", "effect_size")) pairs$carried else list()
  keys <- header_key(names(columns))
  read <- function(name, domain) {
    at <- match(name, keys)
    if (is.na(at)) NA_real_ else read_numbers(columns[[at]], name, domain, TRUE)$value
  }
  is_plain_named <- !any(c(original_sizes, "tr", "sr") %in% keys)
  sizes <- lapply(if (is_plain_named) names(original_sizes) else original_sizes, read, "size")
  scale <- match(pairs$scale, scale_names, nomatch = length(scale_names))
  list(
    to = pairs$to, so = pairs$so, scale = scale - 1,
    design = find_designs(columns[["design"]], scale_names[scale], sizes[[2L]] + sizes[[3L]]) - 1,
    n = sizes[[1L]], n1 = sizes[[2L]], n2 = sizes[[3L]],
    risk1 = read("risk1", "unit"), risk2 = read("risk2", "unit"),
    allocation = if (is.null(allocation)) NA_real_ else allocation
  )
}

# Positions in `design_names`: as stated, or else as the scale and the groups' total imply.
find_designs <- function(stated, scale, grouped_total) {
  design <- if (is.character(stated) || is.factor(stated)) match(stated, design_names) else NA
  if (!anyNA(design)) {
    return(design)
  }
  implied <- rep_len(length(design_names), max(length(scale), length(grouped_total)))
  implied[scale == "smd" & !is.na(grouped_total)] <- match("two groups", design_names)
  implied[scale == "z"] <- match("correlation", design_names)
  if (all(is.na(design))) implied else ifelse(is.na(design), implied, design)
}
