#' @keywords internal
#' @useDynLib replicast, .registration = TRUE
#' @importFrom Rcpp evalCpp
"_PACKAGE"
