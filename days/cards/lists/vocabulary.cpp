#include "vocabulary.hpp"

#include <algorithm>

namespace cards {

std::optional<Zone> zone_named(std::string_view word) {
  auto const among = [&](std::initializer_list<std::string_view> words) { return std::ranges::count(words, word) > 0; };
  if (among({"deck", "main", "mainboard", "maindeck", "main deck"})) return Zone::Main;
  if (among({"commander", "commanders"})) return Zone::Commander;
  if (among({"sideboard", "side board", "side deck", "extra deck", "maybeboard", "companion"})) return Zone::Aside;
  return std::nullopt;
}

std::optional<std::string_view> card_type(std::string_view word) {
  constexpr auto types =
      std::to_array<std::string_view>({"artifact", "battle", "creature", "enchantment", "energy", "instant", "land",
                                       "monster", "planeswalker", "pokémon", "sorcery", "spell", "trainer", "trap"});
  if (word.ends_with(" cards")) word.remove_suffix(6);
  if (word == "pokemon") return "pokémon";
  for (std::string_view const type : types) {
    std::string const plural =
        type.ends_with('y') ? fmt::format("{}ies", type.substr(0, type.size() - 1)) : fmt::format("{}s", type);
    if (word == type || word == plural) return type;
  }
  return std::nullopt;
}

}  // namespace cards
