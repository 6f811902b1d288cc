#include "headings.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// Two partners and a companion. Above more, `# Commander` is the title of the file.
constexpr Int most_commanders = 3;

bool is_known_title(std::string_view key) { return zone_named(key) || card_type(key); }

/// As a group of the main deck, `Sidebord (15)` would be shuffled in.
bool is_misspelt_zone(std::string_view key) {
  return key.starts_with("sideboard") || is_misspelling(key, "sideboard") || is_misspelling(key, "maybeboard") ||
         is_misspelling(key, "commander");
}

}  // namespace

Title::Title(Row const& row) {
  std::string_view title = row.text;
  if (row.is_comment()) title.remove_prefix(std::min(title.find_first_not_of("#/;> "), title.size()));
  if (std::size_t const start = title.find_first_not_of("-= "); start != std::string_view::npos && start >= 2) {
    is_ruled = true;
    title = title.substr(start, title.find_last_not_of("-= ") + 1 - start);
  }
  if (title.ends_with(':')) title = trimmed(title.substr(0, title.size() - 1));

  if (title.starts_with('[') && title.find(']') + 1 == title.size()) title = trimmed(title.substr(1, title.size() - 2));

  using Frame = std::pair<std::string_view, std::string_view>;
  for (auto const& [open, close] :
       {Frame{"(", ")"}, {"[", "]"}, {"(", " cards)"}, {":", ""}, {" - ", ""}, {" – ", ""}}) {
    std::size_t const start = title.ends_with(close) ? title.rfind(open) : std::string_view::npos;
    if (start == std::string_view::npos || start + open.size() > title.size() - close.size()) continue;
    std::string_view const digits = trimmed(title.substr(0, title.size() - close.size()).substr(start + open.size()));
    if (!is_number(digits)) continue;
    count = digits;
    title = trimmed(title.substr(0, start));
    if (title.ends_with(':')) title.remove_suffix(1);
    break;
  }
  std::size_t const space = title.find(' ');  // as in `// 15 Sideboard`
  if (space != std::string_view::npos && is_number(title.substr(0, space)) &&
      is_known_title(normalised(title.substr(space + 1)))) {
    count = title.substr(0, space);
    title.remove_prefix(space + 1);
  }
  text = title;
  key = normalised(title);
}

std::optional<Heading> heading_in(Row const& row, Below const& below) {
  Title const title{row};
  if (auto const zone = zone_named(title.key)) {
    if (row.is_comment() && zone == Zone::Commander && below.copies > most_commanders) return std::nullopt;
    return Heading{title.text, zone, title.count};
  }
  if (!row.is_comment() && title.key == "about") return Heading{title.text, Zone::Aside};
  if (title.is_ruled && title.key == "market") return Heading{title.text, Zone::Aside};
  bool const counted = !title.count.empty() && !title.key.empty();
  bool const counts_right = title.count == std::to_string(below.copies) || title.count == std::to_string(below.lines);
  auto const type = card_type(title.key);
  if (type && (below.first != nullptr || title.count == "0" || type == "token")) {
    return Heading{title.text, std::nullopt, counts_right ? title.count : ""};
  }
  if (below.first == nullptr) return std::nullopt;

  auto const is_title = [&](std::string const& group) { return normalised(group) == title.key; };
  if (std::ranges::any_of(below.first->groups, is_title)) return Heading{title.text, std::nullopt};
  // A site that heads each category also heads those that it leaves out of the deck.
  if (!row.is_comment() && below.first->zone != Zone::Main && !below.first->written.empty() &&
      normalised(below.first->written.front()).find('[' + title.key + '{') != std::string::npos) {
    return Heading{title.text, std::nullopt};
  }
  if (row.is_comment() && !counts_right) return std::nullopt;
  bool const is_short_zone = title.key == "side" || title.key == "sb" || title.key == "extra" || title.key == "maybe";
  if (is_short_zone) return Heading{title.text, Zone::Aside};
  if (!counted || is_misspelt_zone(title.key)) return std::nullopt;
  return Heading{
      .title = title.text, .zone = {}, .count = title.count, .miscounted = !counts_right, .is_unknown = true};
}

std::optional<Heading> heading_like_card(Entry const& card, Below const& below) {
  std::string const key = normalised(card.name);
  // In `30 Land` and `30 Spell`, both are cards.
  if (below.first == nullptr || is_known_title(normalised(below.first->name)) ||
      normalised(below.first->name) == "other") {
    if (zone_named(key) != Zone::Main) return std::nullopt;
  }
  bool const in_capitals = std::ranges::none_of(card.name, between('a', 'z'));  // as in `4 OTHER SPELLS`
  bool const is_type = card_type(key) || (in_capitals && card_type(key.substr(key.rfind(' ') + 1))) ||
                       (card.name.ends_with("SORC.") && key.starts_with("instants"));
  auto const zone = zone_named(key);
  bool const counts_what_follows = (zone || is_type) && card.copies == below.copies && card.copies > 1;
  if (zone != Zone::Main && key != "sideboard" && !counts_what_follows) return std::nullopt;
  return Heading{card.name, zone, std::to_string(card.copies)};
}

}  // namespace cards
