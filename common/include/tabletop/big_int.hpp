// Whole numbers of any size.
#pragma once

#include <gmpxx.h>

#include <concepts>
#include <type_traits>

namespace tabletop {

using BigInt = mpz_class;

/// GMP has no constructor from `long long`, which is what Int is on some systems.
template <std::integral I>
BigInt big(I value) {
  static_assert(sizeof(long) >= sizeof(I), "tabletop needs a system with a 64-bit long");
  return BigInt{static_cast<std::conditional_t<std::is_signed_v<I>, long, unsigned long>>(value)};
}

}  // namespace tabletop
