#include "script.hpp"

#include "quantities.hpp"
#include "situation.hpp"

namespace cards {

using namespace tabletop;

std::string too_many_cards(Verb verb, Int count, Int left) {
  return fmt::format("cannot {} {} cards; only {} are left", name_of(verb), count, left);
}

void require_cards(Step const& step, Int count, Int left) {
  if (count < 0) step.place.fail(fmt::format("this count can be {}; to take none instead, write max(..., 0)", count));
  if (count <= left) return;
  step.place.fail(too_many_cards(step.verb, count, left) + " for some hands, so " +
                  (step.items.empty() ? "take fewer here or before" : fmt::format("{} fewer", name_of(step.verb))));
}

void refuse_more_mulligans(Step const& step) {
  step.place.fail(
      fmt::format("a line that reads mulligans must be sure to stop within {}; add to this, as in 'or mulligans == 2'",
                  most_mulligans));
}

bool Move::adds_to(Area area) const {
  if (take() != nullptr) return std::ranges::count(take()->to, area) > 0;
  return transfer() != nullptr && transfer()->to == area;
}

bool Script::has(std::function<bool(Quantity const&)> const& test) const {
  auto const within = [&](Quantity const& quantity) { return any_node(quantity, test); };
  return std::ranges::any_of(moves, [&](Move const& move) { return std::ranges::any_of(move.needs, within); }) ||
         std::ranges::any_of(asked, within) || (given && within(*given));
}

std::vector<Quantity> Script::conditions_from(std::size_t first_move) const {
  std::optional<Quantity> required;
  for (Move const& move : std::span{moves}.subspan(first_move)) {
    if (move.is_require()) join_on(required, Op::And, move.needs.front());
  }
  std::vector<Quantity> conditions;
  if (given) conditions.push_back(*given);
  if (required) conditions.push_back(std::move(*required));
  return conditions;
}

Int cards_in(Position const& position, Area area) {
  Int cards = 0;
  for (Lot const& lot : position) cards = checked_add(cards, lot.area == area ? lot.count : 0);
  return cards;
}

Position start_of(Situation const& situation) {
  Position start;
  for (std::size_t kind = 0; auto const& stock : situation.deck->kinds()) {
    start.push_back({area::deck, kind, situation.copies(stock) - stock.held - stock.seen});
    start.push_back({area::hand, kind++, stock.held});
  }
  for (Area area = area::first_pile; DeckState::Pile const& pile : situation.deck->piles()) {
    for (auto const& [kind, count] : pile.cards) start.push_back({area, kind, count});
    ++area;
  }
  std::erase_if(start, [](Lot const& lot) { return lot.count == 0; });
  return start;
}

}  // namespace cards
