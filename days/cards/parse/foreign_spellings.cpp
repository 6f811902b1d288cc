// Questions as other calculators and people write them, each with advice on what to write here.
#include "expressions.hpp"

#include <array>

#include "language/foreign_spellings.hpp"

namespace cards {

namespace {

constexpr auto foreign_spellings = std::to_array<tabletop::ForeignSpelling>({
    {R"(mulligan ¦(if|when)\b)", "",
     "say which hands are kept, as in 'mulligan unless land >= 2' or 'mulligan unless not (land < 2)'"},
    {R"((¦at|\bat ¦) ?(least|most)\b|\bexactly ¦|\bor (more|fewer|less) ¦|¦(is|are|has)\b)", "",
     "a name is compared with a number, as in land >= 2, land <= 2 or land == 2"},
    {R"(\d\+ ?(\w+ )?¦|¦\d+\+)", "", "three or more are written as in land >= 3"},
    {R"((draw|deal) \d+ ?¦(-|to) ?\d)", "", "a range has two dots, as in draw 7..10"},
    {R"((draw|deal) \d+ ¦cards?\b)", "", "the count stands alone, as in draw 7: land >= 2"},
    {R"(¦(&|\||!(?!=))|\bno ¦)", "", "conditions take words, as in land and not bolt"},
    {R"(\d-\d+ ¦[a-z"])", "", "the name comes first, as in land in 2..4"},
    {R"([-+] ?\d+ ¦[a-z"])", "", "a multiple takes a sign, as in copper + 2 * silver"},
    {R"(¦(pair|trips|quads)\b)", "", "cards of one rank are counted as in largest_set >= 2"},
    {R"(¦(total|sum|points)\b)", "", "pips is the sum of the ranks, with an ace as 1, and hcp is bridge's points"},
    {R"(¦(red|black|faces?)\b)", "", "name them first, as in group red = hearts, diamonds"},
    {R"((:|\band|\bor|\bunless|\buntil|\bgiven) ?\d+ ¦[a-z"])", "",
     "the name comes first: land >= 2 is two or more, and land == 2 is exactly two"},
});

}  // namespace

std::string foreign_advice(tabletop::Place place) { return advice_at(place, foreign_spellings); }

}  // namespace cards
