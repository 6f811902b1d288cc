// What the function given to `and_then` returns. A plain value gets one error that names the remedy.
#pragma once

#include <tabletop/dist/weighted.hpp>
#include <type_traits>

namespace tabletop::detail {

template <class Returned>
struct Next {
  using Plain = std::remove_cvref_t<Returned>;
  static constexpr bool is_dist = requires { typename Plain::Outcome; };
  static_assert(is_dist, "this function must return a Dist; return certain(value), or use transform for plain values");

  /// After that error, the code goes on as if the value were certain, and so gives no more.
  using Result = std::conditional_t<is_dist, Plain, Dist<Plain>>;
};

}  // namespace tabletop::detail
