// Inside a rule, every value is one 64-bit word. Nearly all words are plain numbers. The few lowest are handles, each
// of which stands for something that is kept in a table (tagged integers).
#pragma once

#include <boost/container/small_vector.hpp>
#include <tabletop/numbers/integer.hpp>

#include <cstdint>
#include <limits>
#include <span>

namespace dice {

using Word = tabletop::Int;
/// The arguments of a call or the local names of a function, of which there are seldom many.
using Words = boost::container::small_vector<Word, 16>;

inline std::span<Word const> span_of(Words const& words) { return {words.data(), words.size()}; }

/// A first word, and then one for each item.
template <class Items, class WordFor>
Words key_from(Word first, Items const& items, WordFor word_for) {
  Words key(items.size() + 1, boost::container::default_init);
  Word* word = key.data();
  *word = first;
  for (auto const& item : items) *++word = word_for(item);
  return key;
}

/// What a handle stands for.
enum class Tag : std::uint8_t {
  Random,   // a Value that has yet to be rolled, or that rests on a cut-off
  Shifted,  // one of those with a number added and then perhaps clamped, or joined with rolled dice
  Certain,  // any other Value, such as a name or a tuple
  Dice,     // a multiset of faces
};

inline constexpr Word lowest_word = std::numeric_limits<Word>::min();

constexpr Word handle(Tag tag, std::uint32_t place) { return lowest_word + (static_cast<Word>(tag) << 32U) + place; }
constexpr std::uint32_t place_of(Word handle) { return static_cast<std::uint32_t>(handle); }

constexpr bool is_number(Word word) { return word > handle(Tag::Dice, std::numeric_limits<std::uint32_t>::max()); }
constexpr bool is_random(Word word) { return word < handle(Tag::Certain, 0); }
constexpr bool has_tag(Word word, Tag tag) { return word >> 32U == handle(tag, 0) >> 32U; }
constexpr bool is_truth(Word word) { return word == 0 || word == 1; }

static_assert(has_tag(handle(Tag::Dice, 7), Tag::Dice) && place_of(handle(Tag::Dice, 7)) == 7 && is_number(-1));

}  // namespace dice
