// Finding a row in one of a language's tables.
#pragma once

#include <algorithm>

namespace tabletop {

/// The first row whose column has this value, or null.
template <class Table, class Key, class Column>
auto const* find_row(Table const& table, Key const& key, Column column) {
  auto const found = std::ranges::find(table, key, column);
  return found == table.end() ? nullptr : &*found;
}

}  // namespace tabletop
