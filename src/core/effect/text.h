// Reads a result as a paper prints it, such as "t(38) = 2.50, p = .017".
#pragma once

#include <string_view>

#include "core/effect/report.h"

namespace replicast {

// R/effect-notes.R words these, in this order.
enum class TextProblem {
  none,
  unreadable,
  too_long,
  bare_number,
  bound,
  ambiguous_comma,
  needs_df,
  several_results,
  signs_differ
};

struct ParsedText {
  Report report;  // empty for blank text and where there is a problem
  TextProblem problem = TextProblem::none;
};

// The text is UTF-8, but need not be valid. Every word must be understood, or be the name of a
// value that has no bearing on the effect: words such as "reversed" must not be passed over.
ParsedText parse_report(std::string_view text);

}  // namespace replicast
