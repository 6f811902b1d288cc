// Lists of `4 Name` lines. Headings decide what is in the main deck; where there are none, blank lines do.
#include <fmt/format.h>

#include <array>
#include <limits>
#include <tabletop/text.hpp>
#include <utility>

#include "blocks.hpp"
#include "headings.hpp"
#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// A row, with what it says when it is read alone.
struct Item {
  Row const* row;
  std::optional<Entry> card;
  std::optional<Heading> heading;
};

/// The length of a mark at the start of a card's line that sets it aside, or 0, and where that card goes.
std::pair<std::size_t, Zone> zone_mark(Row const& row) {
  for (auto const& [mark, zone] :
       {std::pair<std::string_view, Zone>{"sb:", Zone::Aside}, {"commander:", Zone::Commander}}) {
    if (row.key.starts_with(mark) && !zone_named(Title{row}.key)) return {mark.size(), zone};
  }
  return {0, Zone::Main};
}

/// `Energy: Water`. Other lines of this shape may be cards that have lost their count.
bool is_setting(Row const& row) {
  bool const has_key = row.key.starts_with("energy:") || row.key.starts_with("format:");
  return has_key && !row.key.ends_with(':') && Title{row}.count.empty();
}

/// `60 cards`, which sums the list up.
bool is_total(Row const& row) {
  constexpr auto words =
      std::to_array<std::string_view>({"cards", "total", "cards total", "total cards", "cards in total"});
  return is_card_line(row) && std::ranges::count(words, normalised(read_count_and_name(row).name)) > 0;
}

/// Leaves out settings, totals, and what stands under `About`, which is prose.
std::vector<Item> items_in(Rows const& rows, Dialect dialect) {
  std::vector<Item> items;
  bool about = false;
  bool under_pokemon_heading = false;
  for (Row const& row : rows) {
    if (is_setting(row) || is_total(row)) continue;
    auto const [mark, zone] = zone_mark(row);
    bool const card = mark > 0 || is_card_line(row);
    if (!card && !row.is_blank()) {
      std::string const title = Title{row}.key;
      if (!row.is_comment() && title == "about") items.push_back({&row, std::nullopt, std::nullopt});
      if (!row.is_comment()) about = title == "about" || (about && !zone_named(title));
      under_pokemon_heading = under_pokemon_heading || card_type(title);
    }
    if (about) continue;
    items.push_back({&row, std::nullopt, std::nullopt});
    if (!card) continue;
    Dialect const here = dialect == Dialect::Pokemon && !under_pokemon_heading ? Dialect::Plain : dialect;
    Entry& entry = items.back().card.emplace(read_card_line(mark > 0 ? row.after(mark) : row, here));
    if (entry.zone == Zone::Main) entry.zone = zone;
  }
  return items;
}

void find_headings(std::vector<Item>& items) {
  Below below;
  bool gap = false;
  for (std::size_t i = items.size(); i-- > 0;) {
    auto& [row, card, heading] = items[i];
    if (card && card->zone == Zone::Main) heading = heading_like_card(*card, gap ? Below{} : below);
    if (heading) {
      card.reset();
      below = {};
      continue;
    }
    if (card) {
      if (std::exchange(gap, false)) below = {};
      below = {below.lines + 1, below.copies + std::min(card->copies, std::numeric_limits<Int>::max() - below.copies),
               &*card};
      continue;
    }
    gap = true;
    if (row->is_blank()) continue;
    heading = heading_in(*row, below);
    if (heading || !row->is_comment()) below = {};
  }
}

class TextReader {
 public:
  /// With `title_first`, a comment above the first card sets nothing aside.
  TextReader(std::vector<Item> const& items, bool title_first) {
    has_deck_heading_ =
        std::ranges::any_of(items, [](Item const& item) { return item.heading && item.heading->zone == Zone::Main; });
    for (auto const& [row, card, heading] : items) {
      bool const is_title = title_first && list_.entries.empty() && heading && heading->zone;
      if (card) {
        add_card(*row, *card);
      } else if (row->is_blank()) {
        end_block();
      } else if (row->is_comment() && (!heading || is_title || comments_stay_)) {
        pass_comment(*row);
      } else if (heading) {
        open(*row, *heading);
      } else {
        read_count_and_name(*row);  // which fails, and says what the line could be
      }
    }
    set_tokens_aside();
    if (!decided_) judge_blocks(list_, blocks_, has_bare_heading_);
    judge_size(list_, sections_, deck_count_.value_or(""));
    list_.marks_main_deck = has_deck_heading_ || has_leader_;
  }

  Decklist take() { return std::move(list_); }

 private:
  void add_card(Row const& row, Entry entry) {
    if (std::exchange(after_blank_, false)) blocks_.push_back({list_.entries.size(), just_headed_});
    just_headed_ = false;
    if (row.key.starts_with("sb:")) decided_ = true;
    if (entry.zone == Zone::Main) entry.zone = zone_;
    if (entry.zone == Zone::Main && !group_.empty()) entry.groups.push_back(group_);
    list_.add(*row.line, std::move(entry));
    if (list_.entries.back().zone == Zone::Main) blocks_.back().drawn += list_.entries.back().copies;
    has_main_ = has_main_ || blocks_.back().drawn > 0;
    has_leader_ = has_leader_ || list_.entries.back().zone == Zone::Commander;
  }

