# The share of lines in R/ and src/ that the tests run. Fails below 95%.
# Run from the repository's root: Rscript tools/coverage.R

source("tools/dependencies.R")
install_missing("covr")
Sys.setenv(NOT_CRAN = "true", MAKEFLAGS = "-j2")

coverage <- covr::package_coverage(line_exclusions = list("R/RcppExports.R", "src/RcppExports.cpp"))
lines <- covr::tally_coverage(coverage, by = "line")
lines <- lines[grepl("^(R|src)/", lines$filename), ]
percent_by <- function(part) round(100 * tapply(lines$value > 0, part, mean), 1L)
print(utils::head(sort(percent_by(lines$filename)), 15L))
print(by_folder <- percent_by(sub("/.*", "", lines$filename)))
quit(status = as.integer(any(by_folder < 95)))
