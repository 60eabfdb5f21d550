#' Figures of replicast
#'
#' Every result of the workflow answers `plot()` and `ggplot2::autoplot()`, which
#' take the same arguments.
#'
#' | Page | Figures of |
#' |---|---|
#' | [plotPairs()] | originals and replications, and effect sizes |
#' | [plot-forecasts] | forecasts, their evaluation and comparison, and the learned model |
#' | [plot.replicast_power_prior()] | power-prior posteriors |
#' | [plot-criteria] | verdicts, success rates, power and sample size |
#' | [plotTheory()] | the methods themselves, without data |
#'
#' @section Figures:
#' A figure is a ggplot2 object: `print()` it inside a loop, change it with `+`,
#' and save it with `ggplot2::ggsave()`. Text is sized for a width of 7 inches.
#' Estimates on Fisher's z scale are shown as correlations, and shape or line type
#' repeats whatever colour says.
#'
#' The caption counts rows that are not drawn. Beyond 5,000 points or 1,000 listed
#' studies, rows are drawn at even steps. More than 36 panels, 8 kinds of line or
#' a grid of 1,000 studies are refused.
#'
#' @family plots
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' verdicts <- assessReplication(RProjects)
#' ggplot2::autoplot(verdicts, by = "project") + ggplot2::labs(caption = NULL)
#' @name replicast-plots
NULL

autoplot_result <- function(object, ...) plot(object, ...)

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_pairs <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_effect_size <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_forecasts <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_evaluation <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_comparison <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_sensitivity <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_model <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_power_prior <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_assessment <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_assessment_summary <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_power <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_power_summary <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_design <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_design_summary <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_telescopes <- autoplot_result

#' @exportS3Method ggplot2::autoplot
autoplot.replicast_pooled <- autoplot_result
