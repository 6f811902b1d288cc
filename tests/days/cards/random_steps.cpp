// Seeded random lines of steps on small decks, against a player who goes through every order.
#include "cards/cli/day.hpp"

#include <tabletop/totals.hpp>
#include "player.hpp"
#include "support/catch.hpp"

using namespace cards;
using player::Game;

namespace {

struct Phrase {
  std::string text;
  player::Value value;
};

struct Selection {
  std::string name;
  std::function<bool(Card)> matches;
};

std::vector<Selection> const& selections() {
  static std::vector<Selection> const all{
      {"hearts", [](Card c) { return c.suit == Suit::Hearts; }},
      {"aces", [](Card c) { return c.rank == Rank::Ace; }},
      {"kings", [](Card c) { return c.rank == Rank::King; }},
      {"KS", [](Card c) { return c.rank == Rank::King && c.suit == Suit::Spades; }},
      {"mixed", [](Card c) { return c.suit == Suit::Clubs || c.rank == Rank::Queen; }},
  };
  return all;
}

Int quotient(Int a, Int b) {
  if (b == 0) throw player::Foul{"zero"};
  return static_cast<Int>(std::floor(static_cast<double>(a) / static_cast<double>(b)));
}

class LineTrial {
 public:
  explicit LineTrial(std::uint64_t seed) : pick_{seed} {
    lowest_ = pick_.one_of<Rank>({Rank::Ten, Rank::Queen, Rank::King});
    Int const decks = lowest_ == Rank::King ? pick_.between(1, 2) : 1;
    for (Card const card : all_cards()) {
      if (card.rank >= lowest_) start_.deck.insert(start_.deck.end(), static_cast<std::size_t>(decks), card);
    }
    text = fmt::format("deck {}..A x{}\nace high\ngroup mixed = clubs, queens\nlet twice(x, y) = 2*x - y\nhold",
                       support::short_name({lowest_, {}})[0], decks);
    for (Int i = pick_.one_of<Int>({0, 0, 1, 2, 3}); i > 0; --i) start_.hand.push_back(take_out());
    name_pile("mine", start_.hand);
    text += "\nseen";
    Hand seen;
    for (Int const left = pick_.between(4, 7); std::ssize(start_.deck) > left;) seen.push_back(take_out());
    name_pile("theirs", seen);
    text += "\n";
    start_of_line = text.size();

    for (Int i = 0, steps = pick_.between(1, 5); i < steps; ++i) {
      if (i > 0) text += "; ";
      write_step(i == 0 ? pick_.between(0, 4) : pick_.between(0, 15));
    }
    write_question();
  }

  [[nodiscard]] support::Odds<std::string> odds() const {
    return player::play(start_, moves_, text.find("mulligans") != std::string::npos, outcome_);
  }

  std::string text;
  std::size_t start_of_line = 0;

 private:
  void name_pile(std::string const& name, Hand const& cards) {
    if (cards.empty() || pick_.between(0, 2) > 0) return;
    text += " as " + piles_.emplace_back(name);
    start_.piles[name] = cards;
  }

  Card take_out() {
    auto const place = start_.deck.begin() + pick_.between(0, std::ssize(start_.deck) - 1);
    Card const card = *place;
    start_.deck.erase(place);
    text += " " + support::short_name(card);
    return card;
  }

  void write_step(Int form) {
    if (form <= 4) return write_draw(form);
    if (form >= 14) return write_random_discard();
    if (form == 9) {
      Phrase const count = bracketed(both("min({}, {})", phrase(0), number(2), std::ranges::min));
      text += fmt::format("gain {} KS; ", count.text);
      moves_.push_back(player::gain(count.value, {Rank::King, Suit::Spades}));
    }
    if (form == 9 || form == 10) {
      text += "reshuffle";
      return moves_.push_back(player::reshuffle());
    }
    if ((form == 7 || form == 8) && !has_mulligan_) {
      has_mulligan_ = true;
      Phrase keep = phrase(2);
      if (pick_.between(0, 1) == 0) {
        keep = both("({} or {})", keep, {"mulligans == 2", [](Game const& g, Hand const&) { return g.mulligans == 2; }},
                    nullptr);
      }
      text += "mulligan unless " + keep.text;
      return moves_.push_back(player::mulligan_unless(keep.value));
    }
    bool const swaps = form % 2 == 0;
    bool const searches = form >= 12;
    text += searches ? "search " : swaps ? "swap " : "discard ";
    std::vector<player::Item> items;
    for (Int i = pick_.between(1, 2); i > 0; --i) {
      Selection const cards = pick_.one_of(selections());
      auto const count = pick_.one_of<Phrase>({{"all", number(99).value},
                                               {"all", number(99).value},
                                               {"", number(1).value},
                                               number(2),
                                               bracketed(phrase(1))});
      text += fmt::format("{} {}{}", count.text, cards.name, i > 1 ? ", " : "");
      items.push_back({count.value, cards.matches});
    }
    moves_.push_back((searches ? player::search : swaps ? player::swap : player::discard)(items));
  }

