// The largest set and the longest run, by counting formulas.
#include "pool_kernels.hpp"

namespace tabletop::detail {
namespace {

/// From the weights of "at most 1", "at most 2" and so on.
DieRoll from_running_totals(Polynomial totals) {
  for (std::size_t i = totals.size() - 1; i > 0; --i) totals[i] -= totals[i - 1];
  return to_roll(std::move(totals), 1, 1);
}

/// The number of rolls of `n` dice in which no face shows more than `cap` times: 6 * 5 * 4 for 3d6 and a cap of 1.
///
/// Call that f(s, k) for k dice of s sides. One more die spoils a roll when it repeats a face that already shows `cap`
/// times, and the other k - cap dice are then an allowed roll on one face fewer. So
/// f(s, k + 1) = s (f(s, k) - C(k, cap) f(s - 1, k - cap)).
BigInt rolls_within(Int cap, Int n, Int sides) {
  Polynomial fewer_sides;
  Polynomial row;
  for (Int used = std::min(sides - 1, n / (cap + 1)); used >= 0; --used) {
    row.swap(fewer_sides);
    row.resize(static_cast<std::size_t>(n - used * (cap + 1)) + 1);
    row[0] = 1;
    BigInt const faces = big(sides - used);
    BigInt choices = 1;
    for (std::size_t k = 0; k + 1 < row.size(); ++k) {
      charge(60 + 3 * words(row[k]));
      row[k + 1] = row[k];
      if (auto const rest = static_cast<Int>(k) - cap; rest >= 0 && (rest == 0 || !fewer_sides.empty())) {
        BigInt const& others = rest == 0 ? row[0] : fewer_sides[static_cast<std::size_t>(rest)];
        charge(50 + 6 * words(choices) + price::multiply(words(choices), words(others)));
        mpz_submul(row[k + 1].get_mpz_t(), choices.get_mpz_t(), others.get_mpz_t());
        mpz_mul_ui(choices.get_mpz_t(), choices.get_mpz_t(), k + 1);
        mpz_divexact_ui(choices.get_mpz_t(), choices.get_mpz_t(), static_cast<unsigned long>(rest + 1));
      }
      row[k + 1] *= faces;
    }
  }
  return row.back();
}

/// The number of ways to choose `shown` faces with no run longer than `cap`: of the six pairs of faces of a d4, three
/// have no run of two. The faces that do not show leave gaps in which the runs lie. So this shares `shown` among the
/// gaps, and takes out the sharings in which some gap overflows, by inclusion and exclusion.
BigInt choices_within(Int cap, Int shown, Int sides) {
  Int const gaps = sides - shown + 1;
  BigInt sum;
  for (Int over = 0; over <= gaps && over * (cap + 1) <= shown; ++over) {
    BigInt const term = times(binomial(gaps, over), binomial(sides - over * (cap + 1), gaps - 1));
    sum += over % 2 == 0 ? term : -term;
  }
  return sum;
}

}  // namespace

std::optional<DieRoll> fair_largest_set(Int n, DieRoll const& die) {
  if (!is_fair(die)) return std::nullopt;
  check_room(3 * real(n) * bytes_of_weight(words_of_power(die.total(), n)));
  auto const sides = static_cast<Int>(die.size());
  Polynomial totals;
  for (Int cap = 1; cap <= n; ++cap) totals.push_back(cap <= (n - 1) / sides ? 0 : rolls_within(cap, n, sides));
  return from_running_totals(std::move(totals));
}

// A run depends only on which faces show, and every choice of t faces is filled by equally many rolls.
std::optional<DieRoll> fair_longest_run(Int n, DieRoll const& die) {
  if (!is_fair(die) || distance(die.min(), die.max()) >= die.size()) return std::nullopt;
  auto const sides = static_cast<Int>(die.size());
  Int const most = std::min(n, sides);
  double const size = words_of_power(die.total(), n);
  check_room(2 * real(most + 1) * bytes_of_weight(size));

  // The number of rolls that use every one of t faces is the t-th difference of 0^n, 1^n, 2^n, ... For three dice and
  // two faces, that is 8 - 2 * 1 + 0 = 6.
  Polynomial differences;
  for (Int t = 0; t <= most; ++t) differences.push_back(power(big(t), n));
  Polynomial totals(static_cast<std::size_t>(most));
  for (Int shown = 1; shown <= most; ++shown) {
    charge(real(differences.size()) * (15 + size));
    for (std::size_t i = 0; i + 1 < differences.size(); ++i) differences[i] = differences[i + 1] - differences[i];
    differences.pop_back();
    BigInt rolls;
    for (Int cap = 1; cap <= most; ++cap) {
      if (cap <= shown) rolls = times(choices_within(cap, shown, sides), differences.front());
      charge(15 + size);
      totals[static_cast<std::size_t>(cap - 1)] += rolls;
    }
  }
  return from_running_totals(std::move(totals));
}

}  // namespace tabletop::detail
