// Running a day on text in memory.
#pragma once

#include <tabletop/dice.hpp>

#include "day/day.hpp"

namespace support {

using tabletop::Int;

/// A distribution as plain fractions, which shares no code with Dist.
template <class T>
using Odds = std::map<T, mpq_class>;

struct Options {
  std::map<std::string, Int, std::less<>> flags;
  std::map<std::string, std::string> files;
  double effort = 1;
  tabletop::Budget::Poll poll;
  std::vector<tabletop::Report*> reports;  // these get the answers too
};

struct Reply {
  bool ok = false;
  std::vector<tabletop::Answer> answers;
  std::string said;  // notes and errors

  /// The first line of each error.
  [[nodiscard]] std::vector<std::string> errors() const;

  /// Of answers that are single values.
  [[nodiscard]] std::vector<std::string> values() const;
  [[nodiscard]] std::vector<std::string> labels() const;

  /// Of a distribution by the names of its outcomes, or of a chance as one of 0 and 1.
  [[nodiscard]] Odds<std::string> odds(std::size_t index = 0) const;
};

Reply ask(tabletop::Day const& day, std::string const& text, Options const& options = {});

Options seeded(Int seed);

Odds<std::string> named(Odds<Int> const& odds);
mpq_class fraction(Int numerator, Int denominator);

/// Seeded choices that are the same with every standard library.
class Picker {
 public:
  explicit Picker(std::uint64_t seed) : engine_{seed} {}

  Int between(Int low, Int high) {
    return low + static_cast<Int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }

  template <class T>
  T one_of(std::vector<T> const& choices) {
    return choices[static_cast<std::size_t>(between(0, std::ssize(choices) - 1))];
  }

  /// A die of a few faces, evenly spaced or not, and fair or not.
  tabletop::DieRoll die(Int lowest = -3);

 private:
  tabletop::Random engine_;
};

}  // namespace support
