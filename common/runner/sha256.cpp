#include "sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmpxx.h>

#include <algorithm>
#include <bit>

namespace tabletop {
namespace {

/// The standard's constants: the first 32 bits after the point in the square or cube roots of the first primes.
template <std::size_t Count>
std::array<std::uint32_t, Count> root_bits(unsigned long degree) {
  std::array<std::uint32_t, Count> bits{};
  mpz_class prime = 1;
  for (auto& word : bits) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    mpz_class root = prime << (32 * degree);
    mpz_root(root.get_mpz_t(), root.get_mpz_t(), degree);
    word = static_cast<std::uint32_t>(root.get_ui());
  }
  return bits;
}

}  // namespace

Sha256::Sha256() {
  static auto const initial = root_bits<8>(2);
  state_ = initial;
}

Sha256& Sha256::add(std::string_view bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    std::string_view const part = bytes.substr(0, 64 - block_.size());
    block_ += part;
    bytes.remove_prefix(part.size());
    if (block_.size() == 64) compress();
  }
  return *this;
}

std::string Sha256::digest() const {
  std::string padding = "\x80" + std::string((119 - size_ % 64) % 64, '\0');
  for (unsigned shift = 64; shift > 0; shift -= 8) padding += static_cast<char>((size_ * 8) >> (shift - 8));
  Sha256 last = *this;
  return fmt::format("{:08x}", fmt::join(last.add(padding).state_, ""));
}

void Sha256::compress() {
  using std::rotr;
  static auto const constants = root_bits<64>(3);
  std::array<std::uint32_t, 64> w{};
  for (std::size_t i = 0; i < 64; ++i) w[i / 4] = w[i / 4] << 8U | static_cast<unsigned char>(block_[i]);
  for (std::size_t i = 16; i < 64; ++i) {
    w[i] = w[i - 16] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ (w[i - 15] >> 3U)) + w[i - 7] +
           (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ (w[i - 2] >> 10U));
  }
  auto mixed = state_;
  for (std::size_t i = 0; i < 64; ++i) {
    auto const [a, b, c, d, e, f, g, h] = mixed;
    std::uint32_t const t1 = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] + w[i];
    std::uint32_t const t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    mixed = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (std::size_t i = 0; i < 8; ++i) state_[i] += mixed[i];
  block_.clear();
}

}  // namespace tabletop
