#include "polynomial.hpp"

namespace tabletop::detail {

static_assert(GMP_NUMB_BITS == 64, "sizes are estimated in 64-bit words");

namespace {

/// Adds or subtracts a multiple of the source, and gives the carry or the borrow. For a fair die the digit is 1, and
/// GMP adds much faster than it multiplies.
mp_limb_t add_multiple(mp_limb_t* target, mp_limb_t const* source, mp_size_t size, mp_limb_t digit, bool negative) {
  if (digit == 1) return (negative ? mpn_sub_n : mpn_add_n)(target, target, source, size);
  return (negative ? mpn_submul_1 : mpn_addmul_1)(target, source, size, digit);
}

/// Most slots are two words. No carry passes between slots, so the processor can work on several at once, as it cannot
/// in GMP's loop.
void add_two_word_multiples(mp_limb_t* target, mp_limb_t const* source, mp_limb_t const* end, BigInt const& factor) {
  mp_limb_t const low = mpz_getlimbn(factor.get_mpz_t(), 0);
  mp_limb_t const high = mpz_getlimbn(factor.get_mpz_t(), 1);
  for (; source != end; source += 2, target += 2) {
    __uint128_t const product = __uint128_t{low} * source[0];
    mp_limb_t const above = static_cast<mp_limb_t>(product >> GMP_LIMB_BITS) + low * source[1] + high * source[0];
    bool const carry = __builtin_add_overflow(target[0], static_cast<mp_limb_t>(product), target);
    target[1] += above + static_cast<mp_limb_t>(carry);
  }
}

}  // namespace

Polynomial to_polynomial(DieRoll const& roll, std::uint64_t stride) {
  Polynomial coefficients(distance(roll.min(), roll.max()) / stride + 1);
  charge(10 * real(coefficients.size()) + real(roll.size()) * (30 + words(roll.total())));
  for (auto const& [outcome, weight] : roll) coefficients[distance(roll.min(), outcome) / stride] = weight;
  return coefficients;
}

DieRoll to_roll(Polynomial coefficients, Int lowest, std::uint64_t stride) {
  auto const possible = static_cast<std::size_t>(std::ranges::count_if(coefficients, [](auto& c) { return c != 0; }));
  check_outcomes(real(possible));
  std::vector<Weighted<Int>> entries;
  entries.reserve(possible);
  auto outcome = static_cast<std::uint64_t>(lowest);
  for (auto& coefficient : coefficients) {
    if (coefficient != 0) entries.push_back({static_cast<Int>(outcome), std::move(coefficient)});
    outcome += stride;
  }
  return DieRoll::from_sorted(std::move(entries));
}

Sparse::Sparse(std::span<BigInt const> coefficients, std::size_t offset) : degree{offset + coefficients.size() - 1} {
  BigInt const zero;
  auto const here = [&](std::size_t i) -> BigInt const& { return i < coefficients.size() ? coefficients[i] : zero; };
  auto const before = [&](std::size_t i) -> BigInt const& { return i > 0 ? coefficients[i - 1] : zero; };
  std::size_t non_zero = 0;
  std::size_t changes = 0;
  for (std::size_t i = 0; i <= coefficients.size(); ++i) {
    if (here(i) != 0) ++non_zero;
    if (here(i) != before(i)) ++changes;
  }
  differenced = changes < non_zero;
  charge(14 * real(coefficients.size()) + 50 * real(std::min(changes, non_zero)));
  for (std::size_t i = 0; i <= coefficients.size(); ++i) {
    BigInt const& base = differenced ? before(i) : zero;
    if (here(i) == base) continue;
    terms.push_back({offset + i, here(i) - base});
    words += detail::words(terms.back().coefficient);
  }
}

Packed::Packed(double slot_words, double capacity) : slot_{static_cast<std::size_t>(slot_words)} { reserve(capacity); }

void Packed::reserve(double capacity) {
  double const limbs = real(slot_) * capacity;
  if (limbs <= real(limbs_.size())) return;
  check_room(8 * limbs);
  charge(price::allocate + 3 * limbs);
  limbs_.reserve(static_cast<std::size_t>(limbs));
  limbs_.resize(static_cast<std::size_t>(limbs));
}

void Packed::extend(std::size_t length) {
  if (length <= length_) return;
  if (length * slot_ > limbs_.size()) reserve(real(std::max(length, length_ + length_ / 2)));
  std::fill(at(length_), at(length), 0);
  length_ = length;
}

void Packed::clear() {
  length_ = 0;
  extend(1);
}

void Packed::add(std::size_t power, BigInt const& coefficient) {
  extend(power + 1);
  zeros_ = std::min(zeros_, power);
  auto const size = static_cast<mp_size_t>(mpz_size(coefficient.get_mpz_t()));
  if (size > 0) mpn_add(at(power), at(power), limbs_in(1), mpz_limbs_read(coefficient.get_mpz_t()), size);
}

void Packed::add(std::size_t shift, Packed const& other, BigInt const& factor) {
  if (other.zeros_ >= other.length_ || factor == 0) return;
  extend(shift + other.length_);
  zeros_ = std::min(zeros_, shift + other.zeros_);
  mp_size_t const size = limbs_in(other.length_ - other.zeros_);
  charge(words(factor) * (15 + real(size)));
  if (slot_ == 2) {
    return add_two_word_multiples(at(shift + other.zeros_), other.at(other.zeros_), other.at(other.length_), factor);
  }
  // Every sum fits its slot, so nothing is carried out of the last one.
  for (mp_size_t limb = 0; limb < static_cast<mp_size_t>(mpz_size(factor.get_mpz_t())) && limb < size; ++limb) {
    add_multiple(at(shift + other.zeros_) + limb, other.at(other.zeros_), size - limb,
                 mpz_getlimbn(factor.get_mpz_t(), limb), false);
  }
}

void Packed::subtract(Packed const& other) {
  if (other.empty()) return;
  extend(other.length_);
  charge(15 + real(limbs_in(length_)));
  mpn_sub_n(at(0), at(0), other.at(0), limbs_in(other.length_));
  while (length_ > 1 && mpn_zero_p(at(length_ - 1), limbs_in(1)) != 0) --length_;
}

void Packed::assign(Packed const& narrower) {
  reset();
  extend(narrower.length_);
  zeros_ = narrower.zeros_;
  charge(3 * real(limbs_in(length_)));
  std::size_t const wide = slot_;  // in locals, or the compiler must fear that each store changes them
  std::size_t const narrow = narrower.slot_;
  for (std::size_t limb = 0; limb < narrow; ++limb) {
    for (std::size_t i = 0, length = length_; i < length; ++i) {
      limbs_[i * wide + limb] = narrower.limbs_[i * narrow + limb];
    }
  }
}

void Packed::multiply(Sparse const& factor, Packed& scratch) {
  std::size_t const length = length_ + factor.degree;
  charge(cost_of_multiply(real(length), real(slot_), factor));
  if (factor.differenced) {
    extend(length);
    for (std::size_t i = 1; i < length; ++i) mpn_add_n(at(i), at(i), at(i - 1), limbs_in(1));
  }

  // Negative terms borrow from the slots above, and what would land past the end is cut off. Both are right modulo the
  // size of the whole integer, and the finished product is smaller than that.
  scratch.length_ = 0;
  scratch.extend(length);
  for (auto const& [power, coefficient] : factor.terms) {
    for (mp_size_t limb = 0; limb < static_cast<mp_size_t>(mpz_size(coefficient.get_mpz_t())); ++limb) {
      mp_size_t const size = std::min(limbs_in(length_), limbs_in(length) - limbs_in(power) - limb);
      if (size <= 0) continue;
      mp_limb_t* const target = scratch.at(power) + limb;
      mp_limb_t const digit = mpz_getlimbn(coefficient.get_mpz_t(), limb);
      mp_size_t const above = scratch.at(length) - (target + size);
      mp_limb_t const carry = add_multiple(target, at(0), size, digit, coefficient < 0);
      if (coefficient > 0 && above > 0) mpn_add_1(target + size, target + size, above, carry);
    }
  }
  limbs_.swap(scratch.limbs_);
  length_ = length;
}

void Packed::assign_product(Packed const& a, Packed const& b) {
  auto const& [shorter, longer] = a.length_ < b.length_ ? std::tie(a, b) : std::tie(b, a);
  extend(a.length_ + b.length_);
  check_room(8 * 4 * real(limbs_in(length_)));  // GMP's own
  charge(price::multiply(real(limbs_in(a.length_)), real(limbs_in(b.length_))));
  mpn_mul(at(0), longer.at(0), limbs_in(longer.length_), shorter.at(0), limbs_in(shorter.length_));
  --length_;
  zeros_ = 0;
}

Polynomial Packed::unpack() const {
  charge(real(length_) * (40 + 4 * real(slot_)));
  Polynomial coefficients(length_);
  for (std::size_t i = 0; i < length_; ++i) {
    mpz_t view;
    mpz_set(coefficients[i].get_mpz_t(), mpz_roinit_n(view, at(i), limbs_in(1)));
  }
  return coefficients;
}

}  // namespace tabletop::detail
