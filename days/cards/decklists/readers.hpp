// The readers. Each `is_` function looks for something that no plain text list could have.
#pragma once

#include "card_line.hpp"

namespace cards {

Decklist read_text(Rows const& rows, Dialect dialect);

// xml.cpp and csv.cpp
bool is_xml(Rows const& rows);
Decklist read_xml(Rows const& rows);
bool is_csv(Rows const& rows);
Decklist read_csv(Rows const& rows);

// framed_text.cpp: text lists with a header and a footer of their own
bool is_workstation(Rows const& rows);
bool is_xmage(Rows const& rows);
Decklist read_xmage(Rows const& rows);
bool is_pokemon(Rows const& rows);
Decklist read_pokemon(Rows const& rows);
bool is_netrunner(Rows const& rows);
Decklist read_netrunner(Rows const& rows);
bool is_fabrary(Rows const& rows);
Decklist read_fabrary(Rows const& rows);

// games.cpp: formats with lines of their own
bool is_forge(Rows const& rows);
Decklist read_forge(Rows const& rows);
bool is_ydk(Rows const& rows);
Decklist read_ydk(Rows const& rows);
bool is_hearthstone(Rows const& rows);
Decklist read_hearthstone(Rows const& rows);

}  // namespace cards
