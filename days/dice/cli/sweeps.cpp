// Asking one question at every setting of its `for`.
#include "answers.hpp"

namespace dice {

using namespace tabletop;

void ask(Question const& question, std::span<std::string const> quoted_names, Context const& context, Random& random,
         Job& job) {
  Place const place = question.body.place;
  std::vector<Swept> const settings = settings_of(question.loops, job, [&](Expr const& values, Swept const& so_far) {
    Asker asker{question, context, quoted_names};
    asker.sweep_to(so_far);
    Cutoff any{1e-9};
    return asker.at(any, [&](Env const& env) { return listed_numbers(values, env, "a swept value", true); });
  });
  if (settings.empty()) job.answer_nothing();
  Asker asker{question, context, quoted_names};
  for (auto const& setting : settings) {
    asker.sweep_to(setting);
    Sweep sweep{question.label, {}};
    add_setting(sweep, question.loops, setting);
    std::string const values = sweep.suffix();
    auto const work_out = [&] {
      Answer answer = answer_to(question, asker, random);
      answer.label = question.label + values;
      answer.echoes_question = !question.has_own_label;
      if (!setting.empty()) answer.sweep = sweep;
      return answer;
    };
    answer_asked_at(place, values, [&] {
      if (!question.body.is(Gives::OptionMeans)) return job.answer(work_out);
      for (Answer& option : options_of(question.body, asker)) {
        option.option->of = sweep;
        option.echoes_question = !question.has_own_label;
        option.label = fmt::format("{}{}: {}", question.label, values, option.label);
        job.answer([&] { return option; });
      }
    });
  }
}

}  // namespace dice
