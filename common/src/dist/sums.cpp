// Sums of rolls, as products of polynomials.
#include "polynomial.hpp"

namespace tabletop::detail {
namespace {

Polynomial long_product(DieRoll const& a, DieRoll const& b, std::uint64_t stride, double length) {
  Polynomial product(static_cast<std::size_t>(length));
  std::vector<std::size_t> powers;
  powers.reserve(b.size());
  for (auto const& y : b) powers.push_back(distance(b.min(), y.outcome) / stride);
  for (auto const& x : a) {
    charge(real(b.size()) * price::multiply(words(x.weight), words(b.total())));
    std::size_t const shift = distance(a.min(), x.outcome) / stride;
    auto power = powers.begin();
    for (auto const& y : b) add_product(product[shift + *power++], x.weight, y.weight);
  }
  return product;
}

Polynomial kronecker_product(DieRoll const& a, DieRoll const& b, std::uint64_t stride, double length, double slot) {
  auto const pack = [&](DieRoll const& roll) {
    Packed packed{slot, degree_of(roll, stride) + 1};
    for (auto const& [outcome, weight] : roll) packed.add(distance(roll.min(), outcome) / stride, weight);
    return packed;
  };
  Packed product{slot, length + 1};
  product.assign_product(pack(a), pack(b));
  return product.unpack();
}

/// J. C. P. Miller's recurrence for the power of a polynomial.
///
/// Let P be one die and R = P^n the sum of n. Differentiating gives R' P = n P' R, and comparing the two sides gives
/// each coefficient of R from those before it, in as many terms as P has. For a coin, P = 1 + x, this is the familiar
/// k R[k] = (n + 1 - k) R[k - 1] of the binomial coefficients.
///
/// A fair die is better written P = A / (1 - x), because A = 1 - x^sides has only two terms. The equation is then
/// R' A (1 - x) = n (A' (1 - x) + A) R. In both forms, k P[0] R[k] is a sum of earlier coefficients R[k - back], each
/// times a factor that falls by a fixed slope as k rises.
class Recurrence {
 public:
  Recurrence(Sparse const& die, Int n) : first_{die.terms.front().coefficient}, n_{n} {
    std::map<std::size_t, Lag> terms;
    auto const add = [&](std::size_t j, BigInt const& slope, BigInt const& derived) {
      if (j == 0) return;
      terms[j].back = j;
      terms[j].slope += slope;
      terms[j].factor += derived * big(n) + slope * big(j);
    };
    for (auto const& [power, a] : die.terms) {
      charge(600);
      add(power, a, a * big(power));
      if (die.differenced) add(power + 1, -a, a * (1 - big(power)));
    }
    for (auto& [lag, term] : terms) terms_.push_back(std::move(term));
  }

  static double step_cost(Sparse const& die, double size) {
    double const terms = real(die.terms.size());
    return 50 + 5 * size + (die.differenced ? 1.5 : 1) * terms * (8 + price::multiply(size, die.words / terms));
  }

  /// The first `wanted` coefficients, in a polynomial of the given length.
  Polynomial run(std::size_t wanted, std::size_t length, double cost) {
    Polynomial result(length);
    result[0] = power(first_, n_);
    BigInt sum;
    BigInt divisor;
    for (std::size_t k = 1; k < wanted; ++k) {
      charge(cost);
      sum = 0;
      for (auto& [back, slope, factor] : terms_) {
        factor -= slope;
        if (back <= k) add_product(sum, result[k - back], factor);
      }
      divisor += first_;
      if (sum != 0) mpz_divexact(result[k].get_mpz_t(), sum.get_mpz_t(), divisor.get_mpz_t());
    }
    return result;
  }

 private:
  struct Lag {
    std::size_t back = 0;  // this is about the coefficient so many places back
    BigInt slope;
    BigInt factor;  // for the present k
  };

