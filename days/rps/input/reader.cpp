#include "reader.hpp"

#include <fmt/format.h>

#include <tabletop/scanner.hpp>

#include "bulk.hpp"

namespace rps {

using namespace tabletop;

namespace {

char letter(Scanner& scanner, int first, int shapes, std::string_view whose) {
  int const last = first + shapes - 1;
  scanner.place();
  int const found = scanner.peek() - 'a' + 'A';  // a scanner sees small letters only
  if (found < first || found > last) {
    scanner.fail_expecting(fmt::format("{} letter, {:c} to {:c} in the game of {} shapes", whose, first, last, shapes));
  }
  scanner.advance(1);
  return static_cast<char>(found);
}

}  // namespace

GuideFile read_guide(Source& source, int shapes) {
  GuideFile file;
  BulkReader reader{source, file.guide};  // only for speed: source.next() would give the same guide
  while (auto const line = reader.next()) {
    Passage const passage{*line};
    Scanner scanner{passage};
    if (scanner.at_end()) continue;
    char const theirs = letter(scanner, 'A', shapes, "the opponent's");
    if (!scanner.accept(",")) scanner.accept(";");
    char const yours = letter(scanner, 'Z' - shapes + 1, shapes, "your");
    if (!scanner.at_end()) scanner.fail_expecting("one round on a line");

    ++file.guide[{theirs, yours}];
    if (!file.line_beyond_classic && (theirs > 'C' || yours < 'X')) file.line_beyond_classic = line->number;
  }
  return file;
}

}  // namespace rps
