#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <tabletop/text.hpp>

#include "files.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace tabletop {
namespace {

/// The inputs stand in the same place beside the program in a build and in an installed copy.
std::filesystem::path inputs_folder() {
  std::array<char, 4096> program{"/proc/self/exe"};
#ifdef __APPLE__
  auto size = static_cast<std::uint32_t>(program.size());
  _NSGetExecutablePath(program.data(), &size);
#endif
  std::error_code ignored;
  return std::filesystem::canonical(program.data(), ignored).parent_path() / "../share/tabletop/inputs";
}

double effort_from(std::string const& text) {
  char* end = nullptr;
  double const effort = std::strtod(text.c_str(), &end);
  if (*end == '\0' && effort > 0 && effort <= boundless_effort) return effort;
  throw UsageError{fmt::format("--effort takes a number above 0 and up to 1000000000, not {}", quote(text))};
}

void check_chart(std::string const& path, Arguments const& arguments) {
  if (arguments.chart_only) {
    if (path != "-" && !path.starts_with("/dev/std") && !path.starts_with("/dev/fd/") &&
        std::filesystem::is_regular_file(path)) {
      throw UsageError{fmt::format(
          "the chart and the answers would both go to {}; send the answers elsewhere, or use --svg -", quote(path))};
    }
    if (arguments.is_text()) return;
    throw UsageError{"the chart and the answers cannot both go to standard output; name the chart NAME.svg"};
  }
  if (normalised(path).ends_with(".svg")) return;
  if (path.starts_with('-')) throw UsageError{fmt::format("--svg needs a file's name before {}", quote(path))};
  // `dice --svg rules.txt` is an easy slip, and must not cost anyone their rules.
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored) && std::filesystem::file_size(path, ignored) > 0) {
    throw UsageError{fmt::format("--svg would overwrite {}; name the chart NAME.svg", quote(path))};
  }
}

void check_combination(Day const& day, Arguments const& arguments) {
  if (arguments.svg) check_chart(*arguments.svg, arguments);
  if (arguments.style.table && !arguments.format->has_layout) {
    throw UsageError{fmt::format("--table is a layout, and --{} has none; leave one out, or use --table --csv",
                                 arguments.format->flag)};
  }
  if (!arguments.check && !arguments.record) return;
  if (arguments.style.table || arguments.style.summary) {
    throw UsageError{"--check and --record show no answer, so there is nothing for --table or --summary to show"};
  }
  if (arguments.file.value_or("-") == "-" || !arguments.lines.empty()) {
    throw UsageError{"--check and --record need a FILE and no -e, since the answers are kept beside the file"};
  }
  if (arguments.file->ends_with(".answers")) throw UsageError{"name the input, not its answers file"};
  for (auto const& flag : day.flags) {
    if (flag.effect == Flag::Effect::ChangesAnswers && arguments.flags.contains(flag.name)) {
      throw UsageError{fmt::format("--{} changes the answers, so it cannot go with --check or --record", flag.name)};
    }
  }
}

void choose_input(Day const& day, Arguments& arguments, bool all_examples) {
  auto const is_input = [&](ExampleAnswers const& example) {
    std::error_code ignored;
    return arguments.file && arguments.lines.empty() &&
           std::filesystem::equivalent(*arguments.file, path_of(day, example), ignored);
  };
  // This is how ./run offers an input without having to know which flags take a value.
  char const* const offered = std::getenv("TABLETOP_INPUT");
  bool const is_named = all_examples || arguments.file || !arguments.lines.empty() || arguments.demonstrate;
  if (offered != nullptr && !is_named && !has_redirected_input()) {
    arguments.file = offered;
    all_examples = arguments.lacks_input = is_input({});
  }
  if (all_examples && arguments.record) {
    throw UsageError{
        fmt::format("--record needs your own input; save it as inputs/{}/input.txt, or name a FILE", day.name)};
  }
  if (all_examples && !arguments.file) arguments.file = path_of(day, {});
  for (ExampleAnswers const& example : day.example_answers) {
    if (is_input(example)) {
      arguments.examples.emplace_back(*arguments.file, &example);
    } else if (all_examples && !arguments.check) {
      arguments.examples.emplace_back(path_of(day, example), &example);
    }
  }
}

void add_formats(CLI::App& app, Day const& day, Arguments& arguments) {
  std::vector<CLI::Option*> earlier;
  for (Format const& format : formats().subspan(1)) {
    bool const is_offered = !format.is_for_odds || (day.odds != nullptr && day.odds->formats);
    if (!is_offered || std::ranges::count(day.flags, format.flag, &Flag::name) > 0) continue;
    auto* const flag = app.add_flag_callback(
        fmt::format("--{}", format.flag), [&] { arguments.format = &format; }, std::string{format.help});
    for (auto* const other : earlier) flag->excludes(other);
    if (format.is_for_odds) flag->excludes("--check", "--record");
    earlier.push_back(flag);
  }
}

