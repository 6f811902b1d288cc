// For testing the fast methods against the plain ones.
#pragma once

#include <utility>

namespace tabletop {

/// While one lives, this thread answers every question about a pool by listing its rolls, and takes no shortcut.
class PlainMethods {
 public:
  PlainMethods() = default;
  PlainMethods(PlainMethods const&) = delete;
  PlainMethods& operator=(PlainMethods const&) = delete;
  ~PlainMethods() { in_force = before_; }

  static bool only() { return in_force; }

 private:
  static inline thread_local bool in_force = false;
  bool before_ = std::exchange(in_force, true);
};

}  // namespace tabletop
