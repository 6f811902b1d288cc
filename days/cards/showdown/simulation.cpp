#include "simulation.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

/// Random numbers, several from each 64 bits. The standard's engine would take longer than all the rest of a deal.
class Simulation::Shuffler {
 public:
  explicit Shuffler(std::uint64_t state) : state_{state} {}

  /// The generator SplitMix64: it counts, and scrambles the count.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31U;
  }

  /// Once for every five cards, so that no card is favoured by as much as one part in 10^10.
  void refill() { fraction_ = next(); }

  /// The bits are a fraction. Its product has the number before the point, and a new fraction after it.
  std::size_t below(std::size_t end) {
    __extension__ unsigned __int128 const product = static_cast<unsigned __int128>(fraction_) * end;
    fraction_ = static_cast<std::uint64_t>(product);
    return static_cast<std::size_t>(product >> 64U);
  }

  [[nodiscard]] std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
  std::uint64_t fraction_ = 0;
};

Simulation::Simulation(Showdown const& showdown, std::uint64_t seed)
    : scores_{showdown.hand_size, showdown.ranking},
      is_omaha_{showdown.hand_size > 2},
      shown_{scores_.board_of(showdown.board)},
      to_come_{board_size - ranks_of(showdown.board).size()},
      hands_(showdown.players.size()),
      by_winners_(std::size_t{1} << hands_.size()),
      state_{seed} {
  Showdown rest = showdown;
  std::vector<std::size_t> uncertain;
  for (std::size_t player = 0; player < hands_.size(); ++player) {
    Range const& range = showdown.players[player];
    bool const is_certain = range.others == 0 && range.weights.size() == 1 && !rest.hands_of(range).empty();
    if (is_certain) rest.deck &= ~(hands_[player] = scores_.hand_of(range.weights.begin()->first)).cards;
    if (!is_certain) (range.is_any() ? unknown_ : uncertain).push_back(player);
  }
  for (std::size_t const player : uncertain) {
    auto const by_weight = rest.hands_of(showdown.players[player]);
    if (by_weight.empty()) throw std::domain_error{std::string{cannot_be_dealt}};
    Listed& listed = listed_.emplace_back(Listed{player, {}, {}});
    for (auto const& [weight, hands] : by_weight) {
      for (CardSet const hand : hands) listed.hands.push_back(scores_.hand_of(hand));
      if (by_weight.size() > 1)
        listed.chances.resize(listed.hands.size(), approximate_ratio(weight, by_weight.rbegin()->first));
    }
  }
  for (CardSet cards = rest.deck; cards != 0; cards &= cards - 1) {
    deck_.push_back(static_cast<std::uint8_t>(std::countr_zero(cards)));
  }
}

/// If two hands clash, all are dealt again. To deal only the second again would favour the first player's clashes.
CardSet Simulation::deal_listed(Shuffler& shuffler) {
  constexpr int most_tries = 1'000'000;
  for (int tries = 0; tries < most_tries; ++tries) {
    CardSet taken = 0;
    auto const fits = [&](Listed const& listed) {
      std::size_t place = 0;
      do {
        cost::scan(6);
        shuffler.refill();
        place = shuffler.below(listed.hands.size());
      } while (!listed.chances.empty() &&
               static_cast<double>(shuffler.next() >> 11U) >= listed.chances[place] * 0x1p53);
      CardSet const cards = (hands_[listed.player] = listed.hands[place]).cards;
      return (std::exchange(taken, taken | cards) & cards) == 0;
    };
    if (std::ranges::all_of(listed_, fits)) return taken;
  }
  throw std::domain_error{"these players' hands clashed in a million deals in a row; widen their ranges"};
}

template <bool omaha>
void Simulation::deal_all(Int trials) {
  Shuffler shuffler{state_};
  std::array<std::uint32_t, 52> deck{};  // a copy of its own, which the compiler knows that nothing else can change
  std::ranges::copy(deck_, deck.begin());
  for (; trials > 0; --trials) {
    CardSet taken = 0;
    if (!listed_.empty()) {
      Shuffler own{shuffler.next()};
      taken = deal_listed(own);
    }
    // The Fisher-Yates shuffle, stopped early. It passes over any card that a listed hand has taken.
    std::size_t left = deck_.size();
    auto const draw = [&] {
      for (;; shuffler.refill()) {
        std::size_t const place = shuffler.below(left--);
        std::uint32_t const card = std::exchange(deck[place], deck[left]);
        deck[left] = card;
        if ((taken >> card & 1U) == 0) [[likely]]
          return card;
      }
    };
    shuffler.refill();
    Scores::Board board = shown_;
    for (std::size_t i = 0; i < to_come_; ++i) board = scores_.with(board, draw());
    for (std::size_t i = 0; i < unknown_.size(); ++i) {
      if (omaha || i % 2 == 0) shuffler.refill();
      std::size_t const first = draw();
      std::size_t const second = draw();
      Scores::Hand& hand = hands_[unknown_[i]];
      hand.cards = CardSet{1} << first | CardSet{1} << second;
      hand.pairs[0] = scores_.pair_of(first, second);
      if constexpr (omaha) {
        hand.cards |= CardSet{1} << draw();
        hand = scores_.hand_of(hand.cards | CardSet{1} << draw());
      }
    }
    ++by_winners_[scores_.winners<omaha>(hands_, board)];
  }
  state_ = shuffler.state();
}

void Simulation::deal(Int trials) {
  constexpr Int batch = 10'000;  // so that the budget is asked often enough
  for (; trials > 0; trials -= batch) {
    Int const some = std::min(trials, batch);
    cost::scan(some * (5 + std::ssize(hands_) * (is_omaha_ ? 20 : 3)));
    is_omaha_ ? deal_all<true>(some) : deal_all<false>(some);
  }
}

Wins Simulation::wins() const {
  Wins wins(by_winners_.size());
  std::ranges::transform(by_winners_, wins.begin(), big<Int>);
  return wins;
}

}  // namespace cards
