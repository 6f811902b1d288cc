#include "hand_evaluator.hpp"

#include <bit>

#include "cribbage.hpp"

namespace cards {

using namespace tabletop;

namespace {

Int longest_run(RankSet ranks, Ace ace, Ranking const& ranking) {
  RankSet const high = ace == Ace::Low ? ranks & ~only(rank_count - 1) : ranks;
  RankSet const low = ace == Ace::High ? 0 : ranks >> (rank_count - 1) << ranking.lowest;
  Int length = 0;
  for (RankSet line = high << 1U | low; line != 0; line &= line >> 1U) ++length;
  return std::min<Int>(length, std::popcount(ranks));  // a run through every rank meets the ace twice
}

}  // namespace

HandEvaluator::HandEvaluator(Situation const& situation, DealtCards const& dealt)
    : situation_{&situation}, dealt_{&dealt}, ranking_{situation.deck->lowest(), situation.deck->ranks()} {
  for (DeckState::Stock const& kind : situation.deck->kinds()) faces_.push_back(kind.card);
}

template <class Visit>
void HandEvaluator::for_each_heap(Holding const& holding, Visit visit) {
  if (holding.is_hand()) visit(dealt_->hand);
  for (auto const pile : holding.piles) visit(dealt_->piles[pile]);
}

template <class Visit>
void HandEvaluator::for_each_card(Holding const& holding, Visit visit) {
  if (only_card_) return visit(*only_card_);
  for_each_heap(holding, [&](CardStack const& heap) {
    work_ += heap.size();
    for (auto const kind : heap.cards()) visit(kind);
  });
}

Int HandEvaluator::value(Quantity const& quantity) {
  using enum Quantity::Kind;
  work_ += 2;
  auto const& args = quantity.args;
  switch (quantity.kind) {
    case Mulligans: return situation_->mulligans;
    case Swept: return situation_->swept;
    case Size: return size(quantity.holding);
    case Pattern: return pattern(quantity);
    case Chain: return chain(quantity);
    case Highest:
    case Lowest: return extremes(quantity);
    case Fault: quantity.place.fail(quantity.cause);
    case Count: return count(quantity);
    case If: {
      std::size_t test = 0;
      while (test + 1 < args.size() && value(args[test]) == 0) test += 2;
      return value(args[std::min(test + 1, args.size() - 1)]);
    }
    case HasShape: {
      Values lengths;
      add_results(args.front(), lengths);
      return Int{std::ranges::equal(lengths, std::span{args}.subspan(1), {}, {}, &Quantity::number)};
    }
    default: return quantity.number;
  }
}

void HandEvaluator::add_results(Quantity const& quantity, Values& results) {
  if (quantity.kind != Quantity::Kind::Shape) return results.push_back(value(quantity));
  for (Quantity const& part : quantity.args) results.push_back(value(part));
  std::sort(results.end() - std::ssize(quantity.args), results.end(), std::greater{});
  work_ += 10 * quantity.args.size();
}

/// By the kinds that are asked about, or by the cards that are there, whichever takes fewer steps.
Int HandEvaluator::count(Quantity const& quantity) {
  auto const& kinds = quantity.cards;
  auto const is_asked = [&](std::size_t kind) { return std::ranges::binary_search(kinds, kind); };
  if (only_card_) return Int{is_asked(*only_card_)};
  Int count = 0;
  for_each_heap(quantity.holding, [&](CardStack const& heap) {
    std::size_t const by_cards = heap.size() * (1 + std::bit_width(kinds.size()));
    work_ += std::min(by_cards, kinds.size());
    if (by_cards < kinds.size()) {
      count += std::ranges::count_if(heap.cards(), is_asked);
    } else {
      for (std::size_t const kind : kinds) count += heap.copies(kind);
    }
  });
  return count;
}

Int HandEvaluator::size(Holding const& holding) {
  if (only_card_) return 1;
  Int count = 0;
  for_each_heap(holding, [&](CardStack const& heap) { count += std::ssize(heap.cards()); });
  return count;
}

Int HandEvaluator::chain(Quantity const& quantity) {
  Int result = value(quantity.args.front());
  for (std::size_t i = 0; i < quantity.ops.size(); ++i) {
    OpToken const& op = quantity.ops[i];
    if (op != Op::And && op != Op::Or) {
      Int const right = value(quantity.args[i + 1]);
      if (right == 0 && has_divisor(op.kind)) op.place.fail(divisor_is_zero);
      result = apply(result, op.kind, right);
    } else if ((result != 0) == (op == Op::And)) {
      result = value(quantity.args[i + 1]);
    }
  }
  return result;
}

Int HandEvaluator::extremes(Quantity const& quantity) {
  Values values;
  for_each_card(quantity.holding, [&](std::uint32_t kind) {
    auto const outer = std::exchange(only_card_, kind);
    values.push_back(value(quantity.args.front()));
    only_card_ = outer;
  });
  work_ += 20 + 10 * values.size();
  std::ranges::sort(values);
  if (quantity.kind == Quantity::Kind::Highest) std::ranges::reverse(values);
  values.resize(static_cast<std::size_t>(std::clamp<Int>(value(quantity.args.back()), 0, std::ssize(values))));
  return checked_sum(values);
}

Int HandEvaluator::pattern(Quantity const& quantity) {
  if (quantity.is(Pattern::Cribbage)) return cribbage(quantity);
  if (quantity.is(Pattern::Strength)) return strength(quantity);
  if (quantity.is(Pattern::Poker)) return static_cast<Int>(category_of(strength(quantity)));

  std::array<Int, rank_count> sets{};
  std::array<Int, 4> suits{};
  RankSet ranks = 0;
  Int cards = 0;
  for_each_card(quantity.holding, [&](std::size_t kind) {
    ++sets.at(number_of(faces_[kind].rank));
    ++suits.at(static_cast<std::size_t>(faces_[kind].suit));
    ranks |= only(number_of(faces_[kind].rank));
    ++cards;
  });
  work_ += 25;
  std::ranges::sort(suits, std::greater{});
  switch (quantity.pattern) {
    case Pattern::LargestSet: return std::ranges::max(sets);
    case Pattern::LongestRun: return longest_run(ranks, situation_->ace, ranking_);
    case Pattern::Straight: return Int{cards > 0 && longest_run(ranks, situation_->ace, ranking_) == cards};
    case Pattern::Flush: return Int{cards > 0 && suits[0] == cards};
    case Pattern::LongestSuit: return suits[0];
    case Pattern::Suit2: return suits[1];
    case Pattern::Suit3: return suits[2];
    default: return suits[3];
  }
}

Int HandEvaluator::cribbage(Quantity const& quantity) {
  Holding const& starter = quantity.args.front().holding;
  if (size(quantity.holding) != 4 || size(starter) != 1) {
    quantity.place.fail(
        fmt::format("cribbage takes a hand of four and a pile of one, and here they can be {} and {}; write it like "
                    "'draw 4; deal 1 as cut: cribbage(cut)'",
                    size(quantity.holding), size(starter)));
  }
  std::array<Card, 5> cards{};
  std::size_t next = 0;
  for (Holding const* const part : {&quantity.holding, &starter}) {
    for_each_card(*part, [&](std::size_t kind) { cards.at(next++) = faces_[kind]; });
  }
  work_ += 10;
  return cribbage_score(cards);
}

Strength HandEvaluator::strength(Quantity const& quantity) {
  PokerHand hand;
  for_each_card(quantity.holding, [&](std::size_t kind) { hand.add(faces_[kind]); });
  if (hand.size() < 5) quantity.place.fail(too_few_for_poker);
  work_ += 22;
  return hand.strength(ranking_);
}

}  // namespace cards
