#include "editor.hpp"

#ifdef __EMSCRIPTEN__
// A page has no terminal, and so no prompt.
tabletop::Editor tabletop::open_editor(NamesAfter /*names*/) { throw std::logic_error{"there is no terminal"}; }
#else
#include <histedit.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cwchar>
#include <tabletop/utf8.hpp>

#include "completion.hpp"
#include "console.hpp"
#include "prompt.hpp"

namespace tabletop {
namespace {

constexpr wchar_t unreadable = 0xFFFD;

class LineEditor {
 public:
  explicit LineEditor(NamesAfter names) : names_{std::move(names)} {
    // libedit needs a UTF-8 locale to show other characters.
    for (char const* const locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
      if (std::setlocale(LC_CTYPE, locale) != nullptr && std::string_view{nl_langinfo(CODESET)} == "UTF-8") break;
    }
    editor_.reset(el_init("tabletop", stdin, screen_, stderr));
    history_.reset(history_winit());
    HistEventW event;
    history_w(history_.get(), &event, H_SETSIZE, 1000);
    history_w(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_wset(editor_.get(), EL_HIST, history_w, history_.get());
    el_wset(editor_.get(), EL_GETCFN, read_key);
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(
        editor_.get(), EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    // Here el_set would make wide copies of the two strings and never free them.
    el_wset(
        editor_.get(), EL_ADDFN, L"complete", L"Complete a name",
        +[](EditLine* editor, int) { return of(editor).complete(); });
    el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
    el_set(editor_.get(), EL_BIND, "\\e[1;5D", "ed-prev-word", nullptr);  // Ctrl-Left
    el_set(editor_.get(), EL_BIND, "\\e[1;5C", "em-next-word", nullptr);
    el_source(editor_.get(), nullptr);  // the user's .editrc
  }

  std::optional<std::string> read(std::string prompt) {
    prompt_ = std::move(prompt);
    int size = 0;
    wchar_t const* const typed = el_wgets(editor_.get(), &size);
    if (typed == nullptr || size <= 0) return std::nullopt;
    std::wstring wide = typed;
    wide.resize(wide.find_last_not_of(L"\r\n") + 1);
    HistEventW event;
    if (!wide.empty()) history_w(history_.get(), &event, H_ENTER, wide.c_str());
    std::string line;
    for (wchar_t const c : wide) {
      if (c == unreadable) {
        line.push_back('\xFF');
      } else {
        utf8::append(line, static_cast<char32_t>(c));
      }
    }
    return line;
  }

 private:
  /// libedit's own reader drops the bytes that the locale cannot read, which would turn d6×2 into d62. Here they stay
  /// in the line, and so make it an error.
  static int read_key(EditLine* editor, wchar_t* key) {
    std::optional<char>& waiting = of(editor).waiting_;
    std::mbstate_t state{};
    for (bool first = true;; first = false) {
      char byte = waiting.value_or(0);
      for (ssize_t got = std::exchange(waiting, std::nullopt) ? 1 : 0; got != 1;) {
        got = ::read(STDIN_FILENO, &byte, 1);
        if (got == 0 || (got < 0 && (errno != EINTR || is_interrupted()))) return static_cast<int>(got);
        if (got > 0) break;
        el_set(editor, EL_PREP_TERM, 1);  // after Ctrl-Z, even if there was no job control to stop and go on
        el_set(editor, EL_REFRESH);
      }
      std::size_t const used = std::mbrtowc(key, &byte, 1, &state);
      if (used == static_cast<std::size_t>(-2)) continue;  // more bytes are to come
      if (used != static_cast<std::size_t>(-1)) return 1;
      if (!first) waiting = byte;  // it may start the next character
      *key = unreadable;
      return 1;
    }
  }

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
  std::optional<char> waiting_;
  std::FILE* screen_ = ::isatty(STDOUT_FILENO) != 0 ? stdout : stderr;
  std::string prompt_;
  std::unique_ptr<HistoryW, decltype(&history_wend)> history_{nullptr, history_wend};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
};

}  // namespace

Editor open_editor(NamesAfter names) {
  return [editor = std::make_shared<LineEditor>(std::move(names))](auto const& prompt) { return editor->read(prompt); };
}

}  // namespace tabletop
#endif
