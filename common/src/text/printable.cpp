// Users' text made safe for a terminal, and quoted for errors.
#include <fmt/format.h>
#include <utf8proc.h>

#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

namespace tabletop {
namespace {

/// Control characters, and the marks that reorder or break the text around them. Answers files hash printable labels,
/// so this list is part of their format, and must not follow Unicode's versions.
bool steers(char32_t c) {
  auto const within = [&](char32_t low, char32_t high) { return low <= c && c <= high; };
  return c < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069) || within(0xFFFE, 0xFFFF);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    auto const byte = static_cast<unsigned char>(text.front());
    char32_t const c = utf8::take(text);
    if (c == U'\t') {
      shown += ' ';
    } else if (c == utf8::invalid || (c < 0x80 && steers(c))) {
      shown += fmt::format("\\x{:02X}", byte);
    } else if (steers(c)) {
      shown += fmt::format("\\u{:04X}", static_cast<unsigned>(c));
    } else {
      utf8::append(shown, c);
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  std::string_view rest = text;
  for (int i = 0; i < 60 && !rest.empty(); ++i) utf8::take(rest);
  return fmt::format("'{}{}'", printable(text.substr(0, text.size() - rest.size())), rest.empty() ? "" : "...");
}

std::size_t display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(utf8::take(text)));
  return static_cast<std::size_t>(width);
}

}  // namespace tabletop
