// Dice notation that other tools, or rulebooks, read in another way.
#include "node_context.hpp"

namespace dice {

using namespace tabletop;

namespace {

std::string modifier_number(Int number) { return fmt::format(fmt::runtime(number < 0 ? "({})" : "{}"), number); }

/// Whether a keep or a drop leaves all the dice that are written before it, or none of them.
bool keeps_all_or_none(Expr const& pool) {
  auto const size = pool.plain_dice()->args[0].written_number();
  if (pool.kind != NodeKind::Modified || !size) return false;
  auto const modifiers = std::span{pool.args}.subspan(1);
  auto const keep = std::ranges::find_if(modifiers, keeps_or_drops, &Expr::modifier);
  return keep != modifiers.end() && keep->args[0].written_number() >= size;
}

}  // namespace

std::optional<Int> written_size(Expr const& pool) {
  if (pool.kind == NodeKind::Members) return std::ssize(pool.args);
  if (pool.kind == NodeKind::Dice) return pool.args[0].written_number();
  if (pool.kind != NodeKind::Modified) return std::nullopt;
  auto size = written_size(pool.args[0]);
  for (Expr const& modifier : std::span{pool.args}.subspan(1)) {
    if (!size || modifier.modifier == Modifier::Explode) return std::nullopt;
    if (!keeps_or_drops(modifier.modifier)) continue;
    auto const number = modifier.args[0].written_number();
    if (!number || *number < 0) return std::nullopt;
    bool const keeps = modifier.modifier == Modifier::KeepHighest || modifier.modifier == Modifier::KeepLowest;
    size = keeps ? std::min(*size, *number) : std::max<Int>(*size - *number, 0);
  }
  return size;
}

/// In many rulebooks a d66 is two d6, read as digits.
void check_d66(NodeContext const& node) {
  Expr const& dice = node.expr;
  if (dice.kind != NodeKind::Dice || dice.args[1].kind != NodeKind::Sides) return;
  Expr const& sides = dice.args[1].args[0];
  if (sides.kind != NodeKind::Number || sides.bracketed() || (sides.number != 66 && sides.number != 666)) return;
  std::string const digits = sides.number == 66 ? "d6 * 10 + d6" : "d6 * 100 + d6 * 10 + d6";
  Expr const& count = dice.args[0];
  bool const is_total = count.written_number() == 1 && !node.is_in(NodeKind::Modified) && !node.is_in(NodeKind::Join);
  std::string const many = count.extent.empty() ? "1" : count.extent.bare();
  refuse_ambiguous(dice.extent,
                   {{is_total ? node.enclosed(digits) : fmt::format("pool({}, {})", many, digits), "for digits"},
                    {dice.extent.replacing({{sides.extent, fmt::format("({})", sides.number)}}),
                     fmt::format("for a die with {} sides", sides.number)}});
}

/// Roll20's `ro<2` rerolls a 2 as well, and other tools' does not.
void check_strict_modifier(NodeContext const& node) {
  Expr const& test = node.expr;
  if (test.kind != NodeKind::Test || test.ops.empty() || !changes_each_die(node.outer->expr.modifier)) return;
  Op const sign = test.ops[0].kind;
  if (sign != Op::Less && sign != Op::Greater) return;
  Expr const& pool = node.outer->outer->expr;
  auto const hits_all_or_none = [&](Condition hit) {
    if (pool.plain_dice() == nullptr) return false;
    auto const faces = pool.plain_dice()->args[1].written_faces();
    return faces && hit(faces->low) == hit(faces->high);
  };
  Expr const& bound = test.args[0];
  Offers offers;
  for (Int const step : {0, sign == Op::Less ? -1 : 1}) {
    std::string number =
        step == 0 ? bound.extent.text() : fmt::format("({} {} 1)", bound.extent.bare(), "- +"[step + 1]);
    if (auto const written = bound.written_number()) {
      Int const last = checked_add(*written, step);
      if (hits_all_or_none(sign == Op::Less ? at_most(last) : at_least(last))) continue;
      number = modifier_number(last);
    }
    offers.push_back({pool.extent.replacing({{test.extent, fmt::format("{}={}", sign, number)}}),
                      step == 0 ? "to include that face, as Roll20 does" : "to leave it out, as other tools do"});
  }
  refuse_ambiguous(pool.extent, offers, offers.empty() ? "matches every face or none" : "is ambiguous");
}

/// In Roll20, `1d20cs>=19` only colours a 19 or a 20.
void check_critical_range(NodeContext const& node) {
  Expr const& roll = node.expr;
  if (!roll.counts_successes() || roll.plain_dice() == nullptr || written_size(roll) != 1) return;
  if (roll.plain_dice()->args[1].written_faces() != between(1, 20)) return;
  Expr const& successes = roll.args.back();
  std::string const plain = roll.extent.replacing({{successes.extent, ""}});
  Expr const& test = successes.args[0];
  std::string const face = test.args[0].extent.text();
  Offers offers{
      {node.enclosed(fmt::format("{} {} {}", plain, test.ops.empty() ? "in" : symbol_of(test.ops[0].kind), face)),
       "for whether it succeeds"}};
  if (!node.needs_condition()) offers.insert(offers.begin(), {plain, "for the roll without Roll20's critical range"});
  refuse_ambiguous(roll.extent, offers);
}

/// `highest(d8, d6)` would keep the highest d6 dice of one d8.
void check_highest_count(NodeContext const& node) {
  Expr const& call = node.expr;
  if (!call.keeps_extremes() || call.args.size() != 2) return;
  Expr const& count = call.args[1];
  auto const size = written_size(call.args[0]);
  if (!count.traits.random && !(size && count.written_number() > size)) return;
  std::string const pool = call.args[0].extent.text();
  bool const highest = call.is(Op::Max);
  Offers offers{{fmt::format("{}({}, {})", highest ? "max" : "min", pool, count.extent.text()),
                 highest ? "for the greater of the two" : "for the lesser of the two"},
                {fmt::format("sum({})", pool), "for all the dice"}};
  if (count.traits.random) {
    offers.back() = {
        fmt::format("({0} <- {1}; {2}({3}, {0}))", unused_name("n", node), count.extent.text(), call.name, pool),
        "to keep a random number of dice"};
  }
  refuse_ambiguous(call.extent, offers);
}

/// In `1d8 + 1d10k1` the keep would do nothing, so it is meant for both.
void check_keep_after_sum(NodeContext const& node) {
  Expr const& sum = node.expr;
  if (sum.kind != NodeKind::Sum) return;
  auto const is_added_dice = [&](std::size_t i) {
    return sum.args[i].plain_dice() != nullptr && (i == 0 || sum.ops[i - 1] == Op::Add);
  };
  for (std::size_t last = 1; last < sum.args.size(); ++last) {
    Expr const& pool = sum.args[last];
    if (!is_added_dice(last) || !is_added_dice(last - 1) || pool.bracketed() || !keeps_all_or_none(pool)) continue;
    if (last + 1 < sum.args.size() && is_added_dice(last + 1)) continue;
    std::size_t first = last - 1;
    while (first > 0 && is_added_dice(first - 1)) --first;

    Expr const& keep = *std::ranges::find_if(pool.args.begin() + 1, pool.args.end(), keeps_or_drops, &Expr::modifier);
    Extent const whole{sum.args[first].extent, pool.extent};
    std::string joined;
    for (std::size_t i = first; i < last; ++i) joined += sum.args[i].extent.text() + " ++ ";
    refuse_ambiguous(whole, {{fmt::format("({}{}){}", joined, Extent{pool.extent.start(), keep.extent.start()}.bare(),
                                          Extent{keep.extent, pool.extent}.bare()),
                              "to choose among all these dice"},
                             {whole.replacing({{pool.extent, fmt::format("({})", pool.extent.bare())}}),
                              "to choose among the last only"}});
  }
}

}  // namespace dice
