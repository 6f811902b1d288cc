#include "questions.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Every setting of the swept names, the last name fastest. A later range may use an earlier name.
std::vector<Swept> settings_of(Question const& question, Context const& context, Job const& job) {
  std::vector<Swept> settings(1);
  for (auto const& loop : question.loops) {
    std::vector<Swept> longer;
    cost::Memory memory;
    loop.values.place.blame([&] {
      for (auto const& setting : settings) {
        for (auto const& [low, high] : Evaluator{context, setting}.ranges(loop.values, "a swept value")) {
          double const values = Rational{big(high) - big(low) + 1, 1}.to_double();
          job.make_room(static_cast<double>(longer.size()) + values);
          for (Int i = 0; i <= high - low; ++i) {
            longer.emplace_back(setting).emplace_back(loop.name, low + i);
            double const bytes = cost::bytes_of(longer.back());
            memory.hold_bytes(bytes);
            cost::scan(bytes);
          }
        }
      }
    });
    settings = std::move(longer);
  }
  return settings;
}

AnswerValue sample(Expr const& call, Evaluator& evaluator, Random& random) {
  Sampler const sampler{evaluator.total(call.args[0])};
  Int const times = call.args.size() > 1 ? evaluator.fixed(call.args[1], "the number of rolls") : 1;
  if (times < 1) call.args[1].place.fail("the number of rolls must be at least 1");
  cost::visit(times);
  if (call.is(Builtin::Tally)) {
    Tally tally;
    for (Int i = 0; i < times; ++i) ++tally.counts[sampler(random)];
    return tally;
  }
  cost::outcomes(times);
  Samples rolls{{}, call.args.size() == 1};
  for (Int i = 0; i < times; ++i) rolls.values.push_back(sampler(random));
  return rolls;
}

AnswerValue value_of(Expr const& body, Evaluator& evaluator, Context const& context, Random& random) {
  if (body.is(Builtin::Chance)) return Chance{evaluator.condition(body.args[0]).total().probability(1)};
  if (body.is(Builtin::Mean)) return mean(evaluator.total(body.args[0]));
  if (body.is(Builtin::Variance)) return variance(evaluator.total(body.args[0]));
  if (body.is(Role::Question)) return sample(body, evaluator, random);
  if (!body.is_equality()) return Outcomes{evaluator.total(body)};

  DieRoll const left = evaluator.total(body.args[0]);
  DieRoll const right = evaluator.total(body.args[1]);
  if (left.is_certain() != right.is_certain()) context.note(notes::equality);
  return (left == right) == (body.ops[0].symbol == "==");
}

}  // namespace

void ask(Question const& question, Context const& context, Random& random, Job& job) {
  Place const place = question.body.place;
  std::vector<Swept> const settings = settings_of(question, context, job);
  Evaluator evaluator{context, settings.front()};
  for (auto const& setting : settings) {
    evaluator.sweep_to(setting);
    std::string values;
    Swept labelled;
    for (std::size_t i = 0; i < setting.size(); ++i) {
      auto const& [name, value] = labelled.emplace_back(question.loops[i].label, setting[i].second);
      values += fmt::format("{} {} = {}", i == 0 ? " for" : ",", name, value);
    }

    auto const work_out = [&] {
      Answer answer{question.label + values, value_of(question.body, evaluator, context, random)};
      if (!setting.empty()) answer.sweep = {question.label, std::move(labelled)};
      return answer;
    };
    try {
      place.blame([&] { job.answer(work_out); });
    } catch (InputError const& error) {
      // The fault may lie in a definition, or in one value of a sweep.
      Line const& line = place.passage->line_at(place.offset);
      if (setting.empty() &&
          std::string_view{error.what()}.starts_with(fmt::format("{}:{}:", *line.file, line.number))) {
        throw;
      }
      throw InputError{error, fmt::format("asked on line {}{}", line.number, values)};
    }
  }
}

}  // namespace dice
