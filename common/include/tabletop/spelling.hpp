// Names that are nearly right.
#pragma once

#include <ranges>
#include <span>
#include <string>
#include <string_view>

namespace tabletop {

/// Whether at most one letter in three would have to change: `stta` is near `stat`, but `hcp` is not near `2C`.
bool is_misspelling(std::string_view written, std::string_view name);

/// The cause for an error. It offers the nearest known name if that is near or holds this one, and else the advice.
std::string unknown_name(std::string_view name, std::span<std::string const> known, std::string_view advice);

/// The entries of a map that are worth comparing with a name: all of them or, of very many, those that sort near it.
template <class Map>
auto entries_near(Map const& map, std::string const& name) {
  constexpr int reach = 200;
  auto const at = map.lower_bound(name);
  auto first = at;
  auto last = at;
  for (int i = 0; i < reach && first != map.begin(); ++i) --first;
  for (int i = 0; i < reach && last != map.end(); ++i) ++last;
  return std::ranges::subrange{first, last};
}

}  // namespace tabletop
