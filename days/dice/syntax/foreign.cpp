#include "foreign.hpp"

#include <fmt/format.h>

#include <array>
#include <tabletop/numbers/rational.hpp>
#include <tabletop/text.hpp>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

constexpr std::string_view digits = "0123456789";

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
    return word.substr(0, word.find_first_of(digits));
  }

  [[nodiscard]] bool digit_at(std::size_t at) const { return at < rest.size() && is_digit(rest[at]); }
  [[nodiscard]] bool after_digit() const { return !before.empty() && is_digit(before.back()); }
  [[nodiscard]] bool after_roll() const { return after_digit() || before.ends_with(')') || before.ends_with('!'); }
  [[nodiscard]] bool word_next(std::string_view list) const { return after_roll() && is_among(letters(), list); }
  [[nodiscard]] bool in_square(std::string_view list) const {
    return rest.starts_with('[') && is_among(leading_word(rest.substr(1)), list);
  }

  /// The term that ends here: `4d6` of `1 + 4d6`.
  [[nodiscard]] std::string_view roll() const {
    std::size_t start = before.size();
    for (int depth = 0; start > 0; --start) {
      char const c = before[start - 1];
      depth += c == ')' || c == '}' ? 1 : c == '(' || c == '{' ? -1 : 0;
      if (depth < 0 || (depth == 0 && std::string_view{" +-*/,;"}.find(c) != std::string_view::npos)) break;
    }
    return before.substr(start);
  }

  /// The first number that comes later, or else the fallback.
  [[nodiscard]] std::string_view number(std::string_view fallback) const {
    std::string_view const from = rest.substr(std::min(rest.find_first_of(digits), rest.size()));
    bool const is_near = rest.substr(0, rest.size() - from.size()).find_first_of("+-*/),") == std::string_view::npos;
    return from.empty() || !is_near ? fallback : from.substr(0, from.find_first_not_of(digits));
  }

  /// What is in the square brackets that come next, after this word.
  [[nodiscard]] std::string_view in_square_after(std::string_view word) const {
    std::string_view const inside = rest.substr(0, rest.find(']'));
    std::size_t const at = inside.find(fmt::format("{} ", word));
    return at == std::string_view::npos ? "4d6" : inside.substr(at + word.size() + 1);
  }

  /// After `2`, but not after `d2` or `kh2`.
  [[nodiscard]] bool after_number() const {
    std::size_t const other = before.find_last_not_of(digits);
    return after_digit() && (other == std::string_view::npos || !is_word_character(before[other]));
  }
};

constexpr std::string_view for_advantage = "advantage is 2d20kh1, and disadvantage 2d20kl1";

/// For what stands before the roll, or in square brackets.
std::string advice_on_command(Stop const& s) {
  bool const is_chat =
      s.before.empty() && s.rest.find_first_of("/!.") == 0 && !Stop{{}, s.rest.substr(1), false}.letters().empty();
  if (is_chat || (is_among(s.before, "r roll") && s.spaced)) {
    return fmt::format("leave out the chat command; {0} gives the odds, and roll({0}) rolls",
                       is_chat ? s.rest.substr(s.rest.find(' ') + 1) : s.rest);
  }
  if (s.before == "output") return "leave out AnyDice's 'output'; a roll alone on a line is shown";
  if (s.before == "loop") return "AnyDice's loop is a sweep here, as in (n)d6 for n in 1..4";
  if (s.rest.starts_with("[[")) return "leave out the double brackets, or use round ones to group";
  if (s.in_square("highest lowest middle")) {
    return fmt::format("in place of AnyDice's brackets, {0}kh{1} keeps the highest dice and {0}kl{1} the lowest",
                       s.in_square_after("of"), s.number("3"));
  }
  if (s.in_square("explode")) return fmt::format("AnyDice's explode is {}!! here", s.in_square_after("explode"));
  if (s.in_square("count")) {
    std::string_view const faces = s.in_square_after("count");
    return fmt::format("AnyDice's count is count({} {} {}) here", s.in_square_after("in"),
                       faces.starts_with('{') ? "in" : "==", faces.substr(0, faces.find(" in ")));
  }
  if (!s.rest.starts_with('[') || !s.after_roll()) return {};
  return fmt::format("a remark goes in a label, as in 'Strength: {}', or in a comment after #", s.before);
}

