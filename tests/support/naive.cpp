#include "naive.hpp"

#include <numeric>

namespace naive {

std::vector<Int> sides(Int count) {
  std::vector<Int> faces(static_cast<std::size_t>(count));
  std::iota(faces.begin(), faces.end(), 1);
  return faces;
}

Odds<Dice> roll(Int count, std::vector<Int> const& faces) {
  if (count == 0) return just(Dice{});
  Odds<Dice> one;
  for (Int const face : faces) one[{{faces, face}}] += support::fraction(1, std::ssize(faces));
  return join(roll(count - 1, faces), one);
}

Odds<Dice> join(Odds<Dice> const& a, Odds<Dice> const& b) {
  return both(a, b, [](Dice x, Dice const& y) {
    x.insert(x.end(), y.begin(), y.end());
    return x;
  });
}

Odds<Dice> each(Odds<Dice> const& pool, std::function<Odds<Dice>(Die const&)> const& change) {
  return then(pool, [&](Dice const& dice) {
    auto result = just(Dice{});
    for (auto const& die : dice) result = join(result, change(die));
    return result;
  });
}

Odds<Dice> explode(Die const& die, Test const& test, int depth) {
  bool const explodes = test ? test(die.value) : die.value == std::ranges::max(die.faces);
  if (depth == 0 || !explodes) return just(Dice{die});
  return join(just(Dice{die}),
              each(roll(1, die.faces), [&](Die const& next) { return explode(next, test, depth - 1); }));
}

Odds<Dice> compound(Die const& die, Test const& test, int depth) {
  return map(explode(die, test, depth), [&](Dice const& chain) { return Dice{{die.faces, sum(chain)}}; });
}

Odds<Dice> reroll(Die const& die, Test const& test, bool repeat) {
  if (!test(die.value)) return just(Dice{die});
  std::vector<Int> allowed = die.faces;
  if (repeat) std::erase_if(allowed, test);
  return map(roll(1, allowed), [&](Dice const& anew) { return Dice{{die.faces, anew.front().value}}; });
}

Dice keep(Dice const& dice, Int count, bool highest) {
  Dice kept;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    Int ahead = 0;
    for (std::size_t j = 0; j < dice.size(); ++j) {
      bool const better = highest ? dice[j].value > dice[i].value : dice[j].value < dice[i].value;
      if (better || (dice[j].value == dice[i].value && j < i)) ++ahead;
    }
    if (ahead < count) kept.push_back(dice[i]);
  }
  return kept;
}

Dice without(Dice dice, Dice const& others) {
  for (auto const& other : others) {
    auto const found = std::ranges::find(dice.rbegin(), dice.rend(), other.value, &Die::value);
    if (found != dice.rend()) dice.erase(std::prev(found.base()));
  }
  return dice;
}

std::vector<Dice> subsets(Dice const& dice) {
  if (dice.size() > 8) throw TooMany{};
  std::map<std::pair<std::size_t, std::vector<Int>>, Dice> distinct;
  for (unsigned chosen = 0; chosen < 1U << dice.size(); ++chosen) {
    Dice part;
    std::vector<Int> negated;
    for (std::size_t i = 0; i < dice.size(); ++i) {
      if ((chosen >> i & 1U) == 0) continue;
      part.push_back(dice[i]);
      negated.push_back(-dice[i].value);
    }
    std::ranges::sort(negated);
    distinct.try_emplace({part.size(), negated}, part);
  }
  std::vector<Dice> parts(distinct.size());
  std::ranges::transform(distinct, parts.begin(), [](auto const& entry) { return entry.second; });
  return parts;
}

Int sum(Dice const& dice) {
  Int total = 0;
  for (auto const& die : dice) total += die.value;
  return total;
}

Int count(Dice const& dice, Test const& test) { return std::ranges::count_if(dice, test, &Die::value); }

Int nth(Dice const& dice, Int rank) { return sum(keep(dice, rank, true)) - sum(keep(dice, rank - 1, true)); }

Int largest_set(Dice const& dice) {
  Int largest = 0;
  for (auto const& die : dice) largest = std::max<Int>(largest, std::ranges::count(dice, die.value, &Die::value));
  return largest;
}

Int longest_run(Dice const& dice) {
  Int longest = 0;
  for (auto const& die : dice) {
    Int run = 0;
    while (std::ranges::count(dice, die.value + run, &Die::value) > 0) ++run;
    longest = std::max(longest, run);
  }
  return longest;
}

}  // namespace naive
