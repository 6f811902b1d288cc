// The plain way to play a line: with single cards in real places, as at a table.
//
// It takes each card at random for an estimate, and in every way for a question that needs whole hands. It shares
// no arithmetic with the counting, so the tests hold the two against each other.
#pragma once

#include <tabletop/dist/sample.hpp>

#include "cards/check/situation.hpp"
#include "hand_evaluator.hpp"

namespace cards {

/// The results of a deal are those of the question and then, if there is one, of `given`. Where that fails they are
/// just its 0, and a hand that is thrown back has none.
class Dealer {
 public:
  Dealer(Script const& script, Situation const& situation);
  Dealer(Dealer const&) = delete;
  Dealer& operator=(Dealer const&) = delete;
  ~Dealer() = default;

  /// For one attempt, after the mulligans that the situation says.
  Hands list_every_deal();

  /// Makes so many more deals, each started again until a hand is kept. It says how many met any `given`.
  Int deal_at_random(tabletop::Random& random, Int deals);
  /// Of all the deals so far.
  [[nodiscard]] Hands hands() const;

 private:
  using Tallies = std::map<tabletop::BigInt, std::map<Values, Int>>;  // by the number of equally likely ways

  // Each of these goes on to the end of the line, and then leaves every card where it found it.
  void play(std::size_t step);
  void play_until(std::size_t step);
  void play_certain_step(std::size_t step);
  void play_swap(std::size_t step);
  template <class Then>
  void take(std::size_t step, Int count, Then const& then);
  template <class Then>
  void take_each_way(std::size_t step, std::size_t count, std::size_t below, Then const& then);
  template <class Wants, class Then>
  void take_at_random(std::size_t step, Wants const& wants_more, Then const& then);

  /// From that place in the deck. `put_back` undoes the latest of these.
  void take_card(std::size_t step, std::size_t place);
  void put_back(std::size_t step, std::size_t place);

  void join_last_piles();
  Dealt take_items(Script::ResolvedStep const& move, CardStack& from);
  void finish(bool is_kept);

  Script const* script_;
  Situation situation_;
  DealtCards dealt_;
  HandEvaluator evaluator_{situation_, dealt_};
  Values results_;
  std::map<std::size_t, Int> sizes_;  // by step, where the listing takes another number of cards than the line says
  std::optional<std::pair<std::size_t, Int>> last_piles_;  // the first of those steps, and all the cards that they need
  tabletop::Random* random_ = nullptr;
  std::vector<std::size_t> places_;  // from which the cards of the present deal were taken at random
  Tallies tallies_;
  Tallies::iterator tally_ = tallies_.try_emplace(1).first;
};

}  // namespace cards
