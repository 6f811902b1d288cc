// Folding a long tail of tiny chances into one row.
#include "sheet.hpp"

namespace tabletop {
namespace {

using Rows = std::vector<Sheet::Row>;

bool has_only_tiny_chances(Sheet::Row const& row) {
  return std::ranges::all_of(std::span{row}.subspan(1), [](Cell const& cell) {
    auto const& share = std::get<cell::Share>(cell);
    return is_tiny(share.own, *share.total);
  });
}

/// Such as `51..90`, `51 and up` or, for names, `12 others`.
std::string name_of_tail(std::span<Sheet::Row const> tail, bool are_names) {
  if (are_names) return fmt::format("{} others", tail.size());
  std::string const first = text_of(tail.front().front());
  if (std::holds_alternative<cell::Rest>(tail.back().front())) return first + " and up";
  return fmt::format("{}..{}", first, text_of(tail.back().front()));
}

/// Only a long run folds.
void fold_tail(Rows& rows, Rows::iterator first, Rows::iterator last, Sheet const& sheet) {
  constexpr std::ptrdiff_t long_tail = 5;
  if (last - first < long_tail) return;
  Sheet::Row folded = *first;
  folded.front() = cell::Caption{name_of_tail({first, last}, sheet.keys_are_text)};
  for (std::size_t column = 1; column < folded.size(); ++column) {
    auto& sum = std::get<cell::Share>(folded[column]);
    for (Sheet::Row const& row : std::span{first + 1, last}) {
      auto const& share = std::get<cell::Share>(row[column]);
      sum.own += share.own;
      sum.is_listed = sum.is_listed || share.is_listed;
      if (sheet.view != View::AtLeast) sum.in_view += share.own;
    }
  }
  *first = std::move(folded);
  rows.erase(first + 1, last);
}

}  // namespace

Rows with_tails_folded(Rows rows, Sheet const& sheet) {
  if (!sheet.view || std::ranges::all_of(rows, has_only_tiny_chances)) return rows;
  fold_tail(rows, std::find_if_not(rows.rbegin(), rows.rend(), has_only_tiny_chances).base(), rows.end(), sheet);
  fold_tail(rows, rows.begin(), std::ranges::find_if_not(rows, has_only_tiny_chances), sheet);
  return rows;
}

}  // namespace tabletop
