// Taking an error at its word.
#pragma once

#include "memory.hpp"

namespace support {

struct Mended {
  std::string text;     // with one spelling pasted over what the error quotes
  std::string meaning;  // the words that follow that spelling in the error
};

std::vector<Mended> mended(std::string const& text, std::string const& error);

struct Reading {
  std::string meaning;
  Odds<Int> odds;
};

/// Checks that the text is refused with just these readings, in this order, and that each spelling has those odds.
void check_readings(tabletop::Day const& day, std::string const& text, std::vector<Reading> const& readings);

/// The odds of a rule over all the ways in which dice with so many sides can fall.
Odds<Int> over_rolls(std::vector<Int> const& sides, std::function<Int(std::vector<Int> const&)> const& rule);

/// The same over all the orders of a deck, which has a letter for each card.
Odds<Int> over_shuffles(std::string deck, std::function<Int(std::string const&)> const& rule);

}  // namespace support
