// A cursor over a passage, for parsers written by hand.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <tabletop/passage.hpp>

namespace tabletop {

constexpr bool is_digit(char c) { return '0' <= c && c <= '9'; }

/// Of normalised text. Every character beyond ASCII counts, so that names can be in any language.
constexpr bool is_word_character(char c) {
  return is_digit(c) || ('a' <= c && c <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

/// Empty if the text does not start with one.
constexpr std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

/// The members from `place` on pass over spaces first; those before it do not. Failures throw InputError.
class Scanner {
 public:
  /// Throws if the passage is not valid UTF-8.
  explicit Scanner(Passage const& passage, std::size_t offset = 0);
  Scanner(Passage&&, std::size_t = 0) = delete;

  [[nodiscard]] std::string_view rest() const { return passage_->text().substr(offset_); }
  [[nodiscard]] char peek() const { return rest().empty() ? '\0' : rest().front(); }
  [[nodiscard]] Place here() const { return {passage_, offset_}; }
  void advance(std::size_t bytes) { offset_ += rest().substr(0, bytes).size(); }
  bool accept_adjacent(std::string_view text);

  /// What the user wrote from there to here.
  [[nodiscard]] std::string written_since(Place start) const { return passage_->written(start.offset, offset_); }

  Place place();
  bool at_end();

  /// A token is normalised as the passage is, so `Game` matches `GAME`. One that ends in a letter matches only a whole
  /// word.
  bool sees(std::string_view token);
  bool accept(std::string_view token);
  void expect(std::string_view token);

  /// Empty if there is none.
  std::string_view peek_word();
  std::string_view word();

  /// Decimal digits, with no sign.
  std::int64_t natural();

  /// The text between double quotes, as it was written.
  std::string quoted();

  /// Says what was expected and what stands here instead.
  [[noreturn]] void fail_expecting(std::string_view expected);

  /// Holds one level of brackets or prefix operators open, and throws past the nesting limit.
  class Nested {
   public:
    explicit Nested(Scanner& scanner);
    ~Nested() { --scanner_->depth_; }
    Nested(Nested const&) = delete;
    Nested& operator=(Nested const&) = delete;

   private:
    Scanner* scanner_;
  };

 private:
  Passage const* passage_;
  std::size_t offset_;
  int depth_ = 0;
};

}  // namespace tabletop
