#include "core/effect/scanner.h"

#include <algorithm>
#include <cstdlib>

#include "core/math/constants.h"

namespace replicast {
namespace {

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) noexcept { return c >= 'A' && c <= 'Z'; }
constexpr char to_lower(char c) noexcept { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) noexcept { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

constexpr char32_t kInvalid = 0xFFFD;

// Removes the first character of text that starts with a byte above 127.
char32_t take_code_point(std::string_view& text) noexcept {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0xC2) return kInvalid;
  const unsigned followers = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  char32_t code = lead & (0x3FU >> followers);
  for (unsigned i = 0; i < followers; ++i) {
    if (text.empty() || (static_cast<unsigned char>(text.front()) & 0xC0U) != 0x80) return kInvalid;
    code = code << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
    text.remove_prefix(1);
  }
  return code;
}

struct Spelling {
  char32_t first;
  char32_t last;
  std::string_view ascii;
};

// clang-format off
constexpr Spelling kSpellings[]{
  {0x00A0, 0x00A0, " "}, {0x2000, 0x200A, " "}, {0x202F, 0x202F, " "}, {0x3000, 0x3000, " "},
  {0x200B, 0x200F, ""}, {0xFEFF, 0xFEFF, ""}, {0x2020, 0x2021, ""},
  {0x2010, 0x2014, "-"}, {0x2212, 0x2212, "-"},
  {0x00B2, 0x00B2, "2"}, {0x00B7, 0x00B7, "."}, {0x00D7, 0x00D7, "x"}, {0x2018, 0x2019, "'"},
  {0x2264, 0x2264, "<"}, {0x2265, 0x2265, ">"}, {0x209A, 0x209A, "p"},
  {0x03B2, 0x03B2, "beta"}, {0x03B7, 0x03B7, "eta"}, {0x03C9, 0x03C9, "omega"},
  {0x03A7, 0x03A7, "chi"}, {0x03C7, 0x03C7, "chi"}, {0x1D712, 0x1D712, "chi"}
};

// Runs of characters that follow ASCII's order: subscripts, full width and mathematical italics.
constexpr Spelling kAlphabets[]{
  {0x2080, 0x2089, "0"}, {0xFF01, 0xFF5E, "!"}, {0x1D434, 0x1D44D, "A"}, {0x1D44E, 0x1D467, "a"}
};
// clang-format on

void append_spelling(char32_t code, std::string& ascii) {
  for (const auto& [first, last, spelling] : kSpellings) {
    if (code >= first && code <= last) return void(ascii += spelling);
  }
  for (const auto& [first, last, start] : kAlphabets) {
    if (code >= first && code <= last) {
      return ascii.push_back(static_cast<char>(start.front() + static_cast<int>(code - first)));
    }
  }
  ascii.push_back('?');
}

// For "-12.5" or "1e-3". Up to 15 digits, both the digits and the power of ten are exact, and so
// their quotient is rounded correctly, at a fraction of the cost of strtod().
double to_double(const std::string& number) noexcept {
  double digits = 0.0, divisor = 1.0;
  bool is_fraction = false;
  for (const char c : number) {
    if (c == 'e' || number.size() > 15) return std::strtod(number.c_str(), nullptr);
    if (is_digit(c)) digits = 10.0 * digits + (c - '0');
    if (is_fraction) divisor *= 10.0;
    is_fraction = is_fraction || c == '.';
  }
  return (number.front() == '-' ? -digits : digits) / divisor;
}

}  // namespace

std::string to_ascii(std::string_view utf8) {
  std::string ascii;
  ascii.reserve(utf8.size());
  while (!utf8.empty()) {
    const char c = utf8.front();
    if (static_cast<unsigned char>(c) > 127) {
      append_spelling(take_code_point(utf8), ascii);
      continue;
    }
    // Markup becomes a space, so that it cannot join two numbers into one.
    const bool is_space = c <= ' ' || c == '*' || c == '$' || c == '\\';
    ascii.push_back(is_space ? ' ' : c);
    utf8.remove_prefix(1);
  }
  return ascii;
}

void Scanner::skip_spaces() noexcept {
  while (next_character() == ' ') rest_.remove_prefix(1);
}

bool Scanner::at_end() noexcept {
  skip_spaces();
  return rest_.empty();
}

bool Scanner::take_one_of(std::string_view characters) noexcept {
  if (at_end()) return false;
  for (const char c : characters) {
    if (c == rest_.front()) {
      rest_.remove_prefix(1);
      return true;
    }
  }
  return false;
}

bool Scanner::take(std::string_view word) noexcept {
  skip_spaces();
  const auto same = [](char wanted, char c) { return wanted == to_lower(c); };
  if (rest_.size() < word.size() || !std::equal(word.begin(), word.end(), rest_.begin(), same)) {
    return false;
  }
  rest_.remove_prefix(word.size());
  return true;
}

std::size_t Scanner::digits_at(std::size_t position) const noexcept {
  std::size_t end = position;
  while (end < rest_.size() && is_digit(rest_[end])) ++end;
  return end - position;
}

std::optional<double> Scanner::take_number(Comma comma) {
  if (at_end() || next_character() > '9') return std::nullopt;
  Scanner ahead = *this;
  std::string number;
  if (next_character() == '-') number.push_back('-');
  ahead.take_one_of("+-");
  ahead.skip_spaces();
  const auto copy_digits = [&](std::size_t skipped) {
    const std::size_t count = ahead.digits_at(skipped);
    number += ahead.rest_.substr(skipped, count);
    ahead.rest_.remove_prefix(skipped + count);
    return count;
  };
  const auto digits_after = [&](char mark) {
    return ahead.next_character() == mark ? ahead.digits_at(1) : 0;
  };

  const bool starts_with_zero = ahead.next_character() == '0';
  const std::size_t whole = copy_digits(0);
  const bool is_grouped = whole >= 1 && whole <= 3 && !starts_with_zero && digits_after(',') == 3;
  while (is_grouped && comma == Comma::thousands && digits_after(',') == 3) copy_digits(1);
  if (digits_after('.') > 0 || (comma == Comma::decimal && whole > 0 && digits_after(',') > 0)) {
    number.push_back('.');
    copy_digits(1);
  } else if (whole == 0) {
    return std::nullopt;
  }
  if (digits_after('.') > 0) return std::nullopt;

  Scanner power = ahead;
  const bool has_e = to_lower(power.next_character()) == 'e' && power.take("e");
  if (has_e || (power.take("x") && power.take("10") && !is_digit(power.next_character()))) {
    power.take("^");
    const bool is_negative = power.next_character() == '-';
    power.take_one_of("+-");
    if (power.digits_at(0) > 0) {
      ahead = power;
      number += is_negative ? "e-" : "e";
      copy_digits(0);
    }
  }
  *this = ahead;
  return is_grouped && comma == Comma::decimal ? kNaN : to_double(number);
}

std::string Scanner::take_name() {
  skip_spaces();
  std::string name;
  if (!is_letter(next_character())) return name;
  for (char before = ' '; !rest_.empty(); before = rest_.front(), rest_.remove_prefix(1)) {
    const char c = rest_.front();
    const bool is_mark = c == '-' || c == '.';
    const bool starts_number = is_digit(c) ? before == ' ' : is_mark && digits_at(1) > 0;
    if (starts_number || (c == '-' && before == ' ')) break;
    if (is_letter(c) || is_digit(c)) {
      name.push_back(to_lower(c));
    } else if (!is_mark && std::string_view(" '_^{}").find(c) == std::string_view::npos) {
      break;
    }
  }
  return name;
}

}  // namespace replicast
