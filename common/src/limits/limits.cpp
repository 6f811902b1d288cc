#include <fmt/format.h>

#include <algorithm>
#include <tabletop/limits.hpp>
#include <utility>

namespace tabletop {
namespace {

thread_local Budget* current = nullptr;

constexpr double steps_between_polls = 5e6;
constexpr double most_bytes = 0x1p60;  // keeps the ledger inside 64 bits at any effort

[[noreturn]] void refuse(std::string_view name, double amount, std::string_view unit) {
  throw LimitError{fmt::format("this is past the {} limit of {:.0f} {}; ask for less, or raise it with --effort", name,
                               amount, unit)};
}

[[noreturn]] void refuse_work(double effort) { refuse("work", limits::work * effort / 1e6, "million steps"); }

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

}  // namespace

struct BudgetAccess {
  static double effort() { return current == nullptr ? 1 : current->effort_; }
  static auto const& leased() { return current->leased_; }
  static std::uintptr_t stack_start() { return current->stack_start_; }
};

Budget::Budget(double effort, Poll poll)
    : effort_{effort},
      poll_{std::move(poll)},
      outer_{current},
      stack_start_{outer_ == nullptr ? stack_position() : outer_->stack_start_},
      leased_{std::make_shared<std::atomic<std::int64_t>>(0)} {
  if (!(effort > 0)) throw std::domain_error{"a budget's effort must be more than 0"};
  current = this;
}

Budget::~Budget() { current = outer_; }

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
  budget->next_look_ = std::min(budget->spent_ + steps_between_polls, allowed);
  if (budget->poll_) budget->poll_(budget->share_spent());
}

namespace detail {

void check_outcomes(double count) {
  double const allowed = limits::outcomes * BudgetAccess::effort();
  if (!(count <= allowed)) refuse("outcome", allowed, "outcomes");
}

void check_stack() {
  if (current == nullptr) return;
  std::uintptr_t const here = stack_position();
  std::uintptr_t const start = BudgetAccess::stack_start();
  if (std::max(here, start) - std::min(here, start) > limits::stack_bytes) {
    throw LimitError{
        fmt::format("calls and brackets together are past the stack limit of {} MiB; nest them less deeply",
                    limits::stack_bytes >> 20)};
  }
}

Lease& Lease::operator=(Lease&& other) noexcept {
  std::swap(leased_, other.leased_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

Lease::~Lease() {
  if (leased_) leased_->fetch_sub(bytes_, std::memory_order_relaxed);
}

void Lease::grow(double bytes) {
  if (!leased_ && current != nullptr) {
    leased_ = BudgetAccess::leased();
    if (bytes_ != 0) leased_->fetch_add(bytes_, std::memory_order_relaxed);
  }
  double const allowed = std::min(limits::memory_bytes * BudgetAccess::effort(), most_bytes);
  auto const held = static_cast<double>(leased_ ? leased_->load(std::memory_order_relaxed) : bytes_);
  if (!(held + bytes <= allowed)) refuse("memory", allowed / (1 << 20), "MiB");

  auto const whole = static_cast<std::int64_t>(bytes);
  bytes_ += whole;
  if (leased_) leased_->fetch_add(whole, std::memory_order_relaxed);
}

Operation::Operation() {
  if (current == nullptr) budget_.emplace();
}

}  // namespace detail
}  // namespace tabletop
