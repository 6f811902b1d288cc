#include "settings.hpp"

#include <tabletop/text.hpp>

#include "cards/parse/deck_line.hpp"
#include "script.hpp"

namespace cards {

using namespace tabletop;

namespace {

Ace read_ace(Scanner& scanner) {
  for (auto const& [word, ace] : {std::pair{"high", Ace::High}, {"low", Ace::Low}, {"both", Ace::Both}}) {
    if (!scanner.accept(word)) continue;
    expect_line_end(scanner);
    return ace;
  }
  scanner.fail_expecting("high, low or both");
}

void note_hand(DeckState const& deck, Job& job) {
  std::vector<std::string> held;
  for (DeckState::Stock const& kind : deck.kinds()) {
    if (kind.held > 0) held.push_back(kind.held == 1 ? kind.name : fmt::format("{} {}", kind.held, kind.name));
  }
  std::string const text = printable(fmt::format("the hand is now {}; 'hold' alone empties it", fmt::join(held, ", ")));
  job.note(text, text);
}

/// `as` is also the ace of spades. It names a pile if just one name follows, which is no card and no slip for one.
bool sees_pile_name(Scanner scanner, DeckState const& deck) {
  if (!scanner.accept("as") || scanner.at_end() || scanner.sees(",") || sees_number(scanner)) return false;
  Name const name = parse_name(scanner);
  if (!scanner.at_end()) return false;
  if (!deck.knows("as")) return true;
  std::string const key = key_of(name.text);
  if (!deck.standard()) return !deck.knows(key);
  return parse_playing_cards(key).empty() && !parse_rank(std::string_view{key}.substr(0, key.size() - 1)) &&
         key.find(" of ") == std::string::npos;
}

}  // namespace

std::vector<std::pair<Name, Int>> parse_cards(Scanner& scanner, DeckState const& deck) {
  std::vector<std::pair<Name, Int>> cards;
  while (!scanner.at_end() && (cards.empty() || !sees_pile_name(scanner, deck))) {
    if (!cards.empty()) scanner.accept(",");
    Int const count = accept_count(scanner).value_or(1);
    for (Name& name : deck.parts_of(parse_name(scanner))) cards.emplace_back(std::move(name), count);
  }
  return cards;
}

bool Settings::read(Passage const& line, Job& job) {
  std::string_view const text = line.text();
  std::string const setting{leading_word(text)};
  constexpr auto settings = std::to_array<std::string_view>({"deck", "group", "let", "hold", "seen", "ace"});
  if (std::ranges::count(settings, setting) == 0) return false;
  try {
    Scanner scanner{line, setting.size()};
    scanner.place().blame([&] { apply(setting, scanner, job); });
  } catch (InputError const&) {
    if (job.source().interactive()) throw;
    Int const number = line.line_at(0).number;
    std::string_view const rest = text.substr(std::min(text.find_first_not_of(' ', setting.size()), text.size()));
    std::string_view const name =
        rest.substr(0, rest.starts_with('"') ? rest.find('"', 1) : rest.find_first_of(" =:("));
    if (setting == "group") {
      deck_.withdraw_group(name, number);
    } else if (setting == "let") {
      lets_.withdraw(name, number);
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
  } else if (setting == "let") {
    lets_.define(scanner.place());
  } else if (setting == "deck") {
    deck_ = read_deck(scanner, job);
    std::erase_if(failed_, [](auto const& entry) { return entry.first != "ace"; });
  } else {
    require({"deck"}, scanner.place());
    if (setting == "group") return read_group(scanner);
    auto cards = parse_cards(scanner, deck_);
    auto const pile = scanner.accept("as") ? std::optional{parse_name(scanner)} : std::nullopt;
    if (cards.empty()) failed_.erase(setting);
    auto const is_out_already = [&](auto const& card) { return deck_.is_only_aside(card.first.text); };
    if (setting == "seen" && !pile && std::erase_if(cards, is_out_already) > 0) {
      job.note("seen aside", "a card that the list sets aside is out of the deck already, so 'seen' passes over it");
      if (cards.empty()) return;
    }
    bool const adds_to_hand = setting == "hold" && !cards.empty() && deck_.total(&DeckState::Stock::held) > 0;
    deck_.take_out(setting == "hold" ? &DeckState::Stock::held : &DeckState::Stock::seen, cards, pile);
    if (adds_to_hand) note_hand(deck_, job);
  }
}

void Settings::read_group(Scanner& scanner) {
  Name const name = parse_name(scanner);
  if (deck_.standard() && is_pattern_word(key_of(name.text))) {
    name.place.fail(fmt::format("{} is a question about playing cards; give the group another name", quote(name.text)));
  }
  scanner.expect("=");
  std::vector<Name> members{parse_name(scanner)};
  while (!scanner.at_end()) {
    scanner.accept(",");
    members.push_back(parse_name(scanner));
  }
  deck_.define_group(name, members);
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
