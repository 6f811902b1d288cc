// Outcomes that are not numbers. Each has a code, so that a roll or a pool of them is one of numbers to the library.
#pragma once

#include <tabletop/tuples.hpp>

#include "dice/parse/tree.hpp"

namespace dice {

/// Either names, whose codes are their places among the question's names, or the tuples of one form.
class OutcomeType {
 public:
  using Tuple = std::vector<Int>;

  /// The type of each place, which is null for a number. Names have no places.
  explicit OutcomeType(std::vector<OutcomeType*> places) : places_{std::move(places)} {}

  [[nodiscard]] std::vector<OutcomeType*> const& places() const { return places_; }
  [[nodiscard]] bool is_tuple() const { return !places_.empty(); }

  Int code_of(Tuple const& tuple);
  [[nodiscard]] Tuple const& tuple_of(Int code) const { return *tuples_[static_cast<std::size_t>(code)]; }

  tabletop::DieRoll codes_of(tabletop::TupleRoll const& roll);
  [[nodiscard]] tabletop::TupleRoll tuples_of(tabletop::DieRoll const& codes) const;

  /// Throws `std::domain_error` unless it is that of tuples of numbers.
  void require_arithmetic() const;

 private:
  std::vector<OutcomeType*> places_;
  std::map<Tuple, Int> codes_;
  std::vector<Tuple const*> tuples_;
};

/// Those of one question. Equal types are one object.
class OutcomeTypes {
 public:
  explicit OutcomeTypes(std::span<std::string const> quoted_names) : quoted_names_{quoted_names} {}

  /// An outcome as answers show it.
  [[nodiscard]] std::string text_of(Int outcome, OutcomeType const* type) const;

  [[nodiscard]] bool has_names() const { return !quoted_names_.empty(); }
  OutcomeType* names() { return tuples({}); }
  OutcomeType* tuples(std::vector<OutcomeType*> const& places) {
    return &all_.try_emplace(places, places).first->second;
  }

 private:
  std::span<std::string const> quoted_names_;
  std::map<std::vector<OutcomeType*>, OutcomeType> all_;
};

/// `numbers`, `names`, or the like of `tuples (number, name)`.
std::string describe(OutcomeType const* type);

/// Throws `std::domain_error` unless they are the same.
void require_alike(OutcomeType const* a, OutcomeType const* b);

/// Throws `std::domain_error`, saying what can be done with such outcomes.
[[noreturn]] void refuse_as_number(OutcomeType const& type);

}  // namespace dice
