// The cards that have left the deck before any step: those that are held, seen or set aside.
#include <tabletop/text.hpp>

#include "deck.hpp"

namespace cards {

using namespace tabletop;

void DeckState::take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards,
                         std::optional<Name> const& pile_name) {
  if (pile_name &&
      std::ranges::count(piles_, key_of(pile_name->text), [](Pile const& p) { return key_of(p.name); }) > 0) {
    pile_name->place.fail(fmt::format("{} is a pile already; give this one another name, or clear it with '{}' alone",
                                      quote(pile_name->text), pile == &Stock::held ? "hold" : "seen"));
  }
  if (cards.empty()) {
    std::erase_if(piles_, [&](Pile const& named) { return named.source == pile; });
    for (auto& kind : kinds_) kind.*pile = 0;
    std::erase_if(unsure_, [&](Unsure const& unsure) { return unsure.pile == pile; });
  }
  std::map<std::size_t, Int> taken;
  std::vector<Unsure> unsure;
  for (auto const& [name, count] : cards) {
    Kinds const& kinds = kinds_of(name);
    Int left = 0;
    for (std::size_t const index : kinds) {
      Stock const& kind = kinds_[index];
      Int const own = kind.copies - (kind.change < 0 ? range_steps() : 0) - kind.held - kind.seen - taken[index];
      taken[index] += std::clamp<Int>(count - left, 0, own);
      left += own;
    }
    if (Stock const& kind = kinds_[kinds.front()]; count > left) {
      name.place.fail(fmt::format("the deck has {} of {} left, so it cannot give {}; check what is held and seen{}",
                                  left, quote(kind.name), count,
                                  kind.change == 0 ? "" : ", or narrow the deck's range"));
    }
    if (kinds.size() > 1 && count < left) unsure.push_back({kinds, pile});
  }
  for (auto const& [index, count] : taken) kinds_[index].*pile += count;
  unsure_.insert(unsure_.end(), unsure.begin(), unsure.end());
  if (pile_name) piles_.push_back({pile_name->text, pile, std::move(taken)});
}

void DeckState::put_aside(Name const& name) {
  if (is_only_aside(name.text)) return;
  take_out(&Stock::seen, {{name, 1}});
  for (Unsure& unsure : unsure_) unsure.pile = nullptr;
  for (Stock& kind : kinds_) {
    if (kind.seen > 0) set_aside_.emplace_back(kind.name, 1, Zone::Aside);
    kind.copies -= std::exchange(kind.seen, 0);
  }
}

DeckState DeckState::keeping(std::map<std::size_t, Int> const& kept) const {
  DeckState deck = *this;
  for (Stock& kind : deck.kinds_) kind.seen += std::exchange(kind.held, 0);
  for (auto const& [kind, count] : kept) deck.kinds_[kind].seen -= deck.kinds_[kind].held = count;
  return deck;
}

}  // namespace cards
