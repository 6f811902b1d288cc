// Keeping the highest, the lowest or the middle dice.
#include "pool_kernels.hpp"

namespace tabletop::detail {
namespace {

/// The weight of the rolls in which fewer than `k` of `n` dice are `beyond` some face and the others are `within`.
BigInt fewer_than(Int k, Int n, BigInt const& beyond, BigInt const& within, double size) {
  BigInt sum = 1;
  BigInt term = 1;
  for (Int j = 0; j + 1 < k; ++j) {
    charge(8 * words(term) +
           3 * price::multiply(std::min(size, words(sum) + words(term)), words(within) + words(beyond)));
    term *= beyond;
    next_binomial(term, n, j);
    sum *= within;
    sum += term;
  }
  return times(sum, power(within, n - k + 1));
}

}  // namespace

// The die at rank k is at most v exactly when fewer than k dice are above v.
DieRoll order_statistic(Int n, DieRoll const& die, Int rank) {
  bool const from_top = rank <= n - rank;
  double const size = words_of_power(die.total(), n);
  check_room(real(die.size() + 4) * bytes_of_weight(size));
  charge(real(die.size()) * (100 + 8 * size));
  std::vector<Weighted<Int>> faces{die.begin(), die.end()};
  if (!from_top) std::ranges::reverse(faces);

  BigInt within;
  BigInt before;
  for (auto& [face, weight] : faces) {
    within += weight;
    BigInt so_far = fewer_than(from_top ? rank : n - rank + 1, n, die.total() - within, within, size);
    weight = so_far - before;
    before = std::move(so_far);
  }
  if (!from_top) std::ranges::reverse(faces);
  return DieRoll::from_sorted(std::move(faces));
}

// The rolls are sorted into cases by the face v of the last kept die. Fewer than k dice are above v, say j of them, and
// the kept sum is k v plus their excess over v. When 4d6kh3 shows 6 5 3 1, v is 3, j is 2 and the sum is 9 + 3 + 2.
//
// Let H be the polynomial of one die's excess. The case is then the sum over j of c(j) H^j, which Horner's rule finds
// with k multiplications by H. The weight c(j) is the number of ways to choose the j dice, times the weight of the
// rolls in which the other m = n - j dice are all at most v, and no more of them are below v than are dropped.
std::optional<DieRoll> dense_keep(Int n, DieRoll const& die, Int k, bool highest, Int cap) {
  std::uint64_t const stride = stride_of(die);
  if (degree_of(die, stride) > 16 * real(die.size())) return std::nullopt;
  Int const lowest = checked_multiply(k, die.min());
  bool const is_capped = checked_multiply(k, die.max()) > cap && highest && cap > lowest;
  std::size_t const wanted =
      is_capped ? (distance(lowest, cap) - 1) / stride + 1 : std::numeric_limits<std::size_t>::max();

  double const slot = words_of_power(die.total(), n);
  double const length = real(k) * degree_of(die, stride) + 1;
  check_room(length * bytes_of_weight(slot));
  Packed result{slot, length};
  Packed sum{slot, length};
  Packed scratch{slot, length};
  Polynomial faces = to_polynomial(die, stride);
  if (!highest) std::ranges::reverse(faces);

  Int const dropped = n - k;
  BigInt const first_choices = binomial(n, k - 1);
  BigInt below;
  for (std::size_t v = 0; v < faces.size() && static_cast<std::size_t>(k) * v < wanted; below += faces[v++]) {
    if (faces[v] == 0) continue;
    Sparse const excess{std::span{faces}.subspan(v + 1), 1};
    BigInt const at_most = below + faces[v];
    // `others` weighs the allowed rolls of m dice. Adding a die spoils a roll only when all the dropped dice are
    // already below v and the new die is below v too, and `one_too_many` weighs those rolls.
    BigInt others = power(at_most, dropped);
    BigInt one_too_many = power(below, dropped + 1);
    BigInt choices = first_choices;
    sum.clear();
    for (Int m = dropped + 1; m <= n; ++m) {
      charge(100 + 12 * slot + 2 * price::multiply(slot, words(at_most)));
      others = others * at_most - one_too_many;
      if (!excess.terms.empty() && m > dropped + 1) sum.multiply(excess, scratch);
      sum.truncate(wanted - static_cast<std::size_t>(k) * v);
      if (!excess.terms.empty() || m == n) sum.add(0, times(choices, others));
      if (m == n) break;
      one_too_many = one_too_many * faces[v] * big(m);
      divide_exactly(one_too_many, big(m - dropped));
      next_binomial(choices, n, m);
    }
    result.add(static_cast<std::size_t>(k) * v, sum);
  }

  Polynomial sums = result.unpack();
  if (is_capped) {
    sums.resize(wanted);
    sums.push_back(std::accumulate(sums.begin(), sums.end(), power(die.total(), n), std::minus<BigInt>{}));
  }
  if (!highest) std::ranges::reverse(sums);
  return to_roll(std::move(sums), lowest, stride);
}

// This is the walk over the faces, with all the sums for one number of dice passed as one polynomial. So a step from
// one such number to another is a single call to GMP. A roll that has passed the last kept die is finished at once.
std::optional<DieRoll> dense_middle(Int n, DieRoll const& die, Int from, Int to) {
  std::uint64_t const stride = stride_of(die);
  if (degree_of(die, stride) > 16 * real(die.size())) return std::nullopt;
  Int const lowest = checked_multiply(to - from, die.min());
  checked_multiply(to - from, die.max());

  Polynomial faces = to_polynomial(die, stride);
  bool const from_top = to <= n - from;
  if (from_top) std::ranges::reverse(faces);
  auto const first = static_cast<std::size_t>(from_top ? from : n - to);
  auto const end = first + static_cast<std::size_t>(to - from);

  double const slot = words_of_power(die.total(), n);
  double const length = real(to - from) * degree_of(die, stride) + 1;
  check_room(length * bytes_of_weight(slot) + real(end) * sizeof(Packed));
  Packed result{slot, length};
  result.add(static_cast<std::size_t>(length) - 1, BigInt{0});
  // These weigh only some of the dice, so narrower slots may do.
  double narrow = 1;
  BigInt rolls = 1;
  for (std::size_t passed = 1; passed < end; ++passed) {
    rolls = times(rolls, die.total());
    next_binomial(rolls, n, static_cast<Int>(passed) - 1);
    narrow = std::clamp(words(rolls), narrow, slot);
  }
  std::vector<Packed> by_passed;
  while (by_passed.size() < end) by_passed.emplace_back(narrow);
  Packed widened{slot};
  by_passed.front().add(0, BigInt{1});

  BigInt ahead = die.total();
  for (std::size_t v = 0; v < faces.size(); ahead -= faces[v++]) {
    BigInt const after = ahead - faces[v];
    // The fullest first, so that no roll takes this face twice.
    for (std::size_t passed = end; faces[v] != 0 && passed-- > 0;) {
      Packed const& sums = by_passed[passed];
      if (sums.empty()) continue;
      auto const shift = [&](std::size_t reached) { return v * (std::max(reached, first) - std::max(passed, first)); };
      Int const left = n - static_cast<Int>(passed);
      BigInt ways = 1;
      for (std::size_t reached = passed + 1; reached < end && after != 0; ++reached) {
        ways = times(ways, faces[v]);
        next_binomial(ways, left, static_cast<Int>(reached - passed) - 1);
        by_passed[reached].add(shift(reached), sums, ways);
      }
      BigInt const too_few = fewer_than(static_cast<Int>(end - passed), left, faces[v], after, slot);
      widened.assign(sums);
      result.add(shift(end), widened, power(ahead, left) - too_few);
    }
  }

  Polynomial sums = result.unpack();
  if (from_top) std::ranges::reverse(sums);
  return to_roll(std::move(sums), lowest, stride);
}

}  // namespace tabletop::detail