/// For a word or a sign that follows a roll.
std::string advice_on_modifier(Stop const& s) {
  std::string_view const roll = s.roll();
  if (s.word_next("drop keep best worst highest lowest ph pl")) {
    return fmt::format("{0}dl{1} drops the lowest, {0}dh{1} the highest, and {0}kh{1} keeps the highest", roll,
                       s.number("1"));
  }
  if (s.word_next("adv advantage dis disadv disadvantage with")) return std::string{for_advantage};
  if (s.word_next("reroll rerolling")) {
    return fmt::format("{0}ro{1} rerolls once, and {0}rr{1} until no {1} is left", roll, s.number("1"));
  }
  if (s.word_next("e explode explodes exploding")) return fmt::format("{}! explodes on its highest face", roll);
  if (s.word_next("p") && s.before.ends_with('!')) {
    std::string_view const die = roll.substr(0, roll.find('!')).substr(roll.find_first_not_of(digits));
    return fmt::format(
        "a penetrating die is a rule of your own, such as pen() = r <- {0}; if r == {1} then r - 1 + pen() else r", die,
        die.substr(std::min<std::size_t>(die.size(), 1)));
  }
  if (s.word_next("x times")) {
    return fmt::format("multiply with *, as in {} * {}; a die explodes with !", roll, s.number("2"));
  }
  if (s.word_next("mi ma")) {
    return fmt::format("a die's least and greatest are written as in {0}min{1} and {0}max{1}", roll, s.number("2"));
  }
  std::size_t const sign = roll.find_first_of("<=>");
  if (sign != std::string_view::npos && sign > 0 && !s.spaced && (s.word_next("f") || s.rest.starts_with('!'))) {
    std::string_view const explodes = s.rest.substr(0, s.rest.find_first_not_of('!'));
    return fmt::format("successes and failures are counted with cs, which comes last, as in {}{}cs{}{}",
                       roll.substr(0, sign), explodes, roll.substr(sign), leading_word(s.rest.substr(explodes.size())));
  }
  if (s.after_roll() && s.spaced && spelling_at(s.rest) != nullptr && only_modifiers(s.rest) &&
      !starts_with_die(s.rest)) {
    return fmt::format("a modifier follows its dice with no space, as in {}{}", roll,
                       s.rest.substr(0, s.rest.find_first_of(" ),+")));
  }
  return {};
}

/// For a number or a die that is spelt in another way, and last for any other words.
std::string advice_on_term(Stop const& s) {
  if (s.rest.starts_with('.') && s.digit_at(1) && !s.spaced) {
    std::string_view const decimals = s.number("5").substr(0, 9);
    Rational const value{
        BigInt{fmt::format("0{}{}", s.after_number() ? s.before.substr(s.before.find_last_not_of(digits) + 1) : "",
                           decimals),
               10},
        BigInt{"1" + std::string(decimals.size(), '0')}};
    return fmt::format("for a fraction of a roll, multiply and then divide, as in d6 * {} / {}",
                       value.numerator().get_str(), value.denominator().get_str());
  }
  if (s.rest.starts_with('?') && s.after_roll()) {
    return fmt::format("a choice is written as in: if {} then ... else ...", s.before);
  }
  if (s.after_number() && leading_word(s.rest) == "d") {
    return fmt::format("a die needs its number of sides straight after the d, as in {}d6{}", s.roll(),
                       s.rest.substr(1));
  }
  if (s.after_number() && s.word_next("w t k n к д") && s.digit_at(s.letters().size())) {
    return fmt::format("dice are written with d, as in {}d{}", s.roll(), s.number("6"));
  }
  if (!s.after_roll() || !s.spaced || s.letters().size() <= 2 || is_keyword(leading_word(s.rest))) return {};
  return fmt::format("words go in a label, as in '{}: {}', or in a comment after #", leading_word(s.rest), s.before);
}

struct ForeignNames {
  std::string_view names;
  std::string_view advice;
};

constexpr auto foreign_names = std::to_array<ForeignNames>({
    {"h l", "to drop the highest or lowest die, write 2d20dh1 or 2d20dl1; to keep it, 2d20kh1 or 2d20kl1"},
    {"adv advantage dis disadv disadvantage", for_advantage},
    {"sd std stdev stddev", "ask for variance(3d6), or for 3d6 alone, whose last line has the standard deviation"},
    {"avg average", "the average is mean(3d6)"},
});

}  // namespace

std::string advice_on_syntax(std::string_view body, std::size_t offset) {
  std::string_view before = body.substr(0, offset);
  before.remove_prefix(std::min(before.find_first_not_of(' '), before.size()));
  before = before.substr(0, before.find_last_not_of(' ') + 1);
  std::size_t const next = std::min(body.find_first_not_of(' ', offset), body.size());
  Stop const stop{before, body.substr(next), next > 0 && body[next - 1] == ' '};
  constexpr std::size_t longest = 200;  // text that is longer than any roll from a chat is not worth repeating
  for (auto const advise : {advice_on_command, advice_on_modifier, advice_on_term}) {
    if (std::string const advice = advise(stop); !advice.empty()) {
      return advice.size() > longest ? "" : printable(advice);
    }
  }
  return {};
}

std::string advice_on_name(std::string_view name) {
  for (auto const& [names, advice] : foreign_names) {
    if (is_among(name, names)) return std::string{advice};
  }
  bool const is_german =
      name.size() > 1 && name[0] == 'w' && name.find_first_not_of(digits, 1) == std::string_view::npos;
  return is_german ? fmt::format("dice are written with d, as in d{}", name.substr(1)) : "";
}

}  // namespace dice
