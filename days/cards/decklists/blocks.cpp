#include "blocks.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include <tabletop/text.hpp>

namespace cards {

namespace {

constexpr Int largest_sideboard = 15;

/// Two blocks of 45 and 15 could be a deck of 60, or one of 45 and its sideboard. So could 40 and any others.
bool make_one_deck(std::vector<Int> const& sizes, Int total) {
  auto const [least, most] = std::ranges::minmax(sizes);
  bool const may_have_sideboard = sizes.size() == 2 && (sizes[0] == 40 || (most >= 40 && least <= largest_sideboard));
  return (total == 40 || total == 60) && !may_have_sideboard;
}

/// Whether decks of this size usually come with one.
bool has_sideboard(Int deck, Decklist const& list) {
  return deck == 40 || tabletop::between(60, 80)(deck) || deck + list.count(Zone::Commander) == commander_deck_size;
}

}  // namespace

void judge_blocks(Decklist& list, std::vector<Block> blocks, bool has_bare_heading) {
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

  if (make_one_deck(sizes, list.count(Zone::Main))) return;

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
  for (std::size_t const spare : {std::size_t{1}, std::size_t{0}}) {
    if (blocks.size() == 2 && is_spare(spare) && has_sideboard(sizes[1 - spare], list)) {
      return guess(spare, Zone::Aside);
    }
  }

  constexpr std::size_t shown = 12;
  sizes.resize(std::min(sizes.size(), shown));
  list.ambiguity =
      fmt::format("has blocks of {}{} cards. Put the heading 'Sideboard' above any that is not in the deck",
                  fmt::join(sizes, ", "), blocks.size() > shown ? " and more" : "");
}

void judge_size(Decklist& list, std::span<Section const> sections, std::string_view stated) {
  auto const is_drawn = [](Entry const& entry) { return entry.guessed.value_or(entry.zone) == Zone::Main; };
  auto const drawn_among = [&](std::size_t first, std::size_t end) {
    Int copies = 0;
    for (std::size_t i = first; i < end; ++i) copies += is_drawn(list.entries[i]) ? list.entries[i].copies : 0;
    return copies;
  };
  Int const commanders = list.count(Zone::Commander);
  auto const is_right = [&](Int size) {
    if (!stated.empty()) return stated == std::to_string(size) || stated == std::to_string(size + commanders);
    return size == 40 || size == 60 || size == 99 || size == 100 || size + commanders == commander_deck_size;
  };
  Int const drawn = drawn_among(0, list.entries.size());
  bool const states_lines = stated == std::to_string(std::ranges::count_if(list.entries, is_drawn));
  if (is_right(drawn) || states_lines) return;

  if (!stated.empty()) list.ambiguity = fmt::format("has {} cards under a heading that states {}", drawn, stated);
  Int before = sections.empty() ? 0 : drawn_among(0, sections.front().first);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    auto const& [heading, first, is_unknown] = sections[i];
    Int const without =
        drawn - drawn_among(first, i + 1 < sections.size() ? sections[i + 1].first : list.entries.size());
    bool const starts_beyond = !stated.empty() && without < drawn && is_right(before);
    before += drawn - without;
    if (!is_unknown || !(is_right(without) || starts_beyond)) continue;
    list.ambiguity = fmt::format(
        "has {} cards, but {} without those under {} on line {}. If they are not in the deck, change that line to "
        "'Sideboard'",
        drawn, without, tabletop::quote(heading->text), heading->line->number);
    return;
  }
}

}  // namespace cards
