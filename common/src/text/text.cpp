#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>
#include <vector>

namespace tabletop {
namespace {

bool within(char32_t c, char32_t low, char32_t high) { return low <= c && c <= high; }

char32_t lower_case(char32_t c) {
  if (within(c, U'A', U'Z') || (within(c, U'À', U'Þ') && c != U'×') || within(c, U'Α', U'Ω') || within(c, U'А', U'Я')) {
    return c + 32;
  }
  if (within(c, U'Ѐ', U'Џ')) return c + 80;
  if (c == U'İ') return U'i';
  // In these ranges each capital stands just before its small letter.
  if (within(c, U'Ā', U'ķ') || within(c, U'Ŋ', U'ŷ') || within(c, U'Ș', U'ț') || within(c, U'Ạ', U'ỹ')) return c | 1U;
  if (within(c, U'Ĺ', U'ň') || within(c, U'Ź', U'ž')) return c + (c & 1U);
  constexpr std::u32string_view capitals = U"ŸΆΈΉΊΌΎΏςẞҐ";
  constexpr std::u32string_view smalls = U"ÿάέήίόύώσßґ";
  auto const found = capitals.find(c);
  return found == std::u32string_view::npos ? c : smalls[found];
}

/// Control characters, and the marks that reorder or break the text around them.
bool steers(char32_t c) {
  return c < 0x20 || within(c, 0x7F, 0x9F) || within(c, 0x2028, 0x202E) || within(c, 0x2066, 0x2069) ||
         within(c, 0xFFFE, 0xFFFF);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (char const letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      std::size_t const replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

namespace detail {

char32_t take_character(std::string_view& text) {
  auto const lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  std::size_t const more = lead >= 0xF0 ? 3 : (lead >= 0xE0 ? 2 : 1);
  if (lead < 0xC0 || lead > 0xF4 || text.size() < more) return invalid_character;
  char32_t c = lead & (0x3FU >> more);
  for (char const next : text.substr(0, more)) {
    auto const byte = static_cast<unsigned char>(next);
    if ((byte & 0xC0U) != 0x80) return invalid_character;
    c = c << 6U | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
  if (c < smallest.at(more) || c > 0x10FFFF || within(c, 0xD800, 0xDFFF)) return invalid_character;
  text.remove_prefix(more);
  return c;
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) return text.push_back(static_cast<char>(character));
  unsigned more = character >= 0x10000 ? 3 : (character >= 0x800 ? 2 : 1);
  text += static_cast<char>((0xFF80U >> more) | (character >> (6 * more)));
  while (more-- > 0) text += static_cast<char>(0x80U | ((character >> (6 * more)) & 0x3FU));
}

void append_normalised(std::string& text, char32_t character) {
  switch (character) {
    case U'\t':
    case 0xA0:  // no-break, figure, thin, narrow no-break and ideographic spaces; a BOM left where files were joined
    case 0x2007:
    case 0x2009:
    case 0x202F:
    case 0x3000:
    case 0xFEFF: text += ' '; break;
    case U'−':
    case U'–': text += '-'; break;
    case U'×': text += '*'; break;
    case U'≥': text += ">="; break;
    case U'≤': text += "<="; break;
    case U'≠': text += "!="; break;
    case U'“':
    case U'”':
    case U'„': text += '"'; break;
    case U'‘':
    case U'’': text += '\''; break;
    case 0xFE0E:  // these only choose between the text and emoji forms of a suit
    case 0xFE0F: break;
    case invalid_character: text += '\xFF'; break;
    default: append_utf8(text, character < U'A' || within(character, U'a', 0x7F) ? character : lower_case(character));
  }
}

}  // namespace detail

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    auto const byte = static_cast<unsigned char>(text.front());
    char32_t const c = detail::take_character(text);
    if (c == U'\t') {
      shown += ' ';
    } else if (c == detail::invalid_character || (c < 0x80 && steers(c))) {
      shown += fmt::format("\\x{:02X}", byte);
    } else if (steers(c)) {
      shown += fmt::format("\\u{:04X}", static_cast<unsigned>(c));
    } else {
      detail::append_utf8(shown, c);
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  std::string_view rest = text;
  for (int i = 0; i < 60 && !rest.empty(); ++i) detail::take_character(rest);
  return fmt::format("'{}{}'", printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

std::string normalised(std::string_view text) {
  std::string plain;
  while (!text.empty()) detail::append_normalised(plain, detail::take_character(text));
  return plain;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    char32_t const c = detail::take_character(text);
    if (within(c, 0x300, 0x36F) || within(c, 0x200B, 0x200F) || within(c, 0xFE00, 0xFE0F) || c == 0xFEFF) continue;
    bool const wide = within(c, 0x2E80, 0xD7A3) || within(c, 0xFF01, 0xFF60) || within(c, 0x1F300, 0x1FAFF);
    width += wide ? 2 : 1;
  }
  return width;
}

std::string nearest(std::string_view name, std::span<std::string const> known) {
  constexpr std::size_t enough = 60;  // of a name, to tell it by; the distance takes quadratic time
  std::string const wanted = normalised(name.substr(0, enough));
  std::string best;
  std::size_t least = std::string::npos;
  for (auto const& candidate : known) {
    std::string const plain = normalised(std::string_view{candidate}.substr(0, enough));
    cost::allocate();
    cost::scan(wanted.size() * plain.size());
    // People shorten names ("bolt"), so a name that holds the word is nearer than its edits would say.
    bool const holds = wanted.size() > 2 && plain.find(wanted) != std::string::npos;
    std::size_t const distance = std::min(2 * edit_distance(wanted, plain), holds ? 3 : std::string::npos);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace tabletop
