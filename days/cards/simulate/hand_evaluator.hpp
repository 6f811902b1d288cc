// What a quantity is for cards that have really been dealt. This is the plain meaning of the language's expressions.
#pragma once

#include "cards/check/situation.hpp"
#include "cards/poker/strength.hpp"

namespace cards {

/// Single cards, each by the place of its kind in the deck.
using Dealt = std::vector<std::uint32_t>;

/// Cards that keep count of each kind, so that a draw of thousands need not be gone through again after every card.
class CardStack {
 public:
  void add(std::uint32_t kind) {
    if (kind >= copies_.size()) copies_.resize(kind + 1);
    ++copies_[kind];
    cards_.push_back(kind);
  }

  /// The last card takes its place.
  std::uint32_t remove_at(std::size_t place) {
    std::uint32_t const kind = std::exchange(cards_[place], cards_.back());
    cards_.pop_back();
    --copies_[kind];
    return kind;
  }
  std::uint32_t remove_last() { return remove_at(cards_.size() - 1); }

  /// Undoes `remove_at`.
  void insert_at(std::size_t place, std::uint32_t kind) {
    add(kind);
    std::swap(cards_[place], cards_.back());
  }

  [[nodiscard]] std::size_t size() const { return cards_.size(); }
  [[nodiscard]] Dealt const& cards() const { return cards_; }
  [[nodiscard]] Int copies(std::size_t kind) const { return kind < copies_.size() ? copies_[kind] : 0; }

 private:
  Dealt cards_;
  std::vector<std::uint32_t> copies_;
};

struct DealtCards {
  CardStack deck, hand;
  std::vector<CardStack> piles;  // as Script numbers them
};

class HandEvaluator {
 public:
  /// The evaluator sees both arguments as they are whenever it is asked.
  HandEvaluator(Situation const& situation, DealtCards const& dealt);

  Int value(Quantity const& quantity);

  /// Adds the value or, for a shape, each of its places.
  void add_results(Quantity const& quantity, Values& results);

  /// Roughly the cards and quantities that it has looked at since this was last called.
  std::size_t take_work() { return std::exchange(work_, 0); }

 private:
  template <class Visit>
  void for_each_heap(Holding const& holding, Visit visit);
  template <class Visit>
  void for_each_card(Holding const& holding, Visit visit);

  Int count(Quantity const& quantity);
  Int size(Holding const& holding);
  Int chain(Quantity const& quantity);
  Int extremes(Quantity const& quantity);
  Int pattern(Quantity const& quantity);
  Int cribbage(Quantity const& quantity);
  Strength strength(Quantity const& quantity);

  Situation const* situation_;
  DealtCards const* dealt_;
  std::vector<Card> faces_;  // for each kind
  Ranking ranking_;
  std::optional<std::uint32_t> only_card_;  // while one card is being valued as if it were the whole hand
  std::size_t work_ = 0;
};

}  // namespace cards
