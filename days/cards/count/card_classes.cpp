#include "card_classes.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// Tells apart whatever either of them does. An empty partition does not look at the cards at all.
void refine(Partition& partition, Partition const& other) {
  if (other.empty()) return;
  partition = partition.empty() ? other : refined(partition, [&](std::size_t kind) { return other[kind]; });
}

/// Goes from the end of a line to its start, and gathers how finely each area is looked at.
class Interest {
 public:
  Interest(Script const& script, Situation const& situation)
      : start_{start_of(situation)}, in_play_(situation.deck->kinds().size()), areas_(script.areas) {
    for (Lot const& lot : start_) in_play_[lot.kind] = in_play_[lot.kind] || lot.area < area::first_pile;
    for (Move const& move : script.moves) {
      if (move.transfer() == nullptr || move.transfer()->from) continue;
      for (Transfer::Item const& item : move.transfer()->items) {
        for (std::size_t const kind : item.kinds) in_play_[kind] = true;
      }
    }
  }

  void add(Counter const& counter) {
    for (std::size_t i = 0; Holding const& holding : counter.formula().holdings) {
      Partition const partition = counter.partition(i++);
      for (Area const area : holding.areas) refine(areas_[area], partition);
    }
  }

  void look_back_at(Take const& take) {
    areas_[take.from].resize(in_play_.size());
    for (Area const to : take.to) refine(areas_[take.from], areas_[to]);
  }

  /// A pile has no cards before its own move.
  void forget_pile_of(Take const& take) {
    for (Area const to : take.to) {
      if (to >= area::first_pile) areas_[to].clear();
    }
  }

  void look_back_at(Transfer const& transfer) {
    if (transfer.empties) {
      areas_[*transfer.from] = areas_[transfer.to];
      return;
    }
    Partition outside;
    Partition& from = transfer.from ? areas_[*transfer.from] : outside;
    refine(from, areas_[transfer.to]);
    from.resize(in_play_.size());
    // The last item comes first, since an earlier one decides what is left for it.
    for (Transfer::Item const& item : transfer.items | std::views::reverse) look_back_at(item, from);
  }

  [[nodiscard]] Layout layout() const {
    Layout layout{{}, std::vector<std::vector<std::size_t>>(areas_.size())};
    for (Area area = 0; area < areas_.size(); ++area) {
      if (areas_[area].empty()) continue;
      cost::visit(in_play_.size());
      std::vector<bool> can_be_there = in_play_;
      for (Lot const& lot : start_) can_be_there[lot.kind] = can_be_there[lot.kind] || lot.area == area;
      std::vector<std::size_t> slot_of_class(in_play_.size(), Layout::none);
      layout.by_kind[area] = slot_of_class;
      for (std::size_t kind = 0; kind < can_be_there.size(); ++kind) {
        if (!can_be_there[kind]) continue;
        std::size_t& slot = slot_of_class[areas_[area][kind]];
        if (slot == Layout::none) {
          slot = layout.slots.size();
          layout.slots.push_back({area, kind, 0});
        }
        layout.by_kind[area][kind] = slot;
      }
    }
    return layout;
  }

 private:
  void look_back_at(Transfer::Item const& item, Partition& from) const {
    Partition members(from.size());
    std::set<std::size_t> classes;
    for (auto const kind : item.kinds) {
      members[kind] = 1;
      if (in_play_[kind]) classes.insert(from[kind]);
    }
    if (item.some_of != nullptr && classes.size() > 1) {
      item.some_of->place.fail(
          fmt::format("the rest of the line tells the cards of {} apart, so it matters which go; name them one by one, "
                      "or write 'all'",
                      quote(item.some_of->text)));
    }
    refine(from, members);
  }

  Position start_;
  std::vector<bool> in_play_;  // for each kind, whether a move can meet it
  std::vector<Partition> areas_;
};

}  // namespace

std::vector<Layout> layouts_of(Script const& script, std::span<Counter const> counters, Situation const& situation) {
  std::vector<Layout> layouts(counters.size());
  Interest interest{script, situation};
  interest.add(counters.back());
  layouts.back() = interest.layout();
  for (std::size_t i = script.moves.size(); i-- > 0;) {
    Move const& move = script.moves[i];
    bool const judges_on_the_way = move.take() != nullptr && !move.stops(Take::Stop::AtCount);
    if (judges_on_the_way) interest.add(counters[i]);
    if (move.take() != nullptr) interest.look_back_at(*move.take());
    if (move.transfer() != nullptr) interest.look_back_at(*move.transfer());
    if (!judges_on_the_way) interest.add(counters[i]);
    layouts[i] = interest.layout();
    if (move.take() != nullptr) interest.forget_pile_of(*move.take());
  }
  return layouts;
}

}  // namespace cards
