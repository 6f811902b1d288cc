// Dice that have been rolled, as multisets: only how many show each face. Each is interned, so `{1} ++ {2}` and
// `{2} ++ {1}` are one word, and whatever follows from a multiset is worked out once.
#pragma once

#include <tabletop/hash.hpp>
#include <tabletop/numbers/interner.hpp>

#include "dice/eval/outcome_type.hpp"
#include "word.hpp"

namespace dice {

using tabletop::Interner;

class Multisets {
 public:
  /// Each face with its count, from the highest face. Faces are numbers, or the codes of a type.
  using Faces = std::vector<std::pair<Int, Int>>;

  Word word_of(Faces const& faces, OutcomeType* type);
  /// Of numbers, in any order.
  Word word_of(Words numbers);

  [[nodiscard]] Faces faces(Word dice) const;
  [[nodiscard]] OutcomeType* type(Word dice) const { return summaries_[place_of(dice)].type; }
  [[nodiscard]] Int size(Word dice) const { return summaries_[place_of(dice)].size; }
  /// It is not a number if the faces are not, or if it is too large for one.
  [[nodiscard]] Word total(Word dice) const { return summaries_[place_of(dice)].total; }
  /// How many of the dice are `op` the target.
  [[nodiscard, gnu::always_inline]] Int count(Word dice, Op op, Int target) const {
    Summary const& summary = summaries_[place_of(dice)];
    if (op == Op::Equal && summary.has_count_of(target)) return summary.counts[static_cast<std::size_t>(target)];
    Interner::List const list = summary.list;
    Int above = 0;
    std::size_t at = 1;
    for (; at < list.size() && list[at] > target; at += 2) above += list[at + 1];
    Int const equal = at < list.size() && list[at] == target ? list[at + 1] : 0;
    if (op == Op::Equal) return equal;
    return above * apply(1, op, 0) + equal * apply(0, op, 0) + (size(dice) - above - equal) * apply(0, op, 1);
  }

  [[nodiscard]] Int largest_set(Word dice) const;
  /// Of so many dice from this place on, counted from 0 at the highest. As with `total`, it may not be a number.
  [[nodiscard]] Word sum_of_places(Word dice, Int from, Int many) const;

  // Both must be of one type.
  Word joined(Word a, Word b) { return remembered(sums_, a, Op::Add, b); }
  Word without(Word a, Word b) { return remembered(differences_, a, Op::Subtract, b); }
  /// Each of those joined with the one.
  std::vector<Word> joined_with_each(Word dice, std::span<Word const> others);

  /// By size from none to all, and then with the highest dice first.
  std::vector<Word> subsets(Word dice);

 private:
  struct Summary {
    [[nodiscard]] bool has_count_of(Int face) const {
      return 0 <= face && face < std::ssize(counts) && size <= UINT8_MAX;
    }

    Interner::List list;
    OutcomeType* type;
    Int size;
    Word total;
    std::array<std::uint8_t, 24> counts{};  // by face, for the usual dice, since rules ask little else as often
  };

  Word intern(Interner::List list, OutcomeType* type);
  using Results = boost::unordered_flat_map<std::uint64_t, Word>;  // by the places of both operands
  Word remembered(Results& known, Word a, Op op, Word b);
  Word merged(Word a, Op op, Word b);
  void add_subsets(Interner::List rest, Int dice_left, Int wanted, Words& part, std::vector<Word>& found);

  Interner lists_;  // each is the place of its type in `types_`, and then each face and its count
  std::vector<Summary> summaries_;
  std::vector<OutcomeType*> types_{nullptr};
  Results sums_, differences_;
  std::vector<Int> merging_;  // kept, to save allocating it
};

}  // namespace dice
