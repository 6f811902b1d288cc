#include "settings.hpp"

#include <tabletop/text.hpp>

#include "cards/counting/formula.hpp"

namespace cards {

using namespace tabletop;

namespace {

void finish(Scanner& scanner, std::string_view expected = "the end of the line") {
  if (!scanner.at_end()) scanner.fail_expecting(expected);
}

/// `4` or `4x`.
std::optional<Int> accept_count(Scanner& scanner) {
  std::string_view const word = scanner.peek_word();
  std::size_t const digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == 0 || (digits < word.size() && word.substr(digits) != "x")) return std::nullopt;
  Int const count = scanner.natural();
  scanner.accept_adjacent("x");
  return count;
}

Table playing_cards(Scanner& scanner, Rank lowest, Rank highest) {
  Place const place = scanner.place();
  Int const decks = scanner.accept_adjacent("x") || scanner.accept_adjacent("*") ? scanner.natural() : 1;
  if (decks == 0) place.fail("a shoe has at least one deck");
  finish(scanner, "a number of decks such as x6, or the end of the line");
  return Table{decks, lowest, highest};
}

Table listed_deck(Scanner& scanner, Job& job) {
  Place const place = scanner.place();
  if (!scanner.sees("\"")) scanner.fail_expecting("the name of a file, in quotes");
  std::string const file = scanner.quoted();
  finish(scanner);
  Decklist const list = read_decklist(job.lines_of_file(file, place));
  if (list.count(Zone::Main) == 0) {
    place.fail(fmt::format("{} has no main deck; put its cards before any heading, or under 'Deck'", quote(file)));
  }
  Table table{list};
  std::string read = fmt::format("a deck of {} cards, with {} set aside", table.left(), list.total - table.left());
  std::string_view before = "; the commander is ";
  for (Entry const& entry : table.set_aside()) {
    if (entry.zone == Zone::Commander) read += fmt::format("{}{}", std::exchange(before, " and "), quote(entry.name));
  }
  auto const note = [&](std::string const& text) { job.note(file + text, fmt::format("{}: {}", file, text)); };
  note(read);
  std::ranges::for_each(list.doubts, note);
  return table;
}

Table read_deck(Scanner& scanner, Job& job) {
  if (scanner.accept("standard")) return playing_cards(scanner, Rank::Two, Rank::Ace);
  if (scanner.accept("from")) return listed_deck(scanner, job);

  Place const place = scanner.place();
  if (Scanner range = scanner; !range.word().empty() && range.accept("..")) {
    auto const lowest = parse_rank(scanner.word());
    auto const highest = parse_rank(range.word());
    if (!lowest || !highest || *lowest > *highest) {
      place.fail("a short deck goes from one rank up to another, the ace last, as in 6..A");
    }
    return playing_cards(range, *lowest, *highest);
  }

  Decklist list;
  do {
    auto const count = accept_count(scanner);
    if (!count) {
      scanner.fail_expecting(list.entries.empty() ? "'standard', ranks such as 6..A, 'from', or a count and a name"
                                                  : "a count and a name");
    }
    list.total = checked_add(list.total, *count);
    list.entries.emplace_back(parse_name(scanner).text, *count);
  } while (scanner.accept(","));
  finish(scanner, "',' or the end of the line (a name of several words goes in quotes)");
  return Table{list};
}

Ace read_ace(Scanner& scanner) {
  for (auto const& [word, ace] : {std::pair{"high", Ace::High}, {"low", Ace::Low}, {"both", Ace::Both}}) {
    if (!scanner.accept(word)) continue;
    finish(scanner);
    return ace;
  }
  scanner.fail_expecting("high, low or both");
}

}  // namespace

std::vector<std::pair<Name, Int>> parse_cards(Scanner& scanner) {
  std::vector<std::pair<Name, Int>> cards;
  while (!scanner.at_end()) {
    if (!cards.empty()) scanner.accept(",");
    Int const count = accept_count(scanner).value_or(1);
    cards.emplace_back(parse_name(scanner), count);
  }
  return cards;
}

bool Settings::read(Passage const& line, Job& job) {
  std::string_view const text = line.text();
  std::string const setting{leading_word(text)};
  if (setting != "deck" && setting != "group" && setting != "hold" && setting != "seen" && setting != "ace") {
    return false;
  }
  try {
    Scanner scanner{line, setting.size()};
    scanner.place().blame([&] { apply(setting, scanner, job); });
  } catch (InputError const&) {
    if (job.source().interactive()) throw;
    Int const number = line.line_at(0).number;
    if (setting == "group") {
      std::string_view const rest = text.substr(std::min(text.find_first_not_of(' ', setting.size()), text.size()));
      table_.withdraw_group(rest.substr(0, rest.starts_with('"') ? rest.find('"', 1) : rest.find_first_of(" =:")),
                            number);
    } else {
      failed_.try_emplace(setting, number);
    }
    throw;
  }
  return true;
}

void Settings::apply(std::string const& setting, Scanner& scanner, Job& job) {
  if (setting == "ace") {
    ace_ = read_ace(scanner);
    failed_.erase(setting);
  } else if (setting == "deck") {
    table_ = read_deck(scanner, job);
    std::erase_if(failed_, [](auto const& entry) { return entry.first != "ace"; });
  } else {
    require({"deck"}, scanner.place());
    if (setting == "group") return read_group(scanner);
    auto cards = parse_cards(scanner);
    if (cards.empty()) failed_.erase(setting);
    auto const is_out_already = [&](auto const& card) { return table_.is_only_aside(card.first.text); };
    if (setting == "seen" && std::erase_if(cards, is_out_already) > 0) {
      job.note("seen aside", "a card that the list sets aside is out of the deck already, so 'seen' passes over it");
      if (cards.empty()) return;
    }
    table_.take_out(setting == "hold" ? &Table::Stock::held : &Table::Stock::seen, cards);
  }
}

void Settings::read_group(Scanner& scanner) {
  Name const name = parse_name(scanner);
  if (auto const taken = pattern_words(); table_.standard() && std::ranges::count(taken, key_of(name.text)) > 0) {
    name.place.fail(fmt::format("{} is a question about playing cards; give the group another name", quote(name.text)));
  }
  scanner.expect("=");
  std::vector<Name> members{parse_name(scanner)};
  while (!scanner.at_end()) {
    scanner.accept(",");
    members.push_back(parse_name(scanner));
  }
  table_.define_group(name, members);
}

void Settings::require(std::initializer_list<std::string_view> settings, Place place) const {
  for (auto const setting : settings) {
    if (auto const found = failed_.find(setting); found != failed_.end()) {
      place.fail(
          fmt::format("this depends on the '{}' of line {}, which failed; mend that first", setting, found->second));
    }
  }
}

}  // namespace cards
