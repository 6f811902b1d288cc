#include "ambiguity.hpp"

#include "cards/check/ambiguity/node_context.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr Int poker_hand = 5;

Meanings meanings_in(Script const& script) {
  Meanings meanings;
  script.for_each_part([&](Quantity const& part) {
    if (part.ops.empty()) meanings.words.emplace(Meanings::key(part.place), &part);
  });
  for (Move const& move : script.moves) {
    for (Quantity const& need : move.needs) common_factor(need, meanings.rounding);
  }
  if (script.given) common_factor(*script.given, meanings.rounding);
  for (Quantity const& asked : script.asked) {
    common_factor(asked, script.figure ? meanings.averaged : meanings.rounding);
  }
  meanings.rounding.insert(meanings.averaged.begin(), meanings.averaged.end());
  return meanings;
}

Offers ace_lines() {
  return {{"", "for 10-J-Q-K-A only", "ace high"},
          {"", "for A-2-3-4-5 only", "ace low"},
          {"", "for either, as in poker", "ace both"}};
}

bool ace_is_ambiguous(Settings const& settings) {
  auto const is_ace = [&](DeckState::Stock const& kind) {
    return kind.card.rank == Rank::Ace && kind.copies > (settings.deck().has_wild_cards() ? 0 : kind.seen);
  };
  return !settings.ace() && std::ranges::any_of(settings.deck().kinds(), is_ace);
}

/// To a poker player, a flush is any five cards of a suit, and A-2-3-4-5 is a straight.
void check_pattern(NodeContext const& node) {
  auto const may_have = [&](Pattern pattern, Int cards) {
    return node.expr.is_name() &&
           node.means([&](Quantity const& word) { return word.is(pattern) && word.holding.most >= cards; });
  };
  bool const straight = may_have(Pattern::Straight, poker_hand + 1);
  if (straight || may_have(Pattern::Flush, poker_hand + 1)) {
    bool const stands_alone = node.outer == nullptr || is_operation(node.outer->expr, {Op::And, Op::Or, Op::Not});
    auto const enclosed = [&](std::string const& text) { return stands_alone ? text : fmt::format("({})", text); };
    std::string const longest = straight ? "longest_run" : "longest_suit";
    std::string const ace = straight && ace_is_ambiguous(node.settings) ? "ace both" : "";
    Offers offers{{enclosed(longest + " >= 5"), "for any five cards", ace},
                  {enclosed(longest + " == size"), "for the whole hand", ace}};
    if (!node.means([](Quantity const& word) { return word.holding.fewest < poker_hand; })) {
      offers.insert(offers.begin(), {enclosed(fmt::format("poker == \"{}\"", straight ? "straight" : "flush")),
                                     "for the best poker hand"});
    }
    refuse_ambiguous(node.expr.extent, offers, "is ambiguous on more than five cards");
  }
  if (may_have(Pattern::Straight, poker_hand) || may_have(Pattern::LongestRun, poker_hand)) {
    refuse_unplaced_ace(node.expr.extent, node.settings);
  }
}

constexpr std::array checks{check_number_in_logic,    check_counted_condition, check_shared_comparison,
                            check_and_beside_or,      check_or_more,           check_ranges,
                            check_card_number,        check_spade_or_plural,   check_fraction,
                            check_rounded_comparison, check_rounded_mean,      check_pattern};

}  // namespace

void refuse_ambiguity(Script const& script, Settings const& settings) {
  Meanings const meanings = meanings_in(script);
  for (Expr const* const text : script.texts) {
    check_each_node(NodeContext{*text, nullptr, script, settings, meanings}, checks);
  }
  check_unread_piles(script, settings, meanings);
}

void refuse_unplaced_ace(Extent const& text, Settings const& settings) {
  if (ace_is_ambiguous(settings)) refuse_ambiguous(text, ace_lines(), "depends on where the ace stands");
}

void refuse_ambiguous_score(Hand const& hand, Extent const& text, Settings const& settings) {
  auto const score = [&](Ace ace) { return score_hand(hand, ace, settings.deck().lowest()); };
  if (std::ssize(hand) < poker_hand || settings.ace() || score(Ace::High) == score(Ace::Low)) return;
  refuse_ambiguous(text, ace_lines(), "depends on where the ace stands");
}

}  // namespace cards
