// Reading and writing files. Failures throw `std::system_error`, naming the file.
#pragma once

#include <deque>

#include "day/source.hpp"
#include "sha256.hpp"

namespace tabletop {

/// `-` is standard input. `on_read` hears how many bytes have been read so far.
LineReader open_file(std::string const& path, std::function<void(Int)> const& on_read = {});

/// The old file stays whole until the new one is, and hands on its mode. A symbolic link is written through.
void write_file(std::string const& path, std::string_view bytes);

/// Runs an update that reads the file and then writes it, while any other such update waits.
void while_locked(std::string const& path, std::function<void()> const& update);

void write_all(int descriptor, std::string_view bytes, std::string const& name);

/// True of `-`, of `/dev/stdout`, and of any name for the file that standard output was sent to.
bool is_standard_output(std::string const& path);

/// Whether standard input is a file, or a pipe that brings anything. A job that runs unattended often has an empty
/// pipe.
bool has_redirected_input();

/// The lines of several readers in turn.
class ReaderSource : public Source {
 public:
  /// If there is a hash, it takes in every line.
  explicit ReaderSource(LineReader reader, Sha256* hash = nullptr) : hash_{hash} { append(std::move(reader)); }
  void append(LineReader reader) { readers_.push_back(std::move(reader)); }

  std::optional<Line> next() override;
  std::string_view block(std::size_t at_least) override;
  void skip(std::size_t bytes, Int lines) override { readers_.front().skip(bytes, lines); }

 private:
  std::deque<LineReader> readers_;
  Sha256* hash_;
};

}  // namespace tabletop
