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

void Lets::sweep_to(std::span<SweptName const> names, Swept const& setting) {
  swept_.clear();
  for (std::size_t i = 0; i < setting.size(); ++i) {
    Expr number{Expr::Kind::Number, names[i].declared.start()};
    number.number = setting[i].second;
    swept_.insert_or_assign(setting[i].first, Let{nullptr, {}, std::move(number)});
  }
}

Let const* Lets::find(Name const& name) const {
  if (auto const swept = swept_.empty() ? swept_.end() : swept_.find(key_of(name.text)); swept != swept_.end()) {
    return &swept->second;
  }
  auto const found = defined_.empty() ? defined_.end() : defined_.find(key_of(name.text));
  if (found != defined_.end() && found->second.failed_on) {
    refuse_failed(name.place, name.text, *found->second.failed_on);
  }
  return found == defined_.end() ? nullptr : &found->second;
}

std::vector<std::string> Lets::names_near(std::string_view name) const {
  auto const near = entries_near(defined_, key_of(name));
  std::vector<std::string> names = near | views::keys | to_vector;
  for (auto const& [key, value] : swept_) names.push_back(key);
  return names;
}

}  // namespace cards
