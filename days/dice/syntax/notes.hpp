// Text that is accepted, but that people often mean otherwise. Each kind brings its note once in a run.
#pragma once

#include <vector>

#include "statements.hpp"
#include "tree.hpp"

namespace dice {

/// Those that the text alone calls for. `body` is the statement's tree, and `names` what is defined so far.
std::vector<std::string_view> notes_on(Statement const& statement, Expr const& body, Names const& names);

/// These depend on what is rolled, so the evaluator gives them.
namespace notes {

inline constexpr std::string_view times =
    "2 * d6 rolls two dice and adds them; other tools double one roll, which here is d6 * 2";
inline constexpr std::string_view random_times =
    "d8 * d2 rolls a d8, and then adds up that many d2; to multiply the two results, write product(d8, d2)";
inline constexpr std::string_view bare_pool =
    "a pool beside a comparison is its total; to count successes, write 10d10cs>=7 or count(10d10 >= 7)";
inline constexpr std::string_view strict =
    "< and > in a modifier are strict; Roll20's include the number, which here is <= or >=";
inline constexpr std::string_view equality =
    "alone on a line, == and != compare whole distributions; for the odds, write chance(d6 == 6)";
inline constexpr std::string_view depth = "each die explodes at most {0} time{1} (--depth {0})";
inline constexpr std::string_view rolled_twice =
    "each use of {0} rolls anew; to roll once and use the result again, write r <- {0}; ...";
inline constexpr std::string_view anew_in_loop =
    "each term of a loop rolls {0} anew; to look at one roll throughout, write p <- {0}; and loop over p";
inline constexpr std::string_view compared_choice =
    "a choice goes by its options' means, whatever it is compared with; for the best chance, write "
    "choose_max(a >= 11, b >= 11)";

}  // namespace notes
}  // namespace dice
