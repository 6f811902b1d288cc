#include "store.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/pool_folds.hpp>

namespace dice {

using namespace tabletop;

Word Store::add(Value const& value, Tag tag) {
  cost::recall(entries_.size());
  auto const [entry, is_new] =
      handles_.try_emplace({value, value.risk}, handle(tag, static_cast<std::uint32_t>(entries_.size())));
  if (is_new) entries_.push_back({value});
  return entry->second;
}

Word Store::word_of(Value const& value) {
  Pool const* const pool = value.pool();
  bool const is_plain = value.restriction() == Value::Restriction::None && value.risk == 0;
  if (pool == nullptr) {
    if (is_plain && value.fixed() != nullptr) return word_of_number(*value.fixed());
    return add(value, value.certain() != nullptr && value.risk == 0 ? Tag::Certain : Tag::Random);
  }
  bool const is_certain = is_rolled(*pool);
  if (is_certain && is_plain && has_multisets()) return dice_.word_of(faces_shown(*pool), value.type());
  if (!is_certain && !has_dice_of_case(*pool)) return add(value, Tag::Random);
  Value lasting = Value{listed(*pool), value.restriction()}.typed(value.type());
  lasting.risk = value.risk;
  return add(lasting, is_certain && value.risk == 0 ? Tag::Certain : Tag::Random);
}

Word Store::word_of_argument(Value const& value) {
  Pool const* const pool = value.pool();
  if (pool == nullptr || cases_to_list(*pool) == 1) return word_of(value);
  return add(value, is_rolled(*pool) && value.risk == 0 ? Tag::Certain : Tag::Random);
}

Value Store::value_of(Word word) {
  if (is_number(word)) return word;
  if (has_tag(word, Tag::Dice)) {
    std::vector<Pool> parts;
    for (auto const& [face, count] : dice_.faces(word)) {
      auto const known = like_dice_.find({face, count});
      parts.push_back(
          (known != like_dice_.end() ? known : like_dice_.try_emplace({face, count}, count, DieRoll{face}).first)
              ->second);
    }
    return Value{Pool::join(std::move(parts))}.typed(dice_.type(word));
  }
  if (!has_tag(word, Tag::Shifted)) return entries_[place_of(word)].value;
  Shift const shift = shift_of(word);
  Value const roll = value_of(shift.roll);
  Value const by = value_of(shift.by);
  Value whole = by.pool() != nullptr ? Value{Pool::join({*by.pool(), *roll.pool()})}.typed(by.type()) : plus(roll, by);
  if (between(shift.low, shift.high) != Condition{}) {
    whole = whole.total().transform([&](Int sum) { return std::clamp(sum, shift.low, shift.high); });
  }
  whole.risk = roll.risk;
  return whole;
}

OutcomeType* Store::type_of(Word word) const {
  if (is_number(word)) return nullptr;
  if (has_tag(word, Tag::Dice)) return dice_.type(word);
  return has_tag(word, Tag::Shifted) ? type_of(shift_of(word).roll) : entries_[place_of(word)].value.type();
}

bool Store::is_pool(Word word) const {
  if (is_number(word) || has_tag(word, Tag::Dice)) return !is_number(word);
  if (has_tag(word, Tag::Shifted)) return is_pool(shift_of(word).roll);
  Value const& value = entries_[place_of(word)].value;
  return value.pool() != nullptr || value.endless_pool() != nullptr;
}

std::optional<Word> Store::shifted(Word random, Word by) {
  if (!has_tag(random, Tag::Random)) return std::nullopt;
  Value const& roll = entries_[place_of(random)].value;
  bool const joins = has_tag(by, Tag::Dice) && roll.pool() != nullptr && roll.type() == dice_.type(by);
  bool const adds = is_number(by) && !is_pool(random) && roll.type() == nullptr;
  if (roll.restriction() != Value::Restriction::None || (!joins && !adds)) return std::nullopt;
  return word_of(Shift{random, by});
}

std::optional<Word> Store::clamped(Word random, Op op, Word bound) {
  if (!is_random(random) || !is_number(bound)) return std::nullopt;
  Shift shift = shift_of(random);
  Value const& roll = entries_[place_of(shift.roll)].value;
  // An endless roll that is capped has no need of a cut-off.
  if (roll.size() < 2 || roll.type() != nullptr || roll.restriction() != Value::Restriction::None) return std::nullopt;
  shift.low = apply(shift.low, op, bound);
  shift.high = apply(shift.high, op, bound);
  return word_of(shift);
}

Word Store::word_of(Shift shift) {
  return handle(Tag::Shifted, shifts_.number_of(std::array{shift.roll, shift.by, shift.low, shift.high}));
}

std::vector<Word> const& Store::joined_outcomes(Word shifted) {
  std::vector<Word>& outcomes = joined_outcomes_[shifted];
  if (outcomes.empty()) outcomes = dice_.joined_with_each(shift_of(shifted).by, listing_of(shifted).outcomes);
  return outcomes;
}

Listing& Store::listing_of(Word random) {
  Entry& entry = entries_[place_of(shift_of(random).roll)];
  if (!entry.listing) entry.listing = std::make_unique<Listing>(list(entry.value));
  return *entry.listing;
}

Listing Store::list(Value const& value) {
  OwnRisk const own;
  Value const whole = value.cut();
  Listing listing;
  listing.risk = value.risk + std::exchange(cutoff->risk, 0);
  auto const add_each = [&](auto const& roll, auto word_for) {
    cost::allocate(roll.size());
    for (auto const& [outcome, weight] : roll) {
      listing.outcomes.push_back(word_for(outcome));
      listing.weights.push_back(weight);
    }
    listing.total = roll.total();
  };
  if (whole.pool() == nullptr) {
    bool const is_plain = whole.restriction() == Value::Restriction::None;
    add_each(whole.outcomes(), [&](Int outcome) {
      return word_of((is_plain ? outcome : Value{DieRoll{outcome}, whole.restriction()}).typed(whole.type()));
    });
  } else if (has_multisets() && whole.restriction() == Value::Restriction::None) {
    // The multisets so far are the states of a fold, which lists them with no pool being made for each.
    auto const with_face = [&](Word so_far, Int face, Int count) {
      return dice_.joined(so_far, dice_.word_of({{face, count}}, whole.type()));
    };
    add_each(fold(*whole.pool(), dice_.word_of({}, whole.type()), with_face), std::identity{});
  } else {
    auto const rolled = [&](Pool const& dice) {
      return certain(word_of(Value{dice, whole.restriction()}.typed(whole.type())));
    };
    add_each(and_then(*whole.pool(), rolled), std::identity{});
  }
  return listing;
}

std::vector<Word> const& Store::places_of(Word tuple) {
  Entry& entry = entries_[place_of(tuple)];
  if (!entry.places.empty()) return entry.places;
  OutcomeType const& type = *entry.value.type();
  for (Int const place : type.tuple_of(*entry.value.certain())) {
    entry.places.push_back(word_of(Value{place}.typed(type.places()[entry.places.size()])));
  }
  return entry.places;
}

}  // namespace dice
