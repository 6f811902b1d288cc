#include "boards.hpp"

#include <bit>
#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t whole_board = 5;

/// The ways to choose up to five of up to four cards.
constexpr std::array<std::array<Int, whole_board + 1>, 5> ways_to_choose{
    {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}}};

/// Adds to `lost` the boards on which a flush is the best hand, and gives their sum. Most of the time goes here, so it
/// masks with a sign bit where a branch would keep the compiler from using vector instructions.
Int take_beaten(Strength flush, Strength const* to_beat, std::span<Int const> boards, Int* __restrict lost) {
  Int won = 0;
#pragma omp simd reduction(+ : won)
  for (std::size_t i = 0; i < boards.size(); ++i) {
    Int const beaten = boards[i] & ((to_beat[i] - flush) >> 31);
    lost[i] += beaten;
    won += beaten;
  }
  return won;
}

}  // namespace

Boards::Boards(std::span<std::size_t const> shown, Ranking ranking)
    : ranking_{ranking}, to_come_{whole_board - shown.size()}, flushes_(only(rank_count)) {
  Ranks ranks;
  for (std::size_t const rank : shown) ranks = ranks.with(rank);
  list_mixes(ranks);
  list_suited(0, 0, 0);
  for (RankSet suited = 0; suited < flushes_.size(); ++suited) flushes_[suited] = strength_of_suit(suited, ranking);
  cost::visit(3 * mixes_.size() + flushes_.size());
}

void Boards::list_mixes(Ranks shown) {
  mixes_ = {{shown}};
  starts_ = {0, 1};
  for (std::size_t size = 0; size < to_come_; ++size) {
    mixes_.reserve(mixes_.size() * (rank_count + size + 1) / (size + 1));
    for (std::size_t place = starts_[size]; place < starts_[size + 1]; ++place) {
      auto const mix = static_cast<Index>(place);
      RankMix const smaller = mixes_[mix];
      for (std::size_t rank = 0; rank < rank_count; ++rank) {
        // Each mix is made once, in rising order. So 9 K with a 4 is the earlier 4 9 with a K.
        if (rank < smaller.top) {
          mixes_[mix].with[rank] = mixes_[mixes_[smaller.without_one].with[rank]].with[smaller.top];
          continue;
        }
        bool const again = rank == smaller.top;
        mixes_[mix].with[rank] = static_cast<Index>(mixes_.size());
        mixes_.push_back(
            {smaller.ranks.with(rank), rank, again ? smaller.tops + 1 : 1, mix, again ? smaller.without_all : mix});
      }
    }
    starts_.push_back(mixes_.size());
  }
}

void Boards::list_suited(Index mix, RankSet ranks, std::size_t size) {
  if (std::size_t const others = to_come_ - size; others < suited_.size()) {
    suited_[others].push_back({ranks, wholes_.size()});
    for (std::size_t other = starts_[others]; other < starts_[others + 1]; ++other) {
      Index whole = mix;
      for (std::size_t rest = other; rest != 0; rest = mixes_[rest].without_one) {
        whole = mixes_[whole].with[mixes_[rest].top];
      }
      wholes_.push_back(static_cast<Index>(whole - starts_[to_come_]));
    }
  }
  for (std::size_t rank = 0; rank < rank_count && size < to_come_; ++rank) {
    if (only(rank) > ranks) list_suited(mixes_[mix].with[rank], ranks | only(rank), size + 1);
  }
}

std::vector<Strength> const& Boards::strengths_of(RankPair player) {
  std::vector<Strength>& strengths = strengths_[player];
  if (!strengths.empty()) return strengths;
  auto const wholes = std::span{mixes_}.subspan(starts_[to_come_]);
  cost::visit(wholes.size());
  strengths.resize(wholes.size());
  std::ranges::transform(wholes, strengths.begin(), [&](RankMix const& mix) {
    return strength_of_ranks(mix.ranks.with(player[0]).with(player[1]), ranking_);
  });
  return strengths;
}

