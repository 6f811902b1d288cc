// Timing for the benchmarks, which print ratios and check only that the answers agree.
#pragma once

#include <chrono>

#include "support/catch.hpp"

/// The best of at least three runs, and of as many more as fit in a third of a second.
template <class F>
double seconds_for(F work) {
  tabletop::Budget const ample{1e6};
  double best = std::numeric_limits<double>::infinity();
  double all = 0;
  for (int runs = 0; runs < 3 || all < 0.3; ++runs) {
    auto const start = std::chrono::steady_clock::now();
    work();
    double const taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    best = std::min(best, taken);
    all += taken;
  }
  return best;
}

inline void print_heading(std::string_view other) {
  fmt::print("\n| work | ours | {} | ratio |\n|---|--:|--:|--:|\n", other);
}

inline void print_row(std::string_view work, double ours, double other) {
  fmt::print("| {} | {:.2f} ms | {:.2f} ms | {:.1f}x |\n", work, 1e3 * ours, 1e3 * other, other / ours);
}
