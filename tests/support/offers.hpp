// Taking an error at its word.
#pragma once

#include "memory.hpp"

namespace support {

/// The text, once for each spelling that its error offers, with that spelling pasted over what the error quotes.
std::vector<std::string> mended(std::string const& text, std::string const& error);

/// Checks that the text is refused with all these spellings, and that every spelling on offer is accepted.
void check_offers(tabletop::Day const& day, std::string const& text, std::vector<std::string> const& spellings);

}  // namespace support
