// Reading a strategy guide with and without the fast path.
#pragma once

#include <fmt/format.h>

#include "cli/files.hpp"
#include "rps/input/reader.hpp"

namespace support {

class GuideSource : public tabletop::ReaderSource {
 public:
  GuideSource(std::string text, bool offer_blocks)
      : ReaderSource{{"input", std::move(text)}}, offer_blocks_{offer_blocks} {}

  std::optional<tabletop::Line> next() override {
    ++lines;
    return ReaderSource::next();
  }
  std::string_view block(std::size_t size) override { return offer_blocks_ ? ReaderSource::block(size) : ""; }

  /// All that comes of reading it, as text to compare.
  std::string read() {
    try {
      auto const [counts, beyond] = rps::read_guide(*this, 5);
      std::string text = beyond ? std::to_string(*beyond) : "";
      for (auto const& [round, count] : counts) text += fmt::format(" {}{} {}", round.theirs, round.yours, count);
      return text;
    } catch (tabletop::InputError const& error) {
      return error.what();
    }
  }

  tabletop::Int lines = 0;  // that the general reader took

 private:
  bool offer_blocks_;
};

}  // namespace support
