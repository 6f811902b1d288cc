#include "decklist.hpp"

#include <algorithm>
#include <charconv>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>
#include <utility>

namespace cards {

using namespace tabletop;

namespace {

constexpr Int largest_sideboard = 15;

enum class Section : std::uint8_t { Main, Aside, About };

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::optional<Section> heading(std::string_view text) {
  if (text.ends_with(':')) text = trimmed(text.substr(0, text.size() - 1));
  if (text == "about") return Section::About;
  if (text == "deck" || text == "main" || text == "mainboard") return Section::Main;
  if (text == "sideboard" || text == "commander" || text == "companion" || text == "maybeboard") return Section::Aside;
  return std::nullopt;
}

/// Takes off `(SET) 123 *F*`. Brackets that hold anything but a set's code are part of the name, and with no number
/// after it a code must have been written in capitals: `Strike (Red)` and `Strike (Blue)` are different cards.
std::string_view without_printing(std::string_view name, std::string_view written) {
  auto const last_word = [](std::string_view text) { return text.substr(text.rfind(' ') + 1); };
  auto const without_last = [](std::string_view text) { return trimmed(text.substr(0, text.rfind(' ') + 1)); };
  auto const is_set = [](std::string_view word) {
    return between(4, 8)(std::ssize(word)) && word.front() == '(' && word.back() == ')' &&
           std::ranges::all_of(word.substr(1, word.size() - 2), is_word_character);
  };
  while (last_word(name).size() > 2 && last_word(name).front() == '*' && name.back() == '*') name = without_last(name);
  if (is_set(last_word(without_last(name))) && std::ranges::any_of(last_word(name), is_digit)) {
    return without_last(without_last(name));
  }
  std::string_view const bracket = written.substr(written.rfind('(') + 1);
  bool const capitals = std::ranges::none_of(bracket.substr(0, bracket.find(')')), between('a', 'z'));
  return capitals && is_set(last_word(name)) ? without_last(name) : name;
}

std::pair<std::string, Int> read_card(Line const& line, std::string_view text) {
  std::size_t const start = std::min(line.text.find_first_not_of(" \t"), line.text.size());
  for (std::string_view rest = line.text; !rest.empty();) {
    std::size_t const offset = line.text.size() - rest.size();
    char32_t const c = utf8::take(rest);
    if (c == 0 || c == utf8::invalid) {
      throw InputError{line, offset, "this is not UTF-8 text; save the file as UTF-8"};
    }
  }

  Int count = 0;
  auto const [end, fault] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (fault == std::errc::result_out_of_range) {
    throw InputError{line, start, "this count is too large; the limit is 64 bits"};
  }
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (text.starts_with("x ") || text.starts_with("* ")) text.remove_prefix(1);
  std::string_view const name = without_printing(trimmed(text), line.text);
  if (fault != std::errc{} || count < 0 || !text.starts_with(' ') || name.empty()) {
    throw InputError{
        line, start,
        "expected a count and a card, as in '4 Name', or a heading such as 'Sideboard'; start a comment with # or //"};
  }
  return {std::string{name}, count};
}

Int add_count(Line const& line, Int so_far, Int count) {
  if (count > std::numeric_limits<Int>::max() - so_far) {
    throw InputError{line, 0, "the counts add up past the limit of 64 bits"};
  }
  return so_far + count;
}

}  // namespace

Decklist read_decklist(Lines lines) {
  Decklist list;
  Section section = Section::Main;
  bool marked = false;  // by headings or SB: lines, which then decide
  bool after_blank = true;
  Int all = 0;
  std::vector<std::size_t> blocks;

  for (auto const& line : lines) {
    std::string const plain = normalised(line.text);
    std::string_view text = trimmed(plain);
    if (text.empty()) after_blank = true;
    if (text.empty() || text.starts_with('#') || text.starts_with("//")) continue;
    if (auto const found = heading(text)) {
      section = *found;
      marked = true;
      continue;
    }
    if (section == Section::About) continue;

    bool const sideboard = text.starts_with("sb:");
    marked = marked || sideboard;
    auto card = read_card(line, sideboard ? trimmed(text.substr(3)) : text);
    all = add_count(line, all, card.second);
    if (sideboard || section == Section::Aside) {
      list.set_aside += card.second;
    } else {
      if (std::exchange(after_blank, false)) blocks.push_back(list.main.size());
      list.main.push_back(std::move(card));
    }
  }

  if (!marked && blocks.size() == 2) {
    Int second = 0;
    for (auto const& [name, count] : std::span{list.main}.subspan(blocks[1])) second += count;
    if (second <= largest_sideboard) {
      list.set_aside = second;
      list.main.resize(blocks[1]);
    }
  }
  return list;
}

}  // namespace cards
