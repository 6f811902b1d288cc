#include "swept_rolls.hpp"

#include <set>
#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Whether it has dice or named outcomes, itself or through the names that it uses.
bool is_roll(Expr const& expr, Names const& names, std::set<std::string>& passed_over) {
  return any_node(expr, [&](Expr const& part) {
    if (part.kind == NodeKind::Dice || part.kind == NodeKind::Quoted) return true;
    if (part.kind != NodeKind::Global && part.kind != NodeKind::Call) return false;
    cost::descend();
    auto const found = names.find(part.name);
    if (found == names.end() || !found->second.definition || !passed_over.insert(part.name).second) return false;
    return is_roll(found->second.definition->body, names, passed_over);
  });
}

/// Turns the loop into one over the places of its rolls, and gives the recipe for its name.
Definition recipe_from(Loop& loop) {
  auto const written_at_name = [&](Expr expr) {
    expr.extent = loop.declared;
    return expr;
  };
  Place const place = loop.declared.start();
  Expr position = written_at_name({NodeKind::Global, place});
  position.name = "#" + loop.name;  // which nobody can write
  Expr choice{NodeKind::If, place};
  choice.extent = loop.values.extent;
  for (Expr& roll : loop.values.args) {
    if (roll.kind == NodeKind::Range) roll.place.fail("a list of rolls takes no range; write each number out");
    Expr const number = written_at_name({std::ssize(loop.texts), place});
    loop.texts.push_back(roll.extent.bare());
    if (&roll != &loop.values.args.back()) {
      choice.args.push_back(pair_of(NodeKind::Compare, position, number));
      choice.args.back().ops.push_back({Op::Equal, place});
    }
    choice.args.push_back(std::exchange(roll, number));
  }
  return {std::exchange(loop.name, position.name), loop.declared, std::nullopt, std::move(choice)};
}

}  // namespace

SweptRolls::SweptRolls(Question& question, Statement const& statement, Names& names) : names_{&names} {
  std::set<std::string> numbers;  // the swept names so far
  Names recipes;
  for (Loop& loop : question.loops) {
    std::set<std::string> passed_over = numbers;
    auto const is_swept_roll = [&](Expr const& part) { return recipes.contains(part.name); };
    bool const is_listed =
        std::ranges::any_of(loop.values.args, [](Expr const& member) { return member.kind != NodeKind::Range; });
    if (!is_listed || !loop.values.place.blame([&] {
          return any_node(loop.values, is_swept_roll) || is_roll(loop.values, names, passed_over);
        })) {
      numbers.insert(loop.name);
      continue;
    }
    Definition recipe = recipe_from(loop);
    std::string const name = recipe.name;
    recipes[name] = {statement.text, std::move(recipe), std::numeric_limits<Int>::max() - 1};
  }
  for (auto const& [name, recipe] : recipes) {
    defined_.push_back(name);
    hidden_.insert(names.extract(name));
  }
  names.merge(recipes);
}

SweptRolls::~SweptRolls() {
  for (std::string const& name : defined_) names_->erase(name);
  names_->merge(hidden_);
}

}  // namespace dice
