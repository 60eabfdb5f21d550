other_field <- model_with(
  pWeak = 0.2, pStrong = 0.7, zMid = 2.5, fraction = 1, spread = 0.2, tau = 0.03, pWide = 0.1,
  tauWide = 0.5
)

test_that("the fit recovers known coefficients, and is calibrated on new pairs", {
  set.seed(1)
  model <- fitForecastModel(pairs_from_model(40000, other_field), folds = 0)
  expect_close(model$coefficients, other_field$coefficients, 0.08)
  checked <- evaluateForecasts(
    forecastReplication(pairs_from_model(3000, other_field), "L", model = model)
  )
  expect_lt(abs(checked$coverage - 0.95), 0.012)
  expect_gt(min(checked[c("pKs", "pCalibration", "pExpected", "pSpiegelhalter")]), 0.005)
})

test_that("the fit is the maximum of the documented posterior", {
  pairs <- with(RProjects, data.frame(to = fiso, so = se_fiso, tr = fisr, sr = se_fisr, project))
  weight <- ave(pairs$to, pairs$project, FUN = length)^(-1 / 3)
  weight <- weight * sum(weight) / sum(weight^2)
  links <- lapply(c("logit", "logit", "log", "identity", "log", "log", "logit", "log"), make.link)
  convert <- function(x, way) {
    setNames(mapply(function(link, value) link[[way]](value), links, x), coefficient_names)
  }
  maximum <- function(centre, width) {
    centre <- convert(centre, "linkfun")
    objective <- function(p) {
      density <- mix_components(dnorm, pairs$tr, learned_components(pairs, convert(p, "linkinv")))
      prior_sd <- width * c(1, 1, 0.3, 0.25, 0.5, 0.5, 0.7, 0.5)
      -sum(weight * log(density)) - sum(dnorm(p, centre, prior_sd, log = TRUE))
    }
    convert(nlminb(centre, objective)$par, "linkinv")
  }
  fit <- function(...) fitForecastModel(pairs, "project", folds = 0, scale = "z", ...)$coefficients
  expect_close(fit(), maximum(c(0.5, plogis(1.5), 3, 0.75, 0.3, 0.05, 0.2, 0.3), 1), 1e-3)
  expect_close(fit(start = other_field), maximum(other_field$coefficients, 0.5), 1e-3)
})

test_that("the scores are those of fits that never saw the group", {
  model <- fitForecastModel(RProjects, "project")
  forecasts <- lapply(split(RProjects, RProjects$project), function(unseen) {
    seen <- RProjects[RProjects$project != unseen$project[1], ]
    forecastReplication(unseen, c("L", "SH"), model = fitForecastModel(seen, "project", folds = 0))
  })
  expected <- evaluateForecasts(do.call(rbind, forecasts))
  expect_identical(model$scores$method, expected$method)
  columns <- names(model$scores)[-1]
  expect_close(unlist(model$scores[columns]), unlist(expected[columns]))
  expect_identical(model$folds, 4L)
  expect_identical(assign_folds_cpp(c(1, 5, 2, 2), 2), c(1L, 0L, 1L, 1L))
})

test_that("threads, order, sign, scale and the way to give groups change nothing", {
  set.seed(2)
  pairs <- cbind(pairs_from_model(5000, other_field), lab = sample(30, 5000, replace = TRUE))
  seed <- .Random.seed
  model <- with_options(list(replicast.threads = 1), fitForecastModel(pairs, "lab", folds = 2))
  expect_identical(.Random.seed, seed)
  expect_identical(fitForecastModel(pairs, pairs$lab, folds = 2), model)
  other <- transform(pairs, to = -2 * to, so = 2 * so, tr = -2 * tr, sr = 2 * sr, scale = "smd")
  expect_equal(fitForecastModel(other[5000:1, ], "lab", folds = 2), model)
  expect_identical(eval(parse(text = deparse(model)))$coefficients, model$coefficients)
})

test_that("every fit to 20 pairs beats SH, and a good start helps", {
  set.seed(3)
  truth <- shippedForecastModel()
  unseen <- pairs_from_model(1000, truth)
  log_score <- function(model, method = "L") {
    mean(scoreForecasts(forecastReplication(unseen, method, model = model))$ls)
  }
  losses <- replicate(30, {
    pairs <- pairs_from_model(20, truth)
    fits <- lapply(list(NULL, truth), function(s) fitForecastModel(pairs, start = s, folds = 0))
    vapply(fits, log_score, 0) - log_score(truth)
  })
  expect_lt(max(losses), log_score(NULL, "SH") - log_score(truth))
  expect_lt(median(losses[1, ]), 0.1)
  expect_lt(mean(losses[2, ]), mean(losses[1, ]))

  degenerate <- data.frame(to = 0.3, so = 0.1, tr = 0, sr = 0.01)[rep(1, 20), ]
  for (pairs in list(degenerate, transform(degenerate, tr = to), transform(degenerate, to = 0))) {
    expect_silent(model <- fitForecastModel(pairs, scale = "z"))
    expect_true(all(is.finite(model$scores$ls)))
  }
})

test_that("unusable rows and absurd values are reported and move nothing", {
  pairs <- with(RProjects, data.frame(to = fiso, so = se_fiso, tr = fisr, sr = se_fisr))
  pairs$scale <- "z"
  clean <- fitForecastModel(pairs)
  extra <- function(...) rbind(pairs, transform(pairs[1, ], ...))
  expect_warning(model <- fitForecastModel(extra(tr = NA)), "Left out 1 row .* Row 144: `tr`")
  expect_identical(model$scores, clean$scores)
  expect_identical(c(model$pairs, model$excluded), c(143L, 1L))
  expect_warning(fitForecastModel(extra(scale = "other")), "Row 144: .* does not convert")
  for (absurd in list(extra(tr = 35), extra(tr = -1e300), extra(sr = 1e300))) {
    expect_warning(model <- fitForecastModel(absurd), "ignores 1 pair .* row 144")
    expect_close(model$coefficients, clean$coefficients, 1e-3)
  }
  # After a huge original, a small replication is just one more absent effect.
  expect_close(fitForecastModel(extra(to = 1e300))$coefficients, clean$coefficients, 0.1)
})

test_that("the model says when its scores are missing or too good", {
  single <- fitForecastModel(RProjects, rep("all", 143))
  expect_null(single$scores)
  expect_output(print(single), "only one group")
  expect_match(fitForecastModel(RProjects, start = shippedForecastModel())$note, "too good")
  expect_snapshot(fitForecastModel(RProjects, "project"))
})

test_that("bad arguments are named", {
  expect_argument_error(fitForecastModel(RProjects, "paper"), "`group` must be the name of a")
  expect_argument_error(fitForecastModel(RProjects, 1:3), "a value for each pair")
  expect_argument_error(fitForecastModel(RProjects, start = TRUE), "`start` must be a model")
  expect_argument_error(fitForecastModel(RProjects, folds = 1), "`folds` must be 2 or more")
  expect_argument_error(fitForecastModel(RProjects[0, ]), "2 or more usable pairs, but it has 0")
  expect_argument_error(fitForecastModel(transform(RProjects, fisr = NA)), "Row 1: `fisr`")
  expect_error(fitForecastModel(random_pairs(5)), "needs a scale", class = "replicast_error_scale")
})
