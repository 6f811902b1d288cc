// Dice with a list of faces, rolled or drawn.
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// One item of a list, such as `3 of 1..2`.
struct ListedFaces {
  Int low, high;
  Rational weight;  // of each
};

bool has_percentage(Expr const& item) { return item.kind == NodeKind::Weighted && item.args[0].decimal.is_percentage; }

Rational weight_of(Expr const& item, Env const& env) {
  if (item.kind != NodeKind::Weighted) return 1;
  Expr const& weight = item.args[0];
  if (weight.kind == NodeKind::Decimal) return {weight.decimal.numerator, weight.decimal.denominator};
  return fixed(weight, env, "a weight");
}

/// `d{0.3 of 1, 0}` reads as chances, but weights are taken in proportion.
void refuse_false_chances(Expr const& list, std::vector<ListedFaces> const& faces) {
  auto const is_whole = [](ListedFaces const& own) { return own.weight.denominator() == 1; };
  if (std::ranges::all_of(faces, is_whole) || std::ranges::max(faces, {}, &ListedFaces::weight).weight > 1) return;
  Rational all;
  for (auto const& [low, high, weight] : faces) all += weight * Rational{big(high) - big(low) + 1, 1};
  if (all == 1) return;
  list.place.fail(
      fmt::format("these weights look like chances, but over all the faces they make {}; write percentages for "
                  "chances, or whole numbers for proportions",
                  all.to_double()));
}

std::pair<std::vector<ListedFaces>, OutcomeType*> faces_of(Expr const& list, Env const& env) {
  std::vector<ListedFaces> faces;
  std::optional<OutcomeType*> type;
  bool const in_percent = std::ranges::any_of(list.args, has_percentage);
  Rational written;  // all the weights
  for (Expr const& item : list.args) {
    if (has_percentage(item) != in_percent) {
      item.place.fail("other faces have a percentage, so give this one its share of 100% too");
    }
    Rational weight = weight_of(item, env);
    if (weight < 0) item.place.fail("a weight cannot be negative");
    ValueSet const listed = listed_values({item.kind == NodeKind::Weighted ? &item.args[1] : &item, 1}, env, "a face");
    item.place.blame([&] { require_alike(type.value_or(listed.type), listed.type); });
    type = listed.type;
    auto const [low, high] = listed.ranges[0];
    written += weight;
    if (in_percent) weight /= Rational{big(high) - big(low) + 1, 1};
    faces.push_back({low, high, weight});
  }
  if (written == 0) list.place.fail("every face of this die has the weight 0");
  if (in_percent && written != 1) {
    list.place.fail(
        fmt::format("these percentages make {}%, and must make 100%; a range of faces shares its percentage",
                    (100 * written).to_double()));
  }
  if (!in_percent) refuse_false_chances(list, faces);
  return {std::move(faces), type.value_or(nullptr)};
}

bool is_one_die(Expr const& expr) { return expr.kind == NodeKind::Dice && expr.args[0].written_number() == 1; }

/// A weight is so many copies.
std::pair<Bag<Int>, OutcomeType*> bag_of(Expr const& die, Env const& env) {
  Bag<Int> bag;
  if (die.kind != NodeKind::List) {
    for (auto const& entry : evaluate(die, env).total()) bag.add(entry.outcome);
    return {std::move(bag), nullptr};
  }
  auto const [faces, type] = faces_of(die, env);
  for (std::size_t i = 0; auto const& [low, high, weight] : faces) {
    Expr const& item = die.args[i++];
    if (has_percentage(item) || weight.denominator() != 1) {
      item.place.fail("to draw, a weight is so many copies; write a whole number");
    }
    for (auto const& entry : die_between(low, high)) bag.add(entry.outcome, weight.numerator().get_si());
  }
  return {std::move(bag), type};
}

}  // namespace

Value die_of_faces(Expr const& expr, Env const& env, Demand /*demand*/) {
  auto const [faces, type] = faces_of(expr, env);
  Mixture<Int> die;
  for (auto const& [low, high, weight] : faces) {
    DieRoll const part = die_between(low, high);
    die.add(part, part.total() * weight.numerator(), weight.denominator());
  }
  return Value{die.finish()}.typed(type);
}

Value drawn(Expr const& expr, Env const& env, Demand /*demand*/) {
  Bag<Int> bag;
  OutcomeType* type = nullptr;
  Expr const* const stop = follow_to(is_one_die, expr.args[1], env, [&](Expr const& die, Env const& there) {
    std::tie(bag, type) = bag_of(die.args[1], there);
  });
  if (stop != nullptr) {
    expr.args[1].place.fail(
        "draw takes one die that lists what there is to draw, or a name for one, as in draw(2, d{6 of 3, 5 of 4})");
  }
  DieRoll const counts = total(expr.args[0], env);
  if (counts.min() < 0 || counts.max() > bag.size()) {
    expr.args[0].place.fail(
        fmt::format("cannot draw {} from {}", counts.min() < 0 ? counts.min() : counts.max(), bag.size()));
  }
  return Value{Pool::mix(counts.transform([&](Int count) { return Pool::drawn(bag, count); }))}.typed(type);
}

}  // namespace dice
