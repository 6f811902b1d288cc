// Writing a game's rules down: as straight-line code, with repeats, and with a player's choices.
#pragma once

#include <tabletop/dist/odds_of.hpp>
#include <tabletop/markov/chain.hpp>

namespace tabletop {

/// True with this chance.
inline Dist<bool> bernoulli(Rational const& chance) {
  if (chance < 0 || chance > 1) throw std::domain_error{"a chance lies between 0 and 1"};
  return weighted<bool>({{false, 1 - chance}, {true, chance}});
}

/// Where so many steps lead. `step(state)` gives the distribution of the next state.
template <class Start, class Step>
auto repeat_n(Int steps, Start const& start, Step step) {
  if (steps < 0) throw std::domain_error{"a count cannot be negative"};
  detail::Operation const operation;
  Dist<detail::StateOf<Start, Step>> states{detail::StateOf<Start, Step>{start}};
  for (Int i = 0; i < steps; ++i) {
    states = states.and_then(std::ref(step));
  }
  return states;
}

/// `n` independent outcomes, in the order in which they came. Where that does not matter, `replicate` is far smaller.
template <class T>
Dist<std::vector<T>> replicate_ordered(Int n, Dist<T> const& one) {
  return repeat_n(n, std::vector<T>{}, [&](std::vector<T> const& so_far) {
    return one.transform([&](T const& outcome) {
      std::vector<T> longer = so_far;
      longer.push_back(outcome);
      return longer;
    });
  });
}

namespace detail {

template <class Options, class Worth, class Better>
auto choose(Options&& options, Worth worth, Better better) {
  Operation const operation;
  std::optional<std::pair<std::ranges::range_value_t<Options>, Rational>> best;
  for (auto const& option : options) {
    Rational const mean_worth = tabletop::mean(option.transform(worth));
    if (!best || better(mean_worth, best->second)) best.emplace(option, mean_worth);
  }
  if (!best) throw std::domain_error{"there is no option to choose"};
  return best->first;
}

}  // namespace detail

/// Of some distributions, the one with the highest mean, and the first among equals. `worth(outcome)` gives the whole
/// number, fraction or truth value whose mean counts, if that is not the outcome itself.
template <std::ranges::input_range Options, class Worth = std::identity>
auto choose_max(Options&& options, Worth worth = {}) {
  return detail::choose(options, worth, std::greater{});
}

template <std::ranges::input_range Options, class Worth = std::identity>
auto choose_min(Options&& options, Worth worth = {}) {
  return detail::choose(options, worth, std::less{});
}

template <class T, class Worth = std::identity>
Dist<T> choose_max(std::initializer_list<Dist<T>> options, Worth worth = {}) {
  return detail::choose(options, worth, std::greater{});
}

template <class T, class Worth = std::identity>
Dist<T> choose_min(std::initializer_list<Dist<T>> options, Worth worth = {}) {
  return detail::choose(options, worth, std::less{});
}

/// So many rolls of a fair die make `sides ^ rolls` equally likely worlds. This is the number of them in which an event
/// of this chance happens: a total of 4 on 3d6 has the chance 1/72, and so happens in 3 of the 216.
inline BigInt count_worlds(Rational const& chance, Int sides, Int rolls) {
  if (sides < 1 || rolls < 0) throw std::domain_error{"a die needs a side, and a count cannot be negative"};
  Rational const worlds = chance * Rational{detail::power(big(sides), rolls), 1};
  if (worlds.denominator() != 1) throw std::domain_error{"no event has that chance in so many rolls of such a die"};
  return worlds.numerator();
}

}  // namespace tabletop
