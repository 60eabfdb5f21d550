# The scales that estimates can be on, and the defaults that depend on them.

scale_names <- c("z", "smd", "logOR", "logRR", "other")

# What produced an estimate, which says how its standard error depends on the sample size.
design_names <- c("correlation", "two groups", "paired", "odds ratio", "risk ratio", "other")

# Pawel and Held (2020) chose 0.08 for Fisher's z; d is about 2 z, and logOR is d pi / sqrt(3).
default_taus <- c(z = 0.08, smd = 0.16, logOR = 0.29)

# NA where the scale has no default.
default_tau <- function(scale) unname(default_taus[scale])

scale_advice <- "Give `scale` (\"z\", \"smd\" or \"logOR\") as an argument or a column"

check_scale <- function(scale, rows) {
  if (is.null(scale)) {
    return(NULL)
  }
  chosen <- check_choice(scale, scale_names, several = TRUE)
  if (length(chosen) != 1L && length(chosen) != rows) {
    stop_argument("scale", "a single scale, or one for each row", scale)
  }
  chosen
}
