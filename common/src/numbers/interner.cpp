#include <tabletop/numbers/interner.hpp>

#include <tabletop/limits.hpp>

#include <utility>

namespace tabletop {

/// The slot that holds the list, or else the empty one where it belongs.
std::size_t Interner::place_of(std::uint32_t hash, List list) const {
  std::size_t place = home_of(hash);
  while (slots_[place].hash != 0 && (slots_[place].hash != hash || !holds(records_[slots_[place].number], list))) {
    place = (place + 1) & (slots_.size() - 1);
  }
  return place;
}

Interner::Recent Interner::find_or_add(std::uint32_t hash, List list) {
  if (3 * size_ >= 2 * slots_.size()) grow();
  Slot& slot = slots_[place_of(hash, list)];
  if (slot.hash != 0) return {hash, slot.number, records_[slot.number]};
  if (size_ == std::numeric_limits<Number>::max() / 2) {
    throw LimitError{"this is past the limit of 2^31 states"};
  }
  auto* const record = std::pmr::polymorphic_allocator<Int>{memory_.get()}.allocate(list.size() + 1);
  *record = std::ssize(list);
  for (Int* item = record; Int const number : list) *++item = number;
  records_.push_back(record);
  slot = {hash, static_cast<Number>(size_++)};
  return {hash, slot.number, record};
}

Interner::Number Interner::fetch(std::uint32_t hash, List list) {
  Recent const found = find_or_add(hash, list);
  recent_[hash & (recent_.size() - 1)] = found;
  return found.number;
}

void Interner::grow() {
  constexpr std::size_t fits_in_cache = 1U << 14U;
  if (recent_.size() < fits_in_cache) recent_.assign(std::min(8 * slots_.size(), fits_in_cache), {});
  for (Slot const slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.hash == 0) continue;
    std::size_t place = home_of(slot.hash);
    while (slots_[place].hash != 0) place = (place + 1) & (slots_.size() - 1);
    slots_[place] = slot;
  }
}

}  // namespace tabletop
