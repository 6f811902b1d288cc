#include "counter.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/deal.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// All that the walk remembers.
struct State {
  std::vector<Patterns> hands;  // one for each watch
  Values values;                // of the cells
  Int blanks = 0;

  auto operator<=>(State const&) const = default;
  [[nodiscard]] auto key() const { return std::tie(hands, values); }
};

Int value_of(Pattern pattern, Patterns const& hand, Int size, bool whole) {
  switch (pattern) {
    case Pattern::LargestSet: return hand.largest_set();
    case Pattern::LongestRun: return hand.longest_run();
    case Pattern::Straight: return Int{size > 0 && hand.longest_run() == size};
    case Pattern::Flush: return Int{size > 0 && hand.shape()[1] == 0};
    case Pattern::Poker: return static_cast<Int>(hand.poker(whole));
    case Pattern::LongestSuit: return hand.shape()[0];
    case Pattern::Suit2: return hand.shape()[1];
    case Pattern::Suit3: return hand.shape()[2];
    default: return hand.shape()[3];
  }
}

/// One walk from one position.
///
/// It can serve a range of sizes of one pile. The deck is padded with blanks, and the largest size is drawn: those
/// hands that have two blanks are just the hands of two cards fewer.
class Walk {
 public:
  Walk(Formula const& formula, Stages const& stages, Position const& position, Int blanks = 0)
      : formula_{&formula},
        stages_{&stages},
        watches_{formula.watches},
        copies_(stages.list.size()),
        known_(stages.list.size() * formula.holdings.size()),
        sizes_(formula.holdings.size()),
        drawn_(formula.holdings.size()),
        blanks_{blanks} {
    cost::allocate(6);
    cost::scan(known_.size() + stages.of_kind.size() * (1 + sizes_.size()));
    for (std::size_t kind = 0; kind < stages.of_kind.size(); ++kind) {
      std::size_t const stage = stages.of_kind[kind];
      copies_[stage] += position.deck[kind];
      for (std::size_t i = 0; i < sizes_.size(); ++i) {
        Holding const& holding = formula.holdings[i];
        Int count = holding.is_hand() ? position.hand[kind] : 0;
        for (auto const pile : holding.piles) count += position.piles[pile].empty() ? 0 : position.piles[pile][kind];
        known_[stage * sizes_.size() + i] += count;
        sizes_[i] += count;
      }
    }
  }

