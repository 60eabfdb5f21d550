// rep() that writes nothing until its memory is asked for (ALTREP). A result stacks the input's
// columns once per method or criterion, and copying them would cost more than the statistics. To R
// these are ordinary vectors, and they are saved as such.
#include <algorithm>
#include <cstddef>

#include "glue/columns.h"

#include <R_ext/Altrep.h>

namespace {

R_altrep_class_t doubles, integers, logicals, strings;

// data1 is list(values, c(rows, each)), and data2 the written vector or NULL.
SEXP values_of(SEXP x) { return VECTOR_ELT(R_altrep_data1(x), 0); }
R_xlen_t rows_of(SEXP x) { return INTEGER(VECTOR_ELT(R_altrep_data1(x), 1))[0]; }
R_xlen_t each_of(SEXP x) { return INTEGER(VECTOR_ELT(R_altrep_data1(x), 1))[1]; }
bool is_written(SEXP x) { return R_altrep_data2(x) != R_NilValue; }

template <class Value, Value (*get)(SEXP, R_xlen_t)>
Value element(SEXP x, R_xlen_t row) {
  if (is_written(x)) return get(R_altrep_data2(x), row);
  return get(values_of(x), row / each_of(x) % XLENGTH(values_of(x)));
}

template <class Value>
void fill(const Value* values, R_xlen_t count, R_xlen_t each, Value* out, R_xlen_t rows) {
  if (count == 1) each = rows;
  for (R_xlen_t row = 0; row < rows; row += each == 1 ? count : each) {
    if (each == 1) {
      std::copy_n(values, std::min(count, rows - row), out + row);
    } else {
      std::fill_n(out + row, std::min(each, rows - row), values[row / each % count]);
    }
  }
}

SEXP written(SEXP x) {
  if (is_written(x)) return R_altrep_data2(x);
  SEXP values = values_of(x);
  const R_xlen_t count = XLENGTH(values), rows = rows_of(x), each = each_of(x);
  SEXP result = PROTECT(Rf_allocVector(TYPEOF(values), rows));
  if (TYPEOF(values) == STRSXP) {
    for (R_xlen_t row = 0; row < rows; ++row) {
      SET_STRING_ELT(result, row, STRING_ELT(values, row / each % count));
    }
  } else if (TYPEOF(values) == REALSXP) {
    fill(REAL_RO(values), count, each, REAL(result), rows);
  } else {
    fill(INTEGER_RO(values), count, each, INTEGER(result), rows);
  }
  R_set_altrep_data2(x, result);
  UNPROTECT(1);
  return result;
}

void* memory(SEXP x, Rboolean /*writeable*/) { return const_cast<void*>(DATAPTR_RO(written(x))); }

const void* memory_if_written(SEXP x) {
  return is_written(x) ? DATAPTR_RO(R_altrep_data2(x)) : nullptr;
}

void set_string(SEXP x, R_xlen_t row, SEXP value) {
  PROTECT(value);
  SET_STRING_ELT(written(x), row, value);
  UNPROTECT(1);
}

R_altrep_class_t class_for(SEXP values) {
  const auto type = TYPEOF(values);
  return type == REALSXP  ? doubles
         : type == INTSXP ? integers
         : type == LGLSXP ? logicals
                          : strings;
}

}  // namespace

// [[Rcpp::init]]
void register_repeated_vectors(DllInfo* dll) {
  doubles = R_make_altreal_class("repeated_double", "replicast", dll);
  integers = R_make_altinteger_class("repeated_integer", "replicast", dll);
  logicals = R_make_altlogical_class("repeated_logical", "replicast", dll);
  strings = R_make_altstring_class("repeated_string", "replicast", dll);
  for (const R_altrep_class_t each : {doubles, integers, logicals, strings}) {
    R_set_altrep_Length_method(each, rows_of);
    R_set_altvec_Dataptr_method(each, memory);
    R_set_altvec_Dataptr_or_null_method(each, memory_if_written);
  }
  R_set_altreal_Elt_method(doubles, element<double, REAL_ELT>);
  R_set_altinteger_Elt_method(integers, element<int, INTEGER_ELT>);
  R_set_altlogical_Elt_method(logicals, element<int, LOGICAL_ELT>);
  R_set_altstring_Elt_method(strings, element<SEXP, STRING_ELT>);
  R_set_altstring_Set_elt_method(strings, set_string);
}

// `values` is a non-empty double, integer, logical or character vector without attributes. It is
// copied, because data.table can change a vector in place.
// [[Rcpp::export(rng = false)]]
SEXP repeat_lazily_cpp(SEXP values, int rows, int each) {
  const Rcpp::RObject copy = Rf_duplicate(values);
  const Rcpp::List recipe = Rcpp::List::create(copy, Rcpp::IntegerVector::create(rows, each));
  return R_new_altrep(class_for(values), recipe, R_NilValue);
}

// list(values, c(rows, each)) for such a vector while it cannot have been changed, or else NULL.
// [[Rcpp::export(rng = false)]]
SEXP repeat_recipe_cpp(SEXP x) {
  const bool is_ours = ALTREP(x) != 0 && R_altrep_inherits(x, class_for(x)) != FALSE;
  return is_ours && !is_written(x) && Rf_isObject(x) == FALSE ? R_altrep_data1(x) : R_NilValue;
}

replicast::Repetition replicast::repetition_of(SEXP column) {
  if (repeat_recipe_cpp(column) == R_NilValue) return {column, 1};
  return {values_of(column), static_cast<std::size_t>(each_of(column))};
}
