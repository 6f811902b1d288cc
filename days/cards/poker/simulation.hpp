// Dealing a showdown at random. Every deal is made afresh, so the usual bounds for independent trials hold.
#pragma once

#include "lookup_tables.hpp"
#include "shuffler.hpp"

namespace cards {

class Simulation {
 public:
  Simulation(Showdown const& showdown, std::uint64_t seed);

  /// Throws `std::domain_error` if the players' hands clash a million times in a row.
  void deal(Int trials);

  [[nodiscard]] Wins wins() const;
  void forget_wins() { std::ranges::fill(by_winners_, 0); }

 private:
  /// A player who does not have `any`.
  struct Listed {
    std::size_t player;
    std::vector<LookupTables::Hand> hands;
    std::vector<double> chances;  // of keeping each, once it has been picked; none if all have one weight
  };

  /// So many deals are made before any is scored, so that their look-ups can wait for memory side by side.
  static constexpr std::size_t batch = 64;

  CardSet deal_listed(Shuffler& shuffler, std::span<LookupTables::Hand> hands);

  template <bool omaha>
  void deal_batch(std::size_t deals);

  LookupTables tables_;
  bool is_omaha_;
  LookupTables::Board shown_;
  std::size_t to_come_;
  std::vector<std::uint32_t> deck_;  // without the hands that are certain
  std::vector<Listed> listed_;
  std::vector<std::size_t> unknown_;  // the players with `any`
  std::size_t players_;
  std::array<std::array<LookupTables::Hand, most_players>, batch> hands_{};
  std::vector<Int> by_winners_;
  std::uint64_t state_;
};

}  // namespace cards
