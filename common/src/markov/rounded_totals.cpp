// Each state holds a row of chances, one for each total with which play has arrived there. A state hands its whole row
// on along each move, shifted by the gain. The components take their turns from the start onwards, and one with cycles
// is gone over until next to nothing is left in it.
//
// Nothing is ever subtracted, so each operation is off by at most a tiny share of the chance that it handles. Those
// shares are added up as the work goes on.
#include "rounded_totals.hpp"

#include <tabletop/hash.hpp>

#include <cmath>
#include <numeric>

namespace tabletop::detail {

namespace {

/// Totals are counted in strides: if every gain is a multiple of 50, a row has no entries in between.
struct ChanceRow {
  /// Makes room for so many totals from this one on, and gives them.
  std::span<double> stretch(Int from, std::size_t size) {
    if (chances.empty()) first = from;
    Int const end = checked_add(from, static_cast<Int>(size));
    double const added =
        std::max(real(first) - real(from), 0.0) + std::max(real(end) - real(first) - real(chances.size()), 0.0);
    if (added > 0) {
      check_room(8 * (added + real(chances.size())));
      charge(added + (from < first ? real(chances.size()) / 4 : 0));
      if (from < first) chances.insert(chances.begin(), static_cast<std::size_t>(first - from), 0);
      first = std::min(first, from);
      chances.resize(std::max(chances.size(), static_cast<std::size_t>(end - first)));
    }
    return std::span{chances}.subspan(static_cast<std::size_t>(from - first), size);
  }

  Int first = 0;
  std::vector<double> chances;
};

class ChanceFlow {
 public:
  ChanceFlow(std::vector<std::vector<RoundedMove>> const& moves, Int cap, double negligible)
      : moves_{&moves}, rows_(moves.size()), arrivals_(moves.size()), cap_{cap}, negligible_{negligible} {
    for (auto const& from_state : moves) {
      for (auto const& [to, gain, chance] : from_state) {
        if (to == StateGraph::done) continue;
        ++arrivals_[to];
        if (gain < cap) stride_ = std::gcd(stride_, gain);
      }
    }
    stride_ = std::max<Int>(stride_, 1);
    rows_.front().stretch(0, 1).front() = 1;
  }

  /// False if there was nothing to hand on.
  bool hand_on(std::size_t state) {
    if (rows_[state].chances.empty()) return false;
    ChanceRow row = std::exchange(rows_[state], {});
    go_round(state, row);
    trim(row);
    double const chance = std::reduce(row.chances.begin(), row.chances.end());
    steps_ += chance;
    rounded_ += chance * (arrivals_[state] + 6);
    for (RoundedMove const& move : (*moves_)[state]) {
      charge(price::visit + real(row.chances.size()));
      if (row.chances.empty()) break;
      if (move.to == StateGraph::done) {
        end(row, move);
      } else {
        go_on(row, move, move.to == state && move.gain > 0);
      }
    }
    return true;
  }

  [[nodiscard]] RoundedTotals finish() const {
    constexpr int bits = 62;
    std::vector<Weighted<Int>> outcomes;
    outcomes.reserve(ends_.size());
    charge(2 * price::allocate * real(ends_.size()));
    for (auto const& [total, chance] : ends_) outcomes.push_back({total, BigInt{std::ldexp(chance, bits)}});
    std::ranges::sort(outcomes, {}, &Weighted<Int>::outcome);
    double const missing =
        lost_ + std::numeric_limits<double>::epsilon() * rounded_ + std::ldexp(real(ends_.size()), -bits);
    // The roll's chances are scaled to add up to 1, which can move them as far again.
    return {DieRoll::from_sorted(std::move(outcomes)), 2 * missing, steps_};
  }

 private:
  /// How many of the row's totals stay below the cap after this gain.
  [[nodiscard]] std::size_t below_cap(ChanceRow const& row, Int gain) const {
    if (cap_ == std::numeric_limits<Int>::max()) return row.chances.size();
    Int const room = ceil_divide(checked_subtract(cap_, gain), stride_) - row.first;
    return static_cast<std::size_t>(std::clamp<Int>(room, 0, std::ssize(row.chances)));
  }

