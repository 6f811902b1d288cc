// From the command line to an exit status: the only place where a day meets files and the terminal.
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <tabletop/text.hpp>

#include "example.hpp"
#include "files.hpp"
#include "output.hpp"
#include "prompt.hpp"
#include "stopwatch.hpp"
#include "verdicts.hpp"

namespace tabletop {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;

class Both : public Report {
 public:
  Both(Report& first, Report& second) : first_{&first}, second_{&second} {}
  void add(Answer const& answer) override {
    first_->add(answer);
    second_->add(answer);
  }
  void end_question() override {
    first_->end_question();
    second_->end_question();
  }

 private:
  Report* first_;
  Report* second_;
};

class Unshown : public Report {
 public:
  void add(Answer const& /*answer*/) override {}
};

class Runner {
 public:
  Runner(Day const& day, Arguments arguments, Console& console, Output& output, Stopwatch& stopwatch)
      : day_{&day}, arguments_{std::move(arguments)}, console_{&console}, output_{&output}, stopwatch_{&stopwatch} {}

  bool run() {
    Report& output = *output_;
    if (arguments_.lacks_input) head_example();
    if (arguments_.record) require_right_examples();
    if (arguments_.check || arguments_.record) return run_redacted(output);
    if (!arguments_.svg) return solve_each(output);

    if (!arguments_.chart_only) console_->outlast_reader();
    auto const save = [this](std::string_view svg) {
      if (arguments_.chart_only) {
        console_->print(svg);
      } else {
        write_file(*arguments_.svg, svg);
      }
    };
    auto const chart = svg_report(save, arguments_.style,
                                  [this](std::string_view text) { console_->say(fmt::format("note: {}\n", text)); });
    Both both{output, *chart};
    bool const solved = arguments_.chart_only ? solve_each(*chart) : solve_each(both);
    chart->end();
    return solved;
  }

 private:
  void head_example() {
    std::string const heading = fmt::format("the example, since there is no inputs/{}/input.txt", day_->name);
    bool const is_text = arguments_.is_text() && !arguments_.chart_only;
    if (is_text) {
      console_->print(fmt::format("For {}:\n", heading));
    } else {
      console_->say(fmt::format("note: these answers are for {}\n", heading));
    }
  }

  /// A record of answers that are known to be wrong would guard the fault.
  void require_right_examples() {
    std::optional<std::string> const input = arguments_.file;
    for (ExampleAnswers const& example : day_->example_answers) {
      arguments_.file = path_of(*day_, example);
      if (!states_any(example) || !std::filesystem::exists(*arguments_.file)) continue;
      set_parameters(example.parameters);
      Unshown unshown;
      ExampleCheck check{day_->name, example, day_->example_answers.size() > 1, unshown};
      auto const is_unstated = [&](std::string const& label) { return stated_answer(example, label) == nullptr; };
      if (solve(check, is_unstated) && check.errors().empty()) continue;
      console_->say(check.errors());
      throw std::runtime_error{"an example fails, so nothing was recorded"};
    }
    arguments_.file = input;
    hashes_.clear();
  }

  bool run_redacted(Report& output) {
    Recorder recorder;
    Record const recorded = arguments_.check ? recorded_answers(arguments_) : Record{};
    std::vector<std::string> left_out;
    auto const leaves_out = [&](std::string const& label) {
      if (arguments_.record || std::ranges::count(recorded.entries, label, &Record::Entry::label) > 0) return false;
      left_out.push_back(label);
      return true;
    };
    set_parameters(arguments_.examples.empty() ? Parameters{} : arguments_.examples.front().second->parameters);
    if (!solve(recorder, leaves_out)) throw std::runtime_error{"nothing was checked or recorded; mend the input first"};
    Sha256 input;
    for (auto const& file : hashes_) input.add(file.digest());
    Record now = recorder.record(input.digest());
    for (std::string const& label : left_out) now.entries.push_back({"", label});
    if (now.entries.empty() && arguments_.record) {
      throw std::runtime_error{recorder.unsolved().empty()
                                   ? "every answer is approximate or random, so there is nothing to record"
                                   : "that is not solved yet, so there is nothing to record"};
    }
    if (arguments_.record) while_locked(answers_path(arguments_), [&] { record_answers(arguments_, now, output); });
    bool const passed = arguments_.record || check_answers(arguments_, recorded, now, output);
    for (auto const& label : recorder.unsolved()) output.add({label, Unsolved{}});
    for (auto const& label : recorder.approximate()) {
      output.add({label, std::string{"left out, since it is approximate"}});
    }
    return passed;
  }

  std::unique_ptr<ReaderSource> open(std::string const& path) {
    if (std::error_code ignored;
        arguments_.svg && *arguments_.svg != "-" &&
        std::filesystem::equivalent(path == "-" ? "/dev/stdin" : path, *arguments_.svg, ignored)) {
      throw UsageError{fmt::format("--svg would overwrite {}, which this run reads; give the chart another name",
                                   path == "-" ? "standard input" : quote(path))};
    }
    auto const on_read = [this](Int bytes) {
      console_->progress("reading: {:.0f} MB", static_cast<double>(bytes) / 1e6);
    };
    bool const hashed = arguments_.check || arguments_.record;
    bool const typed = path == "-" && ::isatty(STDIN_FILENO) != 0;
    if (typed) console_->say("note: reading from the terminal; end with Ctrl-D\n");
    return std::make_unique<ReaderSource>(typed ? open_file(path) : open_file(path, on_read),
                                          hashed ? &hashes_.emplace_back() : nullptr);
  }

