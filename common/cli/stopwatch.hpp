// What --time says.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <string>
#include <string_view>

namespace tabletop {

class Stopwatch {
 public:
  void begin_lap() { lap_start_ = Clock::now(); }

  void lap(std::string_view stage) {
    laps_ += fmt::format("time for {}: {:.2f} ms\n", stage, since(lap_start_));
    begin_lap();
  }

  /// A line for each lap, and then the whole time.
  [[nodiscard]] std::string summary() const { return fmt::format("{}time: {:.2f} ms\n", laps_, since(start_)); }

 private:
  using Clock = std::chrono::steady_clock;

  static double since(Clock::time_point then) {
    return std::chrono::duration<double, std::milli>{Clock::now() - then}.count();
  }

  Clock::time_point start_ = Clock::now();
  Clock::time_point lap_start_ = start_;
  std::string laps_;
};

}  // namespace tabletop
