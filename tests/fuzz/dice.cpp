#include "dice/cli/day.hpp"
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  answer_in_every_format(dice::day(), text_of(data, size));
  return 0;
}
