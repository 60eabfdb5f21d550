#' Study pairs from four replication projects
#'
#' 143 original studies, each with one replication, as correlations. All
#' originals are turned to be positive. Supplement S1 of Pawel and Held (2020)
#' describes their preparation.
#'
#' @format A data frame with 143 rows. The suffix `o` marks the original and `r`
#'   the replication.
#' \describe{
#'   \item{`study`, `project`}{The original study, and the replication project.}
#'   \item{`ro`, `rr`}{Correlations.}
#'   \item{`fiso`, `fisr`}{Their Fisher z, `atanh(r)`.}
#'   \item{`se_fiso`, `se_fisr`}{Its standard errors, `1 / sqrt(n - 3)`.}
#'   \item{`po`, `pr`}{Two-sided p-values, from Fisher's z.}
#'   \item{`po1`, `pr1`}{One-sided p-values, in the original's direction.}
#'   \item{`pm_belief`}{A prediction market's probability of a significant
#'     replication, for economics and the social sciences.}
#'   \item{`nr`, `no`}{Sample sizes.}
#' }
#' @source Taken unchanged from the package ReplicationSuccess 1.3.3, which states
#'   these sources and terms:
#'
#'   * Psychology, 73 of 100 pairs: Open Science Collaboration (2015),
#'     \doi{10.1126/science.aac4716}; data at github.com/CenterForOpenScience/rpp;
#'     CC0 1.0.
#'   * Experimental Economics, 18 pairs: Camerer et al. (2016),
#'     \doi{10.1126/science.aaf0918}; data at osf.io/pnwuz; by permission given to
#'     that package's authors.
#'   * Social Sciences, 21 pairs: Camerer et al. (2018),
#'     \doi{10.1038/s41562-018-0399-z}; data at osf.io/abu7k and osf.io/vr6p8;
#'     CC0 1.0.
#'   * Experimental Philosophy, 31 of 40 pairs: Cova et al. (2018),
#'     \doi{10.1007/s13164-018-0400-9}; data at osf.io/4ewkh; by permission given
#'     to that package's authors.
#'
#'   No open licence is stated for the 49 rows from economics and philosophy, and
#'   that permission names nobody else.
#' @inherit forecastReplication references
#' @family data sets
#' @examples
#' aggregate(cbind(ro, rr) ~ project, RProjects, mean)
"RProjects"

#' The two stages of the Social Sciences Replication Project
#'
#' 21 replications that were analysed at an interim, and continued only if that
#' was not significant.
#'
#' @format A data frame with 21 rows. The suffix `o` marks the original, `i` the
#'   interim and `r` the completed replication, which is `NA` for the 11 studies
#'   that stopped at the interim.
#' \describe{
#'   \item{`study`}{The original study.}
#'   \item{`ro`, `ri`, `rr`}{Correlations.}
#'   \item{`fiso`, `fisi`, `fisr`}{Their Fisher z.}
#'   \item{`se_fiso`, `se_fisi`, `se_fisr`}{Its standard errors.}
#'   \item{`no`, `ni`, `nr`}{Sample sizes.}
#'   \item{`po`, `pi`, `pr`}{Two-sided p-values.}
#'   \item{`n75`, `n50`}{The sizes planned for 90% power at 75% and at 50% of the
#'     original effect.}
#' }
#' @source Camerer et al. (2018), \doi{10.1038/s41562-018-0399-z}; data at
#'   osf.io/abu7k and osf.io/vr6p8; CC0 1.0. Taken unchanged from the package
#'   ReplicationSuccess 1.3.3.
#' @family data sets
#' @examples
#' subset(SSRP, !is.na(rr), c(ro, ri, rr))
"SSRP"

#' Sixteen experiments, each replicated in four laboratories
#'
#' Four laboratories each contributed four findings, which all four then
#' replicated. **The journal article behind these data
#' (\doi{10.1038/s41562-023-01749-9}) has been retracted.** They serve here to
#' illustrate methods for several sites, not as evidence about replicability.
#'
#' @format A data frame with 80 rows.
#' \describe{
#'   \item{`experiment`}{The name of the experiment.}
#'   \item{`type`}{`"original"`, `"self-replication"` or `"external-replication"`.}
#'   \item{`lab`}{The laboratory, 1 to 4.}
#'   \item{`smd`, `se`}{The standardised mean difference and its standard error.}
#'   \item{`n`}{The total sample size.}
#' }
#' @source Protzko et al. (2020), \doi{10.31234/osf.io/n2a9x}; data at osf.io/42ef9;
#'   CC BY 4.0. Taken unchanged from the package ReplicationSuccess 1.3.3.
#' @family data sets
#' @examples
#' aggregate(smd ~ type, protzko2020, mean)
"protzko2020"
