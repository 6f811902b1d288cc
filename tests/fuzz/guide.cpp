#include "harness.hpp"
#include "rps/cli/day.hpp"
#include "support/guides.hpp"

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  std::string const text = text_of(data, size);
  answer_in_every_format(rps::day(), text);

  // Counting in bulk needs thousands of like lines, so the first line is repeated on both sides of the rest.
  std::size_t const end = text.find_first_of("\r\n");
  if (end >= 8 || size % 8 != 0) return 0;
  std::string regular;
  for (int i = 0; i < 2500; ++i) regular += text.substr(0, text.find_first_not_of("\r\n", end));
  support::GuideSource fast{regular + text + regular, true};
  support::GuideSource plain{regular + text + regular, false};
  require(fast.read() == plain.read());
  return 0;
}
