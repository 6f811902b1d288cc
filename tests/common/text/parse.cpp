#include <tabletop/parse.hpp>
#include <tabletop/precedence.hpp>
#include <tabletop/text.hpp>

#include "support/catch.hpp"

using namespace tabletop;
using namespace std::string_literals;
using Texts = std::vector<std::string>;

namespace {

/// Reads a few bytes at a time, as a pipe might deliver them.
Texts read_in_pieces(std::string bytes, std::size_t piece) {
  std::size_t done = 0;
  LineReader reader{"input", [&](std::span<char> buffer) {
                      std::size_t const copied = bytes.copy(buffer.data(), std::min(piece, buffer.size()), done);
                      done += copied;
                      return copied;
                    }};
  Texts texts;
  while (auto const line = reader.next()) {
    texts.push_back(line->text);
    CHECK(line->number == std::ssize(texts));
  }
  return texts;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (char16_t const unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

template <class F>
std::string error_of(F parse) {
  try {
    parse();
  } catch (InputError const& error) {
    return fmt::format("{}\n{}", error.what(), error.excerpt());
  }
  return "no error";
}

std::string bracketed(std::string const& text) {
  Passage const passage{Line{text, 1, {}}};
  Scanner scanner{passage};
  Grammar<std::string> const grammar{
      .levels = {{Fixity::Infix, {"or"}},
                 {Fixity::Infix, {"++"}},
                 {Fixity::Infix, {"+", "-"}},
                 {Fixity::Prefix, {"-"}}},
      .reserved = {"->"},
      .operand = [&] { return std::string{scanner.word()}; },
      .prefix = [](Operator op, std::string const& arg) { return fmt::format("({}{})", op.symbol, arg); },
      .infix = [](Texts const& args,
                  auto const& ops) { return fmt::format("({} {})", ops[0].symbol, fmt::join(args, " ")); }};
  return parse_operators(scanner, grammar);
}

}  // namespace

TEST_CASE("lines: how the file was saved changes nothing, wherever a read ends") {
  Texts const expected{"é # ♠", "", " 🎲 "};
  for (auto const& bytes :
       {"é # ♠\n\n 🎲 \n"s, "é # ♠\r\n\r\n 🎲 \r\n"s, "é # ♠\r\r 🎲 "s, "\xEF\xBB\xBFé # ♠\r\n\n 🎲 "s,
        utf16(u"\uFEFFé # ♠\r\n\r\n 🎲 \r\n", false), utf16(u"\uFEFFé # ♠\n\n 🎲 ", true)}) {
    for (std::size_t const piece : {1U, 2U, 3U, 5U, 4096U}) CHECK(read_in_pieces(bytes, piece) == expected);
  }
  CHECK(read_in_pieces("", 1).empty());
  CHECK(read_in_pieces("\xEF\xBB\xBF", 1).empty());
}

TEST_CASE("lines: what does not decode stays visible") {
  CHECK(read_in_pieces("\xFF\xFE"s + "a\0\x00\xD8"s + "b\0"s + "c", 3) == Texts{"a\xFF"s + "b\xFF"});
  CHECK(read_in_pieces("\xEF\xBB", 1) == Texts{"\xEF\xBB"});
}

TEST_CASE("lines: the length limit is exact") {
  CHECK(lines_of(std::string(limits::line_bytes, 'x') + "\n").size() == 1);
  CHECK_CONTAINS(error_of([] { lines_of("a\n" + std::string(limits::line_bytes + 1, 'x')); }),
                 "input:2:1: error: this line is past the length limit");
}

TEST_CASE("text: nothing that steers a terminal gets through") {
  CHECK(printable("a\x1B[2J\x07\x7F é") == "a\\x1B[2J\\x07\\x7F é");
  CHECK(printable("\xC2\x9B") == "\\u009B");
  CHECK(printable("\xC0\x80\xED\xA0\x80\xE2\x82") ==
        "\\xC0\\x80\\xED\\xA0\\x80\\xE2\\x82");  // overlong, surrogate, cut short
  CHECK(normalised("ÉPÉE Żółw ЁЖ Σ\u00A0≥ −1 × “A”") == "épée żółw ёж σ >= -1 * \"a\"");
  CHECK(normalised("ԱՐ Ưng ΟΔΟΣ οδος İ Maße") == "ար ưng οδοσ οδοσ i maße");
  CHECK(display_width("e\u0301 龍") == 4);
  CHECK(nearest("lands", Texts{"other", "Land", "hands full"}) == "Land");
}

TEST_CASE("passage: comments go, and positions and spellings stay") {
  Passage passage{Line{"  É ≥ \"a#b\"  # gone", 7, {}}};
  passage.append(Line{"\t6\" Nail # gone too", 9, {}});
  CHECK(passage.text() == "é >= \"a#b\" 6\" nail");
  CHECK(passage.written() == "É ≥ \"a#b\" 6\" Nail");
  CHECK(error_of([&] {
          Place{&passage, 6}.fail("here");
        }) == "input:7:7: error: here\n    É ≥ \"a#b\"  # gone\n        ^\n");
  CHECK_CONTAINS(error_of([&] { Place{&passage, passage.text().find("nail")}.fail("here"); }), "input:9:5:");
}

TEST_CASE("precedence: levels, runs, longest tokens and the nesting limit") {
  CHECK(bracketed("a + b + -c ++ d or order") == "(or (++ (+ a b (-c)) d) order)");
  CHECK(bracketed("a -> b") == "a");
  CHECK(bracketed(std::string(200, '-') + "a").size() == 601);
  CHECK_CONTAINS(error_of([] { bracketed(std::string(201, '-') + "a"); }), "nesting limit");
}

TEST_CASE("parse: groups and numbers") {
  auto const lines = lines_of("\n1\n-2, +3 010\n \t\n\n4\n");
  auto const found = groups(lines);
  REQUIRE(found.size() == 2);
  CHECK(integers(found[0]) == std::vector<Int>{1, -2, 3, 10});
  CHECK(integer(found[1].front()) == 4);
  CHECK(integers(lines_of("2-4,6-8")[0], ",-") == std::vector<Int>{2, 4, 6, 8});

  for (auto const& [text, column] : {std::pair{"1 x", 3},
                                     {"1,,2", 3},
                                     {"1,", 3},
                                     {"1-2", 2},
                                     {"- 1", 2},
                                     {"1 # 2", 3},
                                     {"1.5", 1},
                                     {"99999999999999999999", 1}}) {
    Line const line{text, 1, {}};
    CHECK_CONTAINS(error_of([&] { integers(line); }), fmt::format("input:1:{}: error", column));
  }
  CHECK_CONTAINS(error_of([] { integer(lines_of("1 2")[0]); }), "input:1:3: error");
}
