#include "row.hpp"

#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

namespace cards {

using namespace tabletop;

Row::Row(Line const& source) : line{&source}, text{tidied(source.text)}, key{normalised(text)} {}

bool Row::is_comment() const {
  // `> 4 Name` may be a card that was quoted from a forum.
  if (text.starts_with('>')) return !is_digit(after(1).text[0]);
  return text.starts_with('#') || text.starts_with("//") || text.starts_with(';');
}

Row Row::after(std::size_t bytes) const {
  Row rest = *this;
  rest.text = trimmed(std::string_view{text}.substr(bytes));
  rest.key = normalised(rest.text);
  return rest;
}

void Row::fail(std::string_view cause) const {
  throw InputError{*line, std::min(line->text.find_first_not_of(" \t"), line->text.size()), cause};
}

std::string tidied(std::string_view text) {
  std::string tidy;
  while (!text.empty()) {
    std::string_view const before = text;
    utf8::take(text);
    std::string_view const character = before.substr(0, before.size() - text.size());
    std::string const plain = normalised(character);
    if (plain != " " && !plain.empty()) tidy += character;
    if (plain == " " && !tidy.empty() && !tidy.ends_with(' ')) tidy += ' ';
  }
  return std::string{trimmed(tidy)};
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool is_number(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

Row const* first_content(Rows const& rows) {
  auto const found = std::ranges::find_if(rows, [](Row const& row) { return !row.is_blank() && !row.is_comment(); });
  return found == rows.end() ? nullptr : &*found;
}

bool has_row(Rows const& rows, std::string_view key) { return std::ranges::find(rows, key, &Row::key) != rows.end(); }

}  // namespace cards
