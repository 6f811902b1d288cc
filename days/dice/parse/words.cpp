#include "words.hpp"
#include "language/language.hpp"

#include <array>

namespace dice {
namespace {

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

bool rolls_again(Modifier modifier) {
  using enum Modifier;
  return modifier == RerollOnce || modifier == RerollWhile || modifier == Explode || modifier == Compound;
}

bool changes_each_die(Modifier modifier) {
  return rolls_again(modifier) || modifier == Modifier::Min || modifier == Modifier::Max;
}

bool keeps_or_drops(Modifier modifier) { return !changes_each_die(modifier) && modifier != Modifier::Successes; }

Spelling const* spelling_at(std::string_view text) {
  return tabletop::find_row(spellings, true, [&](Spelling const& each) { return text.starts_with(each.text); });
}

}  // namespace dice
