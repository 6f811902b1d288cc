#include "prompt.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>

#ifdef TABLETOP_LIBEDIT
#include <histedit.h>
#include <langinfo.h>

#include <clocale>
#endif

namespace tabletop {
namespace {

std::sig_atomic_t volatile interrupted = 0;

#ifdef TABLETOP_LIBEDIT

class Editor {
 public:
  Editor() {
    // Outside a UTF-8 locale libedit drops other characters unseen, which would turn −d6 into d6.
    for (char const* const locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
      if (std::setlocale(LC_CTYPE, locale) != nullptr && std::string_view{nl_langinfo(CODESET)} == "UTF-8") break;
    }
    editor_.reset(el_init("tabletop", stdin, ::isatty(STDOUT_FILENO) != 0 ? stdout : stderr, stderr));
    history_.reset(history_init());
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, 1000);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_BIND, "^I", "ed-insert", nullptr);  // a Tab would vanish, and join 1 and 2d6
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, &prompt_);
    el_set(
        editor_.get(), EL_PROMPT, +[](EditLine* editor) {
          void* prompt = nullptr;
          el_get(editor, EL_CLIENTDATA, &prompt);
          return static_cast<std::string*>(prompt)->data();
        });
  }

  std::optional<std::string> read(std::string prompt) {
    prompt_ = std::move(prompt);
    int size = 0;
    char const* const typed = el_gets(editor_.get(), &size);
    if (typed == nullptr || size <= 0) return std::nullopt;
    std::string line = typed;
    line.resize(line.find_last_not_of("\r\n") + 1);
    HistEvent event;
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    return line;
  }

 private:
  std::string prompt_;
  std::unique_ptr<History, decltype(&history_end)> history_{nullptr, history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
};

#else

class Editor {
 public:
  static std::optional<std::string> read(std::string const& prompt) {
    static_cast<void>(std::fputs(prompt.c_str(), stderr));
    std::clearerr(stdin);
    std::string line;
    for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
      if (c == EOF) return std::nullopt;
      line += static_cast<char>(c);
    }
    return line;
  }
};

#endif

class Prompt : public Source {
 public:
  Prompt(Day const& day, Console& console) : day_{&day}, console_{&console} {
    struct sigaction action {};  // without SA_RESTART, so that it also ends a wait for input
    action.sa_handler = [](int) { interrupted = 1; };
    sigaction(SIGINT, &action, nullptr);
    console.say(fmt::format("{}\nType a question, help or quit.\n", day.summary));
  }

  std::optional<Line> next() override {
    while (auto line = read(day_->name + "> ")) {
      Passage const passage{*line};
      if (passage.text() == "quit" || passage.text() == "exit") break;
      if (passage.text() != "help" && passage.text() != "?") return line;
      console_->say(fmt::format("{}\nCtrl-C stops a question. Ctrl-D or quit leaves.\n", day_->guide));
    }
    ended_ = true;
    return std::nullopt;
  }

  std::optional<Line> next_part() override { return read(std::string(day_->name.size(), '.') + "> "); }
  [[nodiscard]] bool interactive() const override { return true; }

 private:
  std::optional<Line> read(std::string const& prompt) {
    if (ended_) return std::nullopt;
    console_->flush();
    interrupted = 0;
    auto text = editor_.read(prompt);
    console_->begin_work();
    if (text) return Line{std::move(*text), ++number_, file_};
    console_->say("\n");
    check_interrupt();
    return std::nullopt;
  }

  Day const* day_;
  Console* console_;
  Editor editor_;
  std::shared_ptr<std::string const> file_ = std::make_shared<std::string const>("prompt");
  Int number_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Source> open_prompt(Day const& day, Console& console) { return std::make_unique<Prompt>(day, console); }

void check_interrupt() {
  if (interrupted == 0) return;
  interrupted = 0;
  throw Interrupted{};
}

}  // namespace tabletop
