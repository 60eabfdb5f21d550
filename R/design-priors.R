# Reads the design priors and sites, for replicationPower() and designReplication().

# Returns the priors' `id`, their columns `priorMean` and `priorSd`, and the text of the `model`.
read_priors <- function(table, prior, priorMean, priorSd, model) {
  priorMean <- check_number(priorMean, rows = table$rows)
  if (!is.null(priorSd)) priorSd <- check_number(priorSd, "non_negative", table$rows)
  coefficients <- model_coefficients(model)
  has_unit <- !is_all_missing(learned_unit(table$scale))
  if (is.null(prior)) {
    id <- design_priors[c(TRUE, TRUE, TRUE, !is.null(priorSd), has_unit || !is.null(model))]
    if (!"learned" %in% id) raise_message("The learned prior is left out. ", scale_advice, ".")
  } else {
    id <- unique(check_choice(prior, design_priors, several = TRUE))
  }
  if ("learned" %in% id && !has_unit) stop_without_unit("The learned prior")
  if ("informative" %in% id && is.null(priorSd)) {
    stop_argument("priorSd", "given for the informative prior", priorSd)
  }
  unused <- c(
    priorMean = any(priorMean != 0) && !any(c("EB", "informative") %in% id),
    priorSd = !is.null(priorSd) && !"informative" %in% id,
    model = !is.null(model) && !"learned" %in% id
  )
  for (name in names(unused)[unused]) raise_message("`", name, "` is not used by these priors.")
  list(
    id = id, priorMean = priorMean, priorSd = if (is.null(priorSd)) NA_real_ else priorSd,
    model = if ("learned" %in% id) model_text(coefficients) else NA_character_
  )
}

read_site_layout <- function(table, tau, lacks_tau, sites, analysis) {
  if (lacks_tau || is.null(tau)) {
    tau <- if (is.null(table$tau)) 0 else table$tau
  } else {
    tau <- check_number(tau, "non_negative", table$rows)
  }
  sites <- check_number(sites, rows = table$rows)
  invalid <- match(TRUE, sites < 1 | sites > 1e9 | sites != round(sites))
  if (!is.na(invalid)) stop_argument("sites", "a whole number from 1 to 1e9", sites, invalid)
  list(tau = tau, sites = sites, analysis = check_choice(analysis, c("random", "fixed")))
}

# Every criterion under every prior: the result's `columns` that say what was asked, the number of
# `blocks` of pairs, and the `plan` for compiled code.
cross_criteria <- function(table, criteria, priors, layout, directional, control) {
  count <- length(priors$id)
  columns <- criterion_columns(criteria, table$rows, count)
  prior <- rep.int(priors$id, length(criteria$id))
  settings <- c(
    columns[c("level", "margin")], layout, list(directional = check_flag(directional)),
    priors[c("priorMean", "priorSd")], read_control(control)
  )
  plan <- new_plan(c(settings, list(
    criterion = rep(criteria$id, each = count), prior = prior, to = table$to, so = table$so,
    scale = table$scale, model = priors$model
  )), table$rows)
  per_block <- function(values) repeat_column(values, length(prior) * table$rows, table$rows)
  model <- per_block(c(NA, priors$model)[1L + (prior == "learned")])
  columns <- c(
    list(criterion = columns$criterion, prior = per_block(prior)), settings,
    list(model = model)
  )
  list(columns = columns, blocks = length(prior), plan = plan)
}

plan_columns <- c(
  "to", "so", "criterion", "prior", "level", "margin", "tau", "sites", "analysis", "directional",
  "priorMean", "priorSd", "model"
)

design_columns <- c(
  plan_columns, "sr", "c", "n", "n1", "n2", "nAnalysed", "nTotal", "power", "maxPower", "srSafe",
  "target", "attrition"
)

has_known_terms <- function(x) {
  all(x$criterion %in% criteria_table()$id) && all(x$prior %in% design_priors) &&
    all(x$analysis %in% site_analyses)
}

# The plan of the rows of a power or a design, which has `plan_columns`. So the power of a design's
# rows at other standard errors is power_cpp(plan_of(x), sr).
plan_of <- function(x) {
  columns <- .subset(x, intersect(c(plan_columns, names(control_defaults)), names(x)))
  columns$scale <- read_scale(NULL, x, "plain", nrow(x))
  if (!has_known_terms(x)) {
    stop_argument("x", "a result with its `criterion`, `prior` and `analysis` unchanged", x)
  }
  new_plan(columns, 1L)
}
