// Which rows of a text list are headings, and what they head.
#pragma once

#include "card_line.hpp"

namespace cards {

/// The cards from a row down to the next row that is not a card.
struct Below {
  Int lines = 0;
  Int copies = 0;
  Entry const* first = nullptr;
};

struct Heading {
  std::string title;
  std::optional<Zone> zone;  // with none, it heads a group in the main deck
  std::string count{};       // as it states it, or nothing
  bool miscounted = false;   // only its count makes it a heading, and the cards below do not add up to that
  bool is_unknown = false;   // so the cards below it may or may not be in the deck
};

/// `Sideboard`, `//Lands`, `Trainer: 30` and their like.
std::optional<Heading> heading_in(Row const& row, Below const& below);

/// `24 Lands`, which is no card if the cards below it add up to its count.
std::optional<Heading> heading_like_card(Entry const& card, Below const& below);

/// A row without its comment sign, its dashes, its last colon or its count: `## Ramp (10)` has the title `Ramp`.
struct Title {
  explicit Title(Row const& row);

  std::string text;
  std::string key;
  std::string count;      // digits, or nothing
  bool is_ruled = false;  // as in `--- Market ---`
};

}  // namespace cards
