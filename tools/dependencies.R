# Installs packages for the repository's scripts, without root and without asking questions.

# Makes the first library a writable one: the user's own, which R finds again once it exists.
use_writable_library <- function() {
  if (file.access(.libPaths()[1L], mode = 2L) != 0L) {
    own <- path.expand(strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1L]][1L])
    dir.create(own, recursive = TRUE, showWarnings = FALSE)
    .libPaths(c(own, .libPaths()))
  }
}

# `packages` are names, each optionally with a least version, as in DESCRIPTION: "Rcpp (>= 1.0.10)".
install_missing <- function(packages) {
  use_writable_library()
  name <- trimws(sub("\\(.*", "", packages))
  least <- ifelse(grepl(">=", packages), gsub(".*>=|[ )]", "", packages), "0.0")
  find_missing <- function() {
    is_current <- function(name, least) {
      nzchar(system.file(package = name)) && utils::packageVersion(name) >= least
    }
    name[!mapply(is_current, name, least)]
  }
  if (length(find_missing()) > 0L) {
    repositories <- getOption("repos")
    if (length(repositories) == 0L || "@CRAN@" %in% repositories) utils::chooseCRANmirror(ind = 1)
    # fs, which testthat needs, otherwise asks for libuv's headers, and installing those needs root.
    Sys.setenv(USE_BUNDLED_LIBUV = "1")
    utils::install.packages(find_missing(), Ncpus = 2L)
  }
  if (length(find_missing()) > 0L) stop("Could not install ", toString(find_missing()), ".")
}

# Installs the package in the working directory, after whatever it needs.
install_replicast <- function() {
  needs <- read.dcf("DESCRIPTION", c("Imports", "LinkingTo"))
  install_missing(trimws(unlist(strsplit(gsub("\n", " ", needs), ","))))
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = "-j2")
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  status <- tools::Rcmd(c("INSTALL", "-l", shQuote(.libPaths()[1L]), "."))
  if (status != 0L) stop("replicast did not install; the log above says why.")
}
