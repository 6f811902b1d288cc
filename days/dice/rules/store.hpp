// What the handles stand for, and the way between a Word and a Value.
#pragma once

#include "dice/eval/value.hpp"
#include "multisets.hpp"

#include <deque>
#include <map>

namespace dice {

/// What tells rolled dice apart. A die's kind and its place in a pool matter only if it can be rolled anew.
enum class DiceIdentity : std::uint8_t { Faces, KindsAndFaces };

/// Each way that a random word can fall.
struct Listing {
  std::vector<Word> outcomes;
  std::vector<tabletop::BigInt> weights;
  tabletop::BigInt total;
  double risk = 0;
  std::optional<std::uint32_t> first_label;  // for whoever gives each outcome a label
};

class Store {
 public:
  explicit Store(DiceIdentity identity) : identity_{identity} {}

  /// Equal values get one word. The dice of a case are listed.
  Word word_of(Value const& value);
  /// As `word_of`, but the dice of a case stay as they are, so that only the questions that are asked split that case.
  Word word_of_argument(Value const& value);
  Word word_of_number(Int number) { return is_number(number) ? number : add(Value{number}, Tag::Certain); }
  Value value_of(Word word);

  /// `random + number` or `random ++ dice`, with no new distribution. It gives nothing for any other operands.
  std::optional<Word> shifted(Word random, Word by);

  /// The same for `min(random, number)` and `max(random, number)`.
  std::optional<Word> clamped(Word random, Op op, Word bound);

  /// A shifted word shares the listing of its roll.
  Listing& listing_of(Word random);
  /// Calls `visit(outcome, place)`, where the place is that in the listing.
  template <class Visit>
  void for_each_outcome(Word random, Visit visit) {
    Shift const shift = shift_of(random);
    bool const adds = has_tag(random, Tag::Shifted) && is_number(shift.by);
    std::vector<Word> const& outcomes = is_number(shift.by) ? listing_of(random).outcomes : joined_outcomes(random);
    for (std::size_t place = 0; place < outcomes.size(); ++place) {
      visit(adds ? added(outcomes[place], shift) : outcomes[place], place);
    }
  }

  /// The words in a certain tuple.
  std::vector<Word> const& places_of(Word tuple);
  [[nodiscard]] OutcomeType* type_of(Word word) const;
  /// Whether it is a pool, and so is not its own total.
  [[nodiscard]] bool is_pool(Word word) const;

  [[nodiscard]] Multisets& dice() { return dice_; }
  [[nodiscard]] bool has_multisets() const { return identity_ == DiceIdentity::Faces; }

 private:
  struct Entry {
    Value value;
    std::unique_ptr<Listing> listing{};
    std::vector<Word> places{};
  };

  struct Shift {
    Word roll;
    Word by = 0;
    Int low = tabletop::Condition{}.low, high = tabletop::Condition{}.high;
  };

  /// Of any random word.
  [[nodiscard]] Shift shift_of(Word random) const {
    if (!has_tag(random, Tag::Shifted)) return {random};
    Interner::List const list = shifts_[place_of(random)];
    return {list[0], list[1], list[2], list[3]};
  }
  Word word_of(Shift shift);
  Word add(Value const& value, Tag tag);
  Listing list(Value const& value);
  Word added(Word outcome, Shift const& shift) {
    Int const sum = tabletop::checked_add(is_number(outcome) ? outcome : *value_of(outcome).certain(), shift.by);
    return word_of_number(std::clamp(sum, shift.low, shift.high));
  }
  std::vector<Word> const& joined_outcomes(Word shifted);

  DiceIdentity identity_;
  Multisets dice_;
  std::deque<Entry> entries_;
  std::map<std::pair<Value, double>, Word> handles_;  // by the value and its risk
  tabletop::Map<Word, std::vector<Word>> joined_outcomes_;
  tabletop::Map<std::pair<Int, Int>, tabletop::Pool> like_dice_;  // by face and count, since many multisets share them
  Interner shifts_;
};

}  // namespace dice
