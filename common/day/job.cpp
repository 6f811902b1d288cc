#include "job.hpp"

#include <random>
#include <system_error>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

namespace tabletop {

std::vector<Line> Source::read_all() {
  std::vector<Line> lines;
  while (auto line = next()) lines.push_back(std::move(*line));
  return lines;
}

std::optional<Int> Job::flag(std::string_view name) const {
  auto const found = setup_.flags.find(name);
  return found == setup_.flags.end() ? std::nullopt : std::optional{found->second};
}

std::uint64_t Job::seed() const {
  if (auto const given = flag("seed")) return static_cast<std::uint64_t>(*given);
  std::random_device device;
  return std::uint64_t{device()} << 32U | device();
}

std::vector<Line> Job::lines() const {
  Budget const budget = open_budget();
  return source_->read_all();
}

std::vector<Line> Job::lines_of_file(std::string const& name, Place place) const {
  try {
    return place.blame([&] {
      std::vector<Line> lines = setup_.open(place.passage->line_at(place.offset), name)->read_all();
      for (Line const& line : lines) cost::visit(20 + 2 * line.text.size());  // for making sense of it
      return lines;
    });
  } catch (std::system_error const& error) {
    place.fail(fmt::format("{}; the name is taken from the folder of this file", error.what()));
  }
}

void Job::for_each_statement(std::function<bool()> const& step) {
  in_statements_ = true;
  for (bool more = true; more;) {
    try {
      Budget const budget = open_budget();
      more = step();
      report_->end_question();
    } catch (InputError const& error) {
      report(error);
    } catch (Interrupted const&) {
      report_->end_question();
      setup_.say("interrupted\n");
    }
    if (errors_ == limits::errors && !source_->interactive()) {
      setup_.say(fmt::format("note: that is the limit of {} errors, so reading stops here\n", limits::errors));
      break;
    }
  }
  in_statements_ = false;
}

void Job::answer(std::function<Answer()> const& work_out) {
  make_room(1);
  auto const give = [&] {
    cost::answer();
    Answer const answer = work_out();
    cost::print(3 * answer.label.size());  // each format goes through it letter by letter
    report_->add(answer);
    ++answers_;
  };
  if (in_statements_) return give();
  Budget const budget = open_budget();
  give();
}

void Job::make_room(double answers) const {
  if (answers + static_cast<double>(source_->interactive() ? 0 : answers_) <= limits::answers) return;
  throw LimitError{fmt::format("this is past the limit of {} answers in a run; ask for fewer", limits::answers)};
}

void Job::note(std::string_view topic, std::string_view text) {
  if (topics_.contains(topic)) return;
  topics_.emplace(topic);
  setup_.say(fmt::format("note: {}\n", printable(text)));
}

bool Job::run(std::function<void(Job&)> const& solve) {
  try {
    solve(*this);
  } catch (InputError const& error) {
    report(error);
  }
  if (source_->interactive()) return true;
  was_asked_ |= answers_ + errors_ > 0;
  if (!was_asked_) {
    setup_.say(fmt::format("{}:1:1: error: there is nothing to answer in this input; --help has examples\n",
                           printable(setup_.file)));
  }
  return was_asked_ && errors_ == 0;
}

void answer_asked_at(Place place, std::string_view setting, std::function<void()> const& work) {
  try {
    place.blame(work);
  } catch (InputError const& error) {
    Line const& line = place.passage->line_at(place.offset);
    if (setting.empty() && std::string_view{error.what()}.starts_with(fmt::format("{}:{}:", *line.file, line.number))) {
      throw;
    }
    throw InputError{error, fmt::format("asked on line {}{}", line.number, printable(setting))};
  }
}

void Job::report(InputError const& error) {
  ++errors_;
  report_->end_question();
  setup_.say(fmt::format("{}\n{}", error.what(), error.excerpt()));
}

}  // namespace tabletop
