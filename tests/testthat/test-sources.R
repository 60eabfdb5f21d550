test_that("no two files define the same name, which R would allow silently", {
  files <- list.files(test_path("..", "..", "R"), "\\.R$", full.names = TRUE)
  skip_if(length(files) == 0L, "the sources are not at hand")
  defined <- unlist(lapply(files, function(file) {
    assignments <- Filter(function(x) is.call(x) && identical(x[[1]], quote(`<-`)), parse(file))
    vapply(assignments, function(x) deparse(x[[2]]), "")
  }))
  expect_identical(defined[duplicated(defined)], character())
})
