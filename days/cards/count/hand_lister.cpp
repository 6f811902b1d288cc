#include "hand_lister.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/deal.hpp>

namespace cards {

using namespace tabletop;

HandLister::HandLister(Script const& script, Take const& take, Layout const& layout, DeckState const& deck)
    : take_{&take}, layout_{&layout}, deck_{&deck} {
  std::vector<std::size_t> wild;
  for (std::size_t kind = 0; deck.standard() && kind < deck.kinds().size(); ++kind) {
    if (deck.kinds()[kind].is_wild) wild.push_back(kind);
  }
  for (Suit const b : all_suits) {
    for (Suit const a : all_suits) {
      if (a >= b || !deck.standard()) break;
      auto const tells_apart = [&](std::vector<std::size_t> const& kinds) {
        cost::visit(kinds.size());
        return std::ranges::any_of(
            kinds, [&](std::size_t kind) { return !std::ranges::binary_search(kinds, exchanged(kind, a, b)); });
      };
      auto const names_one = [&](Move const& move) {
        return move.transfer() != nullptr &&
               std::ranges::any_of(move.transfer()->items, tells_apart, &Transfer::Item::kinds);
      };
      if (tells_apart(wild) || script.has([&](Quantity const& part) { return tells_apart(part.cards); })) continue;
      if (std::ranges::none_of(script.moves, names_one)) alike_.emplace_back(a, b);
    }
  }
}

std::size_t HandLister::exchanged(std::size_t kind, Suit a, Suit b) const {
  Card const card = deck_->kinds()[kind].card;
  if (!deck_->is_playing_card(kind) || (card.suit != a && card.suit != b)) return kind;
  return kind_of({card.rank, card.suit == a ? b : a});
}

bool HandLister::are_twins(Position const& position, Suit a, Suit b) const {
  cost::scan(2 * position.size());
  return std::ranges::all_of(position, [&](Lot const& lot) {
    std::size_t const kind = exchanged(lot.kind, a, b);
    std::size_t const slot = layout_->slot_of(lot.area, kind);
    return slot != Layout::none && counts_[slot] == lot.count &&
           (lot.area != take_->from || layout_->slots[slot].kind == kind);
  });
}

void HandLister::sort_into_blocks(Position const& position) {
  cost::scan(50 + 2 * position.size());
  blocks_.resize(alike_.empty() ? 1 : all_suits.size() + 1);
  for (Block& block : blocks_) {
    block.lots.clear();
    block.twin.reset();
    block.twins_so_far = block.equals_so_far = 1;
  }
  counts_.assign(layout_->slots.size(), 0);
  for (Lot const& lot : position) {
    counts_[layout_->slot_of(lot.area, lot.kind)] = lot.count;
    if (lot.area != take_->from) continue;
    bool const has_suit = !alike_.empty() && deck_->is_playing_card(lot.kind);
    (has_suit ? blocks_[static_cast<std::size_t>(deck_->kinds()[lot.kind].card.suit)] : blocks_.back())
        .lots.push_back(lot);
  }
  // A twin of a twin is one too, so a suit joins the end of its family's chain.
  for (auto const& [a, b] : alike_) {
    auto const own = static_cast<std::size_t>(b);
    if (blocks_[own].twin || !are_twins(position, a, b)) continue;
    auto last = static_cast<std::size_t>(a);
    for (std::size_t other = last + 1; other < own; ++other) last = blocks_[other].twin == last ? other : last;
    blocks_[own].twin = last;
    blocks_[own].twins_so_far = blocks_[last].twins_so_far + 1;
  }
  Int cards = 0;
  for (Block& block : blocks_ | std::views::reverse) {
    block.cards_from.assign(block.lots.size() + 1, cards);
    for (std::size_t i = block.lots.size(); i-- > 0;) block.cards_from[i] = cards += block.lots[i].count;
  }
}

void HandLister::for_each_hand(Position const& position, Int size, Visit const& visit) {
  sort_into_blocks(position);
  visit_ = &visit;
  changes_.clear();
  pick(0, 0, size, 1, 1);
}

/// `copies` is how many hands the picks so far stand for.
void HandLister::pick(std::size_t block, std::size_t first, Int wanted, BigInt const& ways, Int copies) {
  Block& own = blocks_[block];
  if (wanted <= own.cards_from.back()) end_block(block, wanted, ways, copies);
  Int const most = own.twin ? std::min(wanted, blocks_[*own.twin].size - own.size) : wanted;
  if (most == 0) return;
  cost::descend(1 + (own.lots.size() - first) * (1 + mpz_size(ways.get_mpz_t()) / 8) / 2);
  std::size_t const changes = changes_.size();
  BigInt more_ways;
  for (std::size_t i = first; i < own.lots.size() && wanted <= own.cards_from[i]; ++i) {
    Lot const& lot = own.lots[i];
    for (Int count = std::max<Int>(wanted - own.cards_from[i + 1], 1); count <= std::min(most, lot.count); ++count) {
      if (count < lot.count) more_ways = ways * ways_to_draw(lot.count, count);
      BigInt const& all_ways = count < lot.count ? more_ways : ways;
      add_taken(*take_, lot.kind, count, changes_);
      own.picks.emplace_back(i, count);
      own.size += count;
      if (count == wanted) {
        end_block(block, 0, all_ways, copies);
      } else {
        pick(block, i + 1, wanted - count, all_ways, copies);
      }
      own.size -= count;
      own.picks.pop_back();
      changes_.resize(changes);
    }
  }
}

/// Of the hands that differ only by exchanging twins, the one whose twins come in falling order stands for all.
void HandLister::end_block(std::size_t block, Int wanted, BigInt const& ways, Int copies) {
  for (Block& own : std::span{blocks_}.subspan(block)) {
    if (own.twin) {
      Block const& twin = blocks_[*own.twin];
      auto const order = std::tie(own.size, own.picks) <=> std::tie(twin.size, twin.picks);
      if (std::is_gt(order)) return;
      own.equals_so_far = std::is_eq(order) ? twin.equals_so_far + 1 : 1;
      copies = copies * own.twins_so_far / own.equals_so_far;
    }
    if (wanted > 0) return pick(block + 1, 0, wanted, ways, copies);
  }
  (*visit_)(changes_, ways, copies);
}

}  // namespace cards
