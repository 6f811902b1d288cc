// The question `showdown`: its players, its board and its answers.
#include <tabletop/text.hpp>

#include "cards/showdown/ranges.hpp"
#include "questions.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t most_players = 9;
constexpr std::size_t board_size = 5;

std::vector<Card> parse_board(Scanner& scanner, Table const& table) {
  if (scanner.at_end()) scanner.fail_expecting("the cards of the board, such as Jh Th 2c");
  std::vector<Card> board;
  for (auto const& [name, count] : parse_cards(scanner, table)) {
    Table::Stock const& kind = table.kinds()[table.card(name)];
    if (count != 1) name.place.fail("a card of the board takes no count; write it with its suit, as in 2c");
    if (kind.seen > 0) name.place.fail(fmt::format("{} is seen, so it cannot be dealt to the board", quote(kind.name)));
    if (std::ranges::count(board, kind.card) > 0) name.place.fail("the board has the same card twice");
    if (board.size() == board_size) name.place.fail("a board has at most five cards");
    board.push_back(kind.card);
  }
  return board;
}

void require_holdem_deck(Table const& table, Place place) {
  if (!table.standard() || std::ranges::count(table.kinds(), 1, &Table::Stock::copies) != 52) {
    place.fail("showdown needs one standard deck; write 'deck standard' first");
  }
  if (table.total(&Table::Stock::held) > 0) {
    place.fail("showdown names each player's cards itself; put the held cards back first, with 'hold' alone");
  }
}

}  // namespace

void answer_showdown(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  settings.require({"deck", "hold", "seen"}, place);
  Table const& table = settings.table();
  require_holdem_deck(table, place);

  place.blame([&] {
    Showdown showdown;
    std::vector<std::string> names;
    do {
      Place const start = scanner.place();
      if (names.size() == most_players) start.fail("a showdown has at most nine players");
      showdown.players.push_back(parse_range(scanner));
      names.push_back(scanner.written_since(start));
    } while (scanner.accept("vs"));
    if (names.size() == 1) scanner.fail_expecting("',' and more hands, or 'vs' and a second player");
    if (scanner.accept("on")) showdown.board = parse_board(scanner, table);
    if (!scanner.at_end()) scanner.fail_expecting("',' and more hands, 'vs', 'on' or the end of the line");
    for (Table::Stock const& kind : table.kinds()) {
      if (kind.seen > 0) showdown.seen.push_back(kind.card);
    }
    if (std::cmp_less(table.left(), 2 * names.size() + board_size)) {
      place.fail("too few cards are left for these players and a board to be dealt");
    }

    job.make_room(static_cast<double>(names.size()));
    std::vector<Equity> const results = equities(showdown);
    if (results.empty()) place.fail("these players cannot all be dealt: some card would be used twice, or is seen");
    std::string const title = "showdown " + scanner.written_since(place);
    for (std::size_t i = 0; i < names.size(); ++i) {
      job.answer([&] {
        return Answer{.label = fmt::format("{}: {}", title, names[i]),
                      .value = Chance{results[i].share},
                      .player = Contender{title, names[i], results[i].win, results[i].tie}};
      });
    }
  });
}

}  // namespace cards
