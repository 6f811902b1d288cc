#include "deck_line.hpp"

#include <fmt/ranges.h>

#include <tabletop/text.hpp>

#include "expressions.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// `worth 2` or `worth -1`, after a card's name.
std::optional<Int> accept_worth(Scanner& scanner, Constant const& value_of) {
  if (!scanner.accept("worth")) return std::nullopt;
  Int const sign = scanner.accept("-") ? -1 : 1;
  if (sign > 0) scanner.accept("+");
  if (!scanner.sees("(") && !is_digit(scanner.peek())) {
    scanner.fail_expecting("a whole number, or an expression in brackets");
  }
  return checked_multiply(sign, scanner.sees("(") ? value_of(parse_bracketed(scanner)) : scanner.natural());
}

void refuse_misspelt_card(Name const& name, DeckState const& deck) {
  std::string const key = key_of(name.text);
  if (deck.knows(key) || (!parse_rank(key) && key.find(" of ") == std::string::npos)) return;
  name.place.fail(
      "this would be a new card with no rank or suit; write a playing card like AS, or choose another name");
}

/// What follows the ranks, as in `x2 without twos, 3H, 2 joker`.
DeckState playing_cards(Scanner& scanner, Constant const& value_of, Rank lowest, Rank highest) {
  Place const place = scanner.place();
  Int decks = 1;
  if (scanner.accept_adjacent("x") || scanner.accept_adjacent("*")) {
    decks = scanner.sees("(") ? *accept_count(scanner, value_of) : scanner.natural();
  }
  if (decks == 0) place.fail("a shoe has at least one deck");
  DeckState deck{decks, lowest, highest};
  for (bool leaves_out = false; !scanner.at_end();) {
    bool const has_comma = scanner.accept(",");
    if (auto const count = has_comma ? accept_count(scanner, value_of) : std::nullopt) {
      Name const name = parse_name(scanner);
      if (leaves_out && deck.knows(name.text)) {
        name.place.fail("this could add the cards or leave them out; add them before 'without', which takes no counts");
      }
      refuse_misspelt_card(name, deck);
      deck.add_copies(name, *count);
      if (auto const worth = accept_worth(scanner, value_of)) deck.set_worth(name, *worth);
      leaves_out = false;
    } else if (scanner.accept("without") || (leaves_out && has_comma)) {
      deck.leave_out(parse_name(scanner));
      leaves_out = true;
    } else {
      scanner.fail_expecting(
          has_comma
              ? "a count and a name, as in 2 joker"
              : fmt::format("{}',' or the end of the line",
                            scanner.here().offset == place.offset ? "a number of decks such as x6, 'without', " : ""));
    }
  }
  return deck;
}

DeckState listed_deck(Scanner& scanner, Job& job) {
  Place const place = scanner.place();
  if (!scanner.sees("\"")) scanner.fail_expecting("the name of a file, in quotes");
  scanner.quoted();
  std::string const file = place.passage->between(place.offset, scanner.here().offset - 1);
  Extent const text{place, scanner.here()};
  bool const whole = scanner.accept("whole");
  std::vector<Name> left_out;
  for (bool more = scanner.accept("without"); more; more = scanner.accept(",")) left_out.push_back(parse_name(scanner));
  expect_line_end(scanner, "'whole', 'without' or the end of the line");
  Decklist const list = read_decklist(job.lines_of_file(file, place), whole);
  if (list.count(Zone::Main) == 0) {
    place.fail(fmt::format("{} has no main deck; put its cards before any heading or under 'Deck', and not in comments",
                           quote(file)));
  }
  if (!list.ambiguity.empty() && !whole && left_out.empty()) {
    Offers offers;
    for (std::string name : list.likely_leaders) {
      std::erase(name, '"');
      offers.push_back({fmt::format(R"("{}" without "{}")", file, name), "to set one copy of that card aside"});
    }
    std::string problem = list.ambiguity;
    if (offers.empty()) problem += R"(. To set one copy of a card aside, add: without "Its Name")";
    offers.push_back({fmt::format(R"("{}" whole)", file), "to draw from them all"});
    refuse_ambiguous(text, offers, problem);
  }
  DeckState deck{list};
  for (Name const& name : left_out) deck.put_aside(name);
  std::string read = fmt::format("a deck of {} cards, with {} set aside", deck.left(), list.total - deck.left());
  std::string_view before = "; the commander is ";
  for (Entry const& entry : deck.set_aside()) {
    if (entry.zone == Zone::Commander) read += fmt::format("{}{}", std::exchange(before, " and "), quote(entry.name));
  }
  job.note(file + read, fmt::format("{}: {}", file, read));
  return deck;
}

/// `2..9` and `2..9 x2` are short decks, but `2..9 basic of 60` is a range of counts.
bool sees_short_deck(Scanner scanner) {
  bool const from_count = sees_number(scanner);
  if (scanner.word().empty() || !scanner.accept("..")) return false;
  if (!from_count || !accept_count(scanner) || scanner.at_end() || scanner.sees("*")) return true;
  if (scanner.sees(",") || scanner.sees("x(")) return true;
  if (Scanner after = scanner; after.accept("without") && !after.sees("of") && !after.sees(",")) return true;
  if (!scanner.accept_adjacent("x")) return false;
  bool const has_decks = accept_count(scanner).has_value();
  return scanner.at_end() || (has_decks && (scanner.sees(",") || scanner.sees("without")));
}

