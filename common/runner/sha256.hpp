// SHA-256 (FIPS 180-4), which gives the same digest on every platform.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tabletop {

class Sha256 {
 public:
  Sha256();
  Sha256& add(std::string_view bytes);

  /// Of all that was added so far, in 64 hexadecimal digits.
  [[nodiscard]] std::string digest() const;

 private:
  void compress();

  std::array<std::uint32_t, 8> state_{};
  std::string block_;
  std::uint64_t size_ = 0;
};

inline std::string sha256(std::string_view bytes) { return Sha256{}.add(bytes).digest(); }

}  // namespace tabletop
