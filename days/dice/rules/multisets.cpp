#include "multisets.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// False if it overflows.
bool add_multiple(Int& sum, Int face, Int count) {
  Int term = 0;
  return !__builtin_mul_overflow(face, count, &term) && !__builtin_add_overflow(sum, term, &sum);
}

}  // namespace

Word Multisets::intern(Interner::List list, OutcomeType* type) {
  cost::scan(10 + list.size());
  Interner::Number const number = lists_.number_of(list);
  if (number == summaries_.size()) {
    Summary& summary = summaries_.emplace_back(Summary{lists_[number], type, 0, 0});
    bool fits = type == nullptr;
    for (std::size_t at = 1; at < list.size(); at += 2) {
      summary.size = checked_add(summary.size, list[at + 1]);
      fits = fits && add_multiple(summary.total, list[at], list[at + 1]);
      if (summary.has_count_of(list[at])) {
        summary.counts.at(static_cast<std::size_t>(list[at])) = static_cast<std::uint8_t>(list[at + 1]);
      }
    }
    if (!fits) summary.total = lowest_word;
  }
  return handle(Tag::Dice, number);
}

Word Multisets::word_of(Faces const& faces, OutcomeType* type) {
  if (std::ranges::count(types_, type) == 0) types_.push_back(type);
  Words list{std::ranges::find(types_, type) - types_.begin()};
  for (auto const& [face, count] : faces) list.insert(list.end(), {face, count});
  return intern(span_of(list), type);
}

Word Multisets::word_of(Words numbers) {
  std::ranges::sort(numbers, std::greater{});
  Words list{0};
  for (Int const face : numbers) {
    if (list.size() == 1 || list[list.size() - 2] != face) list.insert(list.end(), {face, 0});
    ++list.back();
  }
  return intern(span_of(list), nullptr);
}

Multisets::Faces Multisets::faces(Word dice) const {
  Interner::List const list = summaries_[place_of(dice)].list;
  Faces faces;
  faces.reserve(list.size() / 2);
  for (std::size_t at = 1; at < list.size(); at += 2) faces.emplace_back(list[at], list[at + 1]);
  return faces;
}

Int Multisets::largest_set(Word dice) const {
  Interner::List const list = summaries_[place_of(dice)].list;
  Int most = 0;
  for (std::size_t at = 2; at < list.size(); at += 2) most = std::max(most, list[at]);
  return most;
}

Word Multisets::sum_of_places(Word dice, Int from, Int many) const {
  Interner::List const list = summaries_[place_of(dice)].list;
  Int sum = 0;
  for (std::size_t at = 1; at < list.size() && many > 0; at += 2) {
    Int const passed = std::min(from, list[at + 1]);
    Int const taken = std::min(list[at + 1] - passed, many);
    from -= passed;
    many -= taken;
    if (!add_multiple(sum, list[at], taken)) return lowest_word;
  }
  return sum;
}

Word Multisets::remembered(Results& known, Word a, Op op, Word b) {
  std::uint64_t const key = std::uint64_t{place_of(a)} << 32U | place_of(b);
  auto const found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, merged(a, op, b)).first->second;
}

/// The counts of each face are added or subtracted.
Word Multisets::merged(Word a, Op op, Word b) {
  Interner::List const left = summaries_[place_of(a)].list;
  Interner::List const right = summaries_[place_of(b)].list;
  merging_.resize(std::max(merging_.size(), left.size() + right.size()));
  merging_[0] = left[0];
  std::size_t end = 1;
  for (std::size_t i = 1, j = 1; i < left.size() || j < right.size();) {
    bool const in_left = i < left.size() && (j == right.size() || left[i] >= right[j]);
    bool const in_right = j < right.size() && (i == left.size() || right[j] >= left[i]);
    Int const own = in_left ? left[i + 1] : 0;
    Int const other = in_right ? right[j + 1] : 0;
    merging_[end] = in_left ? left[i] : right[j];
    merging_[end + 1] = op == Op::Add ? checked_add(own, other) : own - other;
    end += merging_[end + 1] > 0 ? 2U : 0U;
    i += in_left ? 2 : 0;
    j += in_right ? 2 : 0;
  }
  return intern({merging_.data(), end}, type(a));
}

std::vector<Word> Multisets::joined_with_each(Word dice, std::span<Word const> others) {
  std::vector<Word> joins;
  joins.reserve(others.size());
  for (Word const other : others) joins.push_back(merged(dice, Op::Add, other));
  return joins;
}

/// Adds each way of taking the wanted number of dice from the rest of the faces.
void Multisets::add_subsets(Interner::List rest, Int dice_left, Int wanted, Words& part, std::vector<Word>& found) {
  if (wanted == 0) return found.push_back(intern(span_of(part), types_[static_cast<std::size_t>(part.front())]));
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
  Interner::List const list = summaries_[place_of(dice)].list;
  double count = 1;
  for (std::size_t at = 2; at < list.size(); at += 2) count *= static_cast<double>(list[at]) + 1;
  cost::outcomes(count);
  std::vector<Word> found;
  found.reserve(static_cast<std::size_t>(count));
  Words part{list.front()};
  for (Int wanted = 0; wanted <= size(dice); ++wanted) {
    add_subsets(list.subspan(1), size(dice), wanted, part, found);
  }
  return found;
}

}  // namespace dice
