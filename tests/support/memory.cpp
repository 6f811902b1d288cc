#include "memory.hpp"

#include <system_error>
#include <tabletop/plain.hpp>

#include "cli/files.hpp"
#include "output/number_text.hpp"

namespace support {

using namespace tabletop;

namespace {

class Collector : public Report {
 public:
  Collector(Reply& reply, Options const& options) : reply_{&reply}, options_{&options} {}

  void add(Answer const& answer) override {
    for (auto* const report : options_->reports) report->add(answer);
    reply_->answers.push_back(answer);
  }

  void end_question() override {
    for (auto* const report : options_->reports) report->end_question();
  }

 private:
  Reply* reply_;
  Options const* options_;
};

Reply ask_once(Day const& day, std::string text, Options const& options) {
  Reply reply;
  ReaderSource source{LineReader{"input", std::move(text)}};
  Collector collector{reply, options};
  auto const open = [&](Line const&, std::string const& name) -> std::unique_ptr<Source> {
    if (!options.files.contains(name)) {
      throw std::system_error{std::make_error_code(std::errc::no_such_file_or_directory), name};
    }
    return std::make_unique<ReaderSource>(LineReader{name, options.files.at(name)});
  };
  auto const say = [&](std::string_view message) { reply.said += message; };
  reply.ok = Job{source, collector, {"input", options.flags, options.effort, options.poll, say, open}}.run(day.solve);
  return reply;
}

}  // namespace

Reply ask(Day const& day, std::string const& text, Options const& options) {
  Reply reply = ask_once(day, text, options);
  if (day.name != "dice" || !reply.ok || !options.reports.empty() || options.poll) return reply;

  // Every question about dice is asked again with no shortcuts, for as long as the plain methods are quick.
  PlainMethods const plain;
  Options again = options;
  again.effort = 0.004;
  Reply const other = ask_once(day, text, again);
  if (other.said.find("limit") != std::string::npos) return reply;
  bool same = other.answers.size() == reply.answers.size() && other.values() == reply.values();
  for (std::size_t i = 0; same && i < reply.answers.size(); ++i) {
    same = !std::holds_alternative<Outcomes>(reply.answers[i].value) || other.odds(i) == reply.odds(i);
  }
  if (!same) throw std::runtime_error{"the plain methods answer otherwise: " + other.said};
  return reply;
}

std::vector<std::string> Reply::errors() const {
  std::vector<std::string> found;
  for (auto const& line : lines_of(said)) {
    // A note or an indented excerpt may quote the same words from the input.
    if (line.text.starts_with("note: ") || line.text.starts_with(' ')) continue;
    if (line.text.find(": error: ") != std::string::npos) found.push_back(line.text);
  }
  return found;
}

std::vector<std::string> Reply::values() const {
  std::vector<std::string> found;
  found.reserve(answers.size());
  for (auto const& answer : answers) found.push_back(exact_text(answer.value).value_or("(not a single value)"));
  return found;
}

std::vector<std::string> Reply::labels() const {
  std::vector<std::string> found;
  found.reserve(answers.size());
  for (auto const& answer : answers) found.push_back(answer.label);
  return found;
}

Odds<std::string> Reply::odds(std::size_t index) const {
  if (index >= answers.size()) throw std::runtime_error{"no such answer: " + said};
  if (auto const* chance = std::get_if<Chance>(&answers[index].value)) {
    mpq_class const holds{chance->value.numerator(), chance->value.denominator()};
    return named({{0, 1 - holds}, {1, holds}});
  }
  auto const& outcomes = std::get<Outcomes>(answers[index].value);
  Odds<std::string> found;
  for (auto const& [outcome, weight] : outcomes.dist) {
    found[outcomes.name_of(outcome)] = mpq_class{weight} / outcomes.dist.total();
  }
  return found;
}

Options seeded(Int seed) {
  Options options;
  options.flags = {{"seed", seed}};
  return options;
}

Odds<std::string> named(Odds<Int> const& odds) {
  Odds<std::string> found;
  for (auto const& [outcome, chance] : odds) {
    if (chance != 0) found[std::to_string(outcome)] = chance;
  }
  return found;
}

mpq_class fraction(Int numerator, Int denominator) { return mpq_class{big(numerator)} / big(denominator); }

DieRoll Picker::die(Int lowest) {
  Int const stride = one_of<Int>({1, 1, 1, 3, 1000});
  Int const heaviest = one_of<Int>({1, 1, 4, Int{1} << 62U});
  Int const widest_gap = one_of<Int>({1, 1, 3});
  std::vector<Weighted<Int>> faces;
  Int face = between(lowest, 2);
  for (Int sides = between(1, 7); sides > 0; --sides) {
    BigInt const weight = big(between(1, heaviest));
    faces.push_back({face, heaviest > 4 ? BigInt{weight * weight} : weight});
    face += stride * between(1, widest_gap);
  }
  return weighted(faces);
}

}  // namespace support
