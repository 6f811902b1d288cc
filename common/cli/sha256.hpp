// SHA-256, from libmd.
#pragma once

#include <fmt/ranges.h>
#include <sha2.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tabletop {

class Sha256 {
 public:
  Sha256() { SHA256Init(&state_); }

  Sha256& add(std::string_view bytes) {
    SHA256Update(&state_, reinterpret_cast<std::uint8_t const*>(bytes.data()), bytes.size());
    return *this;
  }

  /// Of all that was added so far, in 64 hexadecimal digits.
  [[nodiscard]] std::string digest() const {
    SHA2_CTX last = state_;
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> bytes{};
    SHA256Final(bytes.data(), &last);
    return fmt::format("{:02x}", fmt::join(bytes, ""));
  }

 private:
  SHA2_CTX state_{};
};

inline std::string sha256(std::string_view bytes) { return Sha256{}.add(bytes).digest(); }

}  // namespace tabletop
