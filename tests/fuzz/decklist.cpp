#include "cards/cli/day.hpp"
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  support::Options options;
  options.files = {{"list", text_of(data, size)}};
  answer_in_every_format(cards::day(), "deck from \"list\"\ndraw 2: \"Old Mill\"\nshow deck\n", options);
  return 0;
}
