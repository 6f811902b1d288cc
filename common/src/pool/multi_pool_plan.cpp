

#include "pool_node.hpp"

#include <tabletop/totals.hpp>

namespace tabletop::detail {
namespace {

void lay_out(Pool const& pool, std::vector<Pool>& lists, MultiPoolPlan::PoolTree& tree) {
  check_stack();
  if (auto const* const difference = as<Without>(pool)) {
    tree.emplace_back();
    lay_out(difference->a, lists, tree);
    lay_out(difference->b, lists, tree);
  } else {
    tree.emplace_back(lists.size());
    lists.push_back(pool);
  }
}

}  // namespace

MultiPoolPlan::MultiPoolPlan(std::span<SinglePoolPlan const* const> lists, PoolTree tree, bool highest_first)
    : tree_{std::move(tree)} {
  std::vector<std::pair<Int, Plan::Kind>> kinds;
  Int stride = 1;
  for (SinglePoolPlan const* const list : lists) {
    auto const& [plan, of_kind] = list->faces;
    for (std::size_t kind = 0; kind < of_kind.size(); ++kind) {
      kinds.emplace_back(of_kind[kind], plan.kinds[kind]).second.heap += faces_.plan.heaps.size();
    }
    faces_.plan.heaps.insert(faces_.plan.heaps.end(), plan.heaps.begin(), plan.heaps.end());
    faces_.plan.rising |= plan.rising && !highest_first;
    list_of_heap_.resize(faces_.plan.heaps.size(), lists_.size());

    Int const size = sum(plan.heaps);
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

MultiPoolPlan::Progress MultiPoolPlan::advance(Progress progress, std::size_t kind, Int count) const {
  auto const& [window, horizon, stride, values] = lists_[list_of_heap_[faces_.plan.kinds[kind].heap]];
  Int const passed = horizon == 0 ? 0 : progress.passed / stride % values;
  progress.showing += window.overlap(passed, count) * stride;
  progress.passed += (std::min(passed + count, horizon) - passed) * stride;
  return progress;
}

std::span<Int const> MultiPoolPlan::counts(Progress progress) const {
  counts_.clear();
  for (std::size_t at = 0; at < tree_.size();) counts_.push_back(take_count(at, progress.showing));
  return counts_;
}

Int MultiPoolPlan::take_count(std::size_t& at, Int showing) const {
  if (auto const list = tree_[at++]) return showing / lists_[*list].stride % lists_[*list].values;
  Int const first = take_count(at, showing);
  return std::max<Int>(first - take_count(at, showing), 0);
}

void for_each_plan(std::vector<Pool> const& pools, bool highest_first,
                   std::function<void(MultiPoolPlan const&, BigInt const&, BigInt const&)> const& visit) {
  std::vector<Pool> lists;
  MultiPoolPlan::PoolTree tree;
  for (Pool const& pool : pools) lay_out(pool, lists, tree);

  std::vector<SinglePoolPlan const*> chosen;
  auto const choose = [&](auto const& choose_next, BigInt const& weight, BigInt const& total) -> void {
    check_stack();
    if (chosen.size() == lists.size()) return visit({chosen, tree, highest_first}, weight, total);
    for_each_single_plan(lists[chosen.size()],
                         [&](SinglePoolPlan const& mix, BigInt const& mix_weight, BigInt const& mix_total) {
                           chosen.push_back(&mix);
                           choose_next(choose_next, times(weight, mix_weight), times(total, mix_total));
                           chosen.pop_back();
                         });
  };
  choose(choose, 1, 1);
}

}  // namespace tabletop::detail
