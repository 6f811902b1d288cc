#include "editor.hpp"

#include <cstdio>

#ifdef TABLETOP_LIBEDIT
#include <histedit.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>

#include "completion.hpp"
#include "console.hpp"

namespace tabletop {
namespace {

class LineEditor {
 public:
  explicit LineEditor(NamesAfter names) : names_{std::move(names)} {
    // Outside a UTF-8 locale libedit drops other characters unseen, which would turn −d6 into d6.
    for (char const* const locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
      if (std::setlocale(LC_CTYPE, locale) != nullptr && std::string_view{nl_langinfo(CODESET)} == "UTF-8") break;
    }
    editor_.reset(el_init("tabletop", stdin, screen_, stderr));
    history_.reset(history_init());
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, 1000);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(
        editor_.get(), EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    // Here el_set would make wide copies of the two strings and never free them.
    el_wset(
        editor_.get(), EL_ADDFN, L"complete", L"Complete a name",
        +[](EditLine* editor, int) { return of(editor).complete(); });
    el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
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
  static LineEditor& of(EditLine* editor) {
    void* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    return *static_cast<LineEditor*>(self);
  }

  unsigned char complete() {
    LineInfo const* const line = el_line(editor_.get());
    int waiting = 0;
    ::ioctl(STDIN_FILENO, FIONREAD, &waiting);
    std::string_view const typed{line->buffer, line->cursor};
    Completion const found = completion_of(typed, names_(typed), waiting > 0);
    el_deletestr(editor_.get(), found.erased);
    el_insertstr(editor_.get(), found.inserted.c_str());
    if (found.choices.empty()) return CC_REFRESH;
    static_cast<void>(std::fputs(("\n" + listing_of(found.choices, Console::width().value_or(80))).c_str(), screen_));
    return CC_REDISPLAY;
  }

  NamesAfter names_;
  std::FILE* screen_ = ::isatty(STDOUT_FILENO) != 0 ? stdout : stderr;
  std::string prompt_;
  std::unique_ptr<History, decltype(&history_end)> history_{nullptr, history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
};

}  // namespace

Editor open_editor(NamesAfter names) {
  return [editor = std::make_shared<LineEditor>(std::move(names))](auto const& prompt) { return editor->read(prompt); };
}

}  // namespace tabletop

#else

tabletop::Editor tabletop::open_editor(NamesAfter /*names*/) {
  return [](std::string const& prompt) -> std::optional<std::string> {
    static_cast<void>(std::fputs(prompt.c_str(), stderr));
    std::clearerr(stdin);
    std::string line;
    for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
      if (c == EOF) return std::nullopt;
      line += static_cast<char>(c);
    }
    return line;
  };
}

#endif
