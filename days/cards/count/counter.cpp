#include "counter.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/deal.hpp>
#include <tabletop/numbers/interner.hpp>
#include <tabletop/totals.hpp>

#include "forecast.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// All that the walk remembers.
struct State {
  enum class Kind : std::uint8_t {
    Open,
    Certain,  // the values are the results, and no later card matters
    Void,     // a blank has gone to a pile that takes none
  };

  Kind kind = Kind::Open;
  Int blanks = 0;
  std::vector<Patterns> hands;  // one for each watch
  Values values;                // of the cells
};

/// The states after one stage, each as a flat list with a number.
class StateTable {
 public:
  using Number = Interner::Number;

  Number number_of(State const& state) {
    list_ = {static_cast<Int>(state.kind), state.blanks, std::ssize(state.hands)};
    for (Patterns const& hand : state.hands) {
      auto const words = std::bit_cast<PatternWords>(hand);
      list_.insert(list_.end(), words.begin(), words.end());
    }
    list_.insert(list_.end(), state.values.begin(), state.values.end());
    cost::scan(2 * list_.size() + (lists_.size() < 16'384 ? 10 : 50));
    return lists_.number_of(list_);
  }

  void read(Number number, State& state) const {
    auto const list = lists_[number];
    state.kind = static_cast<State::Kind>(list[0]);
    state.blanks = list[1];
    state.hands.resize(static_cast<std::size_t>(list[2]));
    auto next = list.begin() + 3;
    for (Patterns& hand : state.hands) {
      PatternWords words{};
      next = std::ranges::copy_n(next, words.size(), words.begin()).in;
      hand = std::bit_cast<Patterns>(words);
    }
    state.values.assign(next, list.end());
  }

 private:
  static_assert(std::has_unique_object_representations_v<Patterns>);
  using PatternWords = std::array<Int, sizeof(Patterns) / sizeof(Int)>;

  Interner lists_;
  Values list_;
};

Int value_of(Pattern pattern, Patterns const& hand, Int size, bool whole) {
  switch (pattern) {
    case Pattern::LargestSet: return hand.largest_set();
    case Pattern::LongestRun: return hand.longest_run();
    case Pattern::Straight: return Int{size > 0 && hand.longest_run() == size};
    case Pattern::Flush: return Int{size > 0 && hand.shape()[1] == 0};
    case Pattern::Poker: return static_cast<Int>(hand.poker(whole));
    case Pattern::Size: return size;
    case Pattern::LongestSuit: return hand.shape()[0];
    case Pattern::Suit2: return hand.shape()[1];
    case Pattern::Suit3: return hand.shape()[2];
    default: return hand.shape()[3];
  }
}

/// One walk from one position.
///
/// It can serve a range of sizes of its first pile. The deck is padded with blanks, and the largest size is drawn:
/// those hands that have two blanks are just the hands of two cards fewer.
class Walk {
 public:
  Walk(Formula const& formula, Stages const& stages, Position const& position, std::vector<Pile> const& piles,
       std::optional<Int> blanks = std::nullopt)
      : formula_{&formula},
        stages_{&stages},
        watches_{formula.watches},
        copies_(stages.list.size()),
        known_(stages.list.size() * formula.holdings.size()),
        sizes_(formula.holdings.size()),
        drawn_(formula.holdings.size()),
        blanks_{blanks} {
    cost::allocate(20);
    cost::scan(known_.size() + position.size() * (1 + 2 * sizes_.size()));
    for (auto const& [area, kind, count] : position) {
      if (area == area::deck) (stages.of_kind.empty() ? unstaged_ : copies_[stages.of_kind[kind]]) += count;
      for (std::size_t i = 0; i < sizes_.size(); ++i) {
        if (!formula.holdings[i].has(area)) continue;
        known_[stages.of_kind[kind] * sizes_.size() + i] += count;
        sizes_[i] += count;
      }
    }
    for (Pile const& pile : piles) add(pile);
  }

  /// With blanks, each outcome starts with their number, negated.
  Hands count() {
    auto const poker = std::ranges::find_if(watches_, [&](Formula::Watch const& watch) {
      auto const takes = [&](Share const& pile) { return std::ranges::count(pile.takers, watch.holding) > 0; };
      return watch.needs.poker != PokerWalk::None && std::ranges::any_of(piles_, takes);
    });
    if (poker != watches_.end()) poker->needs.poker = PokerWalk::First;
    State state;
    Hands hands = walk().transform([&](StateTable::Number number) {
      reached_.read(number, state);
      return results_of(state, false);
    });
    if (poker != watches_.end()) {
      poker->needs.poker = PokerWalk::Second;
      hands = with_straight_flushes(hands, static_cast<std::size_t>(poker - watches_.begin()));
    }
    if (formula_->conditions == 0 && formula_->faults.empty()) return hands;
    return hands.transform([&](Values values) {
      if (!values.empty()) formula_->settle(std::span{values}.last(formula_->results.size()));
      return values;
    });
  }

 private:
  /// Cards that go to the same holdings.
  struct Share {
    std::vector<std::size_t> takers;
    Int size;
  };

  /// Piles that go to the same holdings are as good as one, and a pile that goes to none changes no odds.
  void add(Pile const& pile) {
    std::vector<std::size_t> takers;
    for (std::size_t i = 0; Holding const& holding : formula_->holdings) {
      auto const gets = [&](Area to) { return holding.has(to) && (to != area::hand || holding.moves > pile.move); };
      bool const is_left_out = pile.is_last_card && holding.before_last_card;
      if (!is_left_out && std::ranges::any_of(pile.to, gets)) takers.push_back(i);
      ++i;
    }
    for (auto const holding : takers) sizes_[holding] += pile.size;
    if (blanks_ && piles_.empty()) return piles_.push_back({std::move(takers), pile.size});
    if (takers.empty() || pile.size == 0) return;
    auto const same = std::ranges::find(piles_.begin() + (blanks_ ? 1 : 0), piles_.end(), takers, &Share::takers);
    if (same == piles_.end()) return piles_.push_back({std::move(takers), pile.size});
    same->size += pile.size;
  }

  /// The second walk finds the hands that the first has put too low, and moves them up.
  Hands with_straight_flushes(Hands const& first, std::size_t watch) {
    auto const second = walk();
    Mixture<Values> corrected;
    corrected.add(first, 1, 1);
    State state;
    for (auto const& [number, weight] : second) {
      reached_.read(number, state);
      if (state.kind != State::Kind::Open || !state.hands[watch].straight_flush()) continue;
      corrected.add(results_of(state, false), -weight, second.total());
      corrected.add(results_of(state, true), weight, second.total());
    }
    return corrected.finish();
  }

  [[nodiscard]] State start() const {
    State state;
    state.hands.resize(watches_.size());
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
      if (!stage.cards.is_natural) {
        if (needs.by_rank() || needs.by_suit()) state.hands[i].add_wild(drawn_[holding]);
        continue;
      }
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
    std::map<std::tuple<int, Rank, std::vector<EquivalenceClass::Points>, Int, Values>, int> futures;
    std::array<int, 4> future{};
    for (std::size_t stage = copies_.size(); stage-- > 0;) {
      EquivalenceClass const& cards = stages_->list[stage].cards;
      cost::allocate(3);
      twins[stage] = future;
      int& own = future.at(static_cast<std::size_t>(cards.card.suit));
      Values const known{known_at(stage).begin(), known_at(stage).end()};
      own = futures.try_emplace({own, cards.card.rank, cards.points, copies_[stage], known}, futures.size() + 1)
                .first->second;
    }
    return twins;
  }

  /// How many cards each holding can get at each stage.
  [[nodiscard]] std::vector<Interval> possible_cards() const {
    Values wanted(sizes_.size());
    for (auto const& [takers, size] : piles_) {
      for (auto const holding : takers) wanted[holding] += size;
    }
    std::vector<Interval> cards(known_.size());
    for (std::size_t i = 0; i < cards.size(); ++i) {
      cards[i] = {known_[i], known_[i] + std::min(wanted[i % wanted.size()], copies_[i / wanted.size()])};
    }
    return cards;
  }

  /// The numbers are those of states in `reached_`.
  Dist<StateTable::Number> walk() {
    cost::allocate(4 + 6 * copies_.size());
    Bag<std::size_t> bag;
    for (std::size_t stage = 0; stage < copies_.size(); ++stage) bag.add(stage, copies_[stage]);
    if (blanks_) bag.add(copies_.size(), *blanks_);
    if (blanks_ && unstaged_ > 0) bag.add(copies_.size() + 1, unstaged_);
    std::vector<Int> const sizes = piles_ | views::transform(&Share::size) | to_vector;
    twins_ = find_twins();
    if (!forecast_ && !formula_->actions.empty()) forecast_.emplace(*formula_, *stages_, possible_cards());

    reached_ = StateTable{};
    StateTable before;
    std::optional<std::size_t> present;  // the kind that is being dealt
    State state;
    auto const step = [&](StateTable::Number number, std::size_t kind, std::span<Int const> counts) {
      if (std::exchange(present, kind) != kind) {
        before = std::exchange(reached_, StateTable{});
        standing_for_.clear();
      }
      before.read(number, state);
      return next_state(state, kind, counts);
    };
    return fold_piles(bag, sizes, reached_.number_of(start()), step);
  }

  StateTable::Number next_state(State& state, std::size_t stage, std::span<Int const> counts) {
    if (stage == copies_.size()) {
      state.blanks = counts.front();
      if (sum(counts) > state.blanks) state = {State::Kind::Void, 0, {}, {}};
    }
    if (stage >= copies_.size() || state.kind != State::Kind::Open) return reached_.number_of(state);
    take(state, stage, counts);
    if (!twins_.empty()) Patterns::forget_order(state.hands, twins_[stage]);
    StateTable::Number const number = reached_.number_of(state);
    if (!forecast_ || stage + 1 == copies_.size()) return number;

    if (number >= standing_for_.size()) {
      Values const* const results = forecast_->certain_results(stage, state.values, state.hands);
      standing_for_.resize(number + 1);
      standing_for_[number] = results == nullptr ? number : reached_.number_of({State::Kind::Certain, 0, {}, *results});
    }
    return standing_for_[number];
  }

  /// Unless it is to be `whole`, the hand that takes two walks is read as the first of them sees it.
  [[nodiscard]] Values results_of(State const& state, bool whole) const {
    cost::allocate(2);
    if (state.kind == State::Kind::Void) return {};
    Values results = state.values;
    if (state.kind == State::Kind::Open) {
      Values values = std::exchange(results, {});
      cost::visit(values.size() + stages_->last_actions.size());
      for (Formula::Reading const& reading : formula_->readings) values[reading.cell] = read(reading, state, whole);
      for (auto const action : stages_->last_actions) formula_->run(formula_->actions[action], values);
      for (auto const cell : formula_->results) results.push_back(values[cell]);
    }
    if (blanks_) results.insert(results.begin(), -state.blanks);
    return results;
  }

  [[nodiscard]] Int read(Formula::Reading const& reading, State const& state, bool whole) const {
    auto const& [holding, needs] = watches_[reading.watch];
    bool const has_blanks = blanks_ && std::ranges::count(piles_.front().takers, holding) > 0;
    Int const size = sizes_[holding] - (has_blanks ? state.blanks : 0);
    if (reading.wrong_size != 0 && size < 5) return reading.wrong_size;
    return value_of(reading.pattern, state.hands[reading.watch], size, whole || needs.poker == PokerWalk::Both);
  }

  Formula const* formula_;
  Stages const* stages_;
  std::vector<Formula::Watch> watches_;
  Values copies_;     // in the deck, by stage
  Int unstaged_ = 0;  // the whole deck, if the formula looks at no cards
  Values known_;      // the cards that are there already, by stage and then by holding
  Values sizes_;      // of the holdings, at the end
  Values drawn_;      // by holding, at the present stage
  std::vector<Share> piles_;
  std::optional<Int> blanks_;

  std::vector<std::array<int, 4>> twins_;
  std::optional<Forecast> forecast_;
  StateTable reached_;
  std::vector<StateTable::Number> standing_for_;  // each open state there: itself, or its certain results
};

/// Each outcome that is not empty starts with a number that rises with the size of its hand. This gives one
/// distribution for each size, without that number.
std::deque<Hands> split_by_size(Hands const& all) {
  std::deque<Hands> parts;
  for (auto entry = all.begin() + (all.min().empty() ? 1 : 0); entry != all.end();) {
    std::vector<Weighted<Values>> part;
    for (Int const size = entry->outcome.front(); entry != all.end() && entry->outcome.front() == size; ++entry) {
      part.push_back({{entry->outcome.begin() + 1, entry->outcome.end()}, entry->weight});
    }
    parts.push_back(Hands::from_sorted(std::move(part)));
  }
  return parts;
}

}  // namespace

Hands Counter::count(Position const& position, std::vector<Pile> const& piles) const {
  return Walk{formula_, stages_, position, piles}.count();
}

std::deque<Hands> Counter::count_each_size(Position const& position, std::vector<Pile> const& piles, Int fewest) const {
  return split_by_size(Walk{formula_, stages_, position, piles, piles.front().size - fewest}.count());
}

}  // namespace cards
