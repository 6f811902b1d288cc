// Rolls as other tools and people write them, each with advice on what to write here.
#include "parser.hpp"

#include <array>

#include "language/foreign_spellings.hpp"

namespace dice {

namespace {

constexpr auto foreign_spellings = std::to_array<tabletop::ForeignSpelling>({
    // Before the roll.
    {R"(^(¦[/!.][a-z]|(r|roll) ¦))", "a chat bot's", "leave out the command: 2d6 gives the odds, and roll(2d6) rolls"},
    {R"(^output ¦)", "AnyDice's", "a roll alone on a line is shown, as in 3d6"},
    {R"(^loop ¦)", "AnyDice's", "a loop is a sweep here, as in (n)d6 for n in 1..4"},
    {R"(¦\[\[)", "Roll20's", "leave out the double brackets, or use round ones to group"},

    {R"(¦(p|pr|prob|probability)\()", "", "a probability is asked for as in chance(2d6 >= 7)"},

    // Square brackets.
    {R"(\bin ¦\[)", "", "a set goes in braces, as in 2d6 in {2, 3, 12}"},
    {R"(¦\[(highest|lowest) of )", "AnyDice's", "the greater of two rolls is max(d20, d12), and the lesser is min"},
    {R"(¦\[(highest|lowest|middle) )", "AnyDice's", "4d6kh3 keeps the highest three dice, and 4d6kl3 the lowest"},
    {R"(¦d?\[explode )", "AnyDice's", "d6!! explodes one die, 3d6!! each of three, and {3d6}!! their total"},
    {R"(¦\[count )", "AnyDice's", "dice are counted as in count(5d10 in {7..10})"},
    {R"([\d)!] ?¦\[)", "", "a remark goes in a label, as in 'Strength: d20 + 5', or in a comment after #"},

    // Dice and numbers.
    {R"((^|[-+*/(, ])(\d*)¦(w|t|k|n|к|д)(4|6|8|10|12|20|100)($|[-+*/), ]))", "",
     "dice are written with d, as in $2d$4; rolling five and keeping three is 5d10kh3"},
    {R"((^|[-+*/(, ])\d+¦k\d)", "", "dice are written with d; rolling five and keeping three is 5d10kh3"},
    {R"(\d¦d($|[^\w]))", "", "a die needs its number of sides straight after the d, as in 3d6+1"},
    {R"(¦[a-z]d\d+\b|\d¦d[a-z]\b|¦d[a-z]\b)", "",
     "a name for a count or for sides goes in brackets, as in (n)d6 or 2d(s)"},
    {R"(\d ?¦@)", "AnyDice's", "the second highest of four dice is nth(4d6, 2)"},
    {R"(d\{[^}]*:[^}]*¦)", "AnyDice's", "a weight comes before its face, as in d{3 of 1, 2 of 0}"},
    {R"((^|[-+*/(, ])\d+ ?¦x ?\d*d\d)", "a chat bot's",
     "six rolls are pool(6, 4d6), and one roll times six is 4d6 * 6"},
    {R"(¦\.\d)", "",
     "a roll has only whole numbers, so multiply and then divide: one and a half times d6 is d6 * 3 / 2"},
    {R"(\d% ?¦)", "", "leave out the percent sign, as in d100 <= 45; a remainder is written as in d100 % 10"},
    {R"([\d)!] ?¦\?)", "", "a choice is written as in: if d6 >= 4 then 1 else 0"},

    // After the roll.
    {R"(\d ?¦\()", "", "three rolls added up are pool(3, d4 + 1), and one roll tripled is (d4 + 1) * 3"},
    {R"(d\d+ ¦\d+\+)", "", "dice that show 3 or more are counted as in 20d6cs>=3"},
    {R"(¦(vs|versus|against)\b)", "", "compare with a sign, as in chance(d20 + 5 >= 16)"},
    {R"( ¦(min|minimum|max|maximum) \d)", "",
     "a roll of at least 1 is max(1, d4 - 2), and one of at most 4 is min(4, d6)"},
    {R"([\d)!] ?¦(drop|keep|best|worst|highest|lowest|ph|pl)(?![a-z])|- ?¦[hl]\b)", "",
     "4d6dl1 drops the lowest die, 4d6dh1 the highest, and 4d6kh3 keeps the highest three"},
    {R"(¦(adv|advantage|dis|disadv|disadvantage|with)\b)", "", "advantage is 2d20kh1, and disadvantage 2d20kl1"},
    {R"([\d)!] ?¦reroll)", "", "2d6ro1 rerolls each 1 once, and 2d6rr1 until none is left"},
    {R"([\d)!] ?¦(e|explodes?|exploding)(?![a-z]))", "", "3d6! explodes on the highest face"},
    {R"(!¦p(?![a-z]))", "Roll20's",
     "a penetrating die is a rule of your own, such as pen() = r <- d6; if r == 6 then r - 1 + pen() else r"},
    {R"([\d)!] ?¦(x|times)(?![a-z]))", "", "multiply with *, as in 3d6 * 10; a die explodes with !"},
    {R"([\d)!] ?¦m[ia]\d)", "a chat bot's", "a die's least and greatest are written as in 8d6min2 and 8d6max5"},
    {R"((^|[-+*/(, ])(\d*d\d+)(>=\d+)¦(!!?)($|[-+*/), ]))", "Roll20's", "successes come last, as in $2$4cs$3"},
    {R"([<=>]\d+¦(!|f[<=>\d]))", "Roll20's", "successes and failures are counted with cs, last, as in 5d10!>=9cs>=7f1"},
    {R"([\d)!] ¦(k[hl]?|d[hl]|r[or]|cs|min|max)([<=>\d]|$)|[\d)] ¦!(?!=))", "",
     "a modifier follows its dice with no space, as in 4d6kh3"},

    // Words.
    {R"(¦(sd|std|stdev|stddev)\b)", "",
     "ask for variance(3d6), or for 3d6 alone, which ends with the standard deviation"},
    {R"(¦(avg|average)\b)", "", "the average is mean(3d6)"},
    {R"([\d)!] ¦(?!(and|not|for|then|else|given|true|false)\b)[a-z]{3})", "",
     "words go in a label, as in 'Slashing: 2d6 + 3', or in a comment after #"},
});

}  // namespace

std::string foreign_advice(tabletop::Place place) { return advice_at(place, foreign_spellings); }

}  // namespace dice
