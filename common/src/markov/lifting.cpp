// Solving equations by lifting (Dixon, 1982).
//
// Elimination in fractions does its many steps on numbers as long as the answer. Here it is done once, on remainders
// modulo a prime p that fits a machine word. Solving for the constants then gives the last digit, in base p, of each
// unknown; and what those digits leave unexplained, divided by p, are the constants for the next digit. Enough digits
// determine a fraction, just as 0.142857 gives away 1/7. Each guess is tried in the equations, so none can be wrong.

#include "elimination.hpp"
#include "propagation.hpp"

namespace tabletop::detail {
namespace {

constexpr unsigned prime_bits = 61;
constexpr std::uint64_t prime = (std::uint64_t{1} << prime_bits) - 1;

struct NoInverse {};

/// A remainder modulo the prime. As that is one less than a power of two, reducing a product needs no division.
struct Residue {
  std::uint64_t value = 0;

  static Residue of(BigInt const& number) { return {mpz_fdiv_ui(number.get_mpz_t(), prime)}; }
  static Residue reduced(std::uint64_t sum) { return {sum >= prime ? sum - prime : sum}; }

  friend Residue operator+(Residue a, Residue b) { return reduced(a.value + b.value); }
  friend Residue operator-(Residue a, Residue b) { return reduced(a.value + prime - b.value); }
  friend Residue operator*(Residue a, Residue b) {
    __uint128_t const product = __uint128_t{a.value} * b.value;
    return reduced(static_cast<std::uint64_t>(product & prime) + static_cast<std::uint64_t>(product >> prime_bits));
  }

  /// By Fermat's little theorem, dividing by b is multiplying by b to the power p - 2.
  friend Residue operator/(Residue a, Residue b) {
    if (b.value == 0) throw NoInverse{};
    charge(2 * prime_bits * price::residue);
    for (std::uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, b = b * b) {
      if (exponent % 2 == 1) a = a * b;
    }
    return a;
  }
};

/// The product of the factors bounds the denominator, and numerators are as long again. Most solutions need a good part
/// of that, unless their equations are as simple as those of a line.
double likely_digits(LinearSystem const& equations) {
  double bits = 0;
  for (auto const& equation : equations) bits += real(mpz_sizeinbase(equation.factor.get_mpz_t(), 2) - 1);
  return bits / prime_bits;
}

/// The unknowns, modulo a power of the prime that grows by one digit at a time.
class Digits {
 public:
  explicit Digits(LinearSystem const& equations)
      : equations_{&equations}, elimination_{equations, Residue::of, likely_digits(equations)} {
    for (auto const& equation : equations) {
      unexplained_.push_back(equation.constant);
      steps_ += 4 * price::multiply(std::max(words(equation.constant), words(equation.factor)), 1);
      for (auto const& term : equation.terms) steps_ += price::add(words(term.factor));
    }
  }

  void add_digit() {
    charge(steps_);
    auto& digits = places_.emplace_back(unexplained_.size());
    std::ranges::transform(unexplained_, digits.begin(), Residue::of);
    elimination_.solve(digits);
    for (std::size_t i = 0; i < digits.size(); ++i) {
      auto* const rest = unexplained_[i].get_mpz_t();
      mpz_submul_ui(rest, (*equations_)[i].factor.get_mpz_t(), digits[i].value);
      for (auto const& [unknown, factor] : (*equations_)[i].terms) {
        mpz_addmul_ui(rest, factor.get_mpz_t(), digits[unknown].value);
      }
      mpz_divexact_ui(rest, rest, prime);
    }
    modulus_ *= big(prime);
  }

  [[nodiscard]] BigInt const& modulus() const { return modulus_; }

  [[nodiscard]] BigInt of(std::size_t unknown) const {
    charge(real(places_.size()) * price::multiply(words(modulus_), 1));
    BigInt number;
    for (auto const& place : std::views::reverse(places_)) number = number * big(prime) + big(place[unknown].value);
    return number;
  }

 private:
  LinearSystem const* equations_;
  Elimination<Residue> elimination_;
  std::vector<std::vector<Residue>> places_;  // the last digit of every unknown, then the one before, and so on
  std::vector<BigInt> unexplained_;
  BigInt modulus_ = 1;
  double steps_ = 0;  // the price of finding what one digit leaves unexplained
};

/// The fraction that leaves this remainder and has a numerator of at most `largest`. Modulo 101, 34 is 1/3, since 34 *
/// 3 leaves 1. This is Euclid's algorithm, stopped halfway (Wang, 1981).
Fraction fraction_for(BigInt numerator, BigInt modulus, BigInt const& largest) {
  BigInt denominator = 1;
  BigInt last_denominator = 0;
  BigInt quotient;
  while (numerator > largest) {
    charge(3 * price::multiply(words(numerator), 1));
    mpz_tdiv_qr(quotient.get_mpz_t(), modulus.get_mpz_t(), modulus.get_mpz_t(), numerator.get_mpz_t());
    mpz_submul(last_denominator.get_mpz_t(), quotient.get_mpz_t(), denominator.get_mpz_t());
    numerator.swap(modulus);
    denominator.swap(last_denominator);
  }
  return {numerator * sgn(denominator), abs(denominator)};
}

/// The solution, if the digits are enough to show it.
std::optional<Solution> guess(LinearSystem const& equations, Digits const& digits) {
  // The margin of a few bits makes a fraction from too few digits give itself away, by the size of its denominator.
  BigInt const largest = sqrt(digits.modulus()) >> 8;
  std::optional<Propagation> found;
  for (std::size_t unknown = 0; unknown < equations.size(); ++unknown) {
    if (found && found->has(unknown)) continue;
    // The unknowns mostly share a denominator. Multiplied by that, the next one is a small whole number already.
    BigInt const shared = found ? found->denominator() : 1;
    charge(price::division(words(digits.modulus()), words(shared)));
    Fraction const rest = fraction_for(digits.of(unknown) * shared % digits.modulus(), digits.modulus(), largest);
    if (rest.denominator * shared > largest) return std::nullopt;
    if (!found) found.emplace(equations);
    if (!found->learn(unknown, rest)) return std::nullopt;
  }
  return found->finish();
}

}  // namespace

std::optional<Solution> solution_by_lifting(LinearSystem const& equations) {
  try {
    Digits digits{equations};
    // Guessing after every digit would cost more than the few digits too many that this works out.
    for (std::size_t found = 0, wanted = 2;; wanted += wanted / 4 + 2) {
      for (; found < wanted; ++found) digits.add_digit();
      if (auto solution = guess(equations, digits)) return solution;
    }
  } catch (NoInverse const&) {
    return std::nullopt;
  }
}

}  // namespace tabletop::detail
