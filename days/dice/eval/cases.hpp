// One of several values, by chance.
#pragma once

#include "value.hpp"

#include <map>

namespace dice {

/// The result is a pool only if all the cases are, and it is Conditioned if any is. Their shares must add up to 1.
class Cases {
 public:
  explicit Cases(Demand demand) : demand_{demand == Demand::Dice ? demand : Demand::Total} {}

  /// The value's risk must have been counted once, in full. It is then weighed by the share.
  void add(Value const& value, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  Value finish();

 private:
  template <class Roll>
  struct Case {
    Roll roll;
    tabletop::BigInt weight, total;
  };

  void add_weighed(Value const& value, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  void add_total(tabletop::DieRoll const& roll, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  Value finish_ordinary();
  Value finish_kept();

  Demand demand_;
  Value::Restriction restriction_ = Value::Restriction::None;
  std::optional<OutcomeType*> type_;  // once there is an ordinary case
  std::vector<Case<tabletop::Pool>> pools_;
  std::optional<Case<tabletop::DieRoll>> latest_;  // not yet among the totals
  tabletop::Mixture<Int> totals_;
  std::map<tabletop::Endless, tabletop::Rational> endless_;  // with their shares
  tabletop::Rational rejected_;                              // the share in which the condition of a `given` fails
};

}  // namespace dice
