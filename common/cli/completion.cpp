#include "completion.hpp"

#include <fmt/format.h>

#include <map>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::string_view word_at_end(std::string_view typed) {
  if (std::ranges::count(typed, '"') % 2 == 1) return typed.substr(typed.rfind('"'));
  std::size_t start = typed.size();
  while (start > 0 && (is_word_character(typed[start - 1]) || ('A' <= typed[start - 1] && typed[start - 1] <= 'Z'))) {
    --start;
  }
  return typed.substr(start);
}

std::string unquoted_key(std::string_view name) {
  std::string key = normalised(name);
  std::erase(key, '"');
  return key;
}

}  // namespace

Completion completion_of(std::string_view typed, std::vector<std::string> const& names, bool is_pasted) {
  std::string_view const word = word_at_end(typed);
  std::string const start = unquoted_key(word);
  std::map<std::string, std::string> fitting;
  for (auto const& name : names) {
    if (std::string key = unquoted_key(name); key.starts_with(start)) fitting.emplace(std::move(key), name);
  }
  bool const is_whole = !word.starts_with('"') && fitting.contains(start);
  bool const is_unique = fitting.size() == 1;
  if (word.empty() || fitting.empty() || (is_unique ? is_whole : is_pasted)) return {0, " ", {}};
  auto const characters = static_cast<int>(std::ranges::count_if(word, starts_character));
  if (is_unique) return {characters, fitting.begin()->second, {}};

  std::string const& first = fitting.begin()->first;
  auto shared = std::ranges::mismatch(first, fitting.rbegin()->first).in1;
  while (shared != first.end() && !starts_character(*shared)) --shared;
  std::string const common{first.begin(), shared};
  bool const needs_quote = word.starts_with('"') || leading_word(common) != common;
  if (common.size() > start.size()) return {characters, (needs_quote ? "\"" : "") + common, {}};
  Completion several;
  for (auto const& [key, name] : fitting) several.choices.push_back(name);
  return several;
}

std::string listing_of(std::vector<std::string> const& choices, std::size_t width) {
  constexpr std::size_t most = 48;
  std::string text;
  std::size_t used = 0;
  for (std::size_t i = 0; i < std::min(choices.size(), most + 1); ++i) {
    std::string const shown = i < most ? printable(choices[i]) : fmt::format("and {} more", choices.size() - most);
    bool const fits = used + 2 + display_width(shown) < width;
    if (i > 0) text += fits ? "  " : "\n";
    used = (i > 0 && fits ? used + 2 : 0) + display_width(shown);
    text += shown;
  }
  return text + "\n";
}

}  // namespace tabletop