  void write_random_discard() {
    auto const cards = pick_.between(0, 1) == 0 ? pick_.one_of(selections()) : Selection{"", [](Card) { return true; }};
    auto const count = pick_.one_of<Phrase>({number(1), number(2), bracketed(phrase(1))});
    bool const all = cards.name.empty() && pick_.between(0, 3) == 0;
    text += all ? "discard all" : fmt::format("discard {} {} at random", count.text, cards.name);
    moves_.push_back(player::discard_at_random({all ? number(99).value : count.value, cards.matches}));
  }

  void write_draw(Int form) {
    bool const to_hand = pick_.between(0, 3) > 0;
    std::string const pile = !to_hand || pick_.between(0, 1) == 0 ? fmt::format("p{}", piles_.size()) : "";
    text += to_hand ? "draw " : "deal ";
    Phrase const count = form <= 2 ? number(pick_.between(0, 3))
                                   : bracketed(both("min({}, {})", phrase(1), number(2), std::ranges::min));
    if (!pile.empty()) piles_.push_back(pile);
    if (form == 4) {
      Phrase const done = to_hand ? phrase(2) : both("({} > {})", of_pile(pile, counted()), phrase(0), std::greater{});
      text += "until " + done.text;
      moves_.push_back(player::take([=](Game const& g, Int) { return done.value(g, g.hand) >= 1; }, to_hand, pile));
    } else {
      text += count.text;
      moves_.push_back(player::take_count(count.value, to_hand, pile));
    }
    if (!pile.empty()) text += " as " + pile;
  }

  void write_question() {
    std::vector<Phrase> asked{phrase(3)};
    if (pick_.between(0, 7) == 0) asked = {phrase(1), phrase(1), phrase(0)};
    text += asked.size() == 1 ? ": " + asked[0].text
                              : fmt::format(": shape({}, {}, {})", asked[0].text, asked[1].text, asked[2].text);
    Phrase given = number(1);
    if (pick_.between(0, 3) == 0) text += " given " + (given = phrase(1)).text;
    outcome_ = [=](Game const& game) -> std::optional<std::string> {
      if (given.value(game, game.hand) < 1) return std::nullopt;
      std::multiset<Int, std::greater<>> values;
      for (Phrase const& part : asked) values.insert(part.value(game, game.hand));
      return fmt::format("{}", fmt::join(values, "-"));
    };
  }

  static Phrase number(Int n) {
    return {std::to_string(n), [=](Game const&, Hand const&) { return n; }};
  }

  static Phrase bracketed(Phrase const& inner) { return {"(" + inner.text + ")", inner.value}; }

  static Phrase of_hand(std::string const& written, std::function<Int(Hand const&)> const& value) {
    return {written, [=](Game const&, Hand const& hand) { return value(hand); }};
  }

  static Phrase of_pile(std::string const& pile, Phrase const& inner) {
    return {fmt::format("{}.({})", pile, inner.text),
            [=](Game const& g, Hand const&) { return inner.value(g, g.piles.at(pile)); }};
  }

  /// With no rule, it is `or`, which may not need its right side.
  static Phrase both(std::string const& form, Phrase const& a, Phrase const& b,
                     std::function<Int(Int, Int)> const& rule) {
    return {fmt::format(fmt::runtime(form), a.text, b.text), [=](Game const& g, Hand const& h) -> Int {
              Int const left = a.value(g, h);
              return rule ? rule(left, b.value(g, h)) : Int{left >= 1 || b.value(g, h) >= 1};
            }};
  }