  /// Moves from a state back to itself that gain something are followed all at once, from the lowest total up.
  void go_round(std::size_t state, ChanceRow& row) {
    loops_.clear();
    for (RoundedMove const& move : (*moves_)[state]) {
      if (move.to == state && move.gain > 0 && move.gain < cap_) loops_.push_back(move);
    }
    std::size_t at = 0;
    for (; at < row.chances.size() && !loops_.empty(); ++at) {
      if (row.chances[at] < negligible_) lost_ += std::exchange(row.chances[at], 0);
      if (row.chances[at] == 0) continue;
      for (auto const& [to, gain, chance] : loops_) {
        std::size_t const next = at + static_cast<std::size_t>(gain / stride_);
        if (next >= row.chances.size()) {
          Int const total = checked_add(row.first, static_cast<Int>(next));
          if (checked_multiply(total, stride_) >= cap_) continue;
          row.stretch(total, 1);
        }
        row.chances[next] += chance * row.chances[at];
      }
    }
    charge(4 * real(at * loops_.size()));
  }

  void trim(ChanceRow& row) {
    auto const matters = [&](double chance) { return chance >= negligible_; };
    auto& chances = row.chances;
    auto const first = std::ranges::find_if(chances, matters);
    auto const last = std::find_if(chances.rbegin(), std::make_reverse_iterator(first), matters).base();
    lost_ += std::reduce(chances.begin(), first) + std::reduce(last, chances.end());
    row.first += first - chances.begin();
    chances.erase(last, chances.end());
    chances.erase(chances.begin(), first);
  }

  void go_on(ChanceRow const& row, RoundedMove const& move, bool has_gone_round) {
    std::size_t const kept = below_cap(row, move.gain);
    if (kept > 0 && !has_gone_round) {
      auto const target = rows_[move.to].stretch(checked_add(row.first, move.gain / stride_), kept);
      for (std::size_t at = 0; at < kept; ++at) target[at] += move.chance * row.chances[at];
    }
    for (double const chance : std::span{row.chances}.subspan(kept)) add_end(cap_, move.chance * chance);
  }

  void end(ChanceRow const& row, RoundedMove const& move) {
    for (Int place = row.first; double const chance : row.chances) {
      Int const total = checked_add(checked_multiply(place++, stride_), move.gain);
      if (chance > 0) add_end(std::min(total, cap_), move.chance * chance);
    }
  }

  void add_end(Int total, double chance) {
    charge(price::visit);
    rounded_ += ends_[total] += chance;
  }

  std::vector<std::vector<RoundedMove>> const* moves_;
  std::vector<ChanceRow> rows_;
  std::vector<double> arrivals_;  // the moves that lead to each state, and so the additions to one entry of its row
  std::vector<RoundedMove> loops_;
  FlatMap<Int, double> ends_;
  Int cap_;
  Int stride_ = 0;
  double negligible_;
  double lost_ = 0, steps_ = 0;
  double rounded_ = 0;  // the sum of all the results that were rounded
};

}  // namespace

RoundedTotals rounded_totals(StateGraph const& chain, std::vector<std::vector<RoundedMove>> const& moves, Int cap,
                             double negligible) {
  std::vector<std::vector<std::size_t>> components;
  for_each_component(chain, [&](Subgraph const& component) {
    components.emplace_back(component.states.rbegin(), component.states.rend());
  });
  ChanceFlow flow{moves, cap, negligible};
  for (auto const& states : std::views::reverse(components)) {
    for (bool has_flowed = true; has_flowed;) {
      charge(price::scan * real(states.size()));
      has_flowed = false;
      for (std::size_t const state : states) has_flowed |= flow.hand_on(state);
    }
  }
  return flow.finish();
}

}  // namespace tabletop::detail
