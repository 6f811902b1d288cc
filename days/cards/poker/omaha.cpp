// Omaha takes exactly two cards of the four with three of the board. Every deal and every board is listed.
#include <tabletop/cost.hpp>

#include "lookup_tables.hpp"

namespace cards {

using namespace tabletop;

namespace {

class Listing {
 public:
  explicit Listing(Showdown const& showdown)
      : tables_{showdown.hand_size, showdown.ranking},
        shown_{tables_.board_of(showdown.board)},
        to_come_{board_size - ranks_of(showdown.board).size()},
        boards_(std::size_t{1} << showdown.players.size()),
        wins_(boards_.size()) {
    for (Range const& range : showdown.players) ranges_.push_back(showdown.hands_of(range));
    deal_hands(showdown.deck, 1);
  }

  [[nodiscard]] Wins const& wins() const { return wins_; }

 private:
  void deal_hands(CardSet deck, BigInt const& weight) {
    if (hands_.size() == ranges_.size()) {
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
    if (cards == 0) {
      ++boards_[tables_.winners<true>(hands_, board)];
      return;
    }
    if (cards == 1) cost::scan(static_cast<std::size_t>(std::popcount(deck)) * (5 + 6 * hands_.size()));
    for (; deck != 0; deck &= deck - 1) {
      deal_board(deck & (deck - 1), cards - 1, tables_.with(board, static_cast<std::size_t>(std::countr_zero(deck))));
    }
  }

  LookupTables tables_;
  LookupTables::Board shown_;
  std::size_t to_come_;
  std::vector<std::map<BigInt, std::vector<CardSet>>> ranges_;
  std::vector<LookupTables::Hand> hands_;
  std::vector<Int> boards_;  // by their winners, for the present hands
  Wins wins_;
};

}  // namespace

Wins list_omaha(Showdown const& showdown) { return Listing{showdown}.wins(); }

}  // namespace cards
