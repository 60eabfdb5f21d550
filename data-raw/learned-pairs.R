# The pairs that method "L" is learned from: RProjects, and a table from the FORRT Replication
# Database (FReD; forrt.org; snapshot of 20 June 2025; CC BY 4.0; coded by its contributors).
#
# That table is not part of this repository. It has 387 pairs from half of FReD's original papers,
# without the projects of RProjects and without per-site rows. Its columns are `paper`, and the
# correlations and sample sizes `ro`, `no`, `rr` and `nr`.

library(replicast)

read_learning_pairs <- function(path = commandArgs(trailingOnly = TRUE)) {
  if (length(path) != 1L) stop("Give the path of the FReD table as the only argument.")
  fred <- utils::read.csv(path)
  projects <- replicast::RProjects
  rbind(
    data.frame(
      source = "FReD", project = NA, paper = sprintf("FReD %06d", fred$paper),
      to = atanh(fred$ro), so = 1 / sqrt(fred$no - 3),
      tr = atanh(fred$rr), sr = 1 / sqrt(fred$nr - 3), scale = "z"
    ),
    data.frame(
      source = "RProjects", project = projects$project, paper = projects$study,
      to = projects$fiso, so = projects$se_fiso,
      tr = projects$fisr, sr = projects$se_fisr, scale = "z"
    )
  )
}
