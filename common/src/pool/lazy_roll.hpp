// A lazy roll: what has been asked about one Roll. A new question splits the present case: the first answer is taken
// now, and the others wait their turn. So a roll is only ever split as finely as its uses need. Asking 20d6 for its
// sixes makes 21 cases, and only those in which its total is then asked for are split further.
#pragma once

#include "pool_node.hpp"
#include "query.hpp"

namespace tabletop::detail {

class LazyRoll {
 public:
  explicit LazyRoll(Pool pool);

  Int answer(PoolQuery const& what);
  DiceGroups const& groups();

  /// Moves to the next case, or says that there is none.
  bool next();
  void close();

  [[nodiscard]] bool is_listed() const { return !asked_.empty() && asked_.back().of == PoolQuery::Of::EveryDie; }
  [[nodiscard]] Pool const& pool() const { return pool_; }
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] BigInt const& weight() const { return path_.empty() ? one_ : path_.back().at->weight; }
  [[nodiscard]] BigInt const& total() const { return path_.empty() ? one_ : path_.back().joint->total(); }

 private:
  using Joint = Dist<std::vector<Int>>;

  /// The answers to one question that agree with those before it.
  struct Branch {
    Joint const* joint;
    decltype(std::declval<Joint>().begin()) at, end;
  };

  Joint const& joint();
  Dist<DiceGroups> const& listing();

  Pool pool_;
  std::uint64_t serial_;  // names the present case, so that dice from an earlier one can be refused
  std::vector<PoolQuery> asked_;
  std::vector<Branch> path_;
  std::map<std::vector<PoolQuery>, Joint> joints_;
  std::optional<Dist<DiceGroups>> listing_;
  BigInt one_ = 1;
};

/// Throws `std::logic_error` if the roll has moved on from these dice.
LazyRoll& lazy_roll_of(CaseDice const& dice);

}  // namespace tabletop::detail
