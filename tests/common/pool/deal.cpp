// Piles and draws with no fixed end, against going through every order of a small bag.
#include <tabletop/deal.hpp>
#include <tabletop/totals.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

/// Each distinct order of the cards is as likely as any other.
template <class Outcome>
auto over_every_order(Bag<char> const& bag, Outcome outcome) {
  std::string cards;
  for (auto const& [kind, copies] : bag.counts()) cards.append(static_cast<std::size_t>(copies), kind);
  std::vector<decltype(outcome(cards))> outcomes;
  do {
    outcomes.push_back(outcome(cards));
  } while (std::ranges::next_permutation(cards).found);
  return uniform(outcomes);
}

Bag<char> small_bag(support::Picker& pick) {
  Bag<char> bag;
  for (char const kind : {'a', 'b', 'c', 'd'}) bag.add(kind, pick.between(0, kind < 'c' ? 3 : 1));
  return bag;
}

}  // namespace

TEST_CASE("deal: random piles agree with every order of the bag") {
  using Piles = std::vector<std::string>;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    support::Picker pick{seed};
    Bag<char> const bag = small_bag(pick);
    std::vector<Int> sizes;
    for (Int i = pick.between(0, 4); i > 0; --i) {
      sizes.push_back(pick.between(0, std::min<Int>(bag.size() - sum(sizes), 4)));
    }
    CAPTURE(seed);

    auto const add = [](Piles piles, char kind, std::span<Int const> counts) {
      for (std::size_t i = 0; i < piles.size(); ++i) piles[i].append(static_cast<std::size_t>(counts[i]), kind);
      return piles;
    };
    CHECK(fold_piles(bag, sizes, Piles(sizes.size()), add) == over_every_order(bag, [&](std::string cards) {
            Piles piles;
            for (Int const size : sizes) {
              std::ranges::sort(piles.emplace_back(cards.substr(0, static_cast<std::size_t>(size))));
              cards.erase(0, static_cast<std::size_t>(size));
            }
            return piles;
          }));
  }
}

TEST_CASE("deal: random draws until a condition agree with every order of the bag") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    support::Picker pick{seed};
    Bag<char> const bag = small_bag(pick);
    Int const target = pick.between(-1, 3);
    auto const done = [&](Bag<char> const& hand) {
      return hand.count('a') - hand.count('b') + 2 * hand.count('c') == target;
    };
    CAPTURE(seed);
    bool const same = draw_until(bag, done) == over_every_order(bag, [&](std::string const& cards) {
                        Bag<char> hand;
                        for (auto card = cards.begin(); card != cards.end() && !done(hand); ++card) hand.add(*card);
                        return hand;
                      });
    CHECK(same);
  }
}

TEST_CASE("deal: four bridge hands, and piles that cannot be dealt") {
  Bag<bool> const deck{{true, 4}, {false, 48}};
  auto const one_each = [](bool so_far, bool ace, auto counts) {
    return so_far && (!ace || std::ranges::count(counts, 1) == 4);
  };
  CHECK(fold_piles(deck, {13, 13, 13, 13}, true, one_each).probability(true) == Rational{13 * 13 * 13 * 13, 270725});
  CHECK_CONTAINS(thrown<std::domain_error>([&] { return fold_piles(deck, {30, 30}, true, one_each); }), "30 from 22");
  CHECK_CONTAINS(thrown<std::domain_error>([&] { return fold_piles(deck, {3, -1}, true, one_each); }), "cannot deal");
  CHECK_CONTAINS(thrown<LimitError>([&] { return fold_piles(deck, std::vector<Int>(40, 1), true, one_each); }),
                 "limit");
}
