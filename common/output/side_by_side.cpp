#include "side_by_side.hpp"

#include <set>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

/// One distribution's weights, with a place for every row of its block.
struct Spread {
  Dist<Int> dist;
  std::vector<BigInt const*> weights;  // null where it has no such outcome
  std::size_t listed;                  // the rows from here on are in an endless roll's rest, which stands last
  double within;

  [[nodiscard]] BigInt weight_of(std::size_t from, std::size_t to) const {
    BigInt sum;
    for (BigInt const* const weight : std::span{weights}.subspan(from, to - from)) {
      if (weight != nullptr) sum += *weight;
    }
    return sum;
  }

  /// Adds its cell to each row of the table. The nth of those stands for its own from `starts[n]` up to the next.
  void add_cells(std::vector<Sheet::Row>& rows, std::span<std::size_t const> starts, View view, bool as_csv) const {
    BigInt before;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      BigInt const own = weight_of(starts[i], starts[i + 1]);
      BigInt shown = own;
      if (view == View::AtLeast) shown = dist.total() - before;
      if (view == View::AtMost) shown = before + own;
      before += own;
      bool const is_unknown = starts[i] >= listed && i + 1 < rows.size();
      if (as_csv) {
        rows[i].push_back(is_unknown ? "" : floating(shown, dist.total()));
      } else if (shown == 0 && (within == 0 || is_unknown)) {
        rows[i].emplace_back(is_unknown ? "<0.0001%" : "-");
      } else {
        rows[i].push_back(percentage(shown, dist.total(), within));
      }
    }
  }
};

}  // namespace

std::vector<std::string> SideBySide::ties_of(Answer const& answer) {
  auto const& outcomes = std::get<Outcomes>(answer.value);
  if (outcomes.names.empty()) return {"numbers"};
  std::string const kind = outcomes.tuples.empty() ? "names" : "tuples";
  if (outcomes.ranked) return outcomes.ranks.empty() ? std::vector<std::string>{} : std::vector{"ranked " + kind};
  std::vector<std::string> ties;
  if (answer.sweep) ties.push_back(fmt::format("{} of {}", kind, answer.sweep->title));
  for (auto const& name : outcomes.names) ties.push_back(fmt::format("{} with {}", kind, normalised(name)));
  return ties;
}

SideBySide::Key SideBySide::key_of(Outcomes const& outcomes, Int outcome) const {
  auto const place = static_cast<std::size_t>(outcome);
  if (outcomes.is_rest(outcome)) return {true, {}};
  if (outcomes.names.empty()) return {false, {outcome}};
  if (!outcomes.tuples.empty()) return {false, outcomes.tuples[place]};
  bool const has_rank = outcomes.ranked && !outcomes.ranks.empty();
  return {false, {has_rank ? outcomes.ranks[place] : first_seen_.at(normalised(outcomes.names[place]))}};
}

void SideBySide::add(Answer const& answer) {
  auto const& outcomes = std::get<Outcomes>(answer.value);
  Dist<Int> const& dist = outcomes.dist;
  // The table is written after the last question, so its cells are paid for here.
  cost::outcomes(static_cast<double>(std::max(names_.size(), dist.size())) * static_cast<double>(columns_.size() + 1));
  for (auto const& name : outcomes.names) first_seen_.try_emplace(normalised(name), std::ssize(first_seen_));

  Column column{marked_label(answer), answer.sweep, outcomes, {}, answer.within};
  for (auto const& [outcome, weight] : dist) {
    cost::row(weight);
    auto const [entry, is_new] = names_.try_emplace(key_of(outcomes, outcome), outcomes.name_of(outcome));
    column.keys.push_back(&entry->first);
  }
  columns_.push_back(std::move(column));
}

std::vector<Sheet::Row> SideBySide::rows_of(std::span<Column const> columns, View view, bool as_csv) const {
  std::vector<Key const*> keys;
  for (Column const& column : columns) keys.insert(keys.end(), column.keys.begin(), column.keys.end());
  auto const pointee = [](Key const* key) -> Key const& { return *key; };
  std::ranges::sort(keys, std::less{}, pointee);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

  std::vector<Spread> spreads;
  for (Column const& column : columns) {
    Spread& spread = spreads.emplace_back(
        Spread{column.outcomes.dist, std::vector<BigInt const*>(keys.size()), keys.size(), column.within});
    auto key = column.keys.begin();
    for (auto const& [outcome, weight] : spread.dist) {
      auto const row =
          static_cast<std::size_t>(std::ranges::lower_bound(keys, **key++, std::less{}, pointee) - keys.begin());
      spread.weights[row] = &weight;
      if (column.outcomes.endless && !column.outcomes.is_rest(outcome)) spread.listed = row + 1;
    }
  }

  Unfolded const shown = without_tails(keys.size(), [&](std::size_t row) {
    return !as_csv && std::ranges::all_of(spreads, [&](Spread const& spread) {
      return is_tiny(spread.weight_of(row, row + 1), spread.dist.total());
    });
  });
  std::vector<std::size_t> starts{0};
  std::vector<Sheet::Row> rows;
  while (starts.back() < keys.size()) {
    std::size_t const from = starts.back();
    std::size_t const to = starts.emplace_back(from < shown.last ? std::max(from + 1, shown.first) : keys.size());
    std::string const& first = names_.at(*keys[from]);
    rows.push_back(
        {to == from + 1 ? first : name_of_tail(first, names_.at(*keys[to - 1]), to - from, !first_seen_.empty())});
  }
  for (Spread const& spread : spreads) spread.add_cells(rows, starts, view, as_csv);
  return rows;
}

Sheet SideBySide::sheet(View view, bool as_csv) const {
  Column const& first = columns_.front();
  view = view_for(first.outcomes, view);
  bool const is_one_sweep = !as_csv && std::ranges::all_of(columns_, [&](Column const& column) {
    return column.sweep && column.sweep->title == first.sweep->title;
  });
  Sheet sheet;
  sheet.title = is_one_sweep ? first.sweep->title : "";
  sheet.headings = {view == View::Exactly ? "outcome" : std::string{name_of(view)}};
  for (Column const& column : columns_) {
    sheet.headings.push_back(is_one_sweep ? column.sweep->setting() : column.label);
  }
  sheet.keys_are_text = !first_seen_.empty();
  for (auto const& [key, name] : names_) sheet.key_width = std::max(sheet.key_width, display_width(printable(name)));
  sheet.key_width = sheet.keys_are_text ? std::max<std::size_t>(sheet.key_width, 12)
                                        : std::max(2 * sheet.key_width + 2, sheet.key_width + 7);
  sheet.cell_width = std::string_view{"<0.0001%"}.size();
  sheet.rows = [this, view, as_csv](std::size_t from, std::size_t to) {
    return rows_of(std::span{columns_}.subspan(from, to - from), view, as_csv);
  };
  return sheet;
}

}  // namespace tabletop
