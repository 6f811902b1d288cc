// One card on one line, with the marks that sites put round its name: `4x Vent (ABC) 290 *F* [Land] #Early`.
#pragma once

#include "decklist.hpp"
#include "row.hpp"

namespace cards {

/// Some marks could be part of a name, and so are taken off only in the format that is known to write them.
enum class Dialect : std::uint8_t { Plain, Workstation, Pokemon };

/// Whether it has a count and a name.
bool is_card_line(Row const& row);

/// The count, and all after it as the name. Any other row is an error.
Entry read_count_and_name(Row const& row);

/// The card on the line, with the marks taken off the name and understood.
Entry read_card_line(Row const& row, Dialect dialect);

/// Takes in a list such as `Removal,Maybeboard{noDeck}`. Each is a group, or else sets the card aside.
void add_categories(Entry& entry, std::string_view categories);

}  // namespace cards
