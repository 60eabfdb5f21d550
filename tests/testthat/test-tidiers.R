skip_if_not_installed("generics")

test_that("tidy() lists a model's coefficients", {
  model <- shippedForecastModel()
  tidied <- generics::tidy(model)
  expect_identical(class(tidied), "data.frame")
  expect_identical(setNames(tidied$estimate, tidied$term), model$coefficients)
  expect_false(anyNA(tidied$meaning))
})

test_that("glance() gives one row, with held-out scores where the model has them", {
  model <- fitForecastModel(RProjects, "project")
  both <- rbind(generics::glance(model), generics::glance(shippedForecastModel()))
  expect_equal(both$nobs, c(143, 530))
  expect_identical(both$crps, c(subset(model$scores, method == "L")$crps, NA))
})
