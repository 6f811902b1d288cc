#include <tabletop/pool/walk.hpp>

namespace tabletop::detail {
namespace {

Int capped(BigInt const& value, Int most) { return value < big(most) ? value.get_si() : most; }

/// The first of the ways `C(copies, least)` to `C(copies, most)`, or any number in its place that keeps them all whole.
/// Only their ratios matter, and 500,000 cards of one kind would otherwise take a number of 600,000 digits.
BigInt first_way(Int copies, Int least, Int most) {
  if (most - least > std::min(least, copies - least) / 8) return binomial(copies, least);
  BigInt divisors = 1;
  for (Int count = least; count < most; ++count) divisors = times(divisors, big(count + 1));
  return divisors;
}

}  // namespace

Walker::Walker(Plan const& plan) : plan_{&plan} {
  charge(300 * real(plan.heaps.size()) + 100 * real(plan.kinds.size()));
  for (Int const size : plan.heaps) heaps_.push_back({.size = size, .ahead = {}, .completions = {}});
  for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
    Heap& heap = heaps_[plan.kinds[kind].heap];
    heap.in_key = heap.ahead != 0 || !plan.replace;
    heap.ahead += plan.kinds[kind].weight;
    heap.last_kind = kind;
  }

  Int stride = 1;
  for (Heap& heap : heaps_) {
    if (plan.replace) {
      weight_words_ += words_of_power(heap.ahead, heap.size) - 0.5;
    } else if (!plan.kinds.empty()) {
      Int const others = heap.ahead.get_si() - std::ranges::max(plan.kinds, {}, &Plan::Kind::weight).weight.get_si();
      weight_words_ += std::min(words_of_binomial(heap.ahead.get_si(), heap.size),
                                words_of_power(heap.ahead, 9 * std::min(others, heap.size)));
    }
    if (!heap.in_key) continue;
    heap.stride = stride;
    if (real(stride) * (real(heap.size) + 1) > limits::pool_variety) {
      throw LimitError{"this is past the limit on a pool's size and variety; use fewer dice or fewer kinds"};
    }
    stride *= heap.size + 1;
  }
}

void Walker::visit(std::size_t kind) {
  if (heap_ != nullptr) {
    heap_->ahead -= plan_->kinds[kind_].weight;
    heap_->behind += plan_->kinds[kind_].weight;
    heap_->completions.clear();
    heap_->rolls_of_waiting = 0;
  }
  kind_ = kind;
  auto const& [heap, weight, waiting, ending] = plan_->kinds[kind];
  heap_ = &heaps_[heap];
  heap_->waiting = plan_->rising ? 0 : waiting;
  Int const size = heap_->size;
  copies_ = plan_->replace ? size : capped(weight, size);
  if (!plan_->replace) {
    room_after_ = capped(heap_->ahead - weight, size);
  } else if (kind == heap_->last_kind) {
    room_after_ = 0;
  } else {
    room_after_ = plan_->rising ? size - ending : size;
  }
  least_ = plan_->replace ? 0 : size - room_after_ - capped(heap_->behind, size - room_after_);
  bytes_ = 0;
  ways_.clear();
  charge(200);
}

Int Walker::left(Heap const& heap, Int key) {
  if (!heap.in_key) return heap.size;
  return heap.size - heap.waiting - (heap.stride == 1 && key <= heap.size ? key : key / heap.stride % (heap.size + 1));
}

std::pair<Int, Int> Walker::counts(Row const& row) {
  Int fewest = heap_->size;
  Int most = 0;
  left_.clear();
  charge(10 * real(row.size()));
  for (auto const& entry : row) {
    Int const remaining = left_.emplace_back(left(*heap_, entry.first));
    fewest = std::min(fewest, std::max<Int>(remaining - room_after_, 0));
    most = std::max(most, std::min(remaining, copies_));
  }
  return {fewest, most};
}

/// `C(left, count) weight^count` for dice and `C(copies, count)` for cards, each row of the table made when first
/// needed.
inline BigInt const& Walker::ways(Int left, Int count) {
  auto const index = static_cast<std::size_t>(plan_->replace ? heap_->size - left : 0);
  bool const known = index < ways_.size() && count - least_ < std::ssize(ways_[index]);
  return known ? ways_[index][static_cast<std::size_t>(count - least_)] : find_ways(left, count);
}

