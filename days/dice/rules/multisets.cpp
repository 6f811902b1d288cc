#include "multisets.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

Word Multisets::intern(Words const& list, OutcomeType* type) {
  cost::scan(10 + list.size());
  Interner::Number const number = lists_.number_of({list.data(), list.size()});
  if (number == summaries_.size()) {
    Summary& summary = summaries_.emplace_back(Summary{type, 0, 0});
    bool fits = type == nullptr;
    for (std::size_t at = 1; at < list.size(); at += 2) {
      summary.size = checked_add(summary.size, list[at + 1]);
      Int term = 0;
      fits = fits && !__builtin_mul_overflow(list[at], list[at + 1], &term) &&
             !__builtin_add_overflow(summary.total, term, &summary.total);
    }
    if (!fits) summary.total = lowest_word;
  }
  return handle(Tag::Dice, number);
}

Word Multisets::word_of(Faces const& faces, OutcomeType* type) {
  if (std::ranges::count(types_, type) == 0) types_.push_back(type);
  Words list{std::ranges::find(types_, type) - types_.begin()};
  for (auto const& [face, count] : faces) list.insert(list.end(), {face, count});
  return intern(list, type);
}

Word Multisets::word_of(Words numbers) {
  std::ranges::sort(numbers, std::greater{});
  Words list{0};
  for (Int const face : numbers) {
    if (list.size() == 1 || list[list.size() - 2] != face) list.insert(list.end(), {face, 0});
    ++list.back();
  }
  return intern(list, nullptr);
}

Multisets::Faces Multisets::faces(Word dice) const {
  Interner::List const list = lists_[place_of(dice)];
  Faces faces;
  faces.reserve(list.size() / 2);
  for (std::size_t at = 1; at < list.size(); at += 2) faces.emplace_back(list[at], list[at + 1]);
  return faces;
}

Int Multisets::count(Word dice, Op op, Int target) const {
  Interner::List const list = lists_[place_of(dice)];
  Condition const passes = where(relation_of(op), target);
  Int count = 0;
  for (std::size_t at = 1; at < list.size(); at += 2) count += passes(list[at]) ? list[at + 1] : 0;
  return count;
}

/// The counts of each face are added or subtracted.
Word Multisets::merged(Word a, Op op, Word b) {
  auto& known = op == Op::Add ? sums_ : differences_;
  std::uint64_t const key = std::uint64_t{place_of(a)} << 32U | place_of(b);
  if (auto const found = known.find(key); found != known.end()) return found->second;
  Interner::List left = lists_[place_of(a)];
  Interner::List right = lists_[place_of(b)].subspan(1);
  Words list{left.front()};
  left = left.subspan(1);
  while (!left.empty() || !right.empty()) {
    Int const face = right.empty() || (!left.empty() && left[0] > right[0]) ? left[0] : right[0];
    auto const take = [face](Interner::List& side) {
      return side.empty() || side[0] != face ? 0 : std::exchange(side, side.subspan(2))[1];
    };
    Int const count = apply(take(left), op, take(right));
    if (count <= 0) continue;
    list.push_back(face);
    list.push_back(count);
  }
  Word const result = intern(list, type(a));
  known.emplace(key, result);
  return result;
}

/// Adds each way of taking the wanted number of dice from the rest of the faces.
void Multisets::add_subsets(Interner::List rest, Int dice_left, Int wanted, Words& part, std::vector<Word>& found) {
  if (wanted == 0) return found.push_back(intern(part, types_[static_cast<std::size_t>(part.front())]));
  for (; dice_left >= wanted; rest = rest.subspan(2)) {
    dice_left -= rest[1];
    for (Int taken = std::min(rest[1], wanted); taken > 0 && wanted - taken <= dice_left; --taken) {
      part.push_back(rest[0]);
      part.push_back(taken);
      add_subsets(rest.subspan(2), dice_left, wanted - taken, part, found);
      part.erase(part.end() - 2, part.end());
    }
  }
}

std::vector<Word> Multisets::subsets(Word dice) {
  Interner::List const own = lists_[place_of(dice)];
  Words const list{own.begin(), own.end()};  // which adding the subsets would move
  double count = 1;
  for (std::size_t at = 2; at < list.size(); at += 2) count *= static_cast<double>(list[at]) + 1;
  cost::outcomes(count);
  std::vector<Word> found;
  found.reserve(static_cast<std::size_t>(count));
  Words part{list.front()};
  for (Int wanted = 0; wanted <= size(dice); ++wanted) {
    add_subsets({list.data() + 1, list.size() - 1}, size(dice), wanted, part, found);
  }
  return found;
}

}  // namespace dice
