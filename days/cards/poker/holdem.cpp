// The deals are taken by the players' ranks, so AK against QQ is one case and not 96. Within a case, a suit sees only
// which of the cards are its own. So the deals are counted by how they look to each suit, and are never listed.
#include <tabletop/cost.hpp>

#include <bit>
#include <numeric>

#include "boards.hpp"
#include "showdown.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// The hands of one player that have the same ranks and the same weight.
using Case = std::pair<RankPair, BigInt>;

class Deals {
 public:
  explicit Deals(Showdown const& showdown)
      : boards_{ranks_of(showdown.board), showdown.ranking},
        board_{showdown.board},
        out_{~showdown.deck},
        by_winners_(std::size_t{1} << showdown.players.size()) {
    for (Range const& range : showdown.players) {
      auto& cases = hands_.emplace_back();
      for (auto const& [weight, hands] : showdown.hands_of(range)) {
        cost::allocate(2 * hands.size());
        for (CardSet const hand : hands) {
          auto const ranks = ranks_of(hand);
          cases[{{ranks[1], ranks[0]}, weight}].push_back(hand);
        }
      }
    }
    for (std::size_t const rank : ranks_of(showdown.deck)) ++left_.at(rank);
    for (auto const& hands : hands_) {
      first_twin_.push_back(static_cast<std::size_t>(std::ranges::find(hands_, hands) - hands_.begin()));
    }
    choose_ranks(1);
  }

  /// Twins are players with the same range. Their ranks were dealt in one order only, so a set of winners shares its
  /// result evenly with those sets that differ from it only in which of the twins they have.
  [[nodiscard]] Wins wins() const {
    std::map<std::multiset<std::size_t>, std::vector<std::size_t>> alike;
    for (std::size_t winners = 1; winners < by_winners_.size(); ++winners) {
      std::multiset<std::size_t> ranges;
      for (std::size_t player = 0; player < hands_.size(); ++player) {
        if ((winners >> player & 1U) != 0) ranges.insert(first_twin_[player]);
      }
      alike[ranges].push_back(winners);
    }
    Wins wins(by_winners_.size());
    for (auto const& [ranges, sets] : alike) {
      BigInt sum;
      for (std::size_t const winners : sets) sum += by_winners_[winners];
      for (std::size_t const winners : sets) wins[winners] = sum / big(sets.size());
    }
    return wins;
  }

 private:
  /// Deals of the first players, as one suit sees them.
  struct Partial {
    std::size_t suit;
    CardSet blocked;  // of the cards that they hold, those that a later player could want
    std::array<std::uint16_t, most_players> held;

    auto operator<=>(Partial const&) const = default;
  };

  /// `orders` is the number of ways in which twins could exchange the ranks so far.
  void choose_ranks(Int orders) {
    std::size_t const player = chosen_.size();
    if (player == hands_.size()) return count_case(orders);
    for (auto const& [own, hands] : hands_[player]) {
      RankPair const& ranks = own.first;
      cost::visit();
      Int twins = 1;
      Int same = 1;
      bool rising = true;
      for (std::size_t earlier = 0; earlier < player; ++earlier) {
        if (first_twin_[earlier] != first_twin_[player]) continue;
        ++twins;
        same += *chosen_[earlier] == own ? 1 : 0;
        rising = rising && !(own < *chosen_[earlier]);
      }
      for (std::size_t const rank : ranks) --left_.at(rank);
      chosen_.push_back(&own);
      if (rising && left_.at(ranks[0]) >= 0 && left_.at(ranks[1]) >= 0) choose_ranks(orders * twins / same);
      chosen_.pop_back();
      for (std::size_t const rank : ranks) ++left_.at(rank);
    }
  }

  [[nodiscard]] std::map<Partial, Int> count_by_suit() const {
    std::vector<CardSet> wanted_after(hands_.size());
    for (std::size_t player = hands_.size() - 1; player > 0; --player) {
      auto const& hands = hands_[player].at(*chosen_[player]);
      wanted_after[player - 1] = std::accumulate(hands.begin(), hands.end(), wanted_after[player], std::bit_or{});
    }
    std::map<Partial, Int> deals;
    for (std::size_t suit = 0; suit < all_suits.size(); ++suit) deals[{suit, 0, {}}] = 1;
    for (std::size_t player = 0; player < hands_.size(); ++player) {
      std::map<Partial, Int> next;
      for (auto const& [partial, count] : deals) {
        for (CardSet const hand : hands_[player].at(*chosen_[player])) {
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
    std::vector<RankPair> ranks;
    BigInt weight = big(orders);
    for (Case const* const own : chosen_) {
      ranks.push_back(own->first);
      weight *= own->second;
    }
    boards_.begin(ranks, left_);
    for (auto const& [view, count] : views) boards_.add_flushes(view, count);
    auto sum = by_winners_.begin();
    for (Int const boards : boards_.finish(deals)) {
      if (boards != 0) *sum += big(boards) * weight;
      ++sum;
    }
  }

  Boards boards_;
  CardSet board_;
  CardSet out_;  // of the deck
  std::vector<std::map<Case, std::vector<CardSet>>> hands_;
  std::vector<std::size_t> first_twin_;
  std::array<Int, rank_count> left_{};
  std::vector<Case const*> chosen_;
  std::vector<BigInt> by_winners_;
};

}  // namespace

Wins count_holdem(Showdown const& showdown) { return Deals{showdown}.wins(); }

}  // namespace cards
