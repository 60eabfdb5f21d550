// Every verb normalises its table's headers, and in R the patterns alone took a third of a call.
#include <Rcpp/Lightest>
#include <string>
#include <string_view>

namespace {

bool is_word_byte(char byte) noexcept {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9');
}

std::string header_key(std::string_view header) {
  // read.csv() turns a leading space into "X.", and a byte-order mark into "X.U.FEFF.".
  for (const std::string_view prefix : {"X.U.FEFF.", "X."}) {
    if (header.substr(0, prefix.size()) == prefix) header.remove_prefix(prefix.size());
  }
  std::string key;
  bool between_words = false;
  for (const char byte : header) {
    if (is_word_byte(byte)) {
      if (between_words && !key.empty()) key += '_';
      key += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    between_words = !is_word_byte(byte);
  }
  return key;
}

}  // namespace

// Reduces "SE fiso ", and what read.csv() makes of it ("SE.fiso.", "X.ro"), to "se_fiso" and "ro".
// [[Rcpp::export(name = "header_key", rng = false)]]
SEXP header_keys(SEXP headers) {
  const R_xlen_t count = TYPEOF(headers) == STRSXP ? Rf_xlength(headers) : 0;
  Rcpp::CharacterVector keys(count);
  for (R_xlen_t i = 0; i < count; ++i) keys[i] = header_key(CHAR(STRING_ELT(headers, i)));
  return keys;
}
