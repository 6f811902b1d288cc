#include "cli/sha256.hpp"
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  using namespace tabletop;
  std::string const text = text_of(data, size);
  // A fuzzer cannot guess a checksum, so it also gets the right one.
  for (auto const& file : {text, text + "end " + sha256(text)}) {
    try {
      Record const record = read_record(lines_of(file), "answers");
      require(read_record(lines_of(write_record(record)), "answers") == record);
      for (auto const& comparison : compare_records(record, record)) require(comparison.verdict == Verdict::Same);
    } catch (InputError const& error) {
      require_printable(error.what());
      require_printable(error.excerpt());
    }
  }
  return 0;
}
