// `options(x)`: what each option of a choice is worth, and which is taken.
#include <fmt/ranges.h>

#include "answers.hpp"
#include "dice/parse/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

std::string text_of(Value const& value, OutcomeTypes const& types) {
  if (value.pool() == nullptr) return types.text_of(*value.certain(), value.type());
  std::vector<std::string> dice;
  for (Int rank = 1; rank <= count_dice(*value.pool()).min(); ++rank) {
    dice.push_back(types.text_of(nth_highest(*value.pool(), rank).min(), value.type()));
  }
  return fmt::format("{{{}}}", fmt::join(dice, ", "));
}

void at_choice(Expr const& expr, Env const& env, AtGoal const& visit) {
  Expr const* const stop = follow_to([](Expr const& part) { return part.is(Takes::Options); }, expr, env, visit);
  if (stop == nullptr) return;
  stop->place.fail(
      "options takes a choice, or a call that comes to one with no roll on the way, as in options(choose_max(d12, "
      "2d6))");
}

struct Option {
  std::string label;
  std::string name;  // as far as it differs from the others
  Approximation mean;
};

}  // namespace

std::vector<Answer> options_of(Expr const& call, Asker& asker) {
  bool highest = true;
  bool are_chances = false;
  std::map<double, std::vector<Option>> by_cutoff;
  auto const options_at = [&](double chance) -> std::vector<Option> const& {
    auto const [entry, is_new] = by_cutoff.try_emplace(chance);
    Cutoff where{chance};
    auto const weigh = [&, &options = entry->second](Expr const& choice, Env const& env) {
      highest = choice.is(Op::Max);
      are_chances = is_condition(choice);
      for_each_option(choice, env, [&](Expr const& option) {
        Sweep setting;  // of the choice's loops
        for (Expr const* loop = choice.args.data(); loop->kind == NodeKind::Loop; loop = &loop->args[1]) {
          setting.values.push_back(
              {loop->binds[0], 0, text_of(env.locals[static_cast<std::size_t>(loop->slot)], env.calls.types)});
        }
        Approximation const on_the_way{0, Magnitude::any().error_of_mean(where.risk)};
        OwnRisk const of_option;
        Value value = evaluate(option, env, Demand::Mean);
        value.risk = std::exchange(where.risk, 0);
        std::string const label = option.extent.bare() + setting.suffix();
        options.push_back(
            {label, setting.values.empty() ? label : setting.setting(), true_mean(option, value, env) + on_the_way});
      });
    };
    if (is_new) asker.at(where, [&](Env const& env) { at_choice(call.args[0], env, weigh); });
    return entry->second;
  };

  std::vector<Answer> answers;
  std::vector<Approximation> means;
  for (std::size_t count = 1; answers.size() < count;) {
    std::string label;
    std::string name;
    auto const [value, within] = settled([&](Cutoff& where) {
      std::vector<Option> const& options = options_at(where.chance);
      if (options.empty()) call.place.fail("this choice has no options");
      count = options.size();
      label = options[answers.size()].label;
      name = options[answers.size()].name;
      return options[answers.size()].mean;
    });
    answers.push_back(
        {.label = label, .value = value, .option = Alternative{{}, name, are_chances, highest}, .within = within});
    means.emplace_back(highest ? value : -value, within);
  }
  if (auto const best = sure_greatest(means)) answers[*best].chosen = true;
  return answers;
}

}  // namespace dice