  std::unique_ptr<Source> open_input() {
    if (arguments_.demonstrate) return std::make_unique<ReaderSource>(LineReader{"input", ""});
    std::string const path = arguments_.file.value_or("-");
    if (arguments_.lines.empty()) {
      bool const prompts = path == "-" && day_->odds != nullptr && day_->odds->prompt && ::isatty(STDIN_FILENO) != 0;
      if (prompts) return open_prompt(*day_, *console_, *output_);
      return open(path);
    }
    LineReader extra{"-e", fmt::format("{}", fmt::join(arguments_.lines, "\n"))};
    if (!arguments_.file) return std::make_unique<ReaderSource>(std::move(extra));
    auto source = open(path);
    source->append(std::move(extra));
    return source;
  }

  bool solve_each(Report& report) {
    set_parameters({});
    if (arguments_.examples.empty()) return solve(report, Job::Setup{}.leaves_out);
    bool all_right = true;
    for (auto const& [path, example] : arguments_.examples) {
      arguments_.file = path;
      set_parameters(example->parameters);
      ExampleCheck check{day_->name, *example, arguments_.examples.size() > 1, report};
      bool const solved =
          solve(check, [&, stated = example](std::string const& label) { return leaves_out(*stated, label); });
      if (!check.errors().empty()) console_->say(check.errors());
      all_right = all_right && solved && check.errors().empty();
    }
    return all_right;
  }

  bool leaves_out(ExampleAnswers const& example, std::string const& label) {
    if (!states_any(example) || stated_answer(example, label) != nullptr) return false;
    auto const states_it = [&](auto const& other) { return stated_answer(*other.second, label) != nullptr; };
    if (std::ranges::any_of(arguments_.examples, states_it)) return true;
    if (arguments_.selects_answers) return false;
    console_->say(
        fmt::format("note: {} is left out, since the example states no answer to it; --part runs it\n", label));
    return true;
  }

  bool solve(Report& report, std::function<bool(std::string const&)> const& leaves_out) {
    auto const source = open_input();
    std::string const name = arguments_.file.value_or(arguments_.lines.empty() ? "-" : "-e");
    Job::Setup setup{
        .file = name == "-" ? "stdin" : name,
        .flags = arguments_.flags,
        .effort = arguments_.effort,
        .poll =
            [this](double share) {
              check_interrupt();
              if (arguments_.effort < boundless_effort) {
                console_->progress("working: {:.0f}% of the work limit", 100 * share);
              }
            },
        .say = [this](std::string_view text) { console_->say(text); },
        .open =
            [this](Line const& line, std::string const& named) {
              auto const path = std::filesystem::path{*line.file}.parent_path() / named;
              return open(path == "-" ? "./-" : path.string());
            },
        .lap =
            [this](std::string_view stage) {
              console_->flush();  // before whatever the next part prints, or its crash
              stopwatch_->lap(stage);
            },
        .leaves_out = leaves_out,
    };
    Job job{*source, report, std::move(setup)};
    stopwatch_->begin_lap();
    return job.run(arguments_.demonstrate ? day_->demonstration->show : day_->solve);
  }

  Day const* day_;
  Arguments arguments_;
  Console* console_;
  Output* output_;
  Stopwatch* stopwatch_;
  std::deque<Sha256> hashes_;  // of each file read
};

/// Nothing throws it. An exception that nothing catches ends the program with its stack intact, for a sanitizer to
/// show.
struct Uncaught : std::exception {};

/// A container's own words, such as `map::at`, say little.
std::string out_of_range(Day const& day, std::exception const& error) {
  return fmt::format("a key or an index is not there ({}); ./run debug {} names the line", printable(error.what()),
                     day.name);
}

/// Runs one stage, and reports whatever stops it.
template <class Unexpected = std::exception>
int attempt(Day const& day, Console& console, std::function<bool()> const& stage) {
  std::string message;
  int status = failed;
  try {
    return stage() ? 0 : failed;
  } catch (InputError const& error) {
    message = fmt::format("{}\n{}", error.what(), error.excerpt());
  } catch (UsageError const& error) {
    message = fmt::format("{0}: error: {1}\nRun {0} --help for the flags.\n", day.name, printable(error.what()));
    status = misused;
  } catch (Unexpected const& error) {
    // A reader that has seen enough, as `head` does, needs no telling.
    auto const* const system = dynamic_cast<std::system_error const*>(&error);
    if (system != nullptr && system->code() == std::errc::broken_pipe) return failed;
    bool const is_bug = dynamic_cast<std::out_of_range const*>(&error) != nullptr;
    message = fmt::format("{}: error: {}\n", day.name, is_bug ? out_of_range(day, error) : printable(error.what()));
  }
  // Saying it flushes standard output first, which may fail in its turn; the second try has nothing left to flush.
  auto const flush = [&] {
    console.flush();
    return true;
  };
  if (attempt(day, console, flush) != 0) status = failed;
  console.say(message);
  return status;
}

}  // namespace

int run_day(Day const& day, int argc, char const* const* argv) {
  Stopwatch stopwatch;
  bool const debugging = std::getenv("TABLETOP_DEBUG") != nullptr;
  end_cleanly_on_failures();
  Console console;
  auto const attempt_stage = debugging ? attempt<Uncaught> : attempt<>;
  return attempt_stage(day, console, [&] {
    Arguments const arguments = parse_arguments(day, argc, argv);
    int status = 0;
    if (arguments.reply.empty()) {
      if (arguments.format->flag == "json") console.keep_output();
      Output output{day, arguments, console};
      Runner runner{day, arguments, console, output, stopwatch};
      status = attempt_stage(day, console, [&] { return runner.run(); });
      output.end();
    }
    console.print(arguments.reply);
    console.flush();
    if (arguments.time) console.say(stopwatch.summary());
    return status == 0;
  });
}

}  // namespace tabletop
