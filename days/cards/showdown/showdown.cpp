// The deals are taken by the players' ranks, so AK against QQ is one case and not 96. Within a case, a suit sees only
// which of the cards are its own. So the deals are counted by how they look to each suit, and are never listed.
#include "showdown.hpp"

#include <tabletop/cost.hpp>

#include <bit>
#include <numeric>

#include "boards.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// One bit for each card: a RankSet for each suit.
using CardSet = std::uint64_t;

std::size_t rank_of(Card card) { return static_cast<std::size_t>(card.rank) - static_cast<std::size_t>(Rank::Two); }

CardSet set_of(std::span<Card const> cards) {
  CardSet set = 0;
  for (Card const card : cards) set |= CardSet{only(rank_of(card))} << rank_count * static_cast<std::size_t>(card.suit);
  return set;
}

RankSet part_in_suit(CardSet cards, std::size_t suit) {
  return static_cast<RankSet>(cards >> rank_count * suit) & (only(rank_count) - 1);
}

std::vector<std::size_t> ranks_of(std::span<Card const> cards) {
  std::vector<std::size_t> ranks(cards.size());
  std::ranges::transform(cards, ranks.begin(), rank_of);
  return ranks;
}

class Deals {
 public:
  explicit Deals(Showdown const& showdown)
      : boards_{ranks_of(showdown.board)},
        board_{set_of(showdown.board)},
        out_{board_ | set_of(showdown.seen)},
        by_winners_(std::size_t{1} << showdown.players.size()) {
    for (Range const& range : showdown.players) {
      cost::allocate(range.size());
      auto& hands = hands_.emplace_back();
      for (Hole const& hole : range) {
        if ((set_of(hole) & out_) == 0) hands[{rank_of(hole[0]), rank_of(hole[1])}].push_back(set_of(hole));
      }
    }
    left_.fill(4);
    for (std::size_t const rank : ranks_of(showdown.board)) --left_.at(rank);
    for (std::size_t const rank : ranks_of(showdown.seen)) --left_.at(rank);
    for (auto const& hands : hands_) {
      first_twin_.push_back(static_cast<std::size_t>(std::ranges::find(hands_, hands) - hands_.begin()));
    }
    choose_ranks(1);
  }

  /// Twins are players with the same range. Their ranks were dealt in one order only, so they share their results.
  [[nodiscard]] std::optional<Equity> equity_of(std::size_t player) const {
    std::size_t twins = 0;
    for (std::size_t other = 0; other < hands_.size(); ++other) {
      if (first_twin_[other] == first_twin_[player]) twins |= std::size_t{1} << other;
    }
    constexpr int pot = 2520;  // which up to nine players can split evenly
    BigInt all;
    BigInt share;
    BigInt win;
    BigInt tie;
    for (std::size_t winners = 1; winners < by_winners_.size(); ++winners) {
      all += by_winners_[winners] * std::popcount(twins);
      BigInt const own = by_winners_[winners] * std::popcount(winners & twins);
      share += own * (pot / std::popcount(winners));
      (std::has_single_bit(winners) ? win : tie) += own;
    }
    return all == 0 ? std::nullopt : std::optional{Equity{{share, all * pot}, {win, all}, {tie, all}}};
  }

 private:
  /// Deals of the first players, as one suit sees them.
  struct Partial {
    std::size_t suit;
    CardSet blocked;  // of the cards that they hold, those that a later player could want
    std::array<std::uint16_t, 9> held;

    auto operator<=>(Partial const&) const = default;
  };

  /// `orders` is the number of ways in which twins could exchange the ranks so far.
  void choose_ranks(Int orders) {
    std::size_t const player = chosen_.size();
    if (player == hands_.size()) return count_case(orders);
    for (auto const& [ranks, hands] : hands_[player]) {
      cost::visit();
      Int twins = 1;
      Int same = 1;
      bool rising = true;
      for (std::size_t earlier = 0; earlier < player; ++earlier) {
        if (first_twin_[earlier] != first_twin_[player]) continue;
        ++twins;
        same += chosen_[earlier] == ranks ? 1 : 0;
        rising = rising && chosen_[earlier] <= ranks;
      }
      for (std::size_t const rank : ranks) --left_.at(rank);
      chosen_.push_back(ranks);
      if (rising && left_.at(ranks[0]) >= 0 && left_.at(ranks[1]) >= 0) choose_ranks(orders * twins / same);
      chosen_.pop_back();
      for (std::size_t const rank : ranks) ++left_.at(rank);
    }
  }

  [[nodiscard]] std::map<Partial, Int> count_by_suit() const {
    std::vector<CardSet> wanted_after(hands_.size());
    for (std::size_t player = hands_.size() - 1; player > 0; --player) {
      auto const& hands = hands_[player].at(chosen_[player]);
      wanted_after[player - 1] = std::accumulate(hands.begin(), hands.end(), wanted_after[player], std::bit_or{});
    }
    std::map<Partial, Int> deals;
    for (std::size_t suit = 0; suit < all_suits.size(); ++suit) deals[{suit, 0, {}}] = 1;
    for (std::size_t player = 0; player < hands_.size(); ++player) {
      std::map<Partial, Int> next;
      for (auto const& [partial, count] : deals) {
        for (CardSet const hand : hands_[player].at(chosen_[player])) {
          if ((hand & partial.blocked) != 0) continue;
          cost::recall(next.size());
          Partial longer{partial.suit, (partial.blocked | hand) & wanted_after[player], partial.held};
          longer.held.at(player) = static_cast<std::uint16_t>(part_in_suit(hand, partial.suit));
          next[longer] += count;
        }
        cost::outcomes(next.size());
      }
      deals = std::move(next);
    }
    return deals;
  }

  void count_case(Int orders) {
    Int deals = 0;
    std::map<SuitView, Int> views;
    for (auto const& [partial, count] : count_by_suit()) {
      SuitView view{part_in_suit(board_, partial.suit), part_in_suit(out_, partial.suit), {}};
      for (RankSet const held : std::span{partial.held}.first(hands_.size())) view.gone |= view.held.emplace_back(held);
      cost::allocate(3);
      views[view] += count;
      deals += partial.suit == 0 ? count : 0;
    }
    if (deals == 0) return;
    boards_.begin(chosen_, left_);
    for (auto const& [view, count] : views) boards_.add_flushes(view, count);
    auto sum = by_winners_.begin();
    for (Int const boards : boards_.finish(deals)) {
      if (boards != 0) *sum += big(boards) * big(orders);
      ++sum;
    }
  }

  Boards boards_;
  CardSet board_;
  CardSet out_;  // on the board or seen
  std::vector<std::map<RankPair, std::vector<CardSet>>> hands_;
  std::vector<std::size_t> first_twin_;
  std::array<Int, rank_count> left_{};
  std::vector<RankPair> chosen_;
  std::vector<BigInt> by_winners_;
};

}  // namespace

std::vector<Equity> equities(Showdown const& showdown) {
  Deals const deals{showdown};
  std::vector<Equity> result;
  for (std::size_t player = 0; player < showdown.players.size(); ++player) {
    if (auto equity = deals.equity_of(player)) result.push_back(std::move(*equity));
  }
  return result;
}

}  // namespace cards
