#include "foreign_spellings.hpp"

#include <fmt/format.h>

#include <map>
#include <regex>
#include <tabletop/text.hpp>

namespace tabletop {

namespace {

/// Compiling a pattern takes far longer than matching it, and a file may have an error on every line.
std::regex const& compiled(std::string_view pattern) {
  thread_local std::map<std::string_view, std::regex> known;
  return known.try_emplace(pattern, pattern.begin(), pattern.end()).first->second;
}

}  // namespace

std::string advice_at(Place place, std::span<ForeignSpelling const> table) {
  constexpr std::size_t reach = 60;  // further than any pattern looks; std::regex overflows the stack on long texts
  std::string_view const text = place.passage->text();
  std::size_t const at = std::min(text.find_first_not_of(' ', place.offset), text.size());
  std::size_t const from = at - std::min(at, reach);
  std::string const around = fmt::format("{}¦{}", text.substr(from, at - from), text.substr(at, reach));
  for (auto const& [pattern, whose, advice] : table) {
    if (std::smatch match; std::regex_search(around, match, compiled(pattern))) {
      std::string const ours = printable(match.format(std::string{advice}));
      return whose.empty() ? ours : fmt::format("that is {} spelling; {}", whose, ours);
    }
  }
  return {};
}

}  // namespace tabletop
