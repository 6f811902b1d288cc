// Small things that both languages need, whatever their trees and tables hold.
#pragma once

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

#include "operators.hpp"

namespace tabletop {

namespace views = ranges::views;
using ranges::to_vector;

/// The first row whose column has this value, or null.
template <class Table, class Key, class Column>
auto const* find_row(Table const& table, Key const& key, Column column) {
  auto const found = std::ranges::find(table, key, column);
  return found == table.end() ? nullptr : &*found;
}

/// Whether the test holds for the node or for any below it.
template <class Node>
bool any_node(Node const& node, std::type_identity_t<std::function<bool(Node const&)>> const& test) {
  return test(node) || std::ranges::any_of(node.args, [&](Node const& arg) { return any_node(arg, test); });
}

/// Visits the node, and then all those below it.
template <class Node>
void for_each_node(Node const& node, std::type_identity_t<std::function<void(Node const&)>> const& visit) {
  visit(node);
  for (Node const& arg : node.args) for_each_node(arg, visit);
}

/// Throws the error again. Its advice may name a built-in function that the user's own hides, and then it says so.
[[noreturn]] inline void rethrow_noting_hidden(InputError const& error, std::vector<std::string> const& hidden) {
  for (std::string const& name : hidden) {
    std::string_view const message = error.what();
    std::size_t const at = message.rfind(name + "(");
    if (at == 0 || at == std::string_view::npos || is_word_character(message[at - 1])) continue;
    throw InputError{error, fmt::format("your own {} hides the built-in one; to use that, rename yours", quote(name))};
  }
  throw error;
}

/// For a use of a name whose definition failed. To answer from an older definition would be a misreading.
[[noreturn]] inline void refuse_failed(Place use, std::string_view name, Int line) {
  use.fail(fmt::format("{} depends on line {}, which failed; mend that first", quote(name), line));
}

}  // namespace tabletop