  Phrase counted() {
    Selection const cards = pick_.one_of(selections());
    return of_hand(cards.name, [=](Hand const& hand) { return std::ranges::count_if(hand, cards.matches); });
  }

  Phrase leaf() {
    Int const form = pick_.between(0, 9);
    if (form <= 4) return counted();
    if (form <= 6) {
      return both("({} + {})", number(pick_.between(0, 3)), number(0), std::plus{});  // a bare one could be ambiguous
    }
    if (form == 7 && has_mulligan_) {
      return {"min(mulligans, 2)", [](Game const& g, Hand const&) { return std::min<Int>(g.mulligans, 2); }};
    }
    Rank const lowest = lowest_;
    return pick_.one_of<Phrase>({
        of_hand("size", std::ranges::ssize),
        of_hand("size", std::ranges::ssize),
        of_hand("distinct(hearts, KS)",
                [](Hand const& h) {
                  return std::ranges::count_if(std::set(h.begin(), h.end()), [](Card c) {
                    return c.suit == Suit::Hearts || c == Card{Rank::King, Suit::Spades};
                  });
                }),
        of_hand("flush", is_flush),
        of_hand("straight", [=](Hand const& h) { return is_straight(h, Ace::High, lowest); }),
        of_hand("largest_set", support::largest_set),
        of_hand("longest_run", [=](Hand const& h) { return support::longest_run(h, Ace::High, lowest); }),
        of_hand(R"((shape in {"2-1-0-0", "1-1-1-1"}))",
                [](Hand const& h) {
                  return support::suit_lengths(h) == std::vector<Int>{2, 1, 0, 0} ||
                         support::suit_lengths(h) == std::vector<Int>{1, 1, 1, 1};
                }),
        of_hand(R"((size >= 5 and poker > "pair"))",
                [=](Hand const& h) { return h.size() >= 5 && support::plain_poker(h, lowest) > Poker::Pair; }),
    });
  }

  Phrase extremes(int depth) {
    auto const piles = std::exchange(piles_, {});
    Phrase each = phrase(depth);
    if (each.text.find_first_of("/%\"") != std::string::npos) each = counted();  // a fault in any card is an error
    piles_ = piles;
    Phrase const count = phrase(0);
    bool const highest = pick_.between(0, 1) == 0;
    return {fmt::format("{}({}, {})", highest ? "highest" : "lowest", each.text, count.text),
            [=](Game const& g, Hand const& hand) {
              std::vector<Int> values;
              for (Card const card : hand) values.push_back(each.value(g, {card}));
              std::ranges::sort(values, [&](Int a, Int b) { return highest ? a > b : a < b; });
              values.resize(std::min(values.size(), static_cast<std::size_t>(count.value(g, hand))));
              return tabletop::sum(values);
            }};
  }

