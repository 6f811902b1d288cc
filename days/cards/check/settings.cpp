#include "settings.hpp"

#include <range/v3/utility/scope_exit.hpp>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "cards/parse/deck_line.hpp"
#include "quantities.hpp"
#include "resolver.hpp"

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

/// With each `/` that does not say how it rounds as `ceil`.
Quantity rounding_up(Quantity quantity) {
  for (OpToken& op : quantity.ops) op.kind = op == Op::Divide ? Op::Ceil : op.kind;
  for (Quantity& arg : quantity.args) arg = rounding_up(std::move(arg));
  return quantity;
}

/// To the end of the line, apart by spaces or commas.
std::vector<Name> parse_names(Scanner& scanner) {
  std::vector<Name> names;
  while (!scanner.at_end()) {
    if (!names.empty()) scanner.accept(",");
    names.push_back(parse_name(scanner));
  }
  return names;
}

void read_group(Scanner& scanner, DeckState& deck) {
  Name const name = parse_name(scanner);
  if (deck.standard() && is_pattern_word(key_of(name.text))) {
    name.place.fail(fmt::format("{} is a question about playing cards; give the group another name", quote(name.text)));
  }
  scanner.expect("=");
  if (scanner.at_end()) scanner.fail_expecting("the name of a card or group");
  deck.define_group(name, parse_names(scanner));
}

void refuse_card_names(std::vector<SweptName> const& names, DeckState const& deck) {
  for (SweptName const& swept : names) {
    if (!deck.has_card_or_group(swept.name)) continue;
    swept.declared.start().fail(fmt::format("{} is a card or group; sweep another name", quote(swept.label)));
  }
}

}  // namespace

std::vector<std::pair<Name, Int>> parse_cards(Scanner& scanner, DeckState const& deck, Constant const& value_of) {
  std::vector<std::pair<Name, Int>> cards;
  while (!scanner.at_end() && (cards.empty() || !sees_pile_name(scanner, deck))) {
    if (!cards.empty()) scanner.accept(",");
    Int const count = accept_count(scanner, value_of).value_or(1);
    for (Name& name : deck.parts_of(parse_name(scanner))) cards.emplace_back(std::move(name), count);
  }
  return cards;
}

