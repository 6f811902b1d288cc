// Omaha takes exactly two cards of the four with three of the board. Every deal and every board is listed, but for the
// hands of one player who has `any`, which are counted.
#include <tabletop/cost.hpp>

#include "lookup_tables.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// A graph on cards: for each, the higher cards that it is joined to.
using Graph = std::array<CardSet, 64>;

std::size_t lowest_card(CardSet cards) { return static_cast<std::size_t>(std::countr_zero(cards)); }

/// How many sets of so many of these cards are all joined to each other.
Int count_cliques(Graph const& graph, CardSet cards, int size) {
  if (size == 1) return std::popcount(cards);
  Int cliques = 0;
  for (; cards != 0; cards &= cards - 1) cliques += count_cliques(graph, cards & graph[lowest_card(cards)], size - 1);
  return cliques;
}

class Listing {
 public:
  explicit Listing(Showdown const& showdown)
      : tables_{showdown.hand_size, showdown.ranking},
        shown_{tables_.board_of(showdown.board)},
        to_come_{board_size - ranks_of(showdown.board).size()},
        boards_(std::size_t{1} << showdown.players.size()),
        wins_(boards_.size()) {
    for (std::size_t player = 0; Range const& range : showdown.players) {
      if (range.is_any() && !unknown_) {
        unknown_ = player;
      } else {
        ranges_.push_back(showdown.hands_of(range));
      }
      ++player;
    }
    deal_hands(showdown.deck, 1);
  }

  [[nodiscard]] Wins const& wins() const { return wins_; }

 private:
  void deal_hands(CardSet deck, BigInt const& weight) {
    if (hands_.size() == ranges_.size()) {
      deck_ = deck;
      deal_board(deck, to_come_, shown_);
      cost::allocate();
      cost::scan(boards_.size());
      for (std::size_t winners = 0; winners < boards_.size(); ++winners) {
        if (boards_[winners] > 0) wins_[winners] += weight * big(std::exchange(boards_[winners], 0));
      }
      return;
    }
    for (auto const& [own, hands] : ranges_[hands_.size()]) {
      cost::scan(50 + hands.size());
      BigInt const product = weight * own;
      for (CardSet const hand : hands) {
        if ((hand & ~deck) != 0) continue;
        hands_.push_back(tables_.hand_of(hand));
        deal_hands(deck & ~hand, product);
        hands_.pop_back();
      }
    }
  }

  void deal_board(CardSet deck, std::size_t cards, LookupTables::Board board) {
    if (cards == 0 && unknown_) return count_unknown_hands(board);
    if (cards == 0) {
      ++boards_[tables_.winners<true>(hands_, board)];
      return;
    }
    if (cards == 1) cost::scan(static_cast<std::size_t>(std::popcount(deck)) * (5 + 6 * hands_.size()));
    for (; deck != 0; deck &= deck - 1) {
      deal_board(deck & (deck - 1), cards - 1, tables_.with(board, static_cast<std::size_t>(std::countr_zero(deck))));
    }
  }

  /// A hand is as good as the best of its six pairs of cards. So with an edge for each pair that is below some score,
  /// the hands below it are the cliques of four.
  void count_unknown_hands(LookupTables::Board board) {
    std::size_t const winners = tables_.winners<true>(hands_, board);
    auto const best = tables_.score_of<true>(hands_[lowest_card(winners)], board);
    CardSet const cards = deck_ & ~board.cards;
    Graph below{};
    Graph at_most{};
    for_each_subset(cards, 2, 0, [&](CardSet two) {
      std::size_t const low = lowest_card(two);
      LookupTables::Hand pair{two};
      pair.pairs.fill(tables_.pair_of(low, static_cast<std::size_t>(std::bit_width(two)) - 1));
      auto const score = tables_.score_of<true>(pair, board);
      below[low] |= score < best ? two & (two - 1) : 0;
      at_most[low] |= score <= best ? two & (two - 1) : 0;
    });
    Int const left = std::popcount(cards);
    cost::scan(left * left * left / 3);
    Int const lose = count_cliques(below, cards, 4);
    Int const lose_or_tie = below == at_most ? lose : count_cliques(at_most, cards, 4);

    std::size_t const own = std::size_t{1} << *unknown_;
    std::size_t const others = (winners & (own - 1)) | (winners & ~(own - 1)) << 1U;
    boards_[others] += lose;
    boards_[others | own] += lose_or_tie - lose;
    boards_[own] += left * (left - 1) * (left - 2) * (left - 3) / 24 - lose_or_tie;
  }

  LookupTables tables_;
  LookupTables::Board shown_;
  std::size_t to_come_;
  std::vector<std::map<BigInt, std::vector<CardSet>>> ranges_;
  std::optional<std::size_t> unknown_;  // the player who has none of those
  std::vector<LookupTables::Hand> hands_;
  CardSet deck_ = 0;         // without them
  std::vector<Int> boards_;  // by their winners, for the present hands
  Wins wins_;
};

}  // namespace

Wins list_omaha(Showdown const& showdown) { return Listing{showdown}.wins(); }

}  // namespace cards
