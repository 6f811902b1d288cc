#include "lazy_roll.hpp"

namespace tabletop {

using namespace detail;

namespace {

std::uint64_t new_serial() {
  thread_local std::uint64_t last = 0;
  return ++last;
}

}  // namespace

LazyRoll::LazyRoll(Pool pool) : pool_{std::move(pool)}, serial_{new_serial()} {}

Int LazyRoll::answer(PoolQuery const& what) {
  if (auto const found = std::ranges::find(asked_, what); found != asked_.end()) {
    return path_[static_cast<std::size_t>(found - asked_.begin())].at->outcome.back();
  }
  if (is_listed()) return walk_queries(groups(), {&what, 1}).min().front();

  std::vector<Int> const so_far = path_.empty() ? std::vector<Int>{} : path_.back().at->outcome;
  asked_.push_back(what);
  Joint const* all = nullptr;
  try {
    all = &joint();
  } catch (...) {
    asked_.pop_back();
    throw;
  }
  auto const at = std::ranges::lower_bound(*all, so_far, {}, &Weighted<std::vector<Int>>::outcome);
  auto const end = std::partition_point(at, all->end(), [&](auto const& entry) {
    return std::equal(so_far.begin(), so_far.end(), entry.outcome.begin());
  });
  path_.push_back({all, at, end});
  return at->outcome.back();
}

DiceGroups const& LazyRoll::groups() {
  Int const index = answer({PoolQuery::Of::EveryDie});
  return (listing().begin() + index)->outcome;
}

Dist<DiceGroups> const& LazyRoll::listing() {
  if (!listing_) listing_ = rolls_of(pool_);
  return *listing_;
}

LazyRoll::Joint const& LazyRoll::joint() {
  if (auto const found = joints_.find(asked_); found != joints_.end()) return found->second;
  if (asked_.back().of != PoolQuery::Of::EveryDie) {
    return joints_.emplace(asked_, query_together(pool_, asked_)).first->second;
  }

  // The answer to "every die" is a place in the listing.
  Weights<std::vector<Int>> result;
  Int index = 0;
  for (auto const& [dice, weight] : listing()) {
    std::vector<Int> answers = walk_queries(dice, std::span{asked_}.first(asked_.size() - 1)).min();
    answers.push_back(index++);
    result.add(answers, weight);
  }
  return joints_.emplace(asked_, result.finish()).first->second;
}

bool LazyRoll::next() {
  serial_ = new_serial();
  while (!path_.empty() && ++path_.back().at == path_.back().end) {
    path_.pop_back();
    asked_.pop_back();
  }
  return !path_.empty();
}

void LazyRoll::close() {
  serial_ = 0;
  path_.clear();
  joints_.clear();
  listing_.reset();
}

LazyRoll& detail::lazy_roll_of(CaseDice const& dice) {
  if (dice.serial != dice.roll->serial()) throw std::logic_error{"these dice belong to a roll that has moved on"};
  return *dice.roll;
}

Roll::Roll(Pool const& pool) : lazy_{std::make_shared<LazyRoll>(pool)} {}

Roll::~Roll() { lazy_->close(); }

Pool Roll::dice() const {
  Pool const& pool = lazy_->pool();
  return as<CaseDice>(unkept(pool)) != nullptr ? pool
                                               : PoolNode::make(CaseDice{lazy_->serial(), lazy_}, summary_of(pool));
}

Pool Roll::lasting(Pool const& pool) const {
  check_stack();
  if (auto const* dice = as<CaseDice>(pool); dice != nullptr && dice->roll == lazy_) {
    return pool_of(dice_groups_of(pool), pool);
  }
  if (auto const* kept = as<Kept>(pool)) {
    Pool inner = lasting(kept->pool);
    PoolSummary summary = summary_of(pool);
    summary.depth = summary_of(inner).depth;
    return PoolNode::make(Kept{std::move(inner), kept->keep}, std::move(summary));
  }
  if (auto const* difference = as<Without>(pool)) return without(lasting(difference->a), lasting(difference->b));
  return map_parts(pool, [&](Pool const& part) { return lasting(part); }).value_or(pool);
}

BigInt const& Roll::weight() const { return lazy_->weight(); }
BigInt const& Roll::total() const { return lazy_->total(); }
bool Roll::next() { return lazy_->next(); }

}  // namespace tabletop
