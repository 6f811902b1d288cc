// Paying for work that the library cannot see.
//
// Distributions, pools and big arithmetic pay for themselves, so a puzzle needs nothing from here. Code that has loops
// of its own, such as an interpreter, names what it does, and the budget then bounds that too. Each function throws
// LimitError once the budget is spent.
#pragma once

#include <tabletop/numbers/arithmetic.hpp>
#include <utility>

namespace tabletop::cost {

/// A number of things, of any numeric type.
struct Count {
  template <class N>
    requires std::is_arithmetic_v<N>
  constexpr Count(N number) : value{static_cast<double>(number)} {}

  double value;
};

/// Reading or copying small items that stand side by side, such as the letters of a name.
inline void scan(Count items) { charge(detail::price::scan * items.value); }

/// For a loop so tight that paying on each turn would show in its time. It adds up items, and scans them in batches.
class Tab {
 public:
  void add(std::size_t items) {
    unpaid_ += items;
    if (unpaid_ > 10'000) pay();
  }
  void pay() { scan(std::exchange(unpaid_, 0)); }

 private:
  std::size_t unpaid_ = 0;
};

/// Doing a little with each of so many things, such as the nodes of a tree.
inline void visit(Count things = 1) { charge(detail::price::visit * things.value); }

/// Visiting one thing in a recursion whose depth depends on the input. It throws well before the stack ends.
inline void descend(Count things = 1) {
  visit(things);
  detail::check_stack();
}

/// Making so many objects on the heap, such as the entries of a map.
inline void allocate(Count objects = 1) { charge(detail::price::allocate * objects.value); }

/// Calling a function of a language. Like `descend`, it guards the stack.
inline void call(Count arguments) {
  charge(detail::price::call(arguments.value));
  detail::check_stack();
}

/// Looking for a remembered result among so many, and storing it if it is new.
inline void recall(std::size_t remembered) { charge(detail::price::recall(remembered)); }

/// Labelling one answer and handing it over.
inline void answer() { charge(detail::price::answer); }

/// Working out the figures in one row of a table, for an outcome of this weight.
inline void row(BigInt const& weight) { charge(detail::price::row(detail::words(weight))); }

/// Formatting one piece of output.
inline void print(Count bytes) { charge(detail::price::print(bytes.value)); }

/// Throws unless a distribution or a list may have this many outcomes.
inline void outcomes(Count count) { detail::check_outcomes(count.value); }

/// For an outcome's member `double heap_bytes() const`: roughly what one of its parts holds on the heap.
template <class T>
double heap_bytes_of(T const& part) {
  return detail::heap_bytes(part);
}

}  // namespace tabletop::cost
