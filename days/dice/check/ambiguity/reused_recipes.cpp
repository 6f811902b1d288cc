// After `r = d20`, each use of `r` rolls anew. Whoever writes `if r == 20 then r * 2 else r` mostly means one roll.
//
// A use that is compared, or whose single dice are looked at, is a *test*. A recipe is ambiguous if one roll tests it
// and also uses it in any other way.
#include <set>
#include <tabletop/text.hpp>

#include "node_context.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool tests_argument(Expr const& expr, std::size_t index) {
  return expr.kind == NodeKind::Compare || expr.kind == NodeKind::In || expr.looks_at_dice_of(index) ||
         ((expr.kind == NodeKind::Modified || expr.kind == NodeKind::Table) && index == 0);
}

class RecipeChecker {
 public:
  RecipeChecker(Expr const& roll, Lookup const& lookup) : roll_{&roll}, lookup_{&lookup} { uses_in(roll, nullptr); }

 private:
  /// For each recipe, the ways in which it is used. A way is 0 for no test, or else the number of a test's text.
  using Uses = std::map<std::string_view, std::set<std::size_t>>;

  /// `test` is the innermost one around the expression, or null.
  Uses uses_in(Expr const& expr, Expr const* test) {
    if (!expr.traits.random) return {};
    if (expr.kind == NodeKind::Global) {
      return (*lookup_)(expr) == nullptr ? Uses{} : Uses{{expr.name, {way_of(expr, test)}}};
    }
    Uses uses;
    for (std::size_t i = expr.args.size(); i-- > 0;) {
      bool const counted = test != nullptr && test->is(Takes::TestOfDice) && &expr == test->args.data();
      std::size_t const outer_loops = loops_.size();
      for (Expr const* loop = &expr.args[i];
           loop->kind == NodeKind::Loop && expr.kind != NodeKind::Loop && !expr.is(Takes::Options);
           loop = &loop->args[1]) {
        loops_.push_back(loop->slot);
      }
      Uses part = uses_in(expr.args[i], tests_argument(expr, i) && !counted ? &expr : test);
      loops_.resize(outer_loops);
      // Only one branch of an `if` is rolled, and only one option of a choice.
      bool const instead = expr.is_branch(i) || expr.is(Takes::Options);
      for (auto& [name, ways] : part) {
        std::set<std::size_t>& known = uses[name];
        if (!instead && !known.empty() && (ways.size() > 1 || known != ways)) refuse(name);
        known.merge(ways);
      }
    }
    return uses;
  }

  std::size_t way_of(Expr const& recipe, Expr const* test) {
    if (test == nullptr) return 0;
    auto const [entry, is_new] = tests_.try_emplace(test);
    if (!is_new) return entry->second;
    auto const is_loops = [&](Expr const& node) {
      return node.kind == NodeKind::Local && std::ranges::count(loops_, node.slot) > 0;
    };
    if (!loops_.empty() && any_node(*test, is_loops)) refuse(recipe.name);  // each term tests it in another way
    std::string text = normalised(test->extent.bare());
    std::erase(text, ' ');
    return entry->second = texts_.try_emplace(text, texts_.size() + 1).first->second;
  }

  [[noreturn]] void refuse(std::string_view name) const {
    std::map<std::size_t, Expr const*> mentions;
    for_each_node(*roll_, [&](Expr const& node) {
      if (node.kind == NodeKind::Global && node.name == name) mentions[node.place.offset] = &node;
    });
    auto const as_call = [](Expr const* use) { return std::pair{use->extent, use->extent.bare() + "()"}; };
    auto const calls = mentions | views::values | views::transform(as_call) | to_vector;
    Expr const& first = *mentions.begin()->second;
    std::string const written = first.extent.bare();
    Expr const& body = (*lookup_)(first)->body;
    bool const has_names =
        any_node(body, [](Expr const& node) { return node.kind == NodeKind::Global || !node.binds.empty(); });
    std::string const once =
        fmt::format("{} <- {}; {}", written, has_names ? written : body.extent.bare(), roll_->extent.bare());
    refuse_ambiguous(roll_->extent,
                     {{once, "for one roll"},
                      {roll_->extent.replacing(calls), "for a new roll at each use",
                       fmt::format("{}() = {}", written, body.extent.bare())}},
                     fmt::format("tests {} and uses it again", written));
  }

  Expr const* roll_;
  Lookup const* lookup_;
  std::vector<Int> loops_;  // the slots of the names of the loops around
  std::map<Expr const*, std::size_t> tests_;
  std::map<std::string, std::size_t> texts_;
};

}  // namespace

void check_recipes(Expr const& roll, Lookup const& lookup) { RecipeChecker{roll, lookup}; }

}  // namespace dice
