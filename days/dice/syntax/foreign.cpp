#include "foreign.hpp"

#include <array>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Whether the word is in a list that has a space between each two.
bool is_among(std::string_view word, std::string_view list) {
  return (' ' + std::string{list} + ' ').find(' ' + std::string{word} + ' ') != std::string::npos;
}

/// The text on each side of the place where the parser stopped, without the spaces there.
struct Stop {
  std::string_view before, rest;
  bool spaced;

  /// The letters that come next: `mi` of `mi2`.
  [[nodiscard]] std::string_view letters() const {
    std::string_view const word = leading_word(rest);
    return word.substr(0, word.find_first_of("0123456789"));
  }

  [[nodiscard]] bool digit_at(std::size_t at) const { return at < rest.size() && is_digit(rest[at]); }
  [[nodiscard]] bool after_digit() const { return !before.empty() && is_digit(before.back()); }
  [[nodiscard]] bool after_roll() const { return after_digit() || before.ends_with(')') || before.ends_with('!'); }
  [[nodiscard]] bool word_next(std::string_view list) const { return after_roll() && is_among(letters(), list); }
  [[nodiscard]] bool in_square(std::string_view list) const {
    return rest.starts_with('[') && is_among(leading_word(rest.substr(1)), list);
  }

  /// After `2`, but not after `d2` or `kh2`.
  [[nodiscard]] bool after_number() const {
    std::size_t const other = before.find_last_not_of("0123456789");
    return after_digit() && (other == std::string_view::npos || !is_word_character(before[other]));
  }
};

struct ForeignSyntax {
  bool (*matches)(Stop const&);
  std::string_view advice;
};

constexpr std::string_view for_advantage = "advantage is 2d20kh1, and disadvantage 2d20kl1";
constexpr std::string_view for_keeps =
    "4d6dl1 drops the lowest die, 4d6dh1 the highest, and 4d6kh3 keeps the highest three";

// The first that matches is given, so the general cases come last.
constexpr auto foreign_syntax = std::to_array<ForeignSyntax>({
    {[](Stop const& s) {
       return s.before.empty()
                  ? s.rest.find_first_of("/!.") == 0 && !Stop{{}, s.rest.substr(1), false}.letters().empty()
                  : is_among(s.before, "r roll") && s.spaced;
     },
     "leave out the chat command; 2d6 gives the odds, and roll(2d6) rolls"},
    {[](Stop const& s) { return s.before == "output"; },
     "leave out AnyDice's 'output'; a roll alone on a line is shown"},
    {[](Stop const& s) { return s.before == "loop"; }, "AnyDice's loop is a sweep here, as in (n)d6 for n in 1..4"},
    {[](Stop const& s) { return s.rest.starts_with("[["); },
     "leave out the double brackets, or use round ones to group"},
    {[](Stop const& s) { return s.in_square("highest lowest middle"); },
     "AnyDice's [highest 3 of 4d6] is 4d6kh3, and [lowest 3 of 4d6] is 4d6kl3"},
    {[](Stop const& s) { return s.in_square("explode"); }, "AnyDice's [explode d6] is d6!!"},
    {[](Stop const& s) { return s.in_square("count"); }, "AnyDice's [count {5, 6} in 4d6] is count(4d6 in {5, 6})"},
    {[](Stop const& s) { return s.rest.starts_with('[') && s.after_roll(); },
     "a remark goes in a label, as in 'Strength: 1d20+5', or in a comment after #"},
    {[](Stop const& s) { return s.rest.starts_with('.') && s.digit_at(1) && !s.spaced; },
     "for a fraction of a roll, multiply and then divide, as in d6 * 3 / 2"},
    {[](Stop const& s) { return s.rest.starts_with('?') && s.after_roll(); },
     "a choice is written as in: if d6 >= 4 then 1 else 0"},
    {[](Stop const& s) { return s.word_next("drop keep best worst highest lowest ph pl"); }, for_keeps},
    {[](Stop const& s) { return s.word_next("adv advantage dis disadv disadvantage with"); }, for_advantage},
    {[](Stop const& s) { return s.word_next("reroll rerolling"); },
     "2d6ro1 rerolls ones once, and 2d6rr1 until none is left"},
    {[](Stop const& s) { return s.word_next("e explode explodes exploding"); }, "d6! explodes on its highest face"},
    {[](Stop const& s) { return s.word_next("x times"); }, "multiply with *, as in 3d6 * 5; a die explodes with !"},
    {[](Stop const& s) { return s.word_next("mi ma"); },
     "a die's least and greatest are written as in 8d6min2 and 8d6max5"},
    {[](Stop const& s) { return s.word_next("f") && !s.spaced; },
     "successes and failures are counted with cs, as in 3d6cs>=3f1"},
    {[](Stop const& s) { return s.after_number() && leading_word(s.rest) == "d"; },
     "a die needs its number of sides straight after the d, as in 3d6+1"},
    {[](Stop const& s) { return s.after_number() && s.word_next("w t k n к д") && s.digit_at(s.letters().size()); },
     "dice are written with d, as in 2d6"},
    {[](Stop const& s) {
       return s.after_roll() && s.spaced && spelling_at(s.rest) != nullptr && only_modifiers(s.rest) &&
              !starts_with_die(s.rest);
     },
     "a modifier follows its dice with no space, as in 4d6k3"},
    {[](Stop const& s) {
       return s.after_roll() && s.spaced && s.letters().size() > 2 && !is_keyword(leading_word(s.rest));
     },
     "words go in a label, as in 'Slashing: 2d6+3', or in a comment after #"},
});

struct ForeignNames {
  std::string_view names;
  std::string_view advice;
};

constexpr auto foreign_names = std::to_array<ForeignNames>({
    {"h l", "to drop the highest or lowest die, write 2d20dh1 or 2d20dl1; to keep it, 2d20kh1 or 2d20kl1"},
    {"adv advantage dis disadv disadvantage", for_advantage},
    {"sd std stdev stddev", "ask for variance(3d6), or for 3d6 alone, whose last line has the standard deviation"},
    {"avg average", "the average is mean(3d6)"},
    {"w4 w6 w8 w10 w12 w20 w100", "dice are written with d, as in d6"},
});

}  // namespace

std::string_view advice_on_syntax(std::string_view body, std::size_t offset) {
  std::string_view before = body.substr(0, offset);
  before.remove_prefix(std::min(before.find_first_not_of(' '), before.size()));
  before = before.substr(0, before.find_last_not_of(' ') + 1);
  std::size_t const next = std::min(body.find_first_not_of(' ', offset), body.size());
  Stop const stop{before, body.substr(next), next > 0 && body[next - 1] == ' '};
  for (auto const& [matches, advice] : foreign_syntax) {
    if (matches(stop)) return advice;
  }
  return {};
}

std::string_view advice_on_name(std::string_view name) {
  for (auto const& [names, advice] : foreign_names) {
    if (is_among(name, names)) return advice;
  }
  return {};
}

}  // namespace dice
