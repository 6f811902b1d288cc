#include "words.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace dice {
namespace {

constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

constexpr auto reserved = std::to_array<Signature>({
    {"chance", Builtin::Chance, Role::Figure, 1, 1, "chance(3d6 >= 16)"},
    {"mean", Builtin::Mean, Role::Figure, 1, 1, "mean(2d6)"},
    {"variance", Builtin::Variance, Role::Figure, 1, 1, "variance(2d6)"},
    {"roll", Builtin::Roll, Role::Sample, 1, 2, "roll(d6) or roll(d6, 10)"},
    {"tally", Builtin::Tally, Role::Sample, 2, 2, "tally(d6, 10000)"},
    {"product", Builtin::Product, Role::OnTotals, 2, any, "product(d4, d4)"},
    {"subst", Builtin::Subst, Role::OnTotals, 3, 3, "subst(0, 10, z10)"},
    {"min", Builtin::Min, Role::OnTotals, 2, any, "min(d8, d6); for one pool, lowest(3d6)"},
    {"max", Builtin::Max, Role::OnTotals, 2, any, "max(d8, d6); for one pool, highest(3d6)"},
    {"abs", Builtin::Abs, Role::OnTotals, 1, 1, "abs(d6 - d6)"},
    {"floor", Builtin::Floor, Role::OnTotals, 1, 1, "floor(d6 / 2)"},
    {"ceil", Builtin::Ceil, Role::OnTotals, 1, 1, "ceil(d6 / 2)"},
    {"pool", Builtin::Pool, Role::MakesDice, 2, 2, "pool(6, 4d6kh3)"},
    {"count", Builtin::Count, Role::OnDice, 1, 1, "count(5d10 >= 7)"},
    {"highest", Builtin::Highest, Role::OnDice, 1, 2, "highest(4d6) or highest(4d6, 3)"},
    {"lowest", Builtin::Lowest, Role::OnDice, 1, 2, "lowest(4d6) or lowest(4d6, 3)"},
    {"nth", Builtin::Nth, Role::OnDice, 2, 2, "nth(5d6, 2)"},
    {"largest_set", Builtin::LargestSet, Role::OnDice, 1, 1, "largest_set(5d6)"},
    {"longest_run", Builtin::LongestRun, Role::OnDice, 1, 1, "longest_run(5d6)"},
});

// These are everyday words that a rule may well want for itself, so a user's function of the same name wins.
constexpr auto unreserved = std::to_array<Signature>({
    {"median", Builtin::Median, Role::Figure, 1, 1, "median(3d6)"},
    {"percentile", Builtin::Percentile, Role::Figure, 2, 2, "percentile(3d6, 90)"},
    {"sum", Builtin::Sum, Role::OnTotals, 1, 1, "sum(3d6) or sum(d(n) for n in 1..4)"},
    {"size", Builtin::Size, Role::OnDice, 1, 1, "size(3d6!)"},
    {"subsets", Builtin::Subsets, Role::OnDice, 1, 1, "choose_max(f(k) for k in subsets(p))"},
    {"without", Builtin::Without, Role::OnPools, 2, 2, "without(5d6, 3d6)"},
    {"duel", Builtin::Duel, Role::OnPools, 2, 2, "duel(3d6, 2d6)"},
    {"fold_down", Builtin::FoldDown, Role::Folds, 3, any, "fold_down(step, 0, 5d6)"},
    {"fold_up", Builtin::FoldUp, Role::Folds, 3, any, "fold_up(step, 0, 5d6)"},
    {"choose_max", Builtin::ChooseMax, Role::Chooses, 2, any, "choose_max(d12, 2d6) or choose_max(f(n) for n in 1..3)"},
    {"choose_min", Builtin::ChooseMin, Role::Chooses, 2, any, "choose_min(d12, 2d6) or choose_min(f(n) for n in 1..3)"},
});

Signature const* find_among(std::span<Signature const> signatures, std::string_view name) {
  auto const found = std::ranges::find(signatures, name, &Signature::name);
  return found == signatures.end() ? nullptr : &*found;
}

// Each stands before any shorter one that begins it.
constexpr auto spellings = std::to_array<Spelling>({
    {"kh", Modifier::KeepHighest},
    {"kl", Modifier::KeepLowest},
    {"k", Modifier::KeepHighest},
    {"dh", Modifier::DropHighest},
    {"dl", Modifier::DropLowest},
    {"d", Modifier::BareDrop},
    {"ro", Modifier::RerollOnce},
    {"rr", Modifier::RerollWhile},
    {"!!", Modifier::Compound},
    {"!", Modifier::Explode},
    {"min", Modifier::Min},
    {"max", Modifier::Max},
    {"cs", Modifier::Successes},
});

}  // namespace

bool is_keyword(std::string_view word) {
  constexpr auto keywords =
      std::to_array<std::string_view>({"if", "then", "else", "and", "or", "not", "for", "in", "true", "false"});
  return std::ranges::find(keywords, word) != keywords.end();
}

Signature const* find_reserved(std::string_view name) { return find_among(reserved, name); }

Signature const* find_builtin(std::string_view name) {
  auto const* const found = find_reserved(name);
  return found != nullptr ? found : find_among(unreserved, name);
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  names.reserve(reserved.size() + unreserved.size());
  for (auto const& each : reserved) names.emplace_back(each.name);
  for (auto const& each : unreserved) names.emplace_back(each.name);
  return names;
}

bool rolls_again(Modifier modifier) {
  using enum Modifier;
  return modifier == RerollOnce || modifier == RerollWhile || modifier == Explode || modifier == Compound;
}

bool changes_each_die(Modifier modifier) {
  return rolls_again(modifier) || modifier == Modifier::Min || modifier == Modifier::Max;
}

bool keeps_or_drops(Modifier modifier) { return !changes_each_die(modifier) && modifier != Modifier::Successes; }

Spelling const* spelling_at(std::string_view text) {
  for (auto const& spelling : spellings) {
    if (text.starts_with(spelling.text)) return &spelling;
  }
  return nullptr;
}

}  // namespace dice
