// Decklists as Arena, MTGO and Moxfield export them.
#pragma once

#include <tabletop/integer.hpp>
#include <tabletop/parse.hpp>

namespace cards {

struct Decklist {
  std::vector<std::pair<std::string, tabletop::Int>> main;  // a name may come more than once
  tabletop::Int set_aside = 0;
};

Decklist read_decklist(tabletop::Lines lines);

}  // namespace cards
