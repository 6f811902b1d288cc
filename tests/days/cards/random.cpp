// Seeded random questions on small decks, against listing every hand.
#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/hands.hpp"
#include "support/memory.hpp"

using namespace cards;
using support::largest_set;
using support::longest_run;
using support::short_name;
using support::suit_lengths;

namespace {

struct Written {
  std::string text;
  std::function<Int(Hand const&)> value;
};

class Trial {
 public:
  explicit Trial(std::uint64_t seed) : pick_{seed} {
    lowest_ = static_cast<Rank>(pick_.one_of<int>({2, 8, 9, 9, 10, 10, 11, 13, 14}));
    Rank const highest = lowest_ == Rank::Two ? Rank::Seven : Rank::Ace;
    Int const decks = lowest_ >= Rank::Ten ? pick_.between(1, 3) : 1;
    for (Card const card : all_cards()) {
      if (lowest_ <= card.rank && card.rank <= highest) {
        deck_.insert(deck_.end(), static_cast<std::size_t>(decks), card);
      }
    }
    ace_ = static_cast<Ace>(pick_.between(0, 2));
    text = fmt::format("deck {}..{} x{}\nace {}\ngroup mixed = clubs, kings, tens\n", short_name({lowest_, {}})[0],
                       short_name({highest, {}})[0], decks,
                       std::array{"high", "low", "both"}.at(static_cast<std::size_t>(ace_)));
    held_ = take("hold", pick_.one_of<Int>({0, 0, 2, 3, 4, 5, 6, 11}));
    take("seen", pick_.one_of<Int>({0, 0, 1, 6}));
    Int const most = held_.size() > 6 ? 2 : (deck_.size() > 30 ? 3 : 4);
    drawn_ = std::min(pick_.between(held_.empty() ? 1 : 0, most), std::ssize(deck_));
    poker_ = drawn_ + std::ssize(held_) >= 5;
  }

  std::string text;
  std::size_t answer = 0;  // the one that is checked, of a range

  /// Empty if the condition is impossible.
  support::Odds<std::string> write_question() {
    std::function<std::string(Hand const&)> name;
    Int const form = pick_.between(0, 7);
    bool const conditional = form > 0 && pick_.between(0, 2) == 0;
    write_sizes(conditional);
    if (form == 0) {
      name = [&](Hand const& hand) { return name_of(score_hand(hand, ace_, lowest_)); };
    } else if (form == 1) {
      text += ": shape";
      name = [](Hand const& hand) { return fmt::format("{}", fmt::join(suit_lengths(hand), "-")); };
    } else if (form <= 3 && poker_) {
      text += ": poker";
      name = [&](Hand const& hand) {
        return poker_names(13).at(static_cast<std::size_t>(support::plain_poker(hand, lowest_, true)));
      };
    } else {
      Written const asked = expression(3);
      text += ": " + asked.text;
      name = [=](Hand const& hand) { return std::to_string(asked.value(hand)); };
    }
    Written given{"", [](Hand const&) { return 1; }};
    if (conditional) text += " given " + (given = expression(1)).text;

    support::Odds<std::string> odds;
    int hands = 0;
    support::for_each_hand(deck_, static_cast<std::size_t>(drawn_), held_, [&](Hand const& hand) {
      if (given.value(hand) < 1) return;
      ++hands;
      ++odds[name(hand)];
    });
    for (auto& [outcome, chance] : odds) chance /= hands;
    return odds;
  }

 private:
  /// A range stops at a size that has no answer, so none such may come first.
  void write_sizes(bool conditional) {
    Int const least = conditional ? drawn_ : std::max<Int>(poker_ ? 5 - std::ssize(held_) : 0, 0);
    bool const range = pick_.between(0, 1) == 1;
    Int const fewest = range ? pick_.between(least, drawn_) : drawn_;
    text += fmt::format("draw {}", fewest);
    if (range) text += fmt::format("..{}", std::min(drawn_ + pick_.between(0, 2), std::ssize(deck_)));
    answer = static_cast<std::size_t>(drawn_ - fewest);
  }