  void end_block() {
    after_blank_ = true;
    if (one_block_ && !just_headed_) enter(Zone::Main);
  }

  void pass_comment(Row const& row) {
    if (just_headed_ && (group_.empty() || group_is_counted_)) return;
    group_.clear();
    sections_.push_back({&row, list_.entries.size(), true});
    if (one_block_ && by_comment_ && !just_headed_) enter(Zone::Main);
  }

  void enter(Zone zone) {
    zone_ = zone;
    one_block_ = comments_stay_ = has_own_groups_ = false;
    group_.clear();
  }

  void open_main(Row const& row, std::string const& count) {
    if (deck_count_ && has_main_) row.fail("this heading starts a second deck; keep each deck in a file of its own");
    deck_count_ = count;
    if (!tokens_from_ || count.empty()) return;
    for (Entry& entry : std::span{list_.entries}.subspan(*tokens_from_)) entry.zone = Zone::Aside;
    decided_ = true;
  }

  void open(Row const& row, Heading const& heading) {
    sections_.push_back({&row, list_.entries.size(), heading.is_unknown});
    if (card_type(normalised(heading.title)) == "token" && !tokens_from_) tokens_from_ = list_.entries.size();
    if (heading.zone == Zone::Main) open_main(row, heading.count);
    if (heading.zone) {
      enter(*heading.zone);
      by_comment_ = row.is_comment();
      bool const leads = zone_ == Zone::Commander || (!has_main_ && zone_ == Zone::Aside && !is_board(heading.title));
      has_leader_ = has_leader_ || (zone_ != Zone::Main && !is_board(heading.title));
      one_block_ = leads && (by_comment_ || !has_deck_heading_);
      comments_stay_ = zone_ != Zone::Main && !by_comment_ && !one_block_;
      decided_ = decided_ || (by_comment_ ? zone_ == Zone::Aside : !one_block_);
    } else {
      // `Creatures` straight under `Sideboard` shows that the sideboard is sorted by type too.
      has_own_groups_ = has_own_groups_ || (just_headed_ && zone_ != Zone::Main && !one_block_);
      if (!has_own_groups_ && !(just_headed_ && one_block_)) enter(Zone::Main);
      group_ = heading.title;
      group_is_counted_ = !heading.count.empty();
    }
    has_bare_heading_ = has_bare_heading_ || !row.is_comment();
    just_headed_ = true;
    if (heading.miscounted) {
      list_.ambiguity = fmt::format(
          "has {} on line {}, whose count is not that of the cards below it. If that is a card, put its count first",
          quote(row.text), row.line->number);
    }
  }

  static bool is_board(std::string const& title) {
    return normalised(title) == "sb" || normalised(title).find("side") == 0 || normalised(title).find("maybe") == 0;
  }

  /// `Tokens` may be a category of the main deck, unless that deck's heading states a count without them.
  void set_tokens_aside() {
    auto const is_token = [](Entry const& entry) {
      return entry.zone == Zone::Main && !entry.groups.empty() && card_type(normalised(entry.groups.back())) == "token";
    };
    Int others = list_.count(Zone::Main);
    for (Entry const& entry : list_.entries) others -= is_token(entry) ? entry.copies : 0;
    if (deck_count_ != std::to_string(others)) return;
    decided_ = true;
    for (Entry& entry : list_.entries) entry.zone = is_token(entry) ? Zone::Aside : entry.zone;
  }

  Decklist list_;
  std::vector<Block> blocks_;
  std::vector<Section> sections_;
  std::optional<std::size_t> tokens_from_;  // in the entries
  std::optional<std::string> deck_count_;   // once the main deck has had its heading
  bool has_deck_heading_ = false;
  bool has_bare_heading_ = false;
  bool has_main_ = false;
  bool has_leader_ = false;
  bool decided_ = false;  // the file says where its main deck ends, so blank lines mean nothing
  bool after_blank_ = true;
  bool just_headed_ = false;  // no card has come since the last heading

  // What the last heading set up.
  Zone zone_ = Zone::Main;
  std::string group_;
  bool group_is_counted_ = false;  // so it is sure to have cards, even if a comment comes first
  bool by_comment_ = false;
  bool one_block_ = false;  // as for a commander: the main deck follows with no heading
  bool comments_stay_ = false;
  bool has_own_groups_ = false;
};

}  // namespace

Decklist read_text(Rows const& rows, Dialect dialect) {
  std::vector<Item> items = items_in(rows, dialect);
  find_headings(items);
  Decklist list = TextReader{items, false}.take();
  if (list.count(Zone::Main) > 0) return list;
  return TextReader{items, true}.take();
}

}  // namespace cards