void Boards::weigh_mixes(std::size_t most_cards, std::array<Int, rank_count> const& left,
                         std::vector<Int>& ways) const {
  ways.resize(starts_[std::min(most_cards, to_come_) + 1]);
  ways.front() = 1;
  cost::scan(ways.size());
  for (std::size_t i = 1; i < ways.size(); ++i) {
    RankMix const& mix = mixes_[i];
    ways[i] = ways[mix.without_all] * ways_to_choose[static_cast<std::size_t>(left[mix.top])][mix.tops];
  }
}

void Boards::begin(std::span<RankPair const> players, std::array<Int, rank_count> const& left) {
  std::size_t const wholes = mixes_.size() - starts_[to_come_];
  left_ = left;
  by_winners_.assign(std::size_t{1} << players.size(), 0);
  best_.assign(wholes, 0);
  winners_.assign(wholes, 0);
  lost_to_flush_.assign(wholes_.size(), 0);
  cost::scan(by_winners_.size() + wholes * (players.size() + 2) / 3 + wholes_.size());
  for (std::uint32_t bit = 1; RankPair const player : players) {
    std::vector<Strength> const& own = strengths_of(player);
#pragma omp simd
    for (std::size_t mix = 0; mix < wholes; ++mix) {
      winners_[mix] = (own[mix] > best_[mix] ? 0 : winners_[mix]) | (own[mix] >= best_[mix] ? bit : 0);
      best_[mix] = std::max(best_[mix], own[mix]);
    }
    bit <<= 1U;
  }
  to_beat_.resize(wholes_.size());
  std::ranges::transform(wholes_, to_beat_.begin(), [&](Index whole) { return best_[whole]; });
}

void Boards::add_flushes(SuitView const& suit, Int deals) {
  std::array<Int, rank_count> in_other_suits = left_;
  for (std::size_t rank = 0; rank < rank_count; ++rank) in_other_suits[rank] -= (suit.gone & only(rank)) == 0 ? 1 : 0;
  weigh_mixes(suited_.size() - 1, in_other_suits, other_ways_);
  for (Int& ways : other_ways_) ways *= deals;

  std::size_t most_suited = 0;
  for (RankSet const held : suit.held) {
    most_suited = std::max(most_suited, static_cast<std::size_t>(std::popcount(held | suit.on_board)));
  }
  for (std::size_t others = 0; others <= to_come_ && most_suited + to_come_ - others >= whole_board; ++others) {
    auto const ways = std::span{other_ways_}.subspan(starts_[others], starts_[others + 1] - starts_[others]);
    std::size_t work = suited_[others].size();
    for (auto const& [ranks, first] : suited_[others]) {
      if ((ranks & suit.gone) != 0) continue;
      auto const flush_of = [&, own = ranks | suit.on_board](RankSet held) { return flushes_[own | held]; };
      Strength best = 0;
      for (RankSet const held : suit.held) best = std::max(best, flush_of(held));
      std::size_t winners = 0;
      for (std::size_t player = 0; player < suit.held.size(); ++player) {
        winners |= std::size_t{flush_of(suit.held[player]) == best} << player;
      }
      by_winners_[winners] += take_beaten(best, &to_beat_[first], ways, &lost_to_flush_[first]);
      work += ways.size() / 4 + suit.held.size();
    }
    cost::scan(work);
  }
}

std::vector<Int> Boards::finish(Int deals) {
  weigh_mixes(to_come_, left_, ways_);
  auto const boards = std::span{ways_}.subspan(starts_[to_come_]);
  for (Int& ways : boards) ways *= deals;
  for (std::size_t split = 0; split < wholes_.size(); ++split) boards[wholes_[split]] -= lost_to_flush_[split];
  for (std::size_t mix = 0; mix < boards.size(); ++mix) by_winners_[winners_[mix]] += boards[mix];
  return by_winners_;
}

}  // namespace cards
