test_that("lazily repeated columns behave as rep() does", {
  for (values in list(c(1.5, NA, 3), c(1L, NA, 3L), c(TRUE, NA, FALSE), c("a", NA, "c"), 7)) {
    for (each in c(1L, 4000L)) {
      lazy <- function() repeat_column(values, 20002, each)
      plain <- rep(values, each = each, length.out = 20002)
      expect_identical(lazy()[c(1, 4001, 20002)], plain[c(1, 4001, 20002)])
      expect_identical(lazy(), plain)
      expect_identical(unserialize(serialize(lazy(), NULL)), plain)
      expect_identical(map_column(lazy(), is.na), is.na(plain))
      changed <- lazy()
      changed[2] <- plain[2] <- values[1]
      expect_identical(changed, plain)
      expect_identical(map_column(changed, is.na), is.na(plain))
    }
  }
})

test_that("a long table gives what its short parts do", {
  long <- RProjects[rep(1:143, 30), ]
  long$when <- as.Date("2020-01-01") + seq_len(nrow(long))
  long$both <- cbind(long$ro, long$rr)
  scored <- scoreForecasts(forecastReplication(long))
  short <- scoreForecasts(forecastReplication(RProjects))
  first <- rep(seq_len(nrow(long)) <= 143, 5)
  expect_identical(as.list(scored[first, names(short)]), as.list(short))
  expect_identical(scored$when, rep(long$when, 5))
  expect_identical(scored$both[, 2], rep(long$rr, 5))
  expect_close(evaluateForecasts(scored, "project")$auc, evaluateForecasts(short, "project")$auc)
})

test_that("the normal tail agrees with pnorm() between the points of its table", {
  z <- seq(-37, 37, by = 1 / 256)
  standard <- forecastReplication(data.frame(to = 0, so = 0.5, sr = 1), "S")
  expect_close(pforecast(z, standard), pnorm(z), 2e-16 * (4 + 2 * z^2))
})
