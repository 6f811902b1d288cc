#include "simulation.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

Simulation::Simulation(Showdown const& showdown, std::uint64_t seed)
    : tables_{showdown.hand_size, showdown.ranking},
      is_omaha_{showdown.hand_size > 2},
      shown_{tables_.board_of(showdown.board)},
      to_come_{board_size - ranks_of(showdown.board).size()},
      players_{showdown.players.size()},
      by_winners_(std::size_t{1} << players_),
      state_{seed} {
  Showdown rest = showdown;
  std::vector<std::size_t> uncertain;
  for (std::size_t player = 0; player < players_; ++player) {
    Range const& range = showdown.players[player];
    bool const is_certain = range.others == 0 && range.weights.size() == 1 && !rest.hands_of(range).empty();
    if (is_certain) rest.deck &= ~(hands_[0][player] = tables_.hand_of(range.weights.begin()->first)).cards;
    if (!is_certain) (range.is_any() ? unknown_ : uncertain).push_back(player);
  }
  hands_.fill(hands_[0]);
  for (std::size_t const player : uncertain) {
    auto const by_weight = rest.hands_of(showdown.players[player]);
    if (by_weight.empty()) throw std::domain_error{std::string{cannot_be_dealt}};
    Listed& listed = listed_.emplace_back(Listed{player, {}, {}});
    for (auto const& [weight, hands] : by_weight) {
      for (CardSet const hand : hands) listed.hands.push_back(tables_.hand_of(hand));
      if (by_weight.size() > 1) {
        listed.chances.resize(listed.hands.size(), approximate_ratio(weight, by_weight.rbegin()->first));
      }
    }
  }
  for (CardSet cards = rest.deck; cards != 0; cards &= cards - 1) {
    deck_.push_back(static_cast<std::uint32_t>(std::countr_zero(cards)));
  }
}

/// If two hands clash, all are dealt again. To deal only the second again would favour the first player's clashes.
CardSet Simulation::deal_listed(Shuffler& shuffler, std::span<LookupTables::Hand> hands) {
  constexpr int most_tries = 1'000'000;
  std::size_t picks = 0;
  for (int tries = 0; tries < most_tries; ++tries) {
    CardSet taken = 0;
    auto const fits = [&](Listed const& listed) {
      std::size_t place = 0;
      do {
        if (++picks % 16 == 0) cost::scan(150);  // beyond those that every deal pays for
        shuffler.refill();
        place = shuffler.below(listed.hands.size());
      } while (!listed.chances.empty() &&
               static_cast<double>(shuffler.next() >> 11U) >= listed.chances[place] * 0x1p53);
      CardSet const cards = (hands[listed.player] = listed.hands[place]).cards;
      return (std::exchange(taken, taken | cards) & cards) == 0;
    };
    if (std::ranges::all_of(listed_, fits)) return taken;
  }
  throw std::domain_error{"these players' hands clashed in a million deals in a row; widen their ranges"};
}

template <bool omaha>
void Simulation::deal_batch(std::size_t deals) {
  Shuffler shuffler{state_};
  std::array<CardSet, batch> taken{};
  for (std::size_t i = 0; i < deals && !listed_.empty(); ++i) {
    Shuffler own{shuffler.next()};
    taken[i] = deal_listed(own, hands_[i]);
  }

  std::array<std::array<std::uint32_t, board_size>, batch> new_cards{};
  std::span const deck{deck_};
  std::span const unknown{unknown_};
  for (std::size_t i = 0; i < deals; ++i) {
    // The Fisher-Yates shuffle, stopped early. It passes over any card that a listed hand has taken.
    std::size_t left = deck.size();
    auto const draw = [&, gone = taken[i]] {
      for (;; shuffler.refill()) {
        std::size_t const place = shuffler.below(left--);
        std::uint32_t const card = std::exchange(deck[place], deck[left]);
        deck[left] = card;
        if ((gone >> card & 1U) == 0) [[likely]] {
          return card;
        }
      }
    };
    shuffler.refill();
    std::ranges::generate(std::span{new_cards[i]}.first(to_come_), draw);
    for (std::size_t j = 0; j < unknown.size(); ++j) {
      if (omaha || j % 3 == 1) shuffler.refill();
      std::size_t const first = draw();
      std::size_t const second = draw();
      LookupTables::Hand& hand = hands_[i][unknown[j]];
      hand.cards = CardSet{1} << first | CardSet{1} << second;
      hand.pairs[0] = tables_.pair_of(first, second);
      if constexpr (omaha) {
        hand.cards |= CardSet{1} << draw();
        hand = tables_.hand_of(hand.cards | CardSet{1} << draw());
      }
    }
  }
  state_ = shuffler.state();

  std::array<LookupTables::Board, batch> boards;
  boards.fill(shown_);
  for (std::size_t card = 0; card < to_come_; ++card) {
    for (std::size_t i = 0; i < deals; ++i) boards[i] = tables_.with(boards[i], new_cards[i][card]);
  }
  auto const hands = [&, players = players_](std::size_t i) { return std::span{hands_[i]}.first(players); };
  for (std::size_t i = 0; i < deals; ++i) tables_.prefetch(hands(i), boards[i]);
  for (std::size_t i = 0; i < deals; ++i) ++by_winners_[tables_.winners<omaha>(hands(i), boards[i])];
}

void Simulation::deal(Int trials) {
  for (; trials > 0; trials -= Int{batch}) {
    auto const deals = static_cast<std::size_t>(std::min(trials, Int{batch}));
    cost::scan(deals * (6 + players_ * (is_omaha_ ? 25 : 4) + 8 * listed_.size()));
    if (is_omaha_) {
      deal_batch<true>(deals);
    } else {
      deal_batch<false>(deals);
    }
  }
}

Wins Simulation::wins() const {
  Wins wins(by_winners_.size());
  std::ranges::transform(by_winners_, wins.begin(), big<Int>);
  return wins;
}

}  // namespace cards
