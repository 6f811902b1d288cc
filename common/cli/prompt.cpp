#include "prompt.hpp"

#include <csignal>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

#include "editor.hpp"

namespace tabletop {
namespace {

std::sig_atomic_t volatile interrupted = 0;

constexpr std::string_view view_words = "charts, table, summary, exactly, at least or at most";

/// The style after `view` with these words, if they are those of a view.
std::optional<Style> with_view(Style style, std::string_view words) {
  if (words == "charts" || words == "table" || words == "summary") {
    style.table = words == "table";
    style.summary = words == "summary";
  } else if (words == "exactly" || words == "at least" || words == "at most") {
    style.view = words == "exactly" ? View::Exactly : words == "at least" ? View::AtLeast : View::AtMost;
  } else {
    return std::nullopt;
  }
  return style;
}

/// The lines of a guide in which some word starts with this one, each under the heading of its part.
std::string lines_about(std::string_view word, std::string_view guide) {
  std::string found;
  std::string heading;
  for (Line const& line : lines_of(std::string{guide})) {
    std::string text = line.text;
    if (!text.starts_with(' ')) heading = text.substr(0, std::min(text.find("  "), text.size()));
    text.replace(0, heading.size(), heading);
    std::string const plain = normalised(text);
    for (std::size_t at = plain.find(word); at != std::string::npos; at = plain.find(word, at + 1)) {
      if (at > 0 && is_word_character(plain[at - 1]) && !is_digit(plain[at - 1])) continue;
      found += text + "\n";
      break;
    }
  }
  return found;
}

class Prompt : public Source {
 public:
  Prompt(Day const& day, Console& console, Output& output) : day_{&day}, console_{&console}, output_{&output} {
    struct sigaction action {};  // without SA_RESTART, so that it also ends a wait for input
    action.sa_handler = [](int) { interrupted = 1; };
    sigaction(SIGINT, &action, nullptr);
    console.say(fmt::format("{}\nType a question, help or quit.\n", day.summary));
  }

  std::optional<Line> next() override {
    restyle(output_->style());  // which writes the last question's table
    while (auto line = read(day_->name + "> ")) {
      Passage const passage{*line};
      if (passage.text() == "quit" || passage.text() == "exit") break;
      if (!obey(passage.text())) return line;
    }
    ended_ = true;
    return std::nullopt;
  }

  void offer_names(std::function<std::vector<std::string>()> const& names) override { names_ = names; }
  std::optional<Line> next_part() override { return read(std::string(day_->name.size(), '.') + "> "); }
  [[nodiscard]] bool interactive() const override { return true; }

 private:
  /// Says whether the line was for the prompt itself. No such line means anything in a day's language.
  bool obey(std::string_view text) {
    std::string_view const command = leading_word(text);
    std::string rest;
    for (char const c : text.substr(command.size())) {
      if (c != ' ' || (!rest.empty() && rest.back() != ' ')) rest += c == '-' && rest == "at" ? ' ' : c;
    }
    if (text == "help" || text == "?") {
      help();
      return true;
    }
    if (command == "help" && !rest.empty() && leading_word(rest) == rest) {
      std::string const lines = lines_about(rest, day_->guide);
      console_->say(lines.empty() ? fmt::format("the guide has no {}; help alone shows all of it\n", quote(rest))
                                  : lines);
      return true;
    }
    return command == "view" && !rest.empty() && view(rest);
  }

  void help() const {
    console_->say(
        fmt::format("{}\n\nhelp WORD: only the lines that have that word.\nview table: the view from now on, which is "
                    "one of\n  {}\n"
                    "Tab completes a name. Ctrl-C stops a question. Ctrl-D or quit leaves.\n",
                    day_->guide, view_words));
  }

  bool view(std::string const& words) {
    auto const style = with_view(output_->style(), words);
    if (!style && leading_word(words) != words) return false;  // such as `view + 1`, of a user's own name
    if (!style) console_->say(fmt::format("error: view takes {}\n", view_words));
    if (style && !output_->is_text()) console_->say("error: JSON, CSV and HTML keep the view that they started with\n");
    if (style) restyle(*style);
    return true;
  }

  void restyle(Style style) {
    style.at_prompt = true;
    if (output_->is_text()) output_->restyle(style);
  }

  [[nodiscard]] std::vector<std::string> names(std::string_view typed) const {
    bool const is_view = typed.starts_with("view ") &&
                         std::ranges::all_of(typed, [](char c) { return c == ' ' || is_word_character(c); });
    if (is_view) return {"charts", "table", "summary", "exactly", "at", "least", "most"};
    std::vector<std::string> all = names_ ? names_() : std::vector<std::string>{};
    all.insert(all.end(), {"help", "quit", "view"});
    return all;
  }

  std::optional<Line> read(std::string const& prompt) {
    if (ended_) return std::nullopt;
    console_->flush();
    interrupted = 0;
    auto text = editor_(prompt);
    console_->begin_work();
    if (text) return Line{std::move(*text), ++number_, file_};
    console_->say("\n");
    check_interrupt();
    return std::nullopt;
  }

  Day const* day_;
  Console* console_;
  Output* output_;
  std::function<std::vector<std::string>()> names_;
  Editor editor_ = open_editor([this](std::string_view typed) { return names(typed); });
  std::shared_ptr<std::string const> file_ = std::make_shared<std::string const>("prompt");
  Int number_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Source> open_prompt(Day const& day, Console& console, Output& output) {
  return std::make_unique<Prompt>(day, console, output);
}

bool is_interrupted() { return interrupted != 0; }

void check_interrupt() {
  if (interrupted == 0) return;
  interrupted = 0;
  throw Interrupted{};
}

}  // namespace tabletop
