// Playing a line at random, with single cards in real places, as at a table.
#pragma once

#include <deque>
#include <tabletop/numbers/interner.hpp>

#include "cards/formula/evaluator.hpp"
#include "cards/poker/shuffler.hpp"

namespace cards {

/// The results of a deal are those of the question and then, if there is one, of `given`.
class Dealer {
 public:
  Dealer(Script const& script, Situation const& situation, std::uint64_t seed);

  /// Makes so many more deals, each started again until a hand is kept. It says how many met any `given`.
  Int deal(Int deals);
  /// Of all the deals so far.
  [[nodiscard]] Hands hands() const;

 private:
  /// Single cards, each by the place of its kind in the deck. Those that are taken stay above the top, so that all can
  /// be put back at once.
  class Stack {
   public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t at(std::size_t place) const { return cards_[place]; }
    void add(std::size_t kind);
    /// The top card takes its place.
    std::size_t remove_at(std::size_t place) {
      std::swap(cards_[place], cards_[--size_]);
      return cards_[size_];
    }
    void mark_start();
    /// With the cards of the start, in any order.
    void restart();

   private:
    std::vector<std::uint32_t> cards_, start_;
    std::size_t size_ = 0;
    bool has_new_cards_ = false;
  };

  /// The line as it is after some number of mulligans.
  struct Code {
    std::vector<Formula> formulas;  // one for each move, and then one for the question
    std::optional<Evaluator> evaluator;
  };

  Evaluator& evaluator_after(Int mulligans);
  /// Says whether the hand is kept.
  bool play_moves();
  std::span<Int const> judge(std::size_t move);
  void take(std::size_t move, Take const& take);
  void transfer(std::size_t move, Transfer const& transfer);
  std::size_t remove(Area from, std::size_t place);
  void add(Area to, std::size_t kind);

  Script const* script_;
  Situation situation_;
  bool reads_mulligans_;
  Shuffler random_;
  std::vector<std::optional<Stack>> stacks_;  // for the areas from which some move takes cards
  std::deque<Code> codes_;                    // by the number of mulligans
  Evaluator* evaluator_ = nullptr;
  std::size_t work_ = 0;  // not yet paid for
  tabletop::Interner results_;
  std::vector<Int> tally_;  // by the number of the results
};

}  // namespace cards
