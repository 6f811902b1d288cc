

#include "pool_node.hpp"

namespace tabletop::detail {
namespace {

void lay_out(Pool const& pool, std::vector<Pool>& lists, Lineup::Layout& layout) {
  check_stack();
  if (auto const* const difference = as<Without>(pool)) {
    layout.emplace_back();
    lay_out(difference->a, lists, layout);
    lay_out(difference->b, lists, layout);
  } else {
    layout.emplace_back(lists.size());
    lists.push_back(pool);
  }
}

}  // namespace

Lineup::Lineup(std::span<Mix const* const> lists, Layout layout, bool highest_first) : layout_{std::move(layout)} {
  std::vector<std::pair<Int, Plan::Kind>> kinds;
  Int stride = 1;
  for (Mix const* const list : lists) {
    auto const& [plan, of_kind] = list->faces;
    for (std::size_t kind = 0; kind < of_kind.size(); ++kind) {
      kinds.emplace_back(of_kind[kind], plan.kinds[kind]).second.heap += faces_.plan.heaps.size();
    }
    faces_.plan.heaps.insert(faces_.plan.heaps.end(), plan.heaps.begin(), plan.heaps.end());
    faces_.plan.rising |= plan.rising && !highest_first;
    list_of_heap_.resize(faces_.plan.heaps.size(), lists_.size());

    Int const size = checked_sum(plan.heaps);
    if (real(stride) * (real(size) + 1) > limits::pool_variety) {
      throw LimitError{"this is past the limit on a pool's size and variety; use fewer dice or fewer pools"};
    }
    Window const window = highest_first ? reversed(list->window, size) : list->window;
    lists_.push_back({window, window.horizon(size), stride, size + 1});
    stride *= size + 1;
  }
  std::ranges::stable_sort(
      kinds, [&](auto const& a, auto const& b) { return highest_first ? a.first > b.first : a.first < b.first; });
  for (auto& [face, kind] : kinds) {
    faces_.of_kind.push_back(face);
    faces_.plan.kinds.push_back(std::move(kind));
  }
}

Lineup::Progress Lineup::advance(Progress progress, std::size_t kind, Int count) const {
  auto const& [window, horizon, stride, values] = lists_[list_of_heap_[faces_.plan.kinds[kind].heap]];
  Int const passed = horizon == 0 ? 0 : progress.passed / stride % values;
  progress.showing += window.overlap(passed, count) * stride;
  progress.passed += (std::min(passed + count, horizon) - passed) * stride;
  return progress;
}

std::span<Int const> Lineup::counts(Progress progress) const {
  counts_.clear();
  for (std::size_t at = 0; at < layout_.size();) counts_.push_back(take_count(at, progress.showing));
  return counts_;
}

Int Lineup::take_count(std::size_t& at, Int showing) const {
  if (auto const list = layout_[at++]) return showing / lists_[*list].stride % lists_[*list].values;
  Int const first = take_count(at, showing);
  return std::max<Int>(first - take_count(at, showing), 0);
}

void for_each_lineup(std::vector<Pool> const& pools, bool highest_first,
                     std::function<void(Lineup const&, BigInt const&, BigInt const&)> const& visit) {
  std::vector<Pool> lists;
  Lineup::Layout layout;
  for (Pool const& pool : pools) lay_out(pool, lists, layout);

  std::vector<Mix const*> chosen;
  auto const choose = [&](auto const& choose_next, BigInt const& weight, BigInt const& total) -> void {
    check_stack();
    if (chosen.size() == lists.size()) return visit({chosen, layout, highest_first}, weight, total);
    for_each_mix(lists[chosen.size()], [&](Mix const& mix, BigInt const& mix_weight, BigInt const& mix_total) {
      chosen.push_back(&mix);
      choose_next(choose_next, times(weight, mix_weight), times(total, mix_total));
      chosen.pop_back();
    });
  };
  choose(choose, 1, 1);
}

}  // namespace tabletop::detail
