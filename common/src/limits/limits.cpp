#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <tabletop/limits.hpp>
#include <utility>

namespace tabletop {
namespace {

thread_local Budget* current = nullptr;

constexpr double steps_between_polls = 5e6;
constexpr double most_bytes = 0x1p60;  // keeps the ledger inside 64 bits at any effort

}  // namespace

struct BudgetAccess {
  static double effort() { return current == nullptr ? 1 : current->effort_; }
  static std::string_view remedy() { return current == nullptr ? Budget::default_remedy : current->remedy_; }
  static auto const& leased() { return current->leased_; }
};

namespace {

[[noreturn]] void refuse(std::string_view name, double amount, std::string_view unit) {
  throw LimitError{fmt::format("this is past the {} limit of {:.0f} {}; ask for less, or raise it with {}", name,
                               amount, unit, BudgetAccess::remedy())};
}

[[noreturn]] void refuse_work(double effort) { refuse("work", limits::work * effort / 1e6, "million steps"); }

std::uintptr_t stack_position() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

struct Stack {
  std::uintptr_t top;  // it grows down from here
  std::size_t size;
};

Stack stack_of_thread() {
#ifdef __APPLE__
  return {reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())),
          pthread_get_stacksize_np(pthread_self())};
#else
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {stack_position(), limits::stack_bytes};
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(bottom) + size, size};
#endif
}

Stack const& own_stack() {
  thread_local Stack const stack = stack_of_thread();
  return stack;
}

std::size_t stack_used() { return own_stack().top - std::min(own_stack().top, stack_position()); }

/// What the thread has, less some room for the work between two checks and for throwing.
std::size_t usable_stack() {
  std::size_t const size = std::min<std::size_t>(own_stack().size, 256 << 20);
  return size - std::max(size / 8, std::min<std::size_t>(size / 2, 64 << 10));
}

[[noreturn]] void refuse_stack(std::string_view what, std::size_t bytes, std::string_view advice) {
  throw LimitError{
      fmt::format("{} past the stack limit of {:.3g} MiB; {}", what, static_cast<double>(bytes) / (1 << 20), advice)};
}

}  // namespace

Budget::Budget(double effort, Poll poll, std::string_view remedy)
    : effort_{effort},
      poll_{std::move(poll)},
      remedy_{remedy},
      outer_{current},
      leased_{std::make_shared<std::atomic<std::int64_t>>(0)} {
  if (!(effort > 0)) throw std::domain_error{"a budget's effort must be more than 0"};
  current = this;
}

Budget::~Budget() {
  Budget** link = &current;  // the open budgets are a list, and this one may be anywhere in it
  while (*link != nullptr && *link != this) link = &(*link)->outer_;
  if (*link == this) *link = outer_;
}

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
  std::size_t const allowed = std::min(limits::stack_bytes, usable_stack());
  if (current != nullptr && stack_used() > allowed) {
    refuse_stack("calls and brackets together are", allowed, "nest them less deeply");
  }
}

double stack_share() {
  auto const allowed = static_cast<double>(std::min(limits::stack_bytes, usable_stack()));
  return current == nullptr ? 0 : static_cast<double>(stack_used()) / allowed;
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
  bool const fits = bytes < 0 || held + bytes <= allowed;
  if (!fits) refuse("memory", allowed / (1 << 20), "MiB");

  auto const whole = static_cast<std::int64_t>(bytes);
  bytes_ += whole;
  if (leased_) leased_->fetch_add(whole, std::memory_order_relaxed);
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
