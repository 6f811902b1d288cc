// `R` and `r` are one name. Whoever writes both, in two places that each bring in a name, takes them for two.
#include "dice/check/passes.hpp"

#include <tabletop/text.hpp>

namespace dice {

using namespace tabletop;

namespace {

[[noreturn]] void refuse_other_case(Extent const& name, Extent const& other, std::string_view verb) {
  refuse_ambiguous(name, {{other.bare(), "if that is meant"}, {"", "another name to keep both"}},
                   fmt::format("{} {}, since letter case does not tell names apart", verb, other.bare()));
}

class HidingChecker {
 public:
  /// `order` is that of the statement among the definitions.
  HidingChecker(Names const& names, Int order) : names_{&names}, order_{order} {}

  /// For a name that the body may use.
  void declare(Extent const& name, Expr const& body) {
    std::string const key = normalised(name.bare());
    auto const is_same = [&](Extent const& outer) { return normalised(outer.bare()) == key; };
    auto const outer = std::find_if(scope_.rbegin(), scope_.rend(), is_same);
    Extent const* const hidden = outer != scope_.rend() ? &*outer : hidden_recipe(key, body);
    if (hidden != nullptr && hidden->bare() != name.bare()) refuse_other_case(name, *hidden, "hides");
    scope_.push_back(name);
  }

  /// A sweep is meant to override a definition, however it spells it.
  void sweep(Extent const& name) { scope_.push_back(name); }

  void visit(Expr const& expr) {
    std::size_t const outer = scope_.size();
    for (Expr const& arg : expr.args) {
      if (&arg == &expr.args.back()) {
        for (Extent const& name : expr.declared) declare(name, arg);
      }
      visit(arg);
    }
    scope_.resize(outer);
  }

 private:
  /// A recipe from a later line counts only if the body spells it, since the writer could not know of it otherwise.
  [[nodiscard]] Extent const* hidden_recipe(std::string const& key, Expr const& body) const {
    auto const found = names_->find(key);
    if (found == names_->end()) return nullptr;
    auto const& [text, definition, order, is_function] = found->second;
    if (!definition || definition->parameters) return nullptr;
    Extent const& recipe = definition->declared;
    auto const spells_it = [&](Expr const& use) { return use.name == key && use.extent.bare() == recipe.bare(); };
    return order < order_ || any_node(body, spells_it) ? &recipe : nullptr;
  }

  Names const* names_;
  Int order_;
  std::vector<Extent> scope_;  // the outermost first
};

}  // namespace

void check_letter_case(Definition const& definition, Names const& names) {
  Int order = std::numeric_limits<Int>::max();
  if (auto const found = names.find(definition.name); found != names.end() && found->second.definition) {
    Definition const& standing = *found->second.definition;
    if (&standing == &definition) order = found->second.order;
    if (standing.declared.bare() != definition.declared.bare()) {
      refuse_other_case(definition.declared, standing.declared, "replaces");
    }
  }
  HidingChecker checker{names, order};
  if (definition.parameters) {
    for (Parameter const& parameter : *definition.parameters) checker.declare(parameter.declared, definition.body);
  }
  checker.visit(definition.body);
}

void check_letter_case(Question const& question, Names const& names) {
  HidingChecker checker{names, std::numeric_limits<Int>::max()};
  for (Loop const& loop : question.loops) checker.sweep(loop.declared);
  checker.visit(question.body);
}

}  // namespace dice
