// Taking a puzzle's lines apart. Letter case and `#` are kept, and failures throw InputError with the place.
#pragma once

#include <fmt/format.h>

#include <array>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/parse.hpp>
#include <utility>

namespace tabletop {

/// A line or a part of one, which knows where it stands. The line must outlive it.
class Field {
 public:
  /// Throws if the line is not valid UTF-8.
  Field(Line const& line);
  Field(Line&&) = delete;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  /// In bytes from the start of the line.
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(text_.data() - line_->text.data()); }

  /// As `substr`, but a start past the end gives nothing.
  [[nodiscard]] Field part(std::size_t from, std::size_t size = std::string_view::npos) const;

  /// Without spaces, of any kind, at either end.
  [[nodiscard]] Field trimmed() const;

  /// The one signed whole number that it is. In a base above 10, up to 36, letters of either case are digits too.
  [[nodiscard]] Int integer(int base) const;
  [[nodiscard]] Int integer() const { return integer(10); }

  /// Points at its start.
  [[noreturn]] void fail(std::string_view cause) const;

  /// Says what was expected, and that this was found instead.
  [[noreturn]] void fail_expecting(std::string_view expected) const;

  friend bool operator==(Field const& field, std::string_view text) { return field.text_ == text; }

 private:
  Line const* line_;
  std::string_view text_;
};

/// What stands between the separators, trimmed. A blank field has no parts, but `a,,b` has an empty one. At either
/// end a separator needs no outer spaces, so `a:` split at `": "` is `a` and an empty part.
std::vector<Field> split(Field field, std::string_view separator);

/// What stands between spaces.
std::vector<Field> words_in(Field field);

/// The whole numbers, whatever stands round them. A `-` before a digit is a sign, as in `v=3,-3`, unless it follows a
/// digit, as in `2-4`. Where it follows a letter it could be either, and is an error; `match` can read that. So is
/// `1.5`.
std::vector<Int> numbers_in(Field field);

/// Each digit as a number, so `407` is 4, 0 and 7. Anything else is an error, but for spaces at either end.
std::vector<Int> digits_in(Field field, int base = 10);

namespace detail {

std::vector<Field> number_fields(Field field);

/// Throws unless there are so many parts.
void check_count(Field whole, std::span<Field const> parts, std::size_t wanted, std::string_view noun);

template <std::size_t N>
std::array<Field, N> exactly_so_many(Field whole, std::vector<Field> const& parts, std::string_view noun) {
  check_count(whole, parts, N, noun);
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<Field, N>{parts[I]...};
  }(std::make_index_sequence<N>{});
}

}  // namespace detail

// Exactly N of each, for a structured binding: `auto const [count, from, to] = numbers_in<3>(line);`.

template <std::size_t N>
std::array<Field, N> split(Field field, std::string_view separator) {
  return detail::exactly_so_many<N>(field, split(field, separator), "part");
}

template <std::size_t N>
std::array<Field, N> words_in(Field field) {
  return detail::exactly_so_many<N>(field, words_in(field), "word");
}

template <std::size_t N>
std::array<Int, N> numbers_in(Field field) {
  auto const fields = detail::exactly_so_many<N>(field, detail::number_fields(field), "number");
  std::array<Int, N> numbers{};
  for (std::size_t i = 0; i < N; ++i) numbers[i] = fields[i].integer();
  return numbers;
}

}  // namespace tabletop

template <>
struct fmt::formatter<tabletop::Field> : formatter<std::string_view> {
  auto format(tabletop::Field field, format_context& context) const {
    return formatter<std::string_view>::format(field.text(), context);
  }
};
