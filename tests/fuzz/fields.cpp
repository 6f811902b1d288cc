#include <tabletop/grid.hpp>
#include <tabletop/match.hpp>

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  using namespace tabletop;
  auto const attempt = [](auto read) {
    try {
      static_cast<void>(read());
    } catch (InputError const& error) {
      require_printable(error.what());
      require_printable(error.excerpt());
    }
  };
  auto const lines = lines_of(text_of(data, size));
  attempt([&] { return TextGrid{lines}.find_one('^'); });
  attempt([&] { return TextGrid{lines, " .#^"}.find_one('^'); });
  for (Line const& line : lines) {
    attempt([&] { return numbers_in<2>(line); });
    attempt([&] { return words_in<2>(split<2>(line, ":")[1])[0].integer(); });
    attempt([&] { return match<std::string, int, char, Field>(line, "{} = {}{} {}"); });
  }
  return 0;
}
