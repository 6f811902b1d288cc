// Memoisation: what the evaluator has worked out already, and for which values of a sweep's names that holds.
#pragma once

#include <tabletop/shortcuts.hpp>

#include "value.hpp"

#include <set>

namespace dice {

using tabletop::Swept;

/// A result holds for as long as the swept names that were read on the way to it keep their values.
class Memo {
 public:
  /// Every setting must outlive the memo.
  explicit Memo(Swept const& setting) : setting_{&setting} {}

  void sweep_to(Swept const& setting) {
    if (std::exchange(setting_, &setting) != &setting) chances_given_.clear();
  }
  [[nodiscard]] std::size_t size() const { return latest_.size(); }

  /// The present value of a swept name, or null for any other name.
  Int const* read(std::string_view name);

  /// For results that are kept elsewhere: they are being used, and these names were read on the way to them.
  void read_again(NameSet names) { reads_ |= names; }
  [[nodiscard]] Swept const& setting() const { return *setting_; }
  /// Whether these names have the same values at that setting as at the present one.
  [[nodiscard]] bool agrees_with(Swept const& setting, NameSet names) const;
  /// The result lasts until the next change to the memo.
  Value const* recall(Call const& key);

  /// Whether this is the first time that the key is asked about here.
  bool is_new(Call const& key);

  /// Watches which names are read while it lives.
  class Watch {
   public:
    explicit Watch(Memo& memo) : memo_{&memo}, outer_{std::exchange(memo.reads_, 0)} {}
    Watch(Watch const&) = delete;
    Watch& operator=(Watch const&) = delete;
    ~Watch() { memo_->reads_ |= outer_; }

    [[nodiscard]] NameSet reads() const { return memo_->reads_; }

    /// For a result that was worked out under this watch.
    Value remember(Call const& key, Value value) const {  // NOLINT(modernize-use-nodiscard): it may just be stored
      value.risk = cutoff->risk;
      memo_->remember(key, value);
      return value;
    }

   private:
    Memo* memo_;
    NameSet outer_;
    OwnRisk risk_;
  };

  template <class F>
  Value remembered(Call const& key, F work_out) {
    if (Value const* const known = recall(key)) return *known;
    Watch const watch{*this};
    return watch.remember(key, work_out());
  }

  // The least that the chance of a `given`'s condition can be, as last found at the present setting, or else 0.
  void note_chance_given(Expr const& given, double chance) { chances_given_[&given] = chance; }
  [[nodiscard]] double chance_given(Expr const& given) const {
    return chances_given_.contains(&given) ? chances_given_.at(&given) : 0;
  }

  /// Running totals are kept for as long as the results are, since the same roll is often compared again.
  tabletop::RunningTotals const& running_totals(tabletop::DieRoll const& roll);

 private:
  struct Result {
    Value value;
    NameSet reads;
    Swept const* setting;
  };

  /// A hash comes first, so that a search mostly compares single numbers.
  using Key = std::pair<std::size_t, Call>;

  struct ByHash {
    using is_transparent = void;
    bool operator()(auto const& a, auto const& b) const {
      return a.first != b.first ? a.first < b.first : a.second < b.second;
    }
  };

  Result const* find(Call const& key);
  void remember(Call const& key, Value const& value);
  void make_room(double bytes);

  Swept const* setting_;
  NameSet reads_ = 0;
  std::map<Key, Result, ByHash> latest_;
  std::array<std::pair<Key const, Result> const*, 509> recent_{};  // by hash: those most likely to be asked for again
  std::map<Call, Value> earlier_;  // for settings that may come round again, which are added to the arguments
  std::set<Call> seen_;
  std::map<void const*, tabletop::RunningTotals> totals_;
  std::map<Expr const*, double> chances_given_;
  double bytes_ = 0;
};

}  // namespace dice
