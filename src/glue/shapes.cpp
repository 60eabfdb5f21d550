#include "glue/shapes.h"

namespace replicast {
namespace {

// An attribute of the first argument that is as long as `result` and has it, or NULL.
SEXP first_attribute(SEXP result, std::initializer_list<SEXP> arguments, SEXP name) {
  for (SEXP x : arguments) {
    if (Rf_xlength(x) != Rf_xlength(result)) continue;
    SEXP value = Rf_getAttrib(x, name);
    if (value != R_NilValue) return value;
  }
  return R_NilValue;
}

}  // namespace

SEXP named_like(SEXP result, SEXP x) {
  const Rcpp::Shield<SEXP> protect(result), names(Rf_getAttrib(x, R_NamesSymbol));
  if (names != R_NilValue && Rf_xlength(result) > 0) Rf_setAttrib(result, R_NamesSymbol, names);
  return result;
}

SEXP shaped_like(SEXP result, std::initializer_list<SEXP> arguments) {
  const Rcpp::Shield<SEXP> protect(result);
  const auto copy = [&](SEXP name) {
    SEXP value = first_attribute(result, arguments, name);
    if (value != R_NilValue) Rf_setAttrib(result, name, value);
  };
  copy(R_DimSymbol);
  copy(Rf_isArray(result) != FALSE ? R_DimNamesSymbol : R_NamesSymbol);
  return result;
}

SEXP dimensioned_like(SEXP result, std::initializer_list<SEXP> arguments) {
  const Rcpp::Shield<SEXP> protect(result);
  SEXP dim = first_attribute(result, arguments, R_DimSymbol);
  if (Rf_length(dim) > 1) {
    const Rcpp::IntegerVector unnamed(INTEGER(dim), INTEGER(dim) + Rf_length(dim));
    Rf_setAttrib(result, R_DimSymbol, unnamed);
  }
  return result;
}

SEXP crossed_like(SEXP result, SEXP like, SEXP labels) {
  if (Rf_xlength(labels) <= 1) return dimensioned_like(result, {like});
  Rcpp::NumericVector crossed(result);
  const Rcpp::CharacterVector names(STRING_PTR_RO(labels),
                                    STRING_PTR_RO(labels) + Rf_xlength(labels));
  SEXP own_dim = Rf_getAttrib(like, R_DimSymbol);
  if (own_dim == R_NilValue && Rf_xlength(like) == 1) {
    crossed.names() = names;
    return crossed;
  }
  Rcpp::IntegerVector dim = own_dim == R_NilValue ? Rcpp::IntegerVector::create(Rf_length(like))
                                                  : Rcpp::IntegerVector(own_dim);
  dim.push_back(Rf_length(labels));
  Rcpp::List dimnames(dim.size());
  dimnames[dim.size() - 1] = names;
  crossed.attr("dim") = dim;
  crossed.attr("dimnames") = dimnames;
  return crossed;
}

}  // namespace replicast