void add_odds_options(CLI::App& app, Day const& day, Arguments& arguments) {
  auto const view = [&](View chosen) { return [&arguments, chosen] { arguments.style.view = chosen; }; };
  auto* const at_least =
      app.add_flag_callback("--at-least", view(View::AtLeast), "Show the chance of each outcome or more");
  app.add_flag_callback("--at-most", view(View::AtMost), "Show the chance of each outcome or less")->excludes(at_least);
  auto const add_layout = [&](std::string const& name, bool& chosen, std::string const& help) {
    // A day's own flag of this name wins.
    if (std::ranges::count(day.flags, name, &Flag::name) == 0) app.add_flag("--" + name, chosen, help);
  };
  add_layout("table", arguments.style.table, "Put distributions and sweeps side by side");
  add_layout("summary", arguments.style.summary, "Give one row of figures for each distribution");
  app.add_option_function<std::string>(
         "--svg", [&](auto const& path) { arguments.svg = path; }, "Also draw a chart; with -, print the chart alone")
      ->type_name("FILE")
      ->excludes("--check", "--record");
  Flag const width{"svg-width", "The chart's width in pixels", 300, 4000, Flag::Effect::None};
  auto const set_width = [&arguments, width](std::string const& text) {
    arguments.style.chart_width = static_cast<int>(number_for(width, text));
  };
  app.add_option_function<std::string>("--" + width.name, set_width, width.help)->type_name("N")->needs("--svg");
}

}  // namespace

std::string path_of(Day const& day, ExampleAnswers const& example) {
  std::filesystem::path const path = inputs_folder() / day.name / example.file;
  std::error_code failure;
  std::filesystem::path const shorter = std::filesystem::proximate(path, failure);
  return (failure ? path : shorter).string();
}

/// CLI11 would read 010 as eight.
Int number_for(Flag const& flag, std::string const& text) {
  Int value = 0;
  auto const [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  bool const valid = fault == std::errc{} && end == text.data() + text.size() && between(flag.low, flag.high)(value);
  if (valid && (value - flag.low) % flag.step == 0) return value;
  throw UsageError{fmt::format("--{} takes a whole number from {} to {}{}, not {}", flag.name, flag.low, flag.high,
                               flag.step == 1 ? "" : fmt::format(" in steps of {}", flag.step), quote(text))};
}

Arguments parse_arguments(Day const& day, int argc, char const* const* argv) {
  Arguments arguments;
  arguments.effort = day.effort;
  bool all_examples = false;
  CLI::App app{day.summary, day.name};
  auto const text_option = [&](std::string const& name, std::string const& help, auto store) {
    return app.add_option_function<std::string>(name, store, help);
  };
  app.set_version_flag("--version", fmt::format("{} (tabletop) {}", day.name, TABLETOP_VERSION), "Print the version");
  text_option("FILE", "The input; - or none for standard input", [&](auto const& path) {
    arguments.file = path;
  })->type_name("");
  // Each line is taken as it comes. Given a vector to fill, CLI11 reads `[a, b]` as a list of two.
  text_option("-e", "A line of input, after those of FILE; may be repeated", [&](auto const& line) {
    arguments.lines.push_back(line);
  })->trigger_on_parse();
  app.add_flag("--time", arguments.time, "Say how long it took, on standard error");
  auto* const check = app.add_flag("--check", arguments.check, "Compare with NAME.answers, showing no answer");
  auto* const record =
      app.add_flag("--record", arguments.record, "Write redacted answers to NAME.answers")->excludes(check);
  app.add_flag("--force", arguments.force, "Replace recorded answers that differ")->needs(record);
  text_option("--effort", "Multiply the limits on work, memory and outcomes", [&](auto const& text) {
    arguments.effort = effort_from(text);
  })->type_name("N");
  add_formats(app, day, arguments);
  if (day.odds != nullptr && day.odds->formats) add_odds_options(app, day, arguments);
  if (day.demonstration) {
    app.add_flag("--" + day.demonstration->flag, arguments.demonstrate, day.demonstration->help)
        ->excludes("FILE", "-e", "--check", "--record");
  }
  for (auto const& flag : day.flags) {
    auto* const option = text_option("--" + flag.name, flag.help, [&](auto const& text) {
      arguments.flags[flag.name] = number_for(flag, text);
      arguments.selects_answers = arguments.selects_answers || flag.effect == Flag::Effect::SelectsAnswers;
    });
    option->type_name("N");
    if (!flag.excludes.empty()) option->excludes(fmt::format("--{}", flag.excludes));
  }
  if (app.get_option_no_throw("--example") == nullptr) {  // a day's own flag of this name wins
    auto* const example = app.add_flag("--example", all_examples, "Run the day's examples")->excludes("FILE", "-e");
    if (day.demonstration) example->excludes("--" + day.demonstration->flag);
  }

  try {
    app.parse(argc, argv);
  } catch (CLI::CallForHelp const&) {
    arguments.reply = app.help();
    arguments.reply.resize(arguments.reply.find_last_not_of(" \n") + 1);
    // As a footer, CLI11 2.5 and later would fill these like prose.
    if (!day.guide.empty()) arguments.reply += fmt::format("\n\nThe language:\n{}", day.guide);
    arguments.reply += "\n\nExamples:\n" + day.examples;
  } catch (CLI::CallForVersion const& version) {
    arguments.reply = fmt::format("{}\n", version.what());
  } catch (CLI::ParseError const& error) {
    std::string_view message = error.what();
    if (message.starts_with(day.name + ": ")) message.remove_prefix(day.name.size() + 2);  // as CLI11 2.7 begins some
    throw UsageError{std::string{message}};
  }
  if (!arguments.reply.empty()) return arguments;

  choose_input(day, arguments, all_examples);
  arguments.chart_only = arguments.svg && is_standard_output(*arguments.svg);
  check_combination(day, arguments);
  return arguments;
}

}  // namespace tabletop