BigInt const& Walker::find_ways(Int left, Int count) {
  BigInt const& weight = plan_->kinds[kind_].weight;
  bool const replace = plan_->replace;
  if (replace && room_after_ == 0 && !plan_->rising) return only_way_ = power(weight, count);

  auto const index = static_cast<std::size_t>(replace ? heap_->size - left : 0);
  if (index >= ways_.size()) {
    ways_.resize(index + 1);
  }
  auto& table = ways_[index];
  if (table.empty()) table.push_back(replace ? 1 : first_way(weight.get_si(), least_, copies_));
  while (std::ssize(table) <= count - least_) {
    double const size = words(table.back()) + words(weight);
    charge(70 + 6 * size + price::multiply(size, words(weight)));
    BigInt next = replace ? table.back() * weight : table.back();
    // Going up, the dice on this face are chosen among all that are used by now and are large enough to show it.
    Int const fewer = least_ + std::ssize(table) - 1;
    Int const rising = heap_->size - left - plan_->kinds[kind_].waiting + 2 * fewer + 1;
    Int const available = replace ? left : weight.get_si();
    next_binomial(next, plan_->rising ? rising : available, fewer);
    table.push_back(std::move(next));
  }
  return table.back();
}

void Walker::spread(Row const& from, Int count, Row& to) {
  constexpr double cache_bytes = 1 << 19;
  double const fetch = most_bytes_ < cache_bytes ? 6 : 20 + 3 * weight_words_;
  double work = 3 * real(from.size());
  double grown = 0;
  Products products;
  auto target = to.begin();
  auto left = left_.begin();
  for (auto const& [key, weight] : from) {
    Int const remaining = *left++;
    if (count > remaining || remaining - count > room_after_) continue;

    // Both rows are in order, and mostly without gaps.
    Int const next_key = key + count * heap_->stride;
    for (int tries = 0; tries < 4 && target != to.end() && target->first < next_key; ++tries) ++target;
    if (target != to.end() && target->first < next_key) {
      target = std::ranges::lower_bound(target, to.end(), next_key, {}, &Row::value_type::first);
      work += 20;
    }
    if (target == to.end() || target->first != next_key) {
      work += 90 + 4 * weight_words_ + 3 * real(to.end() - target);
      grown += 24 + bytes_of_weight(weight_words_);
      target = to.emplace(target, next_key, BigInt{});
    }
    products.add(target->second, weight, ways(remaining, count));
    ++target;
  }
  charge(work + products.work(fetch));
  most_bytes_ = std::max(most_bytes_, bytes_ += grown);
}

/// The dice that wait at the heap's next kind come in at its later ones, each with the faces that are left by then.
void Walker::prepare_completions(Heap& heap) {
  heap.rolls_of_waiting = 1;
  BigInt ahead = heap.ahead;
  std::optional<Int> waiting;
  for (Plan::Kind const& kind : std::span{plan_->kinds}.subspan(kind_, heap.last_kind + 1 - kind_)) {
    if (&heaps_[kind.heap] != &heap) continue;
    if (!waiting) heap.waiting = kind.waiting;
    heap.rolls_of_waiting = times(heap.rolls_of_waiting, power(ahead, waiting.value_or(kind.waiting) - kind.waiting));
    if (kind.waiting == 0) break;
    waiting = kind.waiting;
    ahead -= kind.weight;
  }
}

BigInt Walker::complete(Row const& row) {
  BigInt sum;
  for (auto const& [key, weight] : row) {
    BigInt product = weight;
    for (Heap& heap : heaps_) {
      if (heap.last_kind < kind_) continue;
      if (heap.rolls_of_waiting == 0) prepare_completions(heap);
      Int const remaining = left(heap, key);
      auto [known, fresh] = heap.completions.try_emplace(remaining);
      if (fresh) {
        known->second = plan_->replace ? power(heap.ahead, remaining) : binomial(heap.ahead.get_si(), remaining);
        known->second *= heap.rolls_of_waiting;
      }
      charge(50 + price::multiply(words(product), words(known->second)));
      product *= known->second;
    }
    sum += product;
  }
  return sum;
}

Walk::Walk(Plan const& plan, std::vector<BigInt> weights) : walker_{plan}, next_rows_(weights.size()) {
  for (std::size_t state = 0; state < weights.size(); ++state) {
    next_rows_[state].emplace_back(0, std::move(weights[state]));
  }
}

void Walk::visit(std::size_t kind) {
  walker_.visit(kind);
  rows_ = std::exchange(next_rows_, {});
}

BigInt Walk::finish(std::size_t state) { return walker_.complete(rows_[state]); }

void Walk::add(std::size_t state, Int count, std::size_t next, BigInt const& weight) {
  if (weight == 1) return add(state, count, next);
  Row scaled;
  scaled.reserve(rows_[state].size());
  for (auto const& [key, ways] : rows_[state]) scaled.emplace_back(key, times(ways, weight));
  walker_.spread(scaled, count, row_of_next(next));
}

std::vector<BigInt> Walk::weights() {
  std::vector<BigInt> all;
  all.reserve(next_rows_.size());
  for (Row& row : next_rows_) all.push_back(row.empty() ? 0 : std::move(row.front().second));
  return all;
}

}  // namespace tabletop::detail
