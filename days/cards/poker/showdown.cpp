#include "showdown.hpp"

#include <bit>

namespace cards {

using namespace tabletop;

std::vector<std::size_t> ranks_of(CardSet cards) {
  std::vector<std::size_t> ranks;
  for (; cards != 0; cards &= cards - 1) ranks.push_back(static_cast<std::size_t>(std::countr_zero(cards)) % suit_bits);
  std::ranges::sort(ranks);
  return ranks;
}

std::map<BigInt, std::vector<CardSet>> Showdown::hands_of(Range const& range) const {
  std::map<Rational, std::vector<CardSet>> by_weight;
  for (auto const& [hand, weight] : range.weights) {
    if ((hand & ~deck) == 0) by_weight[weight].push_back(hand);
  }
  if (range.others > 0) {
    std::vector<CardSet>& others = by_weight[range.others];
    for_each_subset(deck, hand_size, 0, [&](CardSet hand) {
      if (!range.weights.contains(hand)) others.push_back(hand);
    });
  }
  std::erase_if(by_weight, [](auto const& entry) { return entry.first == 0 || entry.second.empty(); });

  BigInt scale = 1;
  for (auto const& [weight, hands] : by_weight) scale = lcm(scale, weight.denominator());
  std::map<BigInt, std::vector<CardSet>> scaled;
  for (auto& [weight, hands] : by_weight) {
    scaled[weight.numerator() * (scale / weight.denominator())] = std::move(hands);
  }
  return scaled;
}

std::vector<Equity> equities(Wins const& wins) {
  constexpr int pot = 2520;  // which up to nine players can split evenly
  BigInt all;
  for (BigInt const& weight : wins) all += weight;
  std::vector<Equity> result;
  for (std::size_t player = 1; player < wins.size() && all > 0; player *= 2) {
    BigInt share;
    BigInt tie;
    for (std::size_t winners = player; winners < wins.size(); ++winners) {
      if ((winners & player) == 0) continue;
      share += wins[winners] * (pot / std::popcount(winners));
      if (winners != player) tie += wins[winners];
    }
    result.push_back({{share, all * pot}, {wins[player], all}, {tie, all}});
  }
  return result;
}

}  // namespace cards
