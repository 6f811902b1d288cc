#include "guide.hpp"

#include <tabletop/scanner.hpp>

#include "regular.hpp"

namespace rps {

using namespace tabletop;

namespace {

char letter(Scanner& scanner, char first, int shapes, std::string_view whose) {
  scanner.place();
  char const last = static_cast<char>(first + shapes - 1);
  char const found = static_cast<char>(scanner.peek() - 'a' + 'A');
  if (found < first || found > last) {
    scanner.fail_expecting(fmt::format("{} letter, {} to {} in the game of {} shapes", whose, first, last, shapes));
  }
  scanner.advance(1);
  return found;
}

/// Says whether there was a line.
bool read_line(Source& source, int shapes, Guide& guide, std::optional<Round>& round) {
  auto const line = source.next();
  if (!line) return false;
  round = parse_round(*line, shapes);
  if (!round) return true;
  ++guide.counts[*round];
  if (!guide.first_beyond_classic && (round->theirs > 'C' || round->yours < 'X')) guide.first_beyond_classic = line;
  return true;
}

}  // namespace

std::optional<Round> parse_round(Line line, int shapes) {
  Passage const passage{std::move(line)};
  Scanner scanner{passage};
  if (scanner.at_end()) return std::nullopt;
  char const theirs = letter(scanner, 'A', shapes, "the opponent's");
  if (!scanner.accept(",")) scanner.accept(";");
  char const yours = letter(scanner, static_cast<char>('Z' - shapes + 1), shapes, "your");
  if (!scanner.at_end()) scanner.fail_expecting("one round on a line");
  return Round{theirs, yours};
}

Guide read_guide(Source& source, int shapes) {
  Guide guide;
  std::optional<Round> round;
  while (true) {
    // Once this reader has accepted a line, those that are laid out just like it can be counted in bulk.
    auto const layout = Layout::of_first_line(source.block(Layout::widest + 1));
    if (!read_line(source, shapes, guide, round)) return guide;
    if (layout && round) count_regular_blocks(source, *layout, guide.counts);

    for (std::size_t i = 0; i < Layout::most_lines_in_block; ++i) {
      if (!read_line(source, shapes, guide, round)) return guide;
    }
  }
}

}  // namespace rps