  Phrase phrase(int depth) {
    if (!piles_.empty() && pick_.between(0, 4) == 0) {
      std::string const pile = pick_.one_of(piles_);
      std::string const other = pick_.one_of(piles_);
      Phrase const inner = phrase(std::max(depth - 1, 0));
      if (other == pile) return of_pile(pile, inner);
      return {fmt::format("({} + {}).({})", pile, other, inner.text), [=](Game const& g, Hand const&) {
                Hand both = g.piles.at(pile);
                both.insert(both.end(), g.piles.at(other).begin(), g.piles.at(other).end());
                return inner.value(g, both);
              }};
    }
    if (depth == 0 || pick_.between(0, 5) == 0) return leaf();
    Int const form = pick_.between(0, 12);
    if (form == 0) return extremes(depth - 1);
    Phrase const a = phrase(depth - 1);
    Phrase const b = phrase(depth - 1);
    if (form == 1) return both("({} > 0 or {})", a, b, nullptr);
    if (form == 12) {
      return {fmt::format("table({}, {{-1, 1..2}} -> {}, 0 -> 5, else -> size)", a.text, b.text),
              [=](Game const& g, Hand const& h) {
                Int const key = a.value(g, h);
                return key == 0 ? 5 : -1 <= key && key <= 2 ? b.value(g, h) : std::ssize(h);
              }};
    }
    if (form == 2) {
      Phrase const c = phrase(depth - 1);
      return {fmt::format("(if {} then {} else {})", a.text, b.text, c.text),
              [=](Game const& g, Hand const& h) { return (a.value(g, h) >= 1 ? b : c).value(g, h); }};
    }
    using Rule = std::pair<std::string, std::function<Int(Int, Int)>>;
    auto const rule =
        pick_.one_of<Rule>({{"({} + {})", std::plus{}},
                            {"({} + {})", std::plus{}},
                            {"({} - {})", std::minus{}},
                            {"({} * {})", std::multiplies{}},
                            {"floor({} / ({} + 1))", [](Int x, Int y) { return quotient(x, y + 1); }},
                            {"({} % {})", [](Int x, Int y) { return x - y * quotient(x, y); }},
                            {"({} >= {})", std::greater_equal{}},
                            {"({} == {})", std::equal_to{}},
                            {"min({}, {})", std::ranges::min},
                            {"max({}, {})", std::ranges::max},
                            {"twice({}, {})", [](Int x, Int y) { return 2 * x - y; }},
                            {"({1} in {{0, {0}..2}})", [](Int x, Int y) { return y == 0 || (x <= y && y <= 2); }}});
    // A set may never look at a member, and so never meet its fault.
    bool const may_skip = contains(rule.first, " in ") && (a.text + b.text).find_first_of("/%") != std::string::npos;
    return may_skip ? a : both(rule.first, a, b, rule.second);
  }

  support::Picker pick_;
  Rank lowest_;
  Game start_;
  std::vector<player::Move> moves_;
  std::vector<std::string> piles_;
  bool has_mulligan_ = false;
  std::function<std::optional<std::string>(Game const&)> outcome_;
};

}  // namespace

TEST_CASE("cards: random lines of steps agree with going through every order") {
  char const* const asked = std::getenv("TABLETOP_TRIALS");
  std::uint64_t const trials = asked != nullptr ? std::stoull(asked) : 800;
  std::uint64_t answered = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    LineTrial const trial{seed};
    CAPTURE(seed, trial.text);
    auto const reply = support::ask(day(), trial.text);
    CAPTURE(reply.said);
    if (contains(reply.said, "one by one")) continue;  // the player would choose, and the day must not
    constexpr std::array doubts{"which is empty", "more than five cards", "never reads", "can get past"};
    if (std::ranges::any_of(doubts, [&](auto doubt) { return contains(reply.said, doubt); })) continue;
    try {
      auto const expected = trial.odds();
      REQUIRE(reply.ok);
      CHECK(reply.odds() == expected);
      ++answered;
    } catch (player::Foul const& foul) {
      CAPTURE(foul.message);
      CHECK((!reply.ok && !contains(reply.said, "limit")));
    }
  }
  CHECK(answered > trials * 2 / 5);
}

// Each interval misses once in a thousand times at most, and far less often where, as here, some are wider than need
// be.
TEST_CASE("cards: the exact answer to a random line is inside the interval of its estimate") {
  int compared = 0;
  std::set<std::string_view> verbs;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    LineTrial const trial{seed};
    auto const exact = support::ask(day(), trial.text);
    if (!exact.ok) continue;
    std::string const text = std::string{trial.text}.insert(trial.start_of_line, "estimate 4000 ");
    auto const estimate = support::ask(day(), text, support::seeded(static_cast<Int>(seed)));
    CAPTURE(seed, text, estimate.said);
    if (contains(estimate.said, "deals met this condition")) continue;
    REQUIRE(estimate.ok);
    auto truth = exact.odds();
    auto found = estimate.odds();
    for (auto const& [outcome, chance] : found) CHECK(truth.contains(outcome));
    for (auto const& [outcome, chance] : truth) {
      CHECK(std::abs(mpq_class{chance - found[outcome]}.get_d()) <= estimate.answers[0].within);
    }
    ++compared;
    for (std::string_view const verb :
         {"draw", "deal", "until", "discard", "swap", "search", "gain", "reshuffle", "unless", "at random"}) {
      if (contains(text, verb)) verbs.insert(verb);
    }
  }
  CHECK(compared > 120);
  CHECK(verbs.size() == 10);
}
