#include "normalise.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

namespace tabletop {
namespace {

utf8proc_category_t category_of(char32_t c) { return utf8proc_category(static_cast<utf8proc_int32_t>(c)); }

/// A tab; the no-break, figure, thin, narrow no-break and ideographic spaces; a BOM left where files were joined.
bool is_common_space(char32_t c) {
  return std::u32string_view{U" \t\u00A0\u2007\u2009\u202F\u3000\uFEFF"}.find(c) != std::u32string_view::npos;
}

/// These only choose between the text and emoji forms of a suit.
bool selects_form(char32_t c) { return c == 0xFE0E || c == 0xFE0F; }

/// Text copied from a page brings these along: hints on where to break a line, and on which way it runs.
bool is_invisible(char32_t c) {
  return selects_form(c) || c == 0xAD || c == 0x200B || c == 0x2060 || c == 0x200E || c == 0x200F;
}

/// An accent, or a letter of Hangul that joins those before it into a syllable.
bool joins_last(char32_t c) {
  return category_of(c) == UTF8PROC_CATEGORY_MN || category_of(c) == UTF8PROC_CATEGORY_MC ||
         (0x1160 <= c && c <= 0x11FF);
}

std::optional<std::string_view> plain_sign(char32_t c) {
  switch (c) {
    case U'−':
    case U'–': return "-";
    case U'×': return "*";
    case U'≥': return ">=";
    case U'≤': return "<=";
    case U'≠': return "!=";
    case U'“':
    case U'”':
    case U'„': return "\"";
    case U'‘':
    case U'’': return "'";
    case utf8::invalid: return "\xFF";
    default: break;
  }
  if (is_invisible(c)) return "";
  if (is_common_space(c) || category_of(c) == UTF8PROC_CATEGORY_ZS) return " ";
  return std::nullopt;
}

/// In Unicode's form NFC, where a letter and its accent are one character if they can be.
std::string composed(std::string const& text) {
  std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> const result{
      utf8proc_NFC(reinterpret_cast<utf8proc_uint8_t const*>(text.c_str())), std::free};
  if (!result) throw std::bad_alloc{};
  return reinterpret_cast<char const*>(result.get());
}

std::string lowered(std::string_view text) {
  std::string small;
  while (!text.empty()) {
    auto const c = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(utf8::take(text))));
    utf8::append(small, c == U'ς' ? U'σ' : c);  // the form at the end of a word, so that ΟΔΟΣ is οδος
  }
  return small;
}

/// A label keeps the choice of a form only after ASCII, or a sign that stands for one character of it.
bool keeps_form(std::string_view label) {
  auto const is_last = [&](std::string_view sign) { return label.ends_with(sign); };
  constexpr auto signs = std::to_array({"−", "–", "×", "“", "”", "„", "‘", "’", "İ", "\uFE0E", "\uFE0F"});
  return static_cast<unsigned char>(label.back()) < 0x80 || std::ranges::any_of(signs, is_last);
}

bool starts_beyond_ascii(std::string_view text) { return !text.empty() && static_cast<unsigned char>(text[0]) >= 0x80; }

}  // namespace

void detail::take_normalised(std::string_view& text, std::string& plain) {
  char32_t const first = utf8::take(text);
  if (first < 0x80) {
    char const small = static_cast<char>('A' <= first && first <= 'Z' ? first + ('a' - 'A') : first);
    if (small < 'a' || small > 'z' || !starts_beyond_ascii(text)) return plain.push_back(small == '\t' ? ' ' : small);
  } else if (auto const sign = plain_sign(first)) {
    plain += *sign;
    return;
  }

  constexpr std::size_t longest = 120;  // bytes: sorting accents takes quadratic time, and no real letter has so many
  std::string letter;
  utf8::append(letter, first);
  for (std::string_view rest = text; starts_beyond_ascii(rest) && letter.size() < longest; text = rest) {
    char32_t const next = utf8::take(rest);
    if (is_invisible(next)) continue;
    if (next == utf8::invalid || !joins_last(next)) break;
    utf8::append(letter, next);
  }
  // Some letters, such as ǰ, are one character only when they are small.
  plain += composed(lowered(composed(letter)));
}

void detail::append_written(std::string& label, std::string_view text) {
  while (!text.empty()) {
    std::string_view const before = text;
    char32_t const c = utf8::take(text);
    bool const follows_nothing = label.empty() || label.ends_with(' ');
    if (is_common_space(c) ? follows_nothing : selects_form(c) && (follows_nothing || !keeps_form(label))) continue;
    label += is_common_space(c) ? " " : before.substr(0, before.size() - text.size());
  }
}

std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) detail::take_normalised(text, plain);
  return plain;
}

}  // namespace tabletop
