// The time and the memory of a whole process.
#pragma once

#include "support/shell.hpp"
#include "timing.hpp"

struct Cost {
  double seconds, mebibytes;
};

/// Less the time that the shell itself takes.
inline double time_of(support::Shell const& shell, std::string const& command) {
  static double const overhead = seconds_for([&] { REQUIRE(shell.run(":").status == 0); });
  return seconds_for([&] { REQUIRE(shell.run("exec " + command).status == 0); }) - overhead;
}

inline Cost cost_of(support::Shell const& shell, std::string const& command) {
  return {time_of(shell, command), std::stod(shell.run("env time -f %M " + command).err) / 1024};
}
