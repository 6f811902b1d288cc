// Lines as a free-form language reads them. A day opts in, since other puzzles give `#` and letter case a meaning.
#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <tabletop/limits.hpp>
#include <tabletop/lines.hpp>
#include <vector>

namespace tabletop {

/// One or more lines as one `normalised` text, without `#` comments (outside quotes) or the spaces around each line.
/// It remembers where each byte came from, so that errors and labels show what the user wrote.
class Passage {
 public:
  explicit Passage(Line line) { append(std::move(line)); }

  /// Joins another line on, after a space.
  void append(Line line);

  [[nodiscard]] std::string_view text() const { return text_; }

  /// As it was written, with each run of spaces made one.
  [[nodiscard]] std::string written(std::size_t from = 0, std::size_t to = std::string::npos) const;

  /// A copy whose text ends there. Its errors still show whole lines.
  [[nodiscard]] Passage before(std::size_t end) const;

  /// What stands between two characters of one line, byte for byte, as a file's name must be.
  [[nodiscard]] std::string between(std::size_t before, std::size_t after) const;

  /// The first such character that is not between a pair of quotes, or `npos`.
  [[nodiscard]] std::size_t find_unquoted(char wanted, std::size_t from = 0) const;

  [[nodiscard]] Line const& line_at(std::size_t offset) const;
  [[nodiscard]] InputError error(std::size_t offset, std::string_view cause) const;

 private:
  struct Origin {
    std::uint32_t line, begin, end;
  };

  std::vector<Line> lines_;
  std::string text_;
  std::vector<Origin> origins_;
};

/// The input is right, but answering it is past a limit.
struct InputPastLimit : InputError {
  explicit InputPastLimit(InputError const& error) : InputError{error} {}
};

/// A position in a passage, which must outlive it.
struct Place {
  Passage const* passage = nullptr;
  std::size_t offset = 0;

  [[noreturn]] void fail(std::string_view cause) const;

  /// Runs a calculation, and blames this place if the library refuses it.
  template <class F>
  auto blame(F&& calculate) const {  // NOLINT(modernize-use-nodiscard): some calculations return nothing
    try {
      return calculate();
    } catch (LimitError const& error) {
      fail_at_limit(error.what());
    } catch (std::overflow_error const& error) {
      fail(error.what());
    } catch (std::domain_error const& error) {
      fail(error.what());
    } catch (std::bad_alloc const&) {
      fail_at_limit("this is past the limit of the machine's memory; ask for less");
    }
  }

  [[noreturn]] void fail_at_limit(std::string_view cause) const;
};

}  // namespace tabletop
