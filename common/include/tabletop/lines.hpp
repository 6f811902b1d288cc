// From bytes to lines, however the file was saved, and errors that point into a line.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tabletop {

struct Line {
  std::string text;  // without its ending
  std::int64_t number = 1;
  std::shared_ptr<std::string const> file;
};

/// `what()` reads `FILE:LINE:COLUMN: error: cause`.
class InputError : public std::runtime_error {
 public:
  /// The offset counts bytes into the line; the column that is shown counts characters.
  InputError(Line const& line, std::size_t offset, std::string_view cause);

  /// A copy of an error, with a remark in brackets after its cause.
  InputError(InputError const& error, std::string_view remark);

  /// The line, or the part of it around the fault, and a caret below.
  [[nodiscard]] std::string_view excerpt() const { return excerpt_.what(); }

 private:
  std::runtime_error excerpt_;  // unlike a string, it is copied without throwing
};

/// Reads UTF-8 with or without a BOM and UTF-16 with one; LF, CRLF and CR; a final newline or none.
/// Bytes that do not decode stay invalid in the line, so that whoever reads it can say where they are.
class LineReader {
 public:
  /// Fills some of the buffer and says how much. Nothing means the end.
  using Read = std::function<std::size_t(std::span<char>)>;

  LineReader(std::string file, Read read);
  LineReader(std::string file, std::string bytes);

  /// Throws InputError at a line past the length limit.
  std::optional<Line> next();

  /// For fast paths: unread UTF-8 from the start of a line, with its endings as saved. It is shorter than asked only at
  /// the end of the input, and lasts until the next call.
  std::string_view block(std::size_t at_least);

  /// Passes over whole lines at the front of the block.
  void skip(std::size_t bytes, std::int64_t lines);

 private:
  enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16Little, Utf16Big };

  [[nodiscard]] std::string_view unread() const { return std::string_view{buffer_}.substr(begin_, end_ - begin_); }
  void make_room(std::size_t bytes);
  bool refill();
  void detect_encoding();
  void decode_utf16();
  void finish_crlf();

  std::shared_ptr<std::string const> file_;
  Read read_;
  Encoding encoding_ = Encoding::Unknown;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::string undecoded_;
  std::int64_t number_ = 0;
  bool after_cr_ = false;
  bool ended_ = false;
};

/// All the lines of some text in memory.
std::vector<Line> lines_of(std::string text, std::string file = "input");

}  // namespace tabletop
