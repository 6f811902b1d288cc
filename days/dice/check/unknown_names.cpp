#include "unknown_names.hpp"

#include <fmt/ranges.h>

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "dice/parse/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

[[noreturn]] void refuse_unknown(Expr const& use, Names const& names, Labels const& labels) {
  std::string const& name = use.name;
  if (find_builtin(name) != nullptr) use.place.fail(fmt::format("{} is a function; write {}(...)", quote(name), name));
  if (labels.contains(name)) {
    use.place.fail(fmt::format("{} is only a label; to name a roll, write {} = ... with no colon", quote(name), name));
  }
  if (auto const advice = foreign_advice(use.place); !advice.empty()) {
    use.place.fail(fmt::format("unknown name {}; {}", quote(name), advice));
  }

  // The other words of its statement come first, since they hold its parameters and its local and swept names.
  std::vector<std::string> known;
  for (std::string_view rest = use.place.passage->text(); !rest.empty() && known.size() < 200;) {
    std::string_view const word = leading_word(rest);
    if (!word.empty() && word != name && !is_digit(word.front()) && !is_keyword(word)) known.emplace_back(word);
    rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  for (auto const& [other, meaning] : entries_near(names, name)) known.push_back(other);
  std::ranges::copy(builtin_names(), std::back_inserter(known));
  use.place.fail(unknown_name(name, known, "define it on an earlier line, as in bonus = d4"));
}

}  // namespace

void refuse_use(Expr const& use, Names const& names, Labels const& labels) {
  auto const found = names.find(use.name);
  if (found == names.end()) refuse_unknown(use, names, labels);
  auto const& [text, definition, order, is_function] = found->second;
  std::string const name = quote(use.name);
  if (!definition) refuse_failed(use.place, use.name, text->line_at(0).number);
  if (!definition->parameters) {
    use.place.fail(fmt::format("{} is a recipe, not a function; write it without brackets", name));
  }
  auto const list = *definition->parameters | views::transform(&Parameter::name) | to_vector;
  use.place.fail(fmt::format("{} is a function; call it as {}({})", name, use.name, fmt::join(list, ", ")));
}

}  // namespace dice
