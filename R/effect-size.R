#' Effect sizes from what a paper reports
#'
#' Turns correlations, mean differences, counts, ratios and test statistics into estimates with
#' standard errors.
#'
#' @param r,d,g,t,F,chisq,z,p,df,df1,df2,n,n1,n2,mean1,sd1,mean2,sd2,rho,events1,events2 Results.
#' @param oddsRatio,riskRatio,hazardRatio,estimate,se,lower,upper,conf.level,sides Results.
#' @param sign,paired,from,scale,correct Options.
#' @return A data frame with a row per study.
#' @examples
#' effectSize(d = 0.45, n1 = 40, n2 = 40)
#' @export
effectSize <- function(r = NULL, d = NULL, g = NULL, t = NULL, F = NULL, chisq = NULL,
                       z = NULL, p = NULL, n = NULL, n1 = NULL, n2 = NULL, df = NULL, df1 = NULL,
                       df2 = NULL, mean1 = NULL, sd1 = NULL, mean2 = NULL, sd2 = NULL, rho = NULL,
                       events1 = NULL, events2 = NULL, oddsRatio = NULL, riskRatio = NULL,
                       hazardRatio = NULL, estimate = NULL, se = NULL, lower = NULL, upper = NULL,
                       conf.level = NULL, sides = NULL, sign = NULL, paired = NULL, from = NULL,
                       scale = NULL, correct = TRUE) {
  given <- mget(names(field_domains))
  given <- given[lengths(given) > 0L]
  rows <- max(lengths(given))
  fields <- Map(function(x, name) read_numbers(x, name, field_domains[[name]], TRUE)$value, given, names(given))
  if (!is.null(paired)) fields$paired <- as.double(paired)
  if (!is.null(scale)) fields$scale <- match(check_choice(scale, scale_names, TRUE), scale_names) - 1
  effects <- effect_size_cpp(fields, rows, check_flag(correct), TRUE)
  effects$scale <- scale_names[effects$scale]
  effects$design <- design_names[effects$design]
  effects$note <- c(NA, unname(effect_remarks))[effects$remark + 1L]
  warn_effects(which(is.na(effects$se)), effects$note)
  new_table(effects[effect_columns], "replicast_effect_size")
}

effect_columns <- c("estimate", "se", "scale", "n", "n1", "n2", "design", "risk1", "risk2", "note")

field_domains <- c(
  r = "correlation", d = "finite", g = "finite", t = "finite", F = "non_negative",
  chisq = "non_negative", z = "finite", mean1 = "finite", events1 = "non_negative",
  oddsRatio = "positive", riskRatio = "positive", hazardRatio = "positive", estimate = "finite",
  p = "p_value", n = "size", n1 = "size", n2 = "size", df = "positive", df1 = "positive",
  df2 = "positive", sd1 = "non_negative", mean2 = "finite", sd2 = "non_negative",
  rho = "correlation", events2 = "non_negative", se = "positive", lower = "finite",
  upper = "finite", conf.level = "probability", sides = "finite", sign = "finite"
)
