# The held-out scores of method "L" beside those of "SH", as ?shippedForecastModel quotes them.
# Run from the repository's root, with replicast installed:
#   Rscript bench/learned-forecast.R path/to/fred.csv

source("data-raw/learned-pairs.R")

pairs <- read_learning_pairs()
is_fred <- pairs$source == "FReD"

# FReD falls into 10 folds by paper, and RProjects into its 4 projects. Each of the 14 is forecast
# by a fit to the other 13.
paper <- as.integer(factor(pairs$paper[is_fred]))
pairs$fold <- pairs$project
pairs$fold[is_fred] <- replicast:::assign_folds_cpp(tabulate(paper), 10L)[paper]

forecasts <- do.call(rbind, lapply(unique(pairs$fold), function(fold) {
  model <- fitForecastModel(pairs[pairs$fold != fold, ], group = "paper", folds = 0)
  forecastReplication(pairs[pairs$fold == fold, ], c("SH", "L"), model = model)
}))

show_scores <- function(forecasts, by = "source") {
  columns <- c(by, "method", "n", "crps", "ls", "brier", "coverage", "expected", "observed")
  scores <- as.data.frame(evaluateForecasts(forecasts, by))[columns]
  print(scores, digits = 4L, row.names = FALSE)
}
show_scores(forecasts)
cat("\nBy project:\n")
show_scores(forecasts[forecasts$source == "RProjects", ], "project")

learned <- scoreForecasts(forecasts[forecasts$method == "L" & forecasts$source == "FReD", ])
worst <- names(which.max(tapply(learned$ls, learned$paper, sum)))
cat("\nWithout the paper that L forecasts worst:\n")
show_scores(forecasts[forecasts$source == "FReD" & forecasts$paper != worst, ])
