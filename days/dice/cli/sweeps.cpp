// Asking one question at every setting of its `for`.
#include "answers.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Every setting of the swept names, the last name fastest. A later range may use an earlier name.
std::vector<Swept> settings_of(Question const& question, std::span<std::string const> quoted_names,
                               Context const& context, Job const& job) {
  std::vector<Swept> settings(1);
  for (auto const& loop : question.loops) {
    std::vector<Swept> longer;
    loop.values.place.blame([&] {
      for (auto const& setting : settings) {
        Asker asker{question, context, quoted_names};
        asker.sweep_to(setting);
        Cutoff any{1e-9};
        for (auto const& [low, high] :
             asker.at(any, [&](Env const& env) { return listed_numbers(loop.values, env, "a swept value", true); })) {
          double const values = Rational{big(high) - big(low) + 1, 1}.to_double();
          job.make_room(static_cast<double>(longer.size()) + values);
          for (Int i = 0; i <= high - low; ++i) longer.emplace_back(setting).emplace_back(loop.name, low + i);
        }
      }
    });
    settings = std::move(longer);
  }
  return settings;
}

}  // namespace

void ask(Question const& question, std::span<std::string const> quoted_names, Context const& context, Random& random,
         Job& job) {
  Place const place = question.body.place;
  std::vector<Swept> const settings = settings_of(question, quoted_names, context, job);
  if (settings.empty()) job.answer_nothing();
  Asker asker{question, context, quoted_names};
  for (auto const& setting : settings) {
    asker.sweep_to(setting);
    Sweep sweep{question.label, setting};
    for (std::size_t i = 0; i < setting.size(); ++i) sweep.values[i].first = question.loops[i].label;
    std::string const values = sweep.suffix();
    auto const work_out = [&] {
      Answer answer = answer_to(question, asker, random);
      answer.label = question.label + values;
      if (!setting.empty()) answer.sweep = sweep;
      return answer;
    };
    answer_asked_at(place, values, [&] {
      if (!question.body.is(Gives::OptionMeans)) return job.answer(work_out);
      for (Answer& option : options_of(question.body, asker)) {
        option.label = fmt::format("{}{}: {}", question.label, values, option.label);
        job.answer([&] { return option; });
      }
    });
  }
}

}  // namespace dice
