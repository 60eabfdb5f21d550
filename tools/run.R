# Installs replicast with whatever it needs, and analyses the four replication projects.
# Run from the repository's root: Rscript tools/run.R

source("tools/dependencies.R")
install_replicast()

library(replicast)
print(evaluateForecasts(forecastReplication(RProjects), by = "project"))
print(powerPrior(RProjects), n = 10)