  /// Piles that go to the same holdings are as good as one, and a pile that goes to none changes no odds.
  void add(Pile const& pile) {
    std::vector<std::size_t> takers;
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      Holding const& holding = formula_->holdings[i];
      bool const is_in_hand = holding.is_hand() && pile.to_hand && holding.step > pile.step;
      if (is_in_hand || std::ranges::count(holding.piles, pile.step) > 0) takers.push_back(i);
    }
    if (takers.empty() || pile.size == 0) return;
    for (auto const holding : takers) sizes_[holding] += pile.size;
    piles_[takers] += pile.size;
  }

  Values judge() {
    cost::visit(copies_.size() * (1 + 2 * watches_.size()));
    State state = start();
    for (std::size_t stage = 0; stage < copies_.size(); ++stage) take(state, stage, {});
    return results_of(state, true);
  }

  /// With blanks, each outcome starts with their number, negated.
  Hands count() {
    if (piles_.empty() && blanks_ == 0) return Hands{judge()};
    auto const poker = std::ranges::find_if(watches_, [&](Formula::Watch const& watch) {
      auto const takes = [&](auto const& pile) { return std::ranges::count(pile.first, watch.holding) > 0; };
      return watch.needs.poker != PokerWalk::None && std::ranges::any_of(piles_, takes);
    });
    if (poker != watches_.end()) poker->needs.poker = PokerWalk::First;
    Hands first = walk().transform([&](State const& state) { return results_of(state, false); });
    if (poker == watches_.end()) return first;

    poker->needs.poker = PokerWalk::Second;
    auto const second = walk();
    Mixture<Values> corrected;
    corrected.add(first, 1, 1);
    for (auto const& [state, weight] : second) {
      if (!state.hands[static_cast<std::size_t>(poker - watches_.begin())].straight_flush()) continue;
      corrected.add(results_of(state, false), -weight, second.total());
      corrected.add(results_of(state, true), weight, second.total());
    }
    return corrected.finish();
  }

 private:
  [[nodiscard]] State start() const {
    State state{std::vector<Patterns>(watches_.size()), {}};
    state.values.reserve(formula_->cells.size());
    for (auto const& cell : formula_->cells) {
      Int& value = state.values.emplace_back(cell.start);
      for (auto const& [holding, each] : cell.for_any_card) {
        value = checked_add(value, checked_multiply(each, sizes_[holding]));
      }
    }
    return state;
  }

  void take(State& state, std::size_t index, std::span<Int const> counts) {
    Stage const& stage = stages_->list[index];
    cost::scan(2 * stage.actions.size());
    std::ranges::copy(known_at(index), drawn_.begin());
    auto count = counts.begin();
    for (auto const& [takers, size] : piles_) {
      for (auto const holding : takers) drawn_[holding] += *count;
      ++count;
    }

    for (auto const& [cell, holding, each] : stage.cards.points) {
      Int& value = state.values[cell];
      value = std::min(checked_add(value, checked_multiply(each, drawn_[holding])), formula_->cells[cell].cap);
    }
    for (auto const action : stage.actions) formula_->run(formula_->actions[action], state.values);
    for (std::size_t i = 0; i < watches_.size(); ++i) {
      auto const& [holding, needs] = watches_[i];
      state.hands[i].add(stage.cards.card, drawn_[holding], needs);
      if (stage.ends_rank && needs.by_rank()) state.hands[i].end_rank(stage.cards.card.rank, needs);
      if (index + 1 == copies_.size()) state.hands[i].end_hand(needs);
    }
  }

  [[nodiscard]] std::span<Int const> known_at(std::size_t stage) const {
    return std::span{known_}.subspan(stage * sizes_.size(), sizes_.size());
  }

  /// Gives each suit a number at each stage, so that suits with the same cards still to come get the same number. It
  /// works from the end backwards, where all four have nothing to come.
  [[nodiscard]] std::vector<std::array<int, 4>> find_twins() const {
    if (std::ranges::none_of(watches_, &Needs::by_suit, &Formula::Watch::needs)) return {};
    std::vector<std::array<int, 4>> twins(copies_.size());
    std::map<std::tuple<int, Rank, std::vector<EquivalenceClass::Points>, Int, Counts>, int> futures;
    std::array<int, 4> future{};
    for (std::size_t stage = copies_.size(); stage-- > 0;) {
      EquivalenceClass const& cards = stages_->list[stage].cards;
      cost::allocate(3);
      twins[stage] = future;
      int& own = future.at(static_cast<std::size_t>(cards.card.suit));
      Counts const known{known_at(stage).begin(), known_at(stage).end()};
      own = futures.try_emplace({own, cards.card.rank, cards.points, copies_[stage], known}, futures.size() + 1)
                .first->second;
    }
    return twins;
  }

  Dist<State> walk() {
    cost::allocate(4 + copies_.size());
    Bag<std::size_t> bag;
    for (std::size_t stage = 0; stage < copies_.size(); ++stage) bag.add(stage, copies_[stage]);
    if (blanks_ > 0) bag.add(copies_.size(), blanks_);
    std::vector<Int> const sizes = piles_ | views::values | to_vector;
    auto const twins = find_twins();

    State next;
    return fold_piles(bag, sizes, start(), [&](State const& state, std::size_t stage, auto counts) -> State const& {
      next = state;
      if (stage == copies_.size()) {
        next.blanks = counts.front();
        return next;
      }
      take(next, stage, counts);
      if (!twins.empty()) Patterns::forget_order(next.hands, twins[stage]);
      return next;
    });
  }

  /// Unless it is to be `whole`, the hand that takes two walks is read as the first of them sees it.
  [[nodiscard]] Values results_of(State const& state, bool whole) const {
    Values values = state.values;
    cost::allocate();
    cost::visit(values.size() + stages_->last_actions.size());
    for (auto const& [cell, watch, pattern, too_few] : formula_->readings) {
      Int const size = sizes_[watches_[watch].holding] - state.blanks;
      bool const in_one_walk = watches_[watch].needs.poker == PokerWalk::Both;
      values[cell] = too_few && size < 5 ? *too_few : value_of(pattern, state.hands[watch], size, whole || in_one_walk);
    }
    for (auto const action : stages_->last_actions) formula_->run(formula_->actions[action], values);
    Values results;
    results.reserve(1 + formula_->results.size());
    if (blanks_ > 0) results.push_back(-state.blanks);
    for (auto const cell : formula_->results) results.push_back(values[cell]);
    return results;
  }

  Formula const* formula_;
  Stages const* stages_;
  std::vector<Formula::Watch> watches_;
  Counts copies_;                                  // in the deck, by stage
  Counts known_;                                   // the cards that are there already, by stage and then by holding
  Counts sizes_;                                   // of the holdings, at the end
  Counts drawn_;                                   // by holding, at the present stage
  std::map<std::vector<std::size_t>, Int> piles_;  // their sizes, by the holdings that get them
  Int blanks_;
};

/// Each outcome starts with a number that rises with the size of its hand. This gives one distribution for each size,
/// without that number.
std::deque<Hands> split_by_size(Hands const& all) {
  std::deque<Hands> parts;
  for (auto entry = all.begin(); entry != all.end();) {
    std::vector<Weighted<Values>> part;
    for (Int const size = entry->outcome.front(); entry != all.end() && entry->outcome.front() == size; ++entry) {
      part.push_back({{entry->outcome.begin() + 1, entry->outcome.end()}, entry->weight});
    }
    parts.push_back(Hands::from_sorted(std::move(part)));
  }
  return parts;
}

}  // namespace

void Counter::follow_only(std::vector<std::size_t> const& kinds) {
  if (stages_.of_kind.empty()) return;
  stages_.of_kind = kinds | views::transform([&](std::size_t kind) { return stages_.of_kind[kind]; }) | to_vector;
}

Values Counter::judge(Position const& position) const {
  Values results = Walk{formula_, stages_, position}.judge();
  for (Int const result : results) formula_.checked(result);
  return results;
}

Hands Counter::count(Position const& position, std::vector<Pile> const& piles) const {
  Walk walk{formula_, stages_, position};
  for (Pile const& pile : piles) walk.add(pile);
  return walk.count();
}

std::deque<Hands> Counter::count_each_size(Position const& position, Pile pile, Int fewest) const {
  Walk walk{formula_, stages_, position, pile.size - fewest};
  walk.add(pile);
  return split_by_size(walk.count());
}

}  // namespace cards
