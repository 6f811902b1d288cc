#include "positions.hpp"

#include <bit>
#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr Int word_bits = 63;

/// Adds the number of bits that the greatest count needs, and then as many counts to a word as will fit.
template <class Words>
void pack(std::span<Int const> counts, Words& words) {
  Int any = 1;
  for (Int const count : counts) any |= count;
  auto const bits = static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(any)));
  words.push_back(bits);
  for (auto count = counts.begin(); count != counts.end();) {
    Int word = 0;
    for (Int shift = 0; shift + bits <= word_bits && count != counts.end(); shift += bits) word |= *count++ << shift;
    words.push_back(word);
  }
}

/// What one cell gives for a card of each slot in one area.
Values points_in(Area area, Formula::Score const& cell, std::size_t holding, Layout const& layout) {
  Values points(layout.slots.size());
  cost::visit(points.size());
  for (std::size_t slot = 0; slot < points.size(); ++slot) {
    auto const found = cell.points.find({holding, layout.slots[slot].kind});
    if (layout.slots[slot].area == area && found != cell.points.end()) points[slot] = found->second;
  }
  return points;
}

/// Each distinct way in which the formulas add up the cards of an area, but no more than so many.
std::set<Values> scores_in(Area area, std::span<Counter const> counters, Layout const& layout, Int most) {
  std::set<Values> scores;
  Values size(layout.slots.size());
  std::ranges::transform(layout.slots, size.begin(), [&](Lot const& slot) { return Int{slot.area == area}; });
  for (Counter const& counter : counters) {
    Formula const& formula = counter.formula();
    for (std::size_t holding = 0; holding < formula.holdings.size(); ++holding) {
      if (!formula.holdings[holding].has(area)) continue;
      for (Formula::Score const& cell : formula.cells) {
        if (std::ssize(scores) >= most) return scores;
        auto const first = cell.points.lower_bound({holding, 0});
        if (first != cell.points.end() && first->first.first == holding) {
          scores.insert(points_in(area, cell, holding, layout));
        }
        if (cell.for_any_card.contains(holding)) scores.insert(size);
      }
    }
  }
  return scores;
}

}  // namespace

View::View(Layout const& layout, std::span<Counter const> counters, std::set<Area> whole)
    : layout_{&layout}, points_(layout.slots.size()) {
  for (Counter const& counter : counters) {
    for (Formula::Watch const& watch : counter.formula().watches) {
      for (Area const area : counter.formula().holdings[watch.holding].areas) whole.insert(area);
    }
  }
  for (Area area = 0; area < layout.by_kind.size(); ++area) {
    if (layout.by_kind[area].empty() || whole.contains(area)) continue;
    Int const classes = layout.classes_in(area);
    std::set<Values> const scores = scores_in(area, counters, layout, classes);
    if (std::ssize(scores) >= classes) {
      whole.insert(area);
      continue;
    }
    for (Values const& score : scores) {
      for (std::size_t slot = 0; slot < score.size(); ++slot) {
        if (score[slot] != 0) points_[slot].emplace_back(scores_, score[slot]);
      }
      ++scores_;
    }
  }
  sums_.resize(scores_);
  for (std::size_t slot = 0; slot < points_.size(); ++slot) {
    if (!whole.contains(layout.slots[slot].area)) continue;
    points_[slot].emplace_back(sums_.size(), 1);
    sums_.push_back(0);
  }
}

std::size_t View::number_of(Position const& position) {
  cost::scan(20 + 2 * position.size() + sums_.size() + (keys_.size() > 100'000 ? 50 : 0));
  std::ranges::fill(sums_, 0);
  for (auto const& [area, kind, count] : position) {
    std::size_t const slot = layout_->slot_of(area, kind);
    if (slot == Layout::none) continue;
    for (auto const& [sum, each] : points_[slot]) sums_[sum] = checked_add(sums_[sum], checked_multiply(each, count));
  }
  key_.assign(sums_.begin(), sums_.begin() + static_cast<std::ptrdiff_t>(scores_));
  pack(std::span{sums_}.subspan(scores_), key_);
  return keys_.number_of(key_);
}

void PositionTable::start_from(Position const& position) {
  position_ = position;
  unchanged_ = position.size();
}

Int PositionTable::number_of(std::span<Lot const> changes) {
  position_.resize(unchanged_);
  position_.insert(position_.end(), changes.begin(), changes.end());
  std::size_t const number = view_.number_of(position_);
  if (number < starts_.size()) return static_cast<Int>(number);

  cost::outcomes(number + 1);
  cost::scan(100 + position_.size() + layout_->slots.size());
  Values counts(layout_->slots.size());
  for (auto const& [area, kind, count] : position_) {
    std::size_t const slot = layout_->slot_of(area, kind);
    if (slot != Layout::none) counts[slot] = checked_add(counts[slot], count);
  }
  starts_.push_back(packed_.size());
  pack(counts, packed_);
  return static_cast<Int>(number);
}

Position PositionTable::operator[](Int number) const {
  cost::scan(50 + 2 * layout_->slots.size());
  auto word = packed_.begin() + static_cast<std::ptrdiff_t>(starts_[static_cast<std::size_t>(number)]);
  Int const bits = *word;
  Int const mask = std::numeric_limits<Int>::max() >> (word_bits - bits);
  Position position;
  position.reserve(layout_->slots.size());
  Int shift = word_bits;
  for (Lot const& slot : layout_->slots) {
    if (shift + bits > word_bits) {
      ++word;
      shift = 0;
    }
    if (Int const count = *word >> shift & mask; count > 0) position.push_back({slot.area, slot.kind, count});
    shift += bits;
  }
  return position;
}

Int Endings::number_of(std::span<Lot const> changes) {
  tab_.add(10 + evaluator_.work_of_run(0) + 3 * changes.size());
  return results_.number_of(evaluator_.run_with(changes, 0));
}

Values Endings::operator[](Int number) const {
  auto const results = results_[static_cast<Interner::Number>(number)];
  return {results.begin(), results.end()};
}

}  // namespace cards