  Hand take(std::string const& setting, Int count) {
    Hand taken;
    text += setting;
    for (; count > 0 && deck_.size() > 1; --count) {
      auto const card = deck_.begin() + pick_.between(0, std::ssize(deck_) - 1);
      text += " " + short_name(taken.emplace_back(*card));
      deck_.erase(card);
    }
    text += "\n";
    return taken;
  }

  Written leaf() {
    auto const count = [](auto matches) {
      return [=](Hand const& hand) { return std::ranges::count_if(hand, matches); };
    };
    Int const number = pick_.between(0, 4);
    std::vector<Written> leaves{
        {fmt::format("(+{})", number), [=](Hand const&) { return number; }},
        {fmt::format("(+{})", number), [=](Hand const&) { return number; }},
        {"hearts", count([](Card c) { return c.suit == Suit::Hearts; })},
        {"aces", count([](Card c) { return c.rank == Rank::Ace; })},
        {"KS", count([](Card c) {
           return c == Card{Rank::King, Suit::Spades};
         })},
        {"mixed", count([](Card c) { return c.suit == Suit::Clubs || c.rank == Rank::King || c.rank == Rank::Ten; })},
        {"largest_set", largest_set},
        {"longest_suit", [](Hand const& hand) { return suit_lengths(hand).front(); }},
        {"longest_run", [this](Hand const& hand) { return longest_run(hand, ace_, lowest_); }},
    };
    if (drawn_ + std::ssize(held_) + 2 <= 5) {  // on more cards, these words are ambiguous
      leaves.push_back({"flush", is_flush});
      leaves.push_back({"straight", [this](Hand const& hand) { return is_straight(hand, ace_, lowest_); }});
    }
    if (poker_) {
      leaves.push_back({"(\"flush\" > poker)", [this](Hand const& hand) {
                          return support::plain_poker(hand, lowest_, true) < Poker::FourOfAKind &&
                                 support::plain_poker(hand, lowest_, true) != Poker::Flush;
                        }});
    }
    return pick_.one_of(leaves);
  }

  Written expression(int size) {
    if (size == 0 || pick_.between(0, 4) == 0) return leaf();
    using Rule = std::pair<std::string, std::function<Int(Int, Int)>>;
    auto const rule = pick_.one_of<Rule>({{"({} + {})", std::plus{}},
                                          {"({} + -{})", std::minus{}},
                                          {"({} * {})", std::multiplies{}},
                                          {"({} >= {})", std::greater_equal{}},
                                          {"({} > {})", std::greater{}},
                                          {"({} == {})", std::equal_to{}},
                                          {"({} != {})", std::not_equal_to{}},
                                          {"(1 <= {} < {})", [](Int a, Int b) { return 1 <= a && a < b; }},
                                          {"({} and not {})", [](Int a, Int b) { return a >= 1 && b < 1; }},
                                          {"({} > 0 or {})", [](Int a, Int b) { return a >= 1 || b >= 1; }}});
    Written const a = expression(size - 1);
    Written const b = expression(size - 1);
    return {fmt::format(fmt::runtime(rule.first), a.text, b.text),
            [=](Hand const& hand) { return rule.second(a.value(hand), b.value(hand)); }};
  }

  support::Picker pick_;
  Rank lowest_;
  Ace ace_;
  Hand deck_, held_;
  Int drawn_;
  bool poker_;
};

}  // namespace

TEST_CASE("cards: random questions agree with listing every hand") {
  char const* const asked = std::getenv("TABLETOP_TRIALS");
  for (std::uint64_t seed = 0; seed < (asked != nullptr ? std::stoull(asked) : 500); ++seed) {
    Trial trial{seed};
    auto const expected = trial.write_question();
    CAPTURE(seed, trial.text);
    auto const reply = support::ask(day(), trial.text);
    if (expected.empty()) {
      CHECK_CONTAINS(reply.said, "no hand meets this condition");
    } else {
      CHECK(reply.odds(trial.answer) == expected);
    }
  }
}
