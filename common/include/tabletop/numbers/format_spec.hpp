// The formats of exact numbers. Their digits are laid out as text is, but are never cut short.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace tabletop::detail {

/// How much of a format is its fill and alignment: 2 of `*>8`, and none of `8`.
constexpr std::size_t alignment_size(std::string_view format) { return format.find_last_of("<>^") + 1; }

/// Reads a format for text, and refuses a precision, which would drop the last digits.
constexpr auto parse_text_spec(fmt::formatter<std::string_view>& text, fmt::format_parse_context& context) {
  std::string_view const rest{context.begin(), context.end()};
  auto const end = text.parse(context);  // NOLINT(readability-qualified-auto): fmt does not promise a pointer
  std::string_view const format = rest.substr(0, static_cast<std::size_t>(end - rest.data()));
  if (format.find('.', alignment_size(format)) != std::string_view::npos) {
    throw fmt::format_error{"a precision would cut an exact number short; a Rational takes {:.4f} for decimals"};
  }
  return end;
}

/// A format such as `>10.4f`.
struct DecimalFormat {
  std::string_view layout;
  int places = 6;

  constexpr explicit DecimalFormat(std::string_view format) {
    format.remove_suffix(1);
    std::size_t const point = std::min(format.find('.', alignment_size(format)), format.size());
    layout = format.substr(0, point);
    if (point < format.size()) places = number_in(format.substr(point + 1));
    if (alignment_size(layout) < layout.size()) number_in(layout.substr(alignment_size(layout)));
  }

 private:
  static constexpr int number_in(std::string_view digits) {
    if (digits.empty() || digits.size() > 8 || digits.find_first_not_of("0123456789") != std::string_view::npos) {
      throw fmt::format_error{"a Rational's decimals take a plain width and precision, as in {:>10.4f}"};
    }
    int number = 0;
    for (char const digit : digits) number = 10 * number + (digit - '0');
    return number;
  }
};

}  // namespace tabletop::detail
