#include <fmt/format.h>

#include <algorithm>
#include <tabletop/limits.hpp>
#include <utility>

#include "system.hpp"

namespace tabletop {
namespace {

thread_local Budget* current = nullptr;

constexpr double steps_between_polls = 5e6;
constexpr double steps_between_looks = 5e5;

}  // namespace

struct BudgetAccess {
  static double effort() { return current == nullptr ? 1 : current->effort_; }
  static std::string_view remedy() { return current == nullptr ? Budget::default_remedy : current->remedy_; }
  static double spent() { return current == nullptr ? 0 : current->spent_; }
  static void check_memory(double coming);
};

namespace {

[[noreturn]] void refuse(std::string_view name, double amount, std::string_view unit) {
  throw LimitError{fmt::format("this is past the {} limit of {:.0f} {}; ask for less, or raise it with {}", name,
                               amount, unit, BudgetAccess::remedy())};
}

[[noreturn]] void refuse_work(double effort) { refuse("work", limits::work * effort / 1e6, "million steps"); }

/// Worked out once, since every node of a tree asks.
std::size_t allowed_stack() {
  thread_local constinit std::size_t allowed = 0;
  if (allowed == 0) allowed = std::min(limits::stack_bytes, detail::usable_stack());
  return allowed;
}

[[noreturn]] void refuse_stack(std::string_view what, std::size_t bytes, std::string_view advice) {
  throw LimitError{
      fmt::format("{} past the stack limit of {:.3g} MiB; {}", what, static_cast<double>(bytes) / (1 << 20), advice)};
}

}  // namespace

void BudgetAccess::check_memory(double coming) {
  double used = 0;
  if (current != nullptr) {
    double const now = detail::memory_in_use();
    current->memory_at_start_ = current->memory_at_start_.value_or(now);
    used = now - *current->memory_at_start_;
    current->most_memory_ = std::max(current->most_memory_, used);
  }
  double const allowed = limits::memory_bytes * effort();
  if (!(used + coming <= allowed)) refuse("memory", allowed / (1 << 20), "MiB");
}

Budget::Budget(double effort, Poll poll, std::string_view remedy)
    : effort_{effort}, poll_{std::move(poll)}, remedy_{remedy}, outer_{current} {
  if (!(effort > 0)) throw std::domain_error{"a budget's effort must be more than 0"};
  current = this;
}

Budget::Budget(Budget& payer, double effort) : Budget{effort, payer.poll_, payer.remedy_} { is_share_ = true; }

Budget Budget::of_spare_work(double share, double most_effort) {
  if (current == nullptr) return Budget{std::min(share, most_effort)};
  return Budget{*current, std::min(current->effort_ * (1 - current->share_spent()) * share, most_effort)};
}

Budget::~Budget() {
  if (is_share_ && outer_ != nullptr) outer_->spent_ += std::min(spent_, limits::work * effort_);
  Budget** link = &current;  // the open budgets are a list, and this one may be anywhere in it
  while (*link != nullptr && *link != this) link = &(*link)->outer_;
  if (*link == this) *link = outer_;
  if (most_memory_ > limits::memory_bytes * effort_ / 16) detail::release_free_memory();
}

double share_spent() { return current == nullptr ? 0 : current->share_spent(); }

void charge(double steps) {
  Budget* const budget = current;
  if (budget == nullptr) {
    if (!(steps <= limits::work)) refuse_work(1);
    return;
  }
  budget->spent_ += steps;
  if (budget->spent_ < budget->next_look_) return;

  double const allowed = limits::work * budget->effort_;
  if (!(budget->spent_ <= allowed)) refuse_work(budget->effort_);
  // A short operation never looks, since that takes a call to the system.
  double const interval = steps_between_looks * std::min(budget->effort_, 1.0);
  if (std::exchange(budget->next_look_, std::min(budget->spent_ + interval, allowed)) > 0) {
    BudgetAccess::check_memory(0);
  }
  if (budget->spent_ < budget->next_poll_) return;
  budget->next_poll_ = budget->spent_ + steps_between_polls;
  if (budget->poll_) budget->poll_(budget->share_spent());
}

Forecast::Forecast(std::size_t items) : left_{static_cast<double>(items)}, spent_before_{BudgetAccess::spent()} {}

void Forecast::advance(std::size_t items) {
  done_ += static_cast<double>(items);
  left_ -= static_cast<double>(items);
  double const spent = BudgetAccess::spent() - spent_before_;
  // A short stretch says little, and a costly start may mislead even then. So only half of the forecast counts.
  if (spent > steps_between_polls) detail::check_work(spent / done_ * left_ / 2);
}

namespace detail {

void check_outcomes(double count) {
  double const allowed = limits::outcomes * BudgetAccess::effort();
  if (!(count <= allowed)) refuse("outcome", allowed, "outcomes");
}

void check_stack() {
  std::size_t const allowed = allowed_stack();
  if (current != nullptr && stack_used() > allowed) {
    refuse_stack("calls and brackets together are", allowed, "nest them less deeply");
  }
}

bool has_room_for(double steps, double bytes) {
  return BudgetAccess::spent() + steps <= limits::work * BudgetAccess::effort() &&
         bytes <= limits::memory_bytes * BudgetAccess::effort();
}

void check_work(double steps) {
  if (!has_room_for(steps, 0)) refuse_work(BudgetAccess::effort());
}

void check_room(double bytes) {
  if (!(bytes < limits::memory_bytes * BudgetAccess::effort() / 256)) BudgetAccess::check_memory(bytes);
}

Operation::Operation() {
  if (current == nullptr) {
    budget_.emplace();
  } else if (stack_used() > usable_stack()) {
    refuse_stack("this recursion is", usable_stack(), "a rule that can go on for ever needs repeat_until");
  }
}

}  // namespace detail
}  // namespace tabletop
