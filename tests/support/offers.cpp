#include "offers.hpp"

#include "catch.hpp"

namespace support {

std::vector<Mended> mended(std::string const& text, std::string const& error) {
  std::vector<std::string> pieces;  // those between backticks have odd places
  for (std::size_t from = 0, to = 0; to != std::string::npos; from = to + 1) {
    to = error.find('`', from);
    pieces.push_back(error.substr(from, to - from));
  }
  std::vector<Mended> texts;
  std::string before;
  for (std::size_t i = 3; i < pieces.size(); i += 2) {
    bool const is_line = pieces[i + 1].starts_with(" on an earlier line");
    if (is_line) before = pieces[i] + "\n";
    if (is_line && pieces[i + 1].ends_with("and then ")) continue;
    std::string other = text;
    if (!is_line) other.replace(text.rfind(pieces[1]), pieces[1].size(), pieces[i]);
    texts.push_back({other.insert(other.rfind('\n') + 1, std::exchange(before, "")), pieces[i + 1]});
  }
  return texts;
}

void check_readings(tabletop::Day const& day, std::string const& text, std::vector<Reading> const& readings) {
  CAPTURE(text);
  auto const errors = ask(day, text).errors();
  REQUIRE_FALSE(errors.empty());
  CAPTURE(errors[0]);
  auto const others = mended(text, errors[0]);
  REQUIRE(others.size() == readings.size());
  for (std::size_t i = 0; i < others.size(); ++i) {
    Reply const reply = ask(day, others[i].text);
    CAPTURE(others[i].text, reply.said);
    REQUIRE(reply.ok);
    CHECK_CONTAINS(others[i].meaning, readings[i].meaning);
    CHECK(reply.odds(reply.answers.size() - 1) == named(readings[i].odds));
  }
}

namespace {

Odds<Int> as_chances(Odds<Int> counts) {
  mpq_class all = 0;
  for (auto const& [outcome, count] : counts) all += count;
  for (auto& [outcome, count] : counts) count /= all;
  return counts;
}

}  // namespace

Odds<Int> over_rolls(std::vector<Int> const& sides, std::function<Int(std::vector<Int> const&)> const& rule) {
  Odds<Int> counts;
  std::vector<Int> faces(sides.size(), 1);
  for (std::size_t turned = 0; turned < sides.size();) {
    counts[rule(faces)] += 1;
    for (turned = 0; turned < sides.size() && ++faces[turned] > sides[turned]; ++turned) faces[turned] = 1;
  }
  return as_chances(counts);
}

Odds<Int> over_shuffles(std::string deck, std::function<Int(std::string const&)> const& rule) {
  Odds<Int> counts;
  std::ranges::sort(deck);
  do {
    counts[rule(deck)] += 1;
  } while (std::ranges::next_permutation(deck).found);
  return as_chances(counts);
}

}  // namespace support
