#include "lets.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

namespace {

std::vector<std::string> parse_parameters(Scanner& scanner) {
  std::vector<std::string> keys;
  if (!scanner.accept("(")) return keys;
  do {
    Name const name = parse_name(scanner);
    if (std::ranges::count(keys, key_of(name.text)) > 0) {
      name.place.fail(fmt::format("{} is a parameter already; give this one another name", quote(name.text)));
    }
    if (std::ssize(keys) == limits::nesting) {
      name.place.fail(fmt::format("this is past the limit of {} parameters; use fewer", limits::nesting));
    }
    keys.push_back(key_of(name.text));
  } while (scanner.accept(","));
  if (!scanner.accept(")")) scanner.fail_expecting("',' or ')'");
  return keys;
}

}  // namespace

void Lets::define(Place start) {
  auto const line = std::make_shared<Passage const>(*start.passage);
  Scanner scanner{*line, start.offset};
  std::string const key = key_of(parse_name(scanner).text);
  auto parameters = parse_parameters(scanner);
  scanner.expect("=");
  Expr body = parse_expression(scanner);
  if (!scanner.at_end()) fail_after_expression(scanner, "the end of the line");

  defined_.insert_or_assign(key, Let{line, std::move(parameters), std::move(body)});
}

void Lets::withdraw(std::string_view name, Int line) {
  defined_.insert_or_assign(key_of(name), Let{nullptr, {}, {Expr::Kind::Number, Place{}}, line});
}

Let const* Lets::find(Name const& name) const {
  auto const found = defined_.empty() ? defined_.end() : defined_.find(key_of(name.text));
  if (found != defined_.end() && found->second.failed_on) {
    refuse_failed(name.place, name.text, *found->second.failed_on);
  }
  return found == defined_.end() ? nullptr : &found->second;
}

std::vector<std::string> Lets::names_near(std::string_view name) const {
  auto const near = entries_near(defined_, key_of(name));
  return near | views::keys | to_vector;
}

}  // namespace cards
