#include "outcome_type.hpp"

#include <fmt/ranges.h>

namespace dice {

using namespace tabletop;

Int OutcomeType::code_of(Tuple const& tuple) {
  auto const [entry, is_new] = codes_.try_emplace(tuple, std::ssize(tuples_));
  if (is_new) tuples_.push_back(&entry->first);
  return entry->second;
}

DieRoll OutcomeType::codes_of(TupleRoll const& roll) {
  return roll.transform([this](Tuple const& tuple) { return code_of(tuple); });
}

TupleRoll OutcomeType::tuples_of(DieRoll const& codes) const {
  return codes.transform([this](Int code) { return tuple_of(code); });
}

void OutcomeType::require_arithmetic() const {
  if (!is_tuple()) refuse_as_number(*this);
  if (std::ranges::count(places_, nullptr) == std::ssize(places_)) return;
  throw std::domain_error{"these tuples hold names, which cannot be added; take them apart, as in (a, b) <- x; a"};
}

std::string OutcomeTypes::text_of(Int outcome, OutcomeType const* type) const {
  if (type == nullptr) return std::to_string(outcome);
  if (!type->is_tuple()) return quoted_names_[static_cast<std::size_t>(outcome)];
  std::vector<std::string> places;
  for (Int const place : type->tuple_of(outcome)) places.push_back(text_of(place, type->places()[places.size()]));
  return fmt::format("({})", fmt::join(places, ", "));
}

std::string describe(OutcomeType const* type) {
  if (type == nullptr) return "numbers";
  if (!type->is_tuple()) return "names";
  std::vector<std::string_view> places;
  for (OutcomeType const* const place : type->places()) places.emplace_back(place == nullptr ? "number" : "name");
  return fmt::format("tuples ({})", fmt::join(places, ", "));
}

void require_alike(OutcomeType const* a, OutcomeType const* b) {
  if (a == b) return;
  throw std::domain_error{fmt::format(
      "this mixes {} with {}; use only numbers, only names, or only tuples of one shape", describe(a), describe(b))};
}

void refuse_as_number(OutcomeType const& type) {
  throw std::domain_error{
      type.is_tuple() ? "this needs a number, not a tuple; take it apart, as in (a, b) <- x; a. Tuples only add, "
                        "subtract, repeat as in 3 * x, and compare by == and !="
                      : "this needs a number; names take only ==, != and in, as in count(p == \"hit\")"};
}

}  // namespace dice
