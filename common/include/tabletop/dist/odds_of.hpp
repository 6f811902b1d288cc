// Haskell's `do`: a rule is straight-line code that rolls when it needs to. rules.hpp includes this.
//
//   odds_of([](auto& roll) {
//     Int const first = roll(d6);
//     Int const second = roll(d6);
//     roll.given(first + second == 8);
//     return first == second;   // true with chance 1/5
//   });
//
// C++ cannot resume a function twice, so the rule is run from its start once for each way that its rolls can fall. The
// ways are taken as an odometer takes numbers, with the last roll turning fastest.
#pragma once

#include <tabletop/dist.hpp>

namespace tabletop {

/// What a rule rolls with. Pass it on by reference to any function that rolls.
class Roller {
 public:
  Roller(Roller const&) = delete;
  Roller& operator=(Roller const&) = delete;
  ~Roller() = default;

  /// One outcome of the distribution.
  template <class T>
  T operator()(Dist<T> const& dist) {
    auto const entry = dist.begin() + choice_among(dist.size());
    weigh(entry->weight, dist.total());
    return entry->outcome;
  }

  /// Removes one element from a container, each being equally likely: a draw without replacement.
  template <class Container>
  typename Container::value_type take(Container& things) {
    if (things.empty()) throw std::domain_error{"there is nothing left to take"};
    has_taken_ = true;
    auto const place = std::next(things.begin(), choice_among(things.size()));
    weigh<std::size_t>(1, things.size());
    typename Container::value_type taken = *place;
    things.erase(place);
    return taken;
  }

  /// Conditions the whole rule: where this is false, the run stops here and does not count.
  void given(bool holds) {
    if (holds) return;
    charge(detail::price::exception);
    rejected_ = true;
    throw Rejected{};
  }

 private:
  template <class Rule>
  friend auto odds_of(Rule rule);

  struct Rejected {};

  /// One roll of the present run. The weight and total are those of the whole run so far.
  struct Decision {
    std::size_t choice = 0, choices = 1;
    BigInt weight = 1, total = 1;
  };

  Roller() = default;

  std::ptrdiff_t choice_among(std::size_t choices) {
    charge(detail::price::visit);
    if (++rolled_ == decisions_.size()) {
      detail::Operation const guard;  // of the stack, in case the rule calls itself
      decisions_.emplace_back();
    }
    Decision& decision = decisions_[rolled_];
    if (rolled_ > replayed_) {
      decision.choice = 0;
      decision.choices = choices;
    }
    if (decision.choices != choices) changed();
    return static_cast<std::ptrdiff_t>(decision.choice);
  }

  template <class Number>
  void weigh(Number const& weight, Number const& total) {
    if (rolled_ < replayed_) return;  // as in the last run
    Decision const& before = decisions_[rolled_ - 1];
    decisions_[rolled_].weight = before.weight * weight;
    decisions_[rolled_].total = before.total * total;
    double const size = detail::words(before.total);
    charge(2 * detail::price::multiply(size, detail::words(decisions_[rolled_].total) - size + 1));
  }

  [[noreturn]] static void changed() {
    throw std::domain_error{"the rule rolled differently after the same outcomes; it must keep nothing between runs"};
  }

  /// Passes a refusal on, with the tool that suits such a rule better, if there is one.
  [[noreturn]] void advise(LimitError const& error) const {
    if (decisions_.size() >= detail::suspiciously_many) {
      throw LimitError{fmt::format("{}. A rule that can roll for ever needs repeat_until", error.what())};
    }
    if (!has_taken_) throw error;
    throw LimitError{fmt::format(
        "{}. roll.take tries every order; where that does not matter, draw or fold a Bag, from bag.hpp", error.what())};
  }

  /// Moves on to the next way for the rolls to fall, if there is one.
  bool advance() {
    if (rolled_ < replayed_) changed();
    replayed_ = std::exchange(rolled_, 0);
    while (replayed_ > 0 && ++decisions_[replayed_].choice == decisions_[replayed_].choices) --replayed_;
    rejected_ = false;
    return replayed_ > 0;
  }

  std::vector<Decision> decisions_{1};  // the first stands for the run before any roll
  std::size_t rolled_ = 0;
  std::size_t replayed_ = 0;  // so many rolls are decided already, and the last of those has just changed
  bool rejected_ = false;
  bool has_taken_ = false;
};

/// The distribution of what `rule(roll)` returns. The rule runs many times, so it must change nothing outside itself,
/// and a distribution that is slow to make is best made beforehand. An impossible `given` throws `std::domain_error`.
template <class Rule>
auto odds_of(Rule rule) {
  detail::Operation const operation;
  Roller roll;
  Mixture<std::remove_cvref_t<std::invoke_result_t<Rule&, Roller&>>> result;
  do {
    try {
      auto const outcome = rule(roll);
      if (!roll.rejected_) {
        result.add(outcome, roll.decisions_[roll.rolled_].weight, roll.decisions_[roll.rolled_].total);
      }
    } catch (Roller::Rejected const&) {
      if (!roll.rejected_) throw;  // it belongs to a rule round this one
    } catch (LimitError const& error) {
      roll.advise(error);
    }
  } while (roll.advance());
  return result.finish();
}

}  // namespace tabletop
