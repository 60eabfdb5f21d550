// Gives a drop-in's result the names and dimensions of its arguments. Each returns `result`.
#pragma once

#include <Rcpp/Lightest>
#include <initializer_list>

namespace replicast {

// The names of `x`, padded with NA.
SEXP named_like(SEXP result, SEXP x);

// As in R's arithmetic: the dimensions of the first full-length argument that has any, or else the
// names of the first that has those.
SEXP shaped_like(SEXP result, std::initializer_list<SEXP> arguments);

// The dimensions of the first full-length matrix or array, without their names.
SEXP dimensioned_like(SEXP result, std::initializer_list<SEXP> arguments);

// For a result that stacks one block as long as `like` for each of `labels`. Several labels name a
// last dimension, or the elements if `like` is a single number.
SEXP crossed_like(SEXP result, SEXP like, SEXP labels);

}  // namespace replicast
