#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <tabletop/limits.hpp>
#include <tabletop/lines.hpp>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>
#include <utility>

namespace tabletop {
namespace {

/// The offset at which each character starts, and then the end.
std::vector<std::size_t> character_starts(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::string_view rest = text; !rest.empty(); starts.push_back(text.size() - rest.size())) {
    utf8::take(rest);
  }
  return starts;
}

std::size_t characters_before(Line const& line, std::size_t offset) {
  return character_starts(std::string_view{line.text}.substr(0, offset)).size() - 1;
}

std::string excerpt_of(Line const& line, std::size_t offset) {
  constexpr std::size_t context = 70;
  auto const starts = character_starts(line.text);
  std::size_t const count = starts.size() - 1;
  std::size_t const at = std::min(characters_before(line, offset), count);
  std::size_t const from = at - std::min(at, context);
  std::size_t const to = std::min(count, at + context);
  auto const part = [&](std::size_t a, std::size_t b) {
    return printable(line.text.substr(starts[a], starts[b] - starts[a]));
  };
  std::string const before = (from > 0 ? "..." : "") + part(from, at);
  return fmt::format("  {}{}{}\n  {}^\n", before, part(at, to), to < count ? "..." : "",
                     std::string(display_width(before), ' '));
}

}  // namespace

InputError::InputError(Line const& line, std::size_t offset, std::string_view cause)
    : std::runtime_error{printable(fmt::format("{}:{}:{}: error: {}", line.file ? *line.file : "input", line.number,
                                               characters_before(line, offset) + 1, cause))},
      excerpt_{excerpt_of(line, offset)} {}

InputError::InputError(InputError const& error, std::string_view remark)
    : std::runtime_error{fmt::format("{} ({})", error.what(), printable(remark))}, excerpt_{error.excerpt_} {}

LineReader::LineReader(std::string file, Read read)
    : file_{std::make_shared<std::string const>(std::move(file))}, read_{std::move(read)} {}

LineReader::LineReader(std::string file, std::string bytes)
    : LineReader{std::move(file), [bytes = std::move(bytes), done = std::size_t{0}](std::span<char> buffer) mutable {
                   std::size_t const copied = bytes.copy(buffer.data(), buffer.size(), done);
                   done += copied;
                   return copied;
                 }} {}

/// Moves what is unread to the front, so that it ends on a cache line. Some processors take four times as long to copy
/// a file's pages to an address that is a few bytes off.
void LineReader::make_room(std::size_t bytes) {
  constexpr std::size_t cache_line = 64;
  std::size_t const kept = end_ - begin_;
  buffer_.resize(std::max(buffer_.size(), cache_line + kept + bytes));
  std::size_t const padding = -reinterpret_cast<std::uintptr_t>(buffer_.data() + kept) % cache_line;
  std::memmove(buffer_.data() + padding, buffer_.data() + begin_, kept);
  begin_ = padding;
  end_ = padding + kept;
}

/// Reads some more, and says whether there may have been any.
bool LineReader::refill() {
  if (ended_) return false;
  // A small input should not pay for a large buffer, and a large one should still fit the processor's cache.
  std::size_t const chunk = std::clamp(std::bit_ceil(buffer_.size()), std::size_t{1} << 12U, std::size_t{1} << 17U);
  make_room(chunk);
  std::size_t const got = read_(std::span{buffer_}.subspan(end_, chunk));
  ended_ = got == 0;
  if (encoding_ == Encoding::Utf8) {
    end_ += got;
    return true;
  }

  undecoded_.append(buffer_, end_, got);
  if (encoding_ == Encoding::Unknown) detect_encoding();
  buffer_.resize(end_);
  if (encoding_ == Encoding::Utf8) {
    buffer_ += std::exchange(undecoded_, {});
  } else if (encoding_ != Encoding::Unknown) {
    decode_utf16();
  }
  end_ = buffer_.size();
  return true;
}

void LineReader::detect_encoding() {
  using Mark = std::pair<std::string_view, Encoding>;
  for (auto const& [mark, encoding] : {Mark{"\xEF\xBB\xBF", Encoding::Utf8}, Mark{"\xFF\xFE", Encoding::Utf16Little},
                                       Mark{"\xFE\xFF", Encoding::Utf16Big}}) {
    if (undecoded_.starts_with(mark)) {
      undecoded_.erase(0, mark.size());
      encoding_ = encoding;
      return;
    }
    if (!ended_ && mark.starts_with(undecoded_)) return;
  }
  encoding_ = Encoding::Utf8;
}

void LineReader::decode_utf16() {
  std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> const decoder{
      iconv_open("UTF-8", encoding_ == Encoding::Utf16Big ? "UTF-16BE" : "UTF-16LE"), iconv_close};
  std::string decoded(2 * undecoded_.size(), '\0');
  char* from = undecoded_.data();
  char* to = decoded.data();
  std::size_t left = undecoded_.size();
  std::size_t room = decoded.size();
  // Half a character may be finished by the next read. Anything else that is left is damage, and fails its line.
  while (iconv(decoder.get(), &from, &left, &to, &room) != 0 && (errno != EINVAL || ended_)) {
    *to++ = '\xFF';
    from += std::min<std::size_t>(left, 2);
    left -= std::min<std::size_t>(left, 2);
    if (left == 0) break;
  }
  buffer_.append(decoded.data(), to);
  undecoded_.erase(0, undecoded_.size() - left);
}

void LineReader::finish_crlf() {
  if (!std::exchange(after_cr_, false)) return;
  while (begin_ == end_ && refill()) {
  }
  if (unread().starts_with('\n')) ++begin_;
}

std::optional<Line> LineReader::next() {
  finish_crlf();
  std::size_t length = 0;
  do {
    std::string_view const text = unread();
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
    if (length > limits::line_bytes) {
      throw InputError{
          Line{std::string{text.substr(0, 200)}, number_ + 1, file_}, 0,
          fmt::format("this line is past the length limit of {} bytes, so reading stops here; break it into lines",
                      limits::line_bytes)};
    }
  } while (length == unread().size() && refill());

  if (unread().empty()) return std::nullopt;
  Line line{std::string{unread().substr(0, length)}, number_ + 1, file_};
  skip(std::min(length + 1, unread().size()), 1);
  return line;
}

std::string_view LineReader::block(std::size_t at_least) {
  finish_crlf();
  while (unread().size() < at_least && refill()) {
  }
  return unread();
}

void LineReader::skip(std::size_t bytes, std::int64_t lines) {
  if (bytes > unread().size()) throw std::out_of_range{"skipped past the end of the block"};
  after_cr_ = unread().substr(0, bytes).ends_with('\r');
  begin_ += bytes;
  number_ += lines;
}

std::vector<Line> lines_of(std::string text, std::string file) {
  LineReader reader{std::move(file), std::move(text)};
  std::vector<Line> lines;
  while (auto line = reader.next()) lines.push_back(std::move(*line));
  return lines;
}

}  // namespace tabletop
