// Gaussian elimination for sparse equations, in any kind of number that can be divided.
//
// One unknown after another is expressed by its own equation, and put into the equations that use it. That gives each
// of those the terms of this one, so the next unknown is always the one with the least product of terms and users
// (Markowitz, 1957). A walk along a line then gains no terms at all.
#pragma once

#include <queue>
#include <ranges>

#include "linear_system.hpp"

namespace tabletop::detail {

template <class Number>
class Elimination {
 public:
  /// Does all the work that does not depend on the constants. `convert` turns a Given into a Number. It gives up early
  /// if the budget could not pay for so many `solves` of the terms that it adds.
  template <class Given, class Convert>
  Elimination(std::vector<EquationIn<Given>> const& equations, Convert convert, double solves = 1)
      : unknowns_(equations.size()) {
    for (std::size_t i = 0; i < equations.size(); ++i) {
      unknowns_[i].factor = convert(equations[i].factor);
      for (auto const& [unknown, factor] : equations[i].terms) {
        unknowns_[i].terms.push_back({unknown, convert(factor)});
        note_use(unknown, i);
      }
    }
    for (std::size_t i = 0; i < equations.size(); ++i) enqueue(i);
    double const without_fill = 3 * real(uses_);  // even along a line, a term is replaced a few times
    while (!queue_.empty()) {
      auto const [growth, next] = queue_.top();
      queue_.pop();
      if (unknowns_[next].is_gone || growth != unknowns_[next].growth()) continue;
      // No other unknown is cheaper now, and a third of that is left on average even if all of them use each other.
      check_work(price::residue * real(growth) * real(equations.size() - order_.size()) / 3);
      check_work(price::residue * (real(uses_) - without_fill) * solves);
      eliminate(next);
    }
  }

  /// Turns the constants into the values of the unknowns.
  void solve(std::vector<Number>& values) const {
    charge(price::residue * real(uses_ + 3 * order_.size()));
    for (std::size_t const i : order_) {
      values[i] = values[i] * unknowns_[i].factor;
      for (auto const& [user, factor] : unknowns_[i].put_into) values[user] = values[user] + factor * values[i];
    }
    for (std::size_t const i : std::views::reverse(order_)) {
      for (auto const& [unknown, factor] : unknowns_[i].terms) values[i] = values[i] + factor * values[unknown];
    }
  }

 private:
  using Terms = std::vector<Multiple<Number>>;

  struct Unknown {
    Number factor;                   // in its own equation; once it is gone, 1 over that
    Terms terms;                     // of its own equation
    std::vector<std::size_t> users;  // the equations that have a term of it, some of which may be gone
    std::size_t users_left = 0;
    Terms put_into;  // the equations that it was put into, each with the factor that it had there
    bool is_gone = false;

    [[nodiscard]] std::size_t growth() const { return terms.size() * users_left; }
  };

  void note_use(std::size_t unknown, std::size_t user) {
    charge(2 * price::allocate);
    unknowns_[unknown].users.push_back(user);
    ++unknowns_[unknown].users_left;
    ++uses_;
  }

  /// An unknown is queued again whenever its growth changes, and its older places are passed over.
  void enqueue(std::size_t i) { queue_.emplace(unknowns_[i].growth(), i); }

  void eliminate(std::size_t i) {
    Unknown& gone = unknowns_[i];
    gone.is_gone = true;
    gone.factor = Number{1} / gone.factor;
    order_.push_back(i);
    for (auto& term : gone.terms) term.factor = term.factor * gone.factor;
    for (std::size_t const user : std::exchange(gone.users, {})) {
      if (unknowns_[user].is_gone) continue;
      substitute(i, user);
      enqueue(user);
    }
    for (auto const& term : gone.terms) {
      --unknowns_[term.unknown].users_left;
      enqueue(term.unknown);
    }
  }

  /// Replaces the term of unknown `i` in the user's equation with the terms that it stands for.
  void substitute(std::size_t i, std::size_t user) {
    Terms& own = unknowns_[user].terms;
    Terms const& added = unknowns_[i].terms;
    charge(price::allocate + price::residue * real(own.size() + added.size()));
    auto const replaced = std::ranges::lower_bound(own, i, {}, &Multiple<Number>::unknown);
    Number const factor = replaced->factor;
    unknowns_[i].put_into.push_back({user, factor});
    own.erase(replaced);

    merged_.clear();
    auto old = own.begin();
    for (auto const& term : added) {
      while (old != own.end() && old->unknown < term.unknown) merged_.push_back(std::move(*old++));
      Number const product = factor * term.factor;
      if (term.unknown == user) {
        unknowns_[user].factor = unknowns_[user].factor - product;
      } else if (old != own.end() && old->unknown == term.unknown) {
        merged_.push_back({term.unknown, old++->factor + product});
      } else {
        merged_.push_back({term.unknown, product});
        note_use(term.unknown, user);
      }
    }
    std::move(old, own.end(), std::back_inserter(merged_));
    own.assign(std::move_iterator{merged_.begin()}, std::move_iterator{merged_.end()});
  }

  using Queued = std::pair<std::size_t, std::size_t>;  // a growth and its unknown

  std::vector<Unknown> unknowns_;
  std::vector<std::size_t> order_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
  Terms merged_;  // kept, to save allocating it for each substitution
  std::size_t uses_ = 0;
};

}  // namespace tabletop::detail
