// Words and numbers in typeset text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace replicast {

// Reduces typography to ASCII: dashes, spaces, superscripts, italics and some Greek. Asterisks and
// markup go, and any other character becomes '?'.
std::string to_ascii(std::string_view utf8);

// What a comma between digits means.
enum class Comma { separator, decimal, thousands };

// A position in ASCII text. Each take skips leading spaces, and moves on only if it succeeds. Copy
// the scanner to look ahead.
class Scanner {
 public:
  explicit Scanner(std::string_view text) noexcept : rest_(text) {}

  bool at_end() noexcept;
  char next_character() const noexcept { return rest_.empty() ? '\0' : rest_.front(); }
  bool take_one_of(std::string_view characters) noexcept;

  // `word` is in lower case, and matches either case.
  bool take(std::string_view word) noexcept;

  // NaN for a number such as 1,234 where the comma is read as a decimal mark.
  std::optional<double> take_number(Comma comma);

  // The words up to punctuation or a number, in lower case and run together: "cohensd".
  std::string take_name();

 private:
  void skip_spaces() noexcept;
  std::size_t digits_at(std::size_t position) const noexcept;

  std::string_view rest_;
};

}  // namespace replicast
