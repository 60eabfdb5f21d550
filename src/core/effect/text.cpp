#include "core/effect/text.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/effect/scanner.h"

namespace replicast {
namespace {

constexpr std::size_t kLongestText = 1000;

struct Name {
  std::string_view spelling;
  Field field;
  double paired = kNaN;  // what the name says of the design
};

// clang-format off
constexpr Name kNames[]{
  {"t", Field::t}, {"p", Field::p}, {"f", Field::f}, {"r", Field::r}, {"d", Field::d},
  {"n", Field::n}, {"z", Field::z}, {"g", Field::g}, {"n1", Field::n1}, {"n2", Field::n2},
  {"se", Field::se}, {"df", Field::df}, {"pvalue", Field::p},
  {"pairedt", Field::t, 1.0}, {"onesamplet", Field::t, 1.0}, {"independentt", Field::t, 0.0},
  {"pearsonr", Field::r}, {"pearsonsr", Field::r},
  {"cohend", Field::d}, {"cohensd", Field::d}, {"dz", Field::d, 1.0}, {"cohensdz", Field::d, 1.0},
  {"hedgesg", Field::g}, {"hedgessg", Field::g},
  {"chi2", Field::chisq}, {"x2", Field::chisq}, {"chisq", Field::chisq},
  {"chisquare", Field::chisq}, {"chisquared", Field::chisq}, {"xsquared", Field::chisq},
  {"or", Field::odds_ratio}, {"aor", Field::odds_ratio}, {"oddsratio", Field::odds_ratio},
  {"rr", Field::risk_ratio}, {"riskratio", Field::risk_ratio}, {"relativerisk", Field::risk_ratio},
  {"hr", Field::hazard_ratio}, {"hazardratio", Field::hazard_ratio},
  {"b", Field::estimate}, {"beta", Field::estimate}, {"estimate", Field::estimate}
};
// clang-format on

const Name* find_name(std::string_view spelling) noexcept {
  for (const std::string_view prefix : {"adjusted", "unadjusted", "crude"}) {
    if (spelling.substr(0, prefix.size()) == prefix) spelling.remove_prefix(prefix.size());
  }
  const auto matches = [=](const Name& name) { return name.spelling == spelling; };
  const Name* found = std::find_if(std::begin(kNames), std::end(kNames), matches);
  return found == std::end(kNames) ? nullptr : found;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) noexcept {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// A statistic with the degrees of freedom, interval and standard error that follow it.
struct Result {
  Field field;
  double value;
  double df1 = kNaN, df = kNaN;
  double se = kNaN, lower = kNaN, upper = kNaN, level = kNaN;
  double paired = kNaN;

  bool is_ratio() const noexcept {
    return field >= Field::odds_ratio && field <= Field::hazard_ratio;
  }
  double direction() const noexcept {
    if (field == Field::f || field == Field::chisq || field == Field::events1) return 0.0;
    return is_ratio() ? value - 1.0 : value;
  }
};

// The text is a list of clauses: "name = value", an interval, two counts or a word on the design.
class Parser {
 public:
  explicit Parser(std::string_view ascii) : scanner_(ascii) {}

  ParsedText parse() {
    if (Scanner ahead = scanner_; ahead.take_number(Comma::decimal) && ahead.at_end()) {
      return {{}, TextProblem::bare_number};
    }
    while (problem_ == TextProblem::none && !scanner_.at_end()) {
      const bool is_read = take_interval() || take_counts() || take_named() || take_punctuation();
      if (!is_read) fail(TextProblem::unreadable);
    }
    if (problem_ == TextProblem::none) choose_result();
    if (problem_ != TextProblem::none) return {{}, problem_};
    return {report_};
  }

 private:
  void fail(TextProblem problem) noexcept {
    if (problem_ == TextProblem::none) problem_ = problem;
  }

  // A value that the text gives twice must be the same both times.
  void set(Field field, double value) noexcept {
    if (std::isnan(value)) return;
    if (report_.has(field) && report_[field] != value) fail(TextProblem::several_results);
    report_.set(field, value);
  }

  // What an interval or standard error belongs to. Null after a value that is passed over.
  Result* latest() noexcept { return follows_result_ ? &results_.back() : nullptr; }

  void add(const Result& result) {
    const auto same_kind = [&](const Result& other) { return other.field == result.field; };
    if (std::any_of(results_.begin(), results_.end(), same_kind)) {
      fail(TextProblem::several_results);
    }
    results_.push_back(result);
    follows_result_ = true;
  }

  // A full stop before a digit is no punctuation, but a number that nothing has claimed.
  bool take_punctuation() noexcept {
    return scanner_.take_one_of(",;:()[]") ||
           (scanner_.take(".") && scanner_.next_character() < '0');
  }

  static std::optional<double> take_count(Scanner& scanner) {
    Scanner ahead = scanner;
    const std::optional<double> count = ahead.take_number(Comma::thousands);
    if (!count || *count != std::floor(*count)) return std::nullopt;
    scanner = ahead;
    return count;
  }

  // "12/40 (30%) vs 20 of 40"
  bool take_counts() {
    Scanner ahead = scanner_;
    const auto take_group = [&](double& events, double& size) {
      events = take_count(ahead).value_or(kNaN);
      if (std::isnan(events) || !(ahead.take("/") || ahead.take("of"))) return false;
      size = take_count(ahead).value_or(kNaN);
      Scanner percent = ahead;
      if (percent.take("(") && percent.take_number(Comma::decimal) && percent.take("%") &&
          percent.take(")")) {
        ahead = percent;
      }
      return !std::isnan(size);
    };
    double events1 = kNaN, n1 = kNaN, events2 = kNaN, n2 = kNaN;
    if (!take_group(events1, n1)) return false;
    if (!ahead.take("versus") && !ahead.take("vs.") && !ahead.take("vs")) return false;
    if (!take_group(events2, n2)) return false;
    scanner_ = ahead;
    add({Field::events1, events1});
    events2_ = events2;
    set(Field::n1, n1);
    set(Field::n2, n2);
    return true;
  }

  // "95% CI", "CI 95%" or "CI". NaN where the level is not stated.
  static std::optional<double> take_interval_label(Scanner& scanner) {
    Scanner ahead = scanner;
    const auto take_percent = [&] {
      Scanner percent = ahead;
      const std::optional<double> level = percent.take_number(Comma::decimal);
      if (!level || !percent.take("%")) return kNaN;
      ahead = percent;
      return *level / 100.0;
    };
    double level = take_percent();
    if (!std::isnan(level)) ahead.take("-");
    if (!ahead.take("ci") && !ahead.take("confidence interval")) return std::nullopt;
    if (std::isnan(level)) level = take_percent();
    ahead.take_one_of(":=,");
    scanner = ahead;
    return level;
  }

  // In "-0.5 -0.1" the dash may be a sign or stand for "to", so it is no separator.
  static bool take_range_separator(Scanner& scanner) noexcept {
    const bool follows_space = scanner.next_character() == ' ';
    if (scanner.take("-")) return !follows_space || scanner.next_character() == ' ';
    return scanner.take_one_of(",;") || scanner.take("to");
  }

  bool take_interval() {
    Scanner start = scanner_;
    const std::optional<double> level = take_interval_label(start);
    const bool is_bracketed = start.take_one_of("[(");
    if (!level && !is_bracketed) return false;
    for (const Comma comma : {Comma::decimal, Comma::separator}) {
      Scanner ahead = start;
      const std::optional<double> lower = ahead.take_number(comma);
      if (!lower || !take_range_separator(ahead)) continue;
      const std::optional<double> upper = ahead.take_number(comma);
      if (!upper || (is_bracketed && !ahead.take_one_of("])"))) continue;
      if (std::isnan(*lower) || std::isnan(*upper)) fail(TextProblem::ambiguous_comma);
      scanner_ = ahead;
      if (Result* result = latest(); result != nullptr && std::isnan(result->lower)) {
        result->lower = *lower;
        result->upper = *upper;
        result->level = level.value_or(kNaN);
      }
      return true;
    }
    return false;
  }

  // "38", "1, 38" or "1, N = 90". Only F and chi-square have two numbers: t(1,234) could be
  // 1234, 1.234 or a slip for t(234).
  bool take_df(Result& result) {
    const bool has_two = result.field == Field::f || result.field == Field::chisq;
    const auto take_n = [&] {
      const double n = take_count(scanner_).value_or(kNaN);
      set(Field::n, n);
      return !std::isnan(n);
    };
    const auto take_label = [&](std::string_view label) {
      Scanner ahead = scanner_;
      if (!ahead.take(label) || !ahead.take("=")) return false;
      scanner_ = ahead;
      return true;
    };
    if (take_label("n")) return take_n();
    take_label("df");
    const std::optional<double> first = scanner_.take_number(Comma::separator);
    if (!first) return false;
    (has_two ? result.df1 : result.df) = *first;

    const Scanner after_first = scanner_;
    if (!scanner_.take_one_of(",;")) return true;
    if (take_label("n")) return take_n();
    const std::optional<double> second = scanner_.take_number(Comma::thousands);
    if (!second) {
      scanner_ = after_first;
    } else if (result.field == Field::f) {
      result.df = *second;
    } else if (result.field == Field::chisq) {
      set(Field::n, *second);
    } else {
      fail(TextProblem::ambiguous_comma);
    }
    return true;
  }

  bool note_word(std::string_view word) noexcept {
    if (is_one_of(word, {"onetailed", "onesided"})) {
      set(Field::sides, 1.0);
    } else if (is_one_of(word, {"twotailed", "twosided"})) {
      set(Field::sides, 2.0);
    } else if (is_one_of(word, {"paired", "onesample"})) {
      set(Field::paired, 1.0);
    } else if (is_one_of(word, {"unpaired", "independent"})) {
      set(Field::paired, 0.0);
    } else {
      return word == "ns";
    }
    return true;
  }

  bool take_size(Field field) {
    const std::optional<double> size = scanner_.take("=") ? take_count(scanner_) : std::nullopt;
    if (!size) return false;
    if (field == Field::n && scanner_.take("per group")) {
      set(Field::n1, *size);
      set(Field::n2, *size);
    } else {
      set(field, *size);
    }
    return true;
  }

  // The value of a quantity that is passed over, such as "M = 3.2" or "eta2 = .1".
  bool skip_value() {
    follows_result_ = false;
    has_other_values_ = true;
    return scanner_.take_one_of("=<>") && scanner_.take_number(Comma::decimal);
  }

  bool take_p() {
    const bool is_bound = scanner_.take_one_of("<>");
    if (!scanner_.take("=") && !is_bound) return false;
    const std::optional<double> p = scanner_.take_number(Comma::decimal);
    if (p && !is_bound) p_values_.push_back(*p);
    has_bound_ = has_bound_ || is_bound || !p;
    return p || scanner_.take_name() == "ns";
  }

  // Medical journals write "odds ratio [OR], 0.62".
  void skip_abbreviation(Field field) {
    Scanner ahead = scanner_;
    const Name* name = ahead.take_one_of("([") ? find_name(ahead.take_name()) : nullptr;
    if (name != nullptr && name->field == field && ahead.take_one_of(")]")) scanner_ = ahead;
  }

  bool take_statistic(const Name& name, bool is_capital) {
    Result result{name.field, kNaN};
    if (result.is_ratio()) skip_abbreviation(name.field);
    const bool has_df = scanner_.take_one_of("([");
    if (has_df && !(take_df(result) && scanner_.take_one_of(")]"))) return false;
    // Without degrees of freedom, T is Wilcoxon's, R a multiple correlation and f Cohen's.
    const bool is_other =
        is_capital ? name.spelling == "t" || name.spelling == "r" : name.spelling == "f";
    if (!has_df && is_other) return skip_value();
    if (scanner_.take_one_of("<>")) fail(TextProblem::bound);
    if (!scanner_.take_one_of(result.is_ratio() ? "=:," : "=:") && !result.is_ratio()) return false;
    const std::optional<double> value = scanner_.take_number(Comma::decimal);
    if (!value) return false;
    if (std::isnan(*value)) fail(TextProblem::ambiguous_comma);
    result.value = *value;
    result.paired = name.paired;
    add(result);
    return true;
  }

  bool take_se() {
    const auto se = scanner_.take("=") ? scanner_.take_number(Comma::decimal) : std::nullopt;
    if (se && std::isnan(*se)) fail(TextProblem::ambiguous_comma);
    if (Result* result = latest(); se && result != nullptr) result->se = *se;
    return se.has_value();
  }

  bool take_named() {
    const bool is_capital = scanner_.next_character() < 'a';
    const std::string word = scanner_.take_name();
    if (word.empty()) return false;
    if (!take_value_of(word, is_capital)) fail(TextProblem::unreadable);
    return true;
  }

  bool take_value_of(std::string_view word, bool is_capital) {
    const Name* name = find_name(word);
    if (name == nullptr) return note_word(word) || skip_value();
    switch (name->field) {
      case Field::n:
      case Field::n1:
      case Field::n2:
        return take_size(name->field);
      case Field::p:
        return take_p();
      case Field::se:
        return take_se();
      case Field::df:
        return latest() != nullptr && scanner_.take("=") && take_df(*latest());
      default:
        return take_statistic(*name, is_capital);
    }
  }

  // Highest for a result that needs nothing from outside the text, unless it is on no known scale.
  int merit(const Result& result) const noexcept {
    const bool has_error = !std::isnan(result.lower) || !std::isnan(result.se);
    const bool has_groups = report_.has(Field::n1);
    const bool has_size = has_groups || report_.has(Field::n);
    if (result.field == Field::estimate) return has_error ? 1 : -1;
    if (result.is_ratio()) return std::isnan(result.lower) ? 0 : 2;
    if (result.field == Field::d || result.field == Field::g) {
      return has_error || has_groups || (has_size && result.paired == 1.0) ? 2 : 0;
    }
    return has_size || !std::isnan(result.df) || (has_error && result.field == Field::r) ? 2 : 0;
  }

  void choose_p() noexcept {
    if (p_values_.size() > 1) return fail(TextProblem::several_results);
    // Beside a statistic that is not understood, p may come from a test of many groups.
    if (has_other_values_) return fail(TextProblem::unreadable);
    if (p_values_.empty()) return fail(has_bound_ ? TextProblem::bound : TextProblem::unreadable);
    if (std::isnan(p_values_.front())) return fail(TextProblem::ambiguous_comma);
    set(Field::p, p_values_.front());
  }

  void choose_result() noexcept {
    if (results_.empty()) return choose_p();
    const auto is_worse = [&](const Result& a, const Result& b) { return merit(a) < merit(b); };
    const Result& chosen = *std::max_element(results_.begin(), results_.end(), is_worse);
    for (const Result& other : results_) {
      // Papers often drop a minus sign, but do not add one.
      if (chosen.direction() > 0.0 && other.direction() < 0.0) fail(TextProblem::signs_differ);
      set(Field::paired, other.paired);
    }
    const bool lacks_df = (chosen.field == Field::chisq && std::isnan(chosen.df1)) ||
                          (chosen.field == Field::f && std::isnan(chosen.df1 + chosen.df));
    if (lacks_df) fail(TextProblem::needs_df);
    set(chosen.field, chosen.value);
    set(Field::df1, chosen.df1);
    set(Field::df, chosen.df);
    set(Field::se, chosen.se);
    set(Field::lower, chosen.lower);
    set(Field::upper, chosen.upper);
    set(Field::level, chosen.level);
    if (chosen.field == Field::events1) set(Field::events2, events2_);
  }

  Scanner scanner_;
  Report report_;
  std::vector<Result> results_;
  std::vector<double> p_values_;
  double events2_ = kNaN;
  bool follows_result_ = false;
  bool has_other_values_ = false;
  bool has_bound_ = false;
  TextProblem problem_ = TextProblem::none;
};

}  // namespace

ParsedText parse_report(std::string_view text) {
  if (text.size() > kLongestText) return {{}, TextProblem::too_long};
  const std::string ascii = to_ascii(text);
  if (Scanner(ascii).at_end()) return {};
  return Parser(ascii).parse();
}

}  // namespace replicast
