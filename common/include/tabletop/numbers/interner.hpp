// Interning: each distinct list of integers gets a number, which can then stand for it.
#pragma once

#include <tabletop/numbers/integer.hpp>

#include <bit>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace tabletop {

/// A hash table with linear probing. There may be tens of millions of lists, so most of the time would go on waiting
/// for memory: the latest lists are also kept in a small table, and the others can be fetched ahead. Numbers count
/// from 0.
class Interner {
 public:
  using List = std::span<Int const>;
  using Number = std::uint32_t;

  Number number_of(List list) {
    std::uint32_t const hash = hash_of(list);
    Recent const& recent = recent_[hash & (recent_.size() - 1)];
    return recent.is(hash, list) ? recent.number : fetch(hash, list);
  }

  /// The number of a list that was used lately. For any other it gives nothing, and makes a later `number_of` quicker.
  [[nodiscard]] std::optional<Number> number_if_near(List list) const {
    std::uint32_t const hash = hash_of(list);
    Recent const& recent = recent_[hash & (recent_.size() - 1)];
    if (recent.is(hash, list)) return recent.number;
    __builtin_prefetch(&slots_[home_of(hash)]);
    return std::nullopt;
  }

  [[nodiscard]] bool contains(List list) const { return slots_[place_of(hash_of(list), list)].hash != 0; }
  /// Lists never move.
  List operator[](Number number) const { return list_at(records_[number]); }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  using Record = Int const*;  // the length of a list, and then its items

  struct Slot {
    std::uint32_t hash = 0;  // which no list has
    Number number = 0;
  };
  struct Recent {
    [[nodiscard]] bool is(std::uint32_t other_hash, List list) const {
      return hash == other_hash && holds(record, list);
    }

    std::uint32_t hash = 0;
    Number number = 0;
    Record record = nullptr;
  };

  static List list_at(Record record) { return {record + 1, static_cast<std::size_t>(*record)}; }

  static std::uint32_t hash_of(List list) {
    constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
    std::uint64_t sum = 1;
    for (Int const item : list) sum = std::rotl(sum, 21) ^ (static_cast<std::uint64_t>(item) * golden);
    std::uint64_t const hash = (sum ^ (sum >> 29U)) * golden;
    return std::max(static_cast<std::uint32_t>(hash >> 32U), 1U);
  }

  static bool holds(Record record, List list) {
    if (*record != std::ssize(list)) return false;
    Int differences = 0;
    for (Int const item : list) differences |= item ^ *++record;
    return differences == 0;
  }

  [[nodiscard]] std::size_t home_of(std::uint32_t hash) const { return hash * slots_.size() >> 32U; }
  [[nodiscard]] std::size_t place_of(std::uint32_t hash, List list) const;
  Number fetch(std::uint32_t hash, List list);
  Recent find_or_add(std::uint32_t hash, List list);
  void grow();

  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
  std::deque<Record> records_;
  std::size_t size_ = 0;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<Recent> recent_ = std::vector<Recent>(16);
};

}  // namespace tabletop
