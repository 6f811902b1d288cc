#include "memo.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool agree(Swept const& a, Swept const& b, NameSet names) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if ((names & name_at(i)) != 0 && a[i].second != b[i].second) return false;
  }
  return true;
}

Call at_setting(Call call, Swept const& setting, NameSet names) {
  for (std::size_t i = 0; i < setting.size(); ++i) {
    if ((names & name_at(i)) == 0) continue;
    call.arguments.insert(call.arguments.end(), {static_cast<Int>(i), setting[i].second});
  }
  return call;
}

/// The first names of a sweep change the most slowly, and never go back. Any others do.
bool may_come_round(NameSet names) { return (names & (names + 1)) != 0; }

/// Only of its certain arguments. A weak hash costs time and nothing else.
std::size_t hash_of(Call const& call) {
  std::size_t hash = std::hash<Expr const*>{}(call.expr);
  for (Value const& argument : call.arguments) {
    hash = hash * 1'000'003 + (argument.certain() != nullptr ? static_cast<std::size_t>(*argument.certain()) : 0);
  }
  return hash;
}

}  // namespace

Int const* Memo::read(std::string_view name) {
  auto const found = std::ranges::find(*setting_, name, &Swept::value_type::first);
  if (found == setting_->end()) return nullptr;
  reads_ |= name_at(found - setting_->begin());
  return &found->second;
}

bool Memo::agrees_with(Swept const& setting, NameSet names) const { return agree(setting, *setting_, names); }

Memo::Result const* Memo::find(Call const& key) {
  std::size_t const hash = hash_of(key);
  auto& recent = recent_.at(hash % recent_.size());
  if (recent == nullptr || recent->first.first != hash || std::is_neq(recent->first.second <=> key)) {
    auto const found = latest_.find(std::pair<std::size_t, Call const&>{hash, key});
    if (found == latest_.end()) return nullptr;
    recent = &*found;
  }
  return &recent->second;
}

Value const* Memo::recall(Call const& key) {
  Result const* const found = find(key);
  if (found == nullptr) return nullptr;
  auto const& [latest, reads, setting] = *found;
  Value const* value = &latest;
  if (reads != 0 && !agree(*setting, *setting_, reads)) {
    if (!may_come_round(reads)) return nullptr;
    auto const earlier = earlier_.find(at_setting(key, *setting_, reads));
    if (earlier == earlier_.end()) return nullptr;
    value = &earlier->second;
  }
  reads_ |= reads;
  cutoff->risk += value->risk;
  return value;
}

void Memo::remember(Call const& key, Value const& value) {
  make_room(bytes_in(value));
  latest_.insert_or_assign({hash_of(key), key}, Result{value, reads_, setting_});
  if (may_come_round(reads_)) earlier_.insert_or_assign(at_setting(key, *setting_, reads_), value);
}

bool Memo::is_new(Call const& key) {
  make_room(seen_.contains(key) ? 0 : bytes_in(0));
  return seen_.insert(key).second;
}

RunningTotals const& Memo::running_totals(DieRoll const& roll) {
  void const* const identity = &*roll.begin();  // which no other roll can take, since the totals keep this one alive
  if (!totals_.contains(identity)) make_room(bytes_in(roll));
  return totals_.try_emplace(identity, roll).first->second;
}

/// Forgetting costs only time, whereas a deep recursion's results could fill all the memory allowed.
void Memo::make_room(double bytes) {
  if (bytes_ > limits::memory_bytes / 4) {
    latest_.clear();
    recent_ = {};
    earlier_.clear();
    seen_.clear();
    totals_.clear();
    bytes_ = 0;
  }
  bytes_ += bytes;
}

}  // namespace dice
