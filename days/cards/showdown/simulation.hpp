// Dealing a showdown at random. Every deal is made afresh, so the usual bounds for independent trials hold.
#pragma once

#include "scores.hpp"

namespace cards {

class Simulation {
 public:
  Simulation(Showdown const& showdown, std::uint64_t seed);

  /// Throws `std::domain_error` if the players' hands clash a million times in a row.
  void deal(Int trials);

  [[nodiscard]] Wins wins() const;

 private:
  /// A player who does not have `any`.
  struct Listed {
    std::size_t player;
    std::vector<Scores::Hand> hands;
    std::vector<double> chances;  // of keeping each, once it has been picked; none if all have one weight
  };

  class Shuffler;

  CardSet deal_listed(Shuffler& shuffler);

  template <bool omaha>
  void deal_all(Int trials);

  Scores scores_;
  bool is_omaha_;
  Scores::Board shown_;
  std::size_t to_come_;
  std::vector<std::uint8_t> deck_;  // without the hands that are certain
  std::vector<Listed> listed_;
  std::vector<std::size_t> unknown_;  // the players with `any`
  std::vector<Scores::Hand> hands_;
  std::vector<Int> by_winners_;
  std::uint64_t state_;
};

}  // namespace cards
