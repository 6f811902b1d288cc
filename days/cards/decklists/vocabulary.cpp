#include "vocabulary.hpp"

#include <algorithm>

namespace cards {

namespace {

/// `sorcery` or `sorceries`.
bool is_either_number(std::string_view word, std::string_view singular) {
  if (singular.ends_with('y') && word.ends_with("ies")) {
    return word.substr(0, word.size() - 3) == singular.substr(0, singular.size() - 1);
  }
  return word == singular || (word.ends_with('s') && word.substr(0, word.size() - 1) == singular);
}

struct ZoneName {
  std::string_view name;
  Zone zone;
  bool only_as_heading = false;  // as a card's category, `Legend` or `Base` may mean anything
};

/// Each name is in lower case, and stands for its plural too.
constexpr auto zones = std::to_array<ZoneName>({
    {"deck", Zone::Main},
    {"main", Zone::Main},
    {"mainboard", Zone::Main},
    {"maindeck", Zone::Main},
    {"main deck", Zone::Main},
    {"r&d / stack", Zone::Main},
    {"library", Zone::Main, true},
    {"commander", Zone::Commander},
    {"command zone", Zone::Commander},
    {"sideboard", Zone::Aside},
    {"side board", Zone::Aside},
    {"side deck", Zone::Aside},
    {"maybeboard", Zone::Aside},
    {"companion", Zone::Aside},
    {"extra deck", Zone::Aside},
    {"egg deck", Zone::Aside},
    {"rune pool", Zone::Aside},
    {"attraction deck", Zone::Aside},
    {"sticker sheet", Zone::Aside},
    {"planar deck", Zone::Aside},
    {"scheme deck", Zone::Aside},
    {"plot deck", Zone::Aside},
    {"attraction", Zone::Aside, true},
    {"sticker", Zone::Aside, true},
    {"contraption", Zone::Aside, true},
    {"plane", Zone::Aside, true},
    {"scheme", Zone::Aside, true},
    {"crypt", Zone::Aside, true},
    {"plot", Zone::Aside, true},
    {"leader", Zone::Aside, true},
    {"base", Zone::Aside, true},
    {"legend", Zone::Aside, true},
    {"champion", Zone::Aside, true},
    {"battlefield", Zone::Aside, true},
    {"rune", Zone::Aside, true},
    {"identity", Zone::Aside, true},
});

}  // namespace

std::optional<Zone> zone_named(std::string_view word, bool as_category) {
  for (auto const& [name, zone, only_as_heading] : zones) {
    if (is_either_number(word, name) && !(as_category && only_as_heading)) return zone;
  }
  return std::nullopt;
}

std::optional<std::string_view> card_type(std::string_view word) {
  constexpr auto types = std::to_array<std::string_view>({"artifact", "battle", "creature", "enchantment", "energy",
                                                          "instant", "land", "monster", "planeswalker", "pokémon",
                                                          "sorcery", "spell", "token", "trainer", "trap"});
  if (word.ends_with(" cards")) word.remove_suffix(6);
  if (word == "pokemon") return "pokémon";
  for (std::string_view const type : types) {
    if (is_either_number(word, type)) return type;
  }
  return std::nullopt;
}

}  // namespace cards
