# Independent methods and made-up inputs for effect sizes and pooling.

hedges_by_gamma <- function(df) sqrt(2 * pi / df) * exp(-lbeta((df - 1) / 2, 0.5))

restricted_likelihood <- function(tau2, estimate, se) {
  w <- 1 / (se^2 + tau2)
  (sum(log(w)) - log(sum(w)) - sum(w * (estimate - sum(w * estimate) / sum(w))^2)) / 2
}

# The highest restricted likelihood on a dense grid of tau^2 that includes 0.
best_on_grid <- function(estimate, se, points = 400L) {
  ends <- log(c(min(se)^2 / 100, 2 * diff(range(estimate))^2 + max(se)^2))
  w <- 1 / outer(se^2, c(0, exp(seq(ends[1L], ends[2L], length.out = points))), "+")
  mu <- colSums(w * estimate) / colSums(w)
  max(colSums(log(w) - w * outer(estimate, mu, "-")^2) - log(colSums(w))) / 2
}

reported_samples <- c(
  "t(38) = 2.50, p = .017", "F(1, 58) = 6.2", "r = .35, n = 80", "z = 2.1, N = 90",
  "\u03c72(1, N = 90) = 4.2", "OR = 0.50 [0.30, 0.83]", "RR 0.8 (90% CI 0.7\u20130.9)",
  "d = \u22120.45, n1 = 40, n2 = 40", "12/40 (30%) vs 20/40", "paired t(19) = 2,5; p < .05",
  "b = 3e-2, SE = 0.01", "p = 3 \u00d7 10^-5, df = 20"
)

# Strings with up to four characters or words inserted, replaced or deleted.
mutate_reports <- function(count) {
  pieces <- c(
    strsplit("0123456789.,;:=<>()[]+-/% eEtFrdpnN\t\n\\\"'*^", "")[[1L]], "", "", "", "", "",
    "\u2212", "\u2013", "\u00a0", "\u03c7", "\u00b2", "\U0001d461", "\U0001f600", "1e308", "1e-320",
    "99999999999999999999", "NA", "Inf", " CI ", " vs ", " to ", "%s"
  )
  text <- sample(reported_samples, count, replace = TRUE)
  for (chance in c(1, 0.5, 0.3, 0.2)) {
    at <- ceiling(stats::runif(count) * (nchar(text) + 1))
    mutated <- paste0(
      substr(text, 1L, at - 1L), sample(pieces, count, replace = TRUE),
      substring(text, at + sample(0:1, count, replace = TRUE))
    )
    text <- ifelse(stats::runif(count) < chance, mutated, text)
  }
  text
}

without_row_warnings <- function(code) {
  withCallingHandlers(code, replicast_warning = function(w) invokeRestart("muffleWarning"))
}

# The call warns, and gives a row without a standard error whose note matches `pattern`.
expect_refused <- function(call, pattern, se = "se") {
  result <- NULL
  testthat::expect_warning(result <- call, class = "replicast_warning_rows")
  testthat::expect_true(all(is.na(result[[se]])))
  testthat::expect_match(result$note, pattern)
}

messy_pairs_file <- function() system.file("extdata", "messy-pairs.csv", package = "replicast")