DeckState short_deck(Scanner& scanner, Constant const& value_of) {
  Place const place = scanner.place();
  auto const lowest = parse_rank(scanner.word());
  scanner.expect("..");
  auto const highest = parse_rank(scanner.word());
  if (!lowest || !highest || *lowest > *highest) {
    place.fail("a short deck goes from one rank up to another, the ace last, as in 6..A");
  }
  return playing_cards(scanner, value_of, *lowest, *highest);
}

/// Counts and names, as in `1..20 basic, 4 bolt of 60`.
class CountedDeck {
 public:
  explicit CountedDeck(Constant const& value_of) : value_of_{&value_of} {}

  DeckState read(Scanner& scanner) {
    do {
      read_card(scanner);
    } while (scanner.accept(","));
    if (size_as_kind_) refuse_size_as_kind(*size_as_kind_, scanner.at_end());
    if (scanner.accept("of")) {
      fill_up(scanner);
    } else {
      expect_line_end(scanner, "',', 'of' or the end of the line (a name of several words goes in quotes)");
      if (range_) range_place_.fail("a range of counts needs the size of the deck; end the line like 'of 60'");
    }
    DeckState deck{list_};
    if (range_) deck.vary(*range_);
    for (auto const& [name, worth] : worths_) deck.set_worth(name, worth);
    return deck;
  }

 private:
  void read_card(Scanner& scanner) {
    Place const place = scanner.place();
    auto const count = accept_count(scanner, *value_of_);
    if (!count) {
      scanner.fail_expecting(list_.entries.empty()
                                 ? "'standard', ranks such as 6..A, 'from', or a count such as 24 or (n) and a name"
                                 : "a count and a name");
    }
    auto const most = accept_range_end(scanner, *count, place);
    bool const is_quoted = scanner.sees("\"");
    Name const name = parse_name(scanner);
    std::string const key = key_of(name.text);
    if (!is_quoted && (key == "card" || key == "cards" || key == "total")) size_as_kind_ = items_.size();
    items_.emplace_back(place, scanner.here());
    if (auto const worth = accept_worth(scanner, *value_of_)) worths_.emplace_back(name, *worth);
    if (most) {
      if (range_) place.fail("a deck has at most one range; give this card one count");
      range_ = {name.text, *count, *most};
      range_place_ = place;
    }
    if (key == "other") other_ = name.place;
    list_.total = checked_add(list_.total, *count);
    list_.entries.emplace_back(name.text, *count);
  }

  /// `60 cards, 24 land`.
  [[noreturn]] void refuse_size_as_kind(std::size_t index, bool ends_line) const {
    Entry const& kind = list_.entries[index];
    std::vector<std::string> others;
    for (Extent const& item : items_) {
      if (&item != &items_[index]) others.push_back(item.bare());
    }
    std::string const meaning =
        others.empty() ? "for a deck of that size, with your own cards before 'of'" : "for the size of the deck";
    if (others.empty()) others.emplace_back("1 key");
    Extent const all{items_.front(), items_.back()};
    Offers offers{{all.replacing({{items_[index], fmt::format(R"({} "{}")", kind.copies, kind.name)}}),
                   "for a kind of card with that name"}};
    if (ends_line) {
      offers.insert(offers.begin(), {fmt::format("{} of {}", fmt::join(others, ", "), kind.copies), meaning});
    }
    refuse_ambiguous(all, offers);
  }

  void fill_up(Scanner& scanner) {
    Place const place = scanner.place();
    Int const size = scanner.sees("(") ? *accept_count(scanner, *value_of_) : scanner.natural();
    expect_line_end(scanner);
    if (other_) other_->fail("with 'of', the rest of the deck is 'other'; leave this out, or give it another name");
    Int const most = checked_add(list_.total, range_ ? range_->most - range_->fewest : 0);
    if (most > size) place.fail(fmt::format("the counts add up to {}, more than {}; lower them", most, size));
    list_.entries.emplace_back("other", size - list_.total);
    list_.total = size;
  }

  Constant const* value_of_;
  Decklist list_;
  std::vector<std::pair<Name, Int>> worths_;
  std::vector<Extent> items_;
  std::optional<std::size_t> size_as_kind_;  // the item whose name could mean the size of the deck
  std::optional<DeckState::Range> range_;
  Place range_place_;
  std::optional<Place> other_;
};

}  // namespace

DeckState read_deck(Scanner& scanner, Constant const& value_of, Job& job) {
  if (scanner.accept("standard")) return playing_cards(scanner, value_of, Rank::Two, Rank::Ace);
  if (scanner.accept("from")) return listed_deck(scanner, job);
  return sees_short_deck(scanner) ? short_deck(scanner, value_of) : CountedDeck{value_of}.read(scanner);
}

}  // namespace cards
