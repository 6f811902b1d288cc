// The words that card games use for the parts of a deck. Each function takes normalised text.
#pragma once

#include "decklist.hpp"

namespace cards {

inline constexpr Int largest_sideboard = 15;
inline constexpr Int commander_deck_size = 100;

/// `deck`, `sideboard`, `commander` and their like.
std::optional<Zone> zone_named(std::string_view word);

/// The singular of a card type: `sorceries` gives `sorcery`.
std::optional<std::string_view> card_type(std::string_view word);

}  // namespace cards
