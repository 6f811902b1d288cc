#include "blocks.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace cards {

void judge_blocks(Decklist& list, std::vector<Block> blocks, bool has_bare_heading) {
  constexpr Int largest_sideboard = 15;
  std::erase_if(blocks, [](Block const& block) { return block.drawn == 0; });
  if (blocks.size() < 2 || std::all_of(blocks.begin() + 1, blocks.end(), [](Block b) { return b.headed; })) return;
  std::vector<Int> sizes(blocks.size());
  std::ranges::transform(blocks, sizes.begin(), &Block::drawn);
  auto const entries = [&](std::size_t i) {
    std::size_t const end = i + 1 < blocks.size() ? blocks[i + 1].first : list.entries.size();
    return std::span{list.entries}.subspan(blocks[i].first, end - blocks[i].first);
  };
  auto const is_spare = [&](std::size_t i) {
    return !has_bare_heading && !blocks[i].headed && sizes[i] <= largest_sideboard;
  };
  auto const guess = [&](std::size_t i, Zone zone) {
    for (Entry& entry : entries(i)) entry.guessed = entry.zone == Zone::Main ? zone : entry.zone;
  };

  Int const total = list.count(Zone::Main);
  bool const may_have_sideboard = sizes == std::vector<Int>{50, 10};  // as in games with decks of 50
  if ((total == 40 || total == 60) && sizes[0] != 40 && !may_have_sideboard) return;

  auto const largest = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
  for (std::size_t const end : {std::size_t{0}, blocks.size() - 1}) {
    bool const are_singles =
        sizes[end] <= 2 && std::ranges::all_of(entries(end), [](Entry const& e) { return e.copies == 1; });
    if (!is_spare(end) || !are_singles || sizes[end] + sizes[largest] != commander_deck_size) continue;
    std::size_t const third = 3 - end - largest;
    if (blocks.size() > 3 || (blocks.size() == 3 && !is_spare(third))) continue;
    if (blocks.size() == 3) guess(third, Zone::Aside);
    return guess(end, Zone::Commander);
  }
  if (blocks.size() == 2 && is_spare(0) && sizes[1] >= 60) return guess(0, Zone::Aside);
  if (blocks.size() == 2 && is_spare(1) && !may_have_sideboard) return guess(1, Zone::Aside);

  constexpr std::size_t shown = 12;
  sizes.resize(std::min(sizes.size(), shown));
  list.doubt = fmt::format("has blocks of {}{} cards. Put the heading 'Sideboard' above any that is not in the deck",
                           fmt::join(sizes, ", "), blocks.size() > shown ? " and more" : "");
}

}  // namespace cards
