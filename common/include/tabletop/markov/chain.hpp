// Rules that repeat until they are done. States may come back any number of times, and the answers are still exact.
// rules.hpp includes this.
#pragma once

#include <tabletop/dist.hpp>
#include <tabletop/markov/states.hpp>
#include <tabletop/markov/visit_counts.hpp>

namespace tabletop {

namespace detail {

/// The step decides the type, so that a start of `3` suits states of `Int`; but a start of `Int` is never narrowed.
template <class Start, class Step, class T = typename Next<std::invoke_result_t<Step&, Start const&>>::Result::Outcome>
using StateOf = std::conditional_t<std::same_as<Start, Int> && std::integral<T>, Int, T>;

}  // namespace detail

/// Every state that a rule can reach, and how often it is there on average. Keep one to ask it several things.
template <class State>
class Chain {
 public:
  /// `step(state)` gives the distribution of the next state, and is called once for each state that is not `done`.
  /// Throws `std::domain_error` if the rule can reach a state from which it never ends.
  template <class Start, class Done, class Step>
  Chain(Start const& start, Done done, Step step) : states_{State{start}} {
    detail::Operation const operation;
    StateGraph graph;
    try {
      for (std::size_t from = 0; from < states_.size(); ++from) {
        if (std::invoke(done, states_[from])) {
          detail::add_end(graph, from);
          continue;
        }
        Dist<State> const next(std::invoke(step, states_[from]));
        for (auto const& [state, weight] : next) detail::add_step(graph, from, states_.number_of(state), weight);
      }
    } catch (LimitError const& error) {
      if (states_.size() < detail::suspiciously_many) throw;
      throw LimitError{
          fmt::format("{}. The rule had reached {} states; if they hold a counter, leave that to mean_steps",
                      error.what(), states_.size())};
    }
    if (auto const trap = find_trap(graph)) never_ends(states_[*trap]);
    counts_ = detail::VisitCounts{graph};
  }

  /// The state in which it is done.
  [[nodiscard]] Dist<State> ends() const {
    detail::Operation const operation;
    BigInt const total = counts_.common_total();
    std::vector<Weighted<State>> entries;
    for (auto const& [state, number] : states_.sorted()) {
      if (!counts_.is_end(number)) continue;
      entries.push_back({state, counts_.visits(number).over(total)});
    }
    return Dist<State>::from_sorted(std::move(entries));
  }

  /// The mean of all that is gained on the way. `gain(state)` is the whole number or fraction that a step from that
  /// state gains on average, such as the stake of a bet or the length of a turn.
  template <class Gain>
  [[nodiscard]] Rational mean_sum(Gain gain) const {
    detail::Operation const operation;
    detail::Fraction sum;
    for (std::size_t number = 0; number < states_.size(); ++number) {
      if (counts_.is_end(number)) continue;
      Rational const gained = std::invoke(gain, states_[number]);
      detail::Fraction visits = counts_.visits(number);
      visits.divide(gained.denominator());
      sum.add(visits, gained.numerator());
    }
    return {sum.numerator, sum.denominator};
  }

 private:
  [[noreturn]] static void never_ends(State const& state) {
    std::string name = "a state that it can reach";
    if constexpr (fmt::is_formattable<State const&>::value && !std::is_enum_v<State>) name = fmt::format("{}", state);
    throw std::domain_error{fmt::format("this rule never ends from {}: no steps lead from there to being done", name)};
  }

  detail::States<State> states_;
  detail::VisitCounts counts_;
};

template <class Start, class Done, class Step>
Chain(Start const&, Done, Step) -> Chain<detail::StateOf<Start, Step>>;

/// The state in which a rule ends. The arguments are those of a Chain.
template <class Start, class Done, class Step>
auto repeat_until(Start const& start, Done done, Step step) {
  detail::Operation const operation;
  return Chain{start, std::move(done), std::move(step)}.ends();
}

/// How many steps that takes on average.
template <class Start, class Done, class Step>
Rational mean_steps(Start const& start, Done done, Step step) {
  detail::Operation const operation;
  return Chain{start, std::move(done), std::move(step)}.mean_sum([](auto const&) { return 1; });
}

}  // namespace tabletop
