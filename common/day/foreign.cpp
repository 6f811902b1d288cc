#include "foreign.hpp"

#include <fmt/format.h>

#include <regex>
#include <tabletop/text.hpp>

namespace tabletop {

std::string advice_at(Place place, std::span<ForeignSpelling const> table) {
  constexpr std::size_t reach = 60;  // further than any pattern looks; std::regex overflows the stack on long texts
  std::string_view const text = place.passage->text();
  std::size_t const at = std::min(text.find_first_not_of(' ', place.offset), text.size());
  std::size_t const from = at - std::min(at, reach);
  std::string const around = fmt::format("{}¦{}", text.substr(from, at - from), text.substr(at, reach));
  for (auto const& [pattern, whose, advice] : table) {
    if (std::smatch match; std::regex_search(around, match, std::regex{pattern.begin(), pattern.end()})) {
      std::string const ours = printable(match.format(std::string{advice}));
      return whose.empty() ? ours : fmt::format("that is {} spelling; {}", whose, ours);
    }
  }
  return {};
}

}  // namespace tabletop
