#include "offers.hpp"

#include "catch.hpp"

namespace support {

std::vector<std::string> mended(std::string const& text, std::string const& error) {
  std::vector<std::string> pieces;  // those between backticks have odd places
  for (std::size_t from = 0, to = 0; to != std::string::npos; from = to + 1) {
    to = error.find('`', from);
    pieces.push_back(error.substr(from, to - from));
  }
  std::vector<std::string> texts;
  std::string before;
  for (std::size_t i = 3; i < pieces.size(); i += 2) {
    bool const is_line = pieces[i + 1].starts_with(" on an earlier line");
    if (is_line) before = pieces[i] + "\n";
    if (is_line && pieces[i + 1].ends_with("and then ")) continue;
    std::string other = text;
    if (!is_line) other.replace(text.rfind(pieces[1]), pieces[1].size(), pieces[i]);
    texts.push_back(other.insert(other.rfind('\n') + 1, std::exchange(before, "")));
  }
  return texts;
}

void check_offers(tabletop::Day const& day, std::string const& text, std::vector<std::string> const& spellings) {
  CAPTURE(text);
  auto const errors = ask(day, text).errors();
  REQUIRE_FALSE(errors.empty());
  for (auto const& spelling : spellings) CHECK_CONTAINS(errors[0], "`" + spelling + "`");
  auto const others = mended(text, errors[0]);
  CHECK(others.size() >= spellings.size());
  for (auto const& other : others) {
    Reply const reply = ask(day, other);
    CAPTURE(errors[0], other, reply.said);
    CHECK(reply.ok);
  }
}

}  // namespace support
