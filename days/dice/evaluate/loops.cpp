// What gathers several terms into one: the values of a loop, and the options of a choice.
#include <tabletop/cost.hpp>
#include <tabletop/rules.hpp>
#include <tabletop/text.hpp>

#include "dice/syntax/parser.hpp"
#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A term is a tuple or an endless roll, which the library cannot gather face by face.
struct NotNumbers : std::runtime_error {
  NotNumbers() : std::runtime_error{"a term is not an ordinary roll of numbers"} {}
};

/// The library picks a distribution, but an option may be a pool, and must stay one.
Value best_of(Expr const& call, Values const& options) {
  std::vector<DieRoll> totals;
  totals.reserve(options.size());
  for (Value const& option : options) totals.push_back(option.total());
  DieRoll const best = call.is(Builtin::ChooseMax) ? choose_max(totals) : choose_min(totals);
  return options[static_cast<std::size_t>(std::ranges::find(totals, best) - totals.begin())];
}

}  // namespace

Value Evaluator::loop(Expr const& call, Want want) {
  Expr const& over = call.args[0].args[0];
  Values values;
  if (over.form == Form::Faces) {
    auto const [ranges, shape] = listed_values(over, "a loop's value", true);
    for (auto const& [low, high] : ranges) {
      double const count = Rational{big(high) - big(low) + 1, 1}.to_double();
      cost::outcomes(count);
      for (Int i = 0; i <= high - low; ++i) values.push_back(Value{low + i}.shaped(shape));
    }
    if (values.empty() && !call.is(Builtin::Sum)) {
      over.place.fail(fmt::format("this range is empty, so {} has nothing to pick", call.name));
    }
    bool const by_face = !values.empty() && !call.is(Role::Chooses) && !analysis_.use_of(call.args[0]).counted.empty();
    return by_face ? gather_by_face(call, values) : gather(call, values, want);
  }

  if (over.builtin == nullptr) over.place.fail("your function 'subsets' hides the built-in one; rename it");
  check_arguments(over);
  Value const dice = single_dice(over.args[0]);
  if (!is_rolled(*dice.pool())) {
    over.place.fail("subsets needs dice that have been rolled; name them first, as in p <- 5d6;");
  }
  Value const whole = Value{listed(*dice.pool())}.shaped(dice.shape());

  // Many rolls end in the same dice, such as 1 2 3 kept and 4 5 thrown, or the other way round.
  Call key{&call, want, {whole}};
  for (Int const slot : analysis_.use_of(call.args[0]).others) {
    Value const& value = locals_[static_cast<std::size_t>(slot)].value;
    key.arguments.push_back(value == dice ? whole : value);
  }
  return memo_.remembered(key, [&] {
    for (Pool const& part : subsets(*whole.pool())) values.push_back(Value{part}.shaped(dice.shape()));
    return gather(call, values, want);
  });
}

/// Term by term.
Value Evaluator::gather(Expr const& call, Values const& values, Want want) {
  Terms sum{*this, call.place};
  Values terms;
  for (Value const& value : values) {
    Value const term = with_locals(call.args[0], {&value, 1}, call.is(Role::Chooses) ? want : Want::Total);
    if (term.shape() != nullptr && call.is(Builtin::Sum)) term.shape()->require_arithmetic();
    call.is(Builtin::Sum) ? sum.add(term) : terms.push_back(term);
  }
  if (call.is(Builtin::Sum)) return sum.finish();
  if (call.is(Role::Chooses)) return best_of(call, terms);
  return call.is(Builtin::Min) ? lowest_of(terms) : highest_of(terms);
}

/// While a term is worked out, each pool that it counts stands for just its dice of that face.
Value Evaluator::gather_by_face(Expr const& call, Values const& values) {
  Expr const& loop = call.args[0];
  std::vector<std::size_t> slots;
  Values originals;
  std::vector<Pool> pools;
  for (Int const slot : analysis_.use_of(loop).counted) {
    Value const& value = locals_[static_cast<std::size_t>(slot)].value;
    if (value.pool() == nullptr) continue;  // an error, if a term does count it
    slots.push_back(static_cast<std::size_t>(slot));
    originals.push_back(value);
    pools.push_back(*value.pool());
  }
  Undo const undo{[&] {
    for (std::size_t i = 0; i < slots.size(); ++i) locals_[slots[i]].value = originals[i];
  }};
  auto const work_out = [&](Int face, std::span<Int const> counts) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      locals_[slots[i]].value =
          Value{Pool{counts[i], DieRoll{face}}, originals[i].caveat()}.shaped(originals[i].shape());
    }
    Value const shown = Value{face}.shaped(values.front().shape());
    Value const value = with_locals(loop, {&shown, 1}, Want::Total);
    if (value.shape() != nullptr || value.endless() != nullptr) throw NotNumbers{};
    return value.total();
  };
  bool const faces_differ = analysis_.use_of(loop).faces_differ;
  std::map<std::vector<Int>, DieRoll> for_any_face;
  auto const term = [&](Int face, std::span<Int const> counts) {
    if (faces_differ) return work_out(face, counts);
    std::vector<Int> const key{counts.begin(), counts.end()};
    auto const found = for_any_face.find(key);
    return (found != for_any_face.end() ? found : for_any_face.emplace(key, work_out(face, counts)).first)->second;
  };
  std::vector<Int> faces(values.size());
  std::ranges::transform(values, faces.begin(), [](Value const& value) { return *value.certain(); });
  Gather const extreme = call.is(Builtin::Max) ? Gather::Max : Gather::Min;
  try {
    return gather_faces(call.is(Builtin::Sum) ? Gather::Sum : extreme, pools, faces, term);
  } catch (NotNumbers const&) {
    auto const roll_from = [&](auto const& roll_next, std::size_t i) -> Value {
      if (i == slots.size()) return gather(call, values, Want::Total);
      return roll_once(originals[i], Want::Total, [&](Value const& rolled) {
        locals_[slots[i]].value = rolled;
        return roll_next(roll_next, i + 1);
      });
    };
    return roll_from(roll_from, 0);
  }
}

Value Evaluator::choice(Expr const& call, Want want) {
  Values options;
  for (Expr const& arg : call.args) options.push_back(evaluate(arg, want));
  return best_of(call, options);
}

}  // namespace dice
