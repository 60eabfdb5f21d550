// What compiled code needs from the running R: its messages, options, interrupts and memory.
#pragma once

#include <Rcpp/Lightest>
#include <cstddef>

#include "core/math/function_ref.h"

namespace replicast {

// A function of the package's namespace. Conditions are worded and raised in R.
Rcpp::Function package_function(const char* name);

// Stops with "`name` must be <rule>, but `name[position]` is <value>." Position 0 blames the whole.
[[noreturn]] void stop_argument(const char* name, const char* rule, SEXP value,
                                std::size_t position = 0, const char* hint = "");

// parallel_for() with R's thread option, interrupts and progress. `work` must not touch R.
void run_parallel(std::size_t rows, FunctionRef<void(std::size_t, std::size_t)> work);

// Refuses more than the package's row limit.
void check_size(std::size_t size);

// An uninitialised double, integer or logical vector within that limit.
SEXP allocate_result(SEXPTYPE type, std::size_t size);

}  // namespace replicast