  std::vector<Lag> terms_;
  BigInt first_;
  Int n_;
};

std::optional<DieRoll> sum_by_recurrence(Int n, DieRoll const& die, std::uint64_t stride, double length, double size) {
  check_room(length * bytes_of_weight(size));
  Polynomial const faces = to_polynomial(die, stride);
  Sparse const sparse{faces};
  // Most dice read the same from both ends, and then so does their sum.
  bool const symmetric = std::equal(faces.begin(), faces.end(), faces.rbegin());
  auto const all = static_cast<std::size_t>(length);
  std::size_t const wanted = symmetric ? (all + 1) / 2 : all;

  double const cost = Recurrence::step_cost(sparse, size);
  double const doubling = 1.7 * price::multiply(length * size / 2, length * size / 2) + length * (200 + 20 * size);
  if (real(wanted) * cost > doubling) return std::nullopt;

  Polynomial sum = Recurrence{sparse, n}.run(wanted, all, cost);
  charge(real(all - wanted) * (30 + 4 * size));
  for (std::size_t k = wanted; k < all; ++k) sum[k] = sum[all - 1 - k];
  return to_roll(std::move(sum), n * die.min(), stride);
}

}  // namespace

double unordered_rolls(Int n, std::size_t faces, double enough) {
  double rolls = 1;
  for (std::size_t i = 1; i < faces && rolls <= enough; ++i) rolls *= (real(n) + real(i)) / real(i);
  return rolls;
}

std::optional<DieRoll> dense_sum(DieRoll const& a, DieRoll const& b) {
  Int const lowest = checked_add(a.min(), b.min());
  checked_add(a.max(), b.max());
  std::uint64_t const stride = std::max<std::uint64_t>(std::gcd(stride_of(a), stride_of(b)), 1);
  double const length = degree_of(a, stride) + degree_of(b, stride) + 1;
  double const pairs = real(a.size()) * real(b.size());
  if (length > 2 * pairs) return std::nullopt;

  double const slot = words(times(a.total(), b.total()));
  check_room(length * bytes_of_weight(slot));
  charge(200 + length * (30 + 3 * slot));
  double const packed = 300 + price::multiply((degree_of(a, stride) + 1) * slot, (degree_of(b, stride) + 1) * slot);
  bool const pack = packed + length * 8 * slot < pairs * price::multiply(words(a.total()), words(b.total()));
  Polynomial sum = pack ? kronecker_product(a, b, stride, length, slot) : long_product(a, b, stride, length);
  return to_roll(std::move(sum), lowest, stride);
}

DieRoll sum_of(Int n, DieRoll const& die) {
  if (n == 1) return die;
  checked_multiply(n, die.max());
  if (Int const lowest = checked_multiply(n, die.min()); n == 0 || die.is_certain()) return DieRoll{lowest};

  // There are at least this many sums, so a hopeless question is refused before any work.
  double const size = words_of_power(die.total(), n);
  double const fewest = real(n) * real(die.size() - 1) + 1;
  check_outcomes(fewest);
  check_room(fewest * bytes_of_weight(size));

  std::uint64_t const stride = stride_of(die);
  double const length = real(n) * degree_of(die, stride) + 1;
  if (20 * unordered_rolls(n, die.size(), length) < length) {
    DieRoll sum = die;
    for (Int i = 1; i < n; ++i) sum = sum + die;
    return sum;
  }
  if (auto fast = sum_by_recurrence(n, die, stride, length, size)) return *fast;
  DieRoll const half = sum_of(n / 2, die);
  return n % 2 == 0 ? half + half : half + (half + die);
}

std::optional<DieRoll> dense_random_count(DieRoll const& count, DieRoll const& die) {
  if (count.is_certain() || count.min() < 0 || die.min() < 0) return std::nullopt;
  // Horner's rule visits every count and every face from 0 up.
  if (real(count.max()) > 8 * real(count.size()) || real(die.max()) > 8 * real(die.size())) return std::nullopt;

  Polynomial const faces = to_polynomial(die, 1);
  Sparse const sparse{faces, static_cast<std::size_t>(die.min())};
  if (sparse.words > 64) return std::nullopt;
  double const slot = words(count.total()) + words_of_power(die.total(), count.max());
  double const length = real(checked_multiply(count.max(), die.max())) + 1;
  Packed sum{slot, length};
  Packed scratch{slot, length};
  check_room(length * bytes_of_weight(slot));

  BigInt unrolled = 1;  // the weight of the dice that a smaller count leaves on the table
  auto next = std::prev(count.end());
  sum.add(0, next->weight);
  for (Int n = count.max() - 1; n >= 0; --n) {
    sum.multiply(sparse, scratch);
    unrolled = times(unrolled, die.total());
    if (next != count.begin() && std::prev(next)->outcome == n) sum.add(0, times((--next)->weight, unrolled));
  }
  return to_roll(sum.unpack(), 0, 1);
}

}  // namespace tabletop::detail
