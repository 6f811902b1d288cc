// One of several values, by chance.
#pragma once

#include "value.hpp"

namespace dice {

/// The result is a pool only if all the cases are, and it is steps if any is. Their shares must add up to 1.
class Cases {
 public:
  explicit Cases(Demand demand) : demand_{demand} {}

  /// The value's risk must have been counted once, in full. It is then weighed by the share.
  void add(Value value, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  Value finish();

 private:
  template <class Roll>
  struct Case {
    Roll roll;
    tabletop::BigInt weight, total;
  };

  void add_step(Transition&& step, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  void merge_steps();
  void add_total(tabletop::DieRoll const& roll, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  Value finish_ordinary();

  Demand demand_;
  Value::Restriction restriction_ = Value::Restriction::None;
  std::optional<OutcomeType*> type_;  // once there is an ordinary case
  std::vector<Case<tabletop::Pool>> pools_;
  std::optional<Case<tabletop::DieRoll>> latest_;  // not yet among the totals
  tabletop::Mixture<Int> totals_;
  Deferred steps_{{}, 1};  // over the total of all the cases. An endless roll is among them, as a step that ends
  std::size_t next_merge_ = 32;
};

}  // namespace dice
