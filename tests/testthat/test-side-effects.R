deep_copy <- function(x) unserialize(serialize(x, NULL))

test_that("no call changes the seed, options, graphics settings or its arguments", {
  skip_if_not_installed("ggplot2")
  calls <- sweep_calls()
  with_null_device({
    # Packages set options of their own when they load.
    for (call in calls) if (call$name %in% sweep_plotting) observe(run_call(call))
    state <- function(call) {
      list(
        seed = if (!call$name %in% sweep_drawing) .Random.seed, options = options(),
        par = graphics::par(no.readonly = TRUE), devices = grDevices::dev.list(), folder = getwd(),
        arguments = deep_copy(call$arguments)
      )
    }
    set.seed(1)
    faults <- lapply(calls, function(call) {
      before <- state(call)
      result <- observe(run_call(call))$value
      if (is.data.frame(result)) observe(utils::capture.output(print(result), summary(result)))
      sprintf("%s() changes %s", call$name, names(which(!mapply(identical, before, state(call)))))
    })
  })
  expect_no_faults(unlist(faults))
})

test_that("only calls that draw create a seed, and they follow it", {
  for (call in sweep_numeric_calls()) {
    if (call$name %in% sweep_drawing) {
      draws <- lapply(c(1, 1, 2), function(seed) {
        set.seed(seed)
        run_call(call)
      })
      expect_identical(draws[[1L]], draws[[2L]])
      expect_false(identical(draws[[1L]], draws[[3L]]))
    } else {
      set.seed(1)
      rm(".Random.seed", envir = globalenv())
      observe(run_call(call))
      expect_false(exists(".Random.seed", globalenv()), label = call$name)
    }
  }
})

test_that("overwriting a result in place, as data.table does, leaves later results alone", {
  skip_if_not_installed("data.table")
  for (rows in c(1L, 6L)) {
    for (call in sweep_numeric_calls(sweep_pairs(rows))) {
      run <- function() {
        set.seed(1)
        observe(run_call(deep_copy(call)))$value
      }
      result <- run()
      if (!is.data.frame(result)) next
      expected <- deep_copy(result)
      for (name in names(result)) {
        data.table::set(result, 1L, name, as.vector(1L, typeof(result[[name]])))
      }
      expect_identical(run(), expected, label = call$name)
    }
  }
})

test_that("lazily repeated columns pass through data.table and dplyr as plain ones do", {
  skip_if_not_installed("data.table")
  skip_if_not_installed("dplyr")
  pairs <- cbind(sweep_pairs(2500L), id = 1:2500, seen = c(TRUE, FALSE))
  lazy <- function() forecastReplication(pairs)
  expect_false(is.null(repeat_recipe_cpp(lazy()$project)))
  set_cells <- function(x) {
    cells <- list(tr = 0.9, project = "c", id = 0L, seen = NA, method = "S", level = 0.3)
    data.table::set(x, 3L, names(cells), cells)
  }
  changes <- list(
    set_cells, function(x) set_cells(data.table::setDT(x)),
    function(x) data.table::setorderv(x, c("project", "to"), -1L),
    function(x) data.table::rbindlist(list(x, x)),
    function(x) dplyr::arrange(x, .data$to), function(x) dplyr::bind_rows(x, x),
    function(x) dplyr::mutate(dplyr::group_by(x, .data$project), tr = rev(.data$tr)),
    function(x) within(x, tr[7L] <- NA),
    function(x) {
      file <- tempfile()
      on.exit(unlink(file))
      data.table::fwrite(x, file)
      data.table::fread(file)
    }
  )
  for (change in changes) {
    both <- lapply(list(lazy(), deep_copy(lazy())), function(x) {
      changed <- change(x)
      list(observe(evaluateForecasts(changed, "project")), table_columns(as.list(changed)))
    })
    expect_identical(both[[1L]], both[[2L]])
    expect_null(both[[1L]][[1L]]$foreign)
  }
  expect_identical(pairs, cbind(sweep_pairs(2500L), id = 1:2500, seen = c(TRUE, FALSE)))
})