bool Settings::read(Passage const& line, std::size_t start, Job& job) {
  std::string_view const text = line.text().substr(start);
  std::string const setting{leading_word(text)};
  if (std::ranges::count(setting_words, setting) == 0) return false;
  try {
    Scanner scanner{line, start + setting.size()};
    if (start > 0) Place{&line, start}.fail("a setting takes no label; remove it");
    scanner.place().blame([&] { apply(setting, scanner, job); });
  } catch (InputError const&) {
    go_to_deck(0);
    if (job.source().interactive()) throw;
    Int const number = line.line_at(0).number;
    std::string_view const rest = text.substr(std::min(text.find_first_not_of(' ', setting.size()), text.size()));
    std::string_view const name =
        rest.substr(0, rest.starts_with('"') ? rest.find('"', 1) : rest.find_first_of(" =:("));
    if (setting == "group") {
      for (DeckState& deck : decks_) deck.withdraw_group(name, number);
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
    Scanner ahead = scanner;
    if (Name const name = parse_name(ahead); std::ranges::count(deck_names_, key_of(name.text), &SweptName::name) > 0) {
      name.place.fail(fmt::format("the deck sweeps over {}; give the let another name", quote(name.text)));
    }
    lets_.define(scanner.place());
  } else if (setting == "deck") {
    read_decks(scanner.place(), job);
    std::erase_if(failed_, [](auto const& entry) { return entry.first != "ace"; });
  } else {
    require({"deck"}, scanner.place());
    bool const clears = scanner.at_end();
    if (decks_.size() == 1) {
      change_deck(setting, scanner, decks_.front(), job);
    } else {
      std::vector<DeckState> changed = decks_;  // so that none changes unless all can
      for_each_setting({}, job, [&](Sweep const& sweep, double /*settings*/) {
        cost::allocate(10 * deck().kinds().size());
        Scanner own = scanner;
        answer_asked_at(own.place(), sweep.suffix(), [&] { change_deck(setting, own, changed[present_], job); });
      });
      decks_ = std::move(changed);
    }
    if (clears) failed_.erase(setting);
  }
}

void Settings::read_decks(Place start, Job& job) {
  auto const line = std::make_shared<Passage const>(*start.passage);
  Scanner tail{*line, start_of_sweep(*line)};
  Passage const cards = line->before(tail.here().offset);
  std::vector<SweptName> names = parse_sweep(tail);
  std::vector<Swept> settings = settings_after({}, {}, names, job);
  if (settings.empty()) names.front().values.place.fail("this sweep is empty, so there is no deck");
  std::vector<DeckState> decks;
  for (Swept const& setting : settings) {
    lets_.sweep_to(names, setting);
    Sweep shown;
    add_setting(shown, names, setting);
    Scanner scanner{cards, std::min(start.offset, cards.text().size())};
    answer_asked_at(scanner.place(), shown.suffix(), [&] {
      decks.push_back(read_deck(
          scanner, [this](Expr const& expr) { return constant(expr); }, job));
      if (!setting.empty()) cost::allocate(20 * decks.back().kinds().size());
    });
  }
  refuse_card_names(names, decks.front());
  decks_ = std::move(decks);
  deck_line_ = line;
  deck_names_ = std::move(names);
  deck_settings_ = std::move(settings);
  go_to_deck(0);
}

void Settings::change_deck(std::string const& setting, Scanner& scanner, DeckState& deck, Job& job) {
  if (setting == "group") return read_group(scanner, deck);
  if (setting == "wild") return deck.make_wild(parse_names(scanner));
  auto cards = parse_cards(scanner, deck, [this](Expr const& expr) { return constant(expr); });
  auto const pile = scanner.accept("as") ? std::optional{parse_name(scanner)} : std::nullopt;
  auto const is_out_already = [&](auto const& card) { return deck.is_only_aside(card.first.text); };
  if (setting == "seen" && !pile && std::erase_if(cards, is_out_already) > 0) {
    job.note("seen aside", "a card that the list sets aside is out of the deck already, so 'seen' passes over it");
    if (cards.empty()) return;
  }
  bool const adds_to_hand = setting == "hold" && !cards.empty() && deck.total(&DeckState::Stock::held) > 0;
  deck.take_out(setting == "hold" ? &DeckState::Stock::held : &DeckState::Stock::seen, cards, pile);
  if (adds_to_hand) note_hand(deck, job);
}

Int Settings::constant(Expr const& expr) const {
  if (expr.kind == Expr::Kind::Decimal) expr.place.fail("this takes only whole numbers");
  Script unused;
  Quantity const quantity = Resolver{deck(), lets_, unused}.number(expr);
  auto const value = constant_in(quantity);
  if (value && value != constant_in(rounding_up(quantity))) {
    expr.place.fail("this is a fraction, where only a whole number will do; round it with floor or ceil");
  }
  if (!value) expr.place.fail("this takes written numbers, swept names and lets of those, with no divisor of zero");
  return *value;
}

void Settings::go_to_deck(std::size_t place) {
  present_ = place;
  lets_.sweep_to(deck_names_, deck_settings_[place]);
}

std::vector<Swept> Settings::settings_after(std::vector<SweptName> const& earlier, Swept const& setting,
                                            std::vector<SweptName> const& names, Job const& job) {
  std::vector<SweptName> all = earlier;
  all.insert(all.end(), names.begin(), names.end());
  auto const with_earlier = [&](Swept const& own) {
    Swept both = setting;
    both.insert(both.end(), own.begin(), own.end());
    return both;
  };
  auto const ranges_of = [&](Expr const& values, Swept const& so_far) {
    lets_.sweep_to(all, with_earlier(so_far));
    std::vector<std::pair<Int, Int>> ranges;
    for (Expr const& member : values.args) {
      bool const is_range = member.kind == Expr::Kind::Range;
      ranges.emplace_back(constant(is_range ? member.args[0] : member), constant(is_range ? member.args[1] : member));
      if (ranges.back().first > ranges.back().second) ranges.pop_back();
    }
    return ranges;
  };
  std::vector<Swept> const own = settings_of(names, job, ranges_of);
  return own | views::transform(with_earlier) | to_vector;
}

void Settings::for_each_setting(std::vector<SweptName> const& names, Job& job,
                                std::function<void(Sweep const&, double)> const& visit) {
  ranges::scope_exit const back_to_first{[this] { go_to_deck(0); }};
  refuse_card_names(names, deck());
  std::vector<SweptName> all = deck_names_;
  for (SweptName const& name : names) {
    if (std::ranges::count(all, name.name, &SweptName::name) > 0) {
      name.declared.start().fail("the deck sweeps over this name already; rename one");
    }
    all.push_back(name);
  }
  for (std::size_t place = 0; place < decks_.size(); ++place) {
    go_to_deck(place);
    std::vector<Swept> const settings = settings_after(deck_names_, deck_settings_[place], names, job);
    if (settings.empty()) job.answer_nothing();
    for (Swept const& setting : settings) {
      lets_.sweep_to(all, setting);
      Sweep shown;
      add_setting(shown, all, setting);
      visit(shown, static_cast<double>(settings.size() * decks_.size()));
    }
  }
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
