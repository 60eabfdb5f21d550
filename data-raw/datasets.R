# Takes the three data sets, unchanged, from ReplicationSuccess 1.3.3 on CRAN.
# Run from the repository's root: Rscript data-raw/datasets.R

source("tools/dependencies.R")
install_missing("ReplicationSuccess")

for (name in c("RProjects", "SSRP", "protzko2020")) {
  utils::data(list = name, package = "ReplicationSuccess", envir = environment())
  save(list = name, file = file.path("data", paste0(name, ".rda")), compress = "xz", version = 3)
}
