// Playing a line at random, with single cards in real places, as at a table.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/numbers/interner.hpp>

#include "cards/formula/evaluator.hpp"
#include "cards/poker/shuffler.hpp"
#include "stop_automaton.hpp"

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
    void add(std::span<std::uint32_t const> kinds);
    /// They last until more are added.
    [[nodiscard]] std::span<std::uint32_t const> last_removed(std::size_t count) const {
      return std::span{cards_}.subspan(size_, count);
    }
    /// The top card takes its place.
    std::span<std::uint32_t const> remove_at(std::size_t place) {
      std::swap(cards_[place], cards_[--size_]);
      return last_removed(1);
    }
    std::span<std::uint32_t const> remove_at_random(std::size_t count, Shuffler& random);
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
    std::vector<std::optional<StopAutomaton>> automata;  // by move
  };

  Code& code_after(Int mulligans);
  /// Says whether the hand is kept.
  bool play_moves();
  void take(std::size_t move, Take const& take);
  void take_until(std::size_t move, Take const& take);
  void transfer(std::size_t move, Transfer const& transfer);
  void note_removal(Area from, std::span<std::uint32_t const> kinds);
  void add(Area to, std::span<std::uint32_t const> kinds);

  Script const* script_;
  Situation situation_;
  bool reads_mulligans_;
  Shuffler random_;
  std::vector<std::optional<Stack>> stacks_;  // for the areas from which some move takes cards
  std::vector<std::unique_ptr<Code>> codes_;  // by the number of mulligans
  Code* code_ = nullptr;                      // of the present deal
  Evaluator* evaluator_ = nullptr;
  tabletop::cost::Tab tab_;
  tabletop::Interner results_;
  std::vector<Int> tally_;  // by the number of the results
};

}  // namespace cards
