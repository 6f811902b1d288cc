// The words that card games use for the parts of a deck. Each function takes normalised text.
#pragma once

#include "decklist.hpp"

namespace cards {

/// `deck`, `sideboard`, `commander` and their like.
std::optional<Zone> zone_named(std::string_view word, bool as_category = false);

/// The singular of a card type: `sorceries` gives `sorcery`.
std::optional<std::string_view> card_type(std::string_view word);

}  // namespace cards
