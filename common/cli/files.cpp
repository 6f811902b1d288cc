#include "files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <tuple>

namespace tabletop {
namespace {

[[noreturn]] void fail(std::string_view verb, std::string const& path) {
  int const code = errno;
  throw std::system_error{code, std::generic_category(), fmt::format("cannot {} '{}'", verb, path)};
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_{number} {}
  Descriptor(Descriptor const&) = delete;
  Descriptor& operator=(Descriptor const&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// Holds signals back, so that Ctrl-C cannot leave a half-written temporary file behind.
class Undisturbed {
 public:
  Undisturbed() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before_);
  }
  Undisturbed(Undisturbed const&) = delete;
  Undisturbed& operator=(Undisturbed const&) = delete;
  ~Undisturbed() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

/// After a read or write has failed, says whether to try again. Another program may have left a shared pipe
/// non-blocking, and then this waits until it is ready.
bool may_retry(int descriptor, short event) {
  pollfd waiting{descriptor, event, 0};
  if (errno == EAGAIN && ::poll(&waiting, 1, -1) > 0) return true;
  return errno == EINTR;
}

/// Where a chain of links ends, even if there is no file there yet.
std::filesystem::path followed(std::filesystem::path path) {
  while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
  return path;
}

}  // namespace

LineReader open_file(std::string const& path, std::function<void(Int)> const& on_read) {
  std::string const name = path == "-" ? "stdin" : path;
  auto const file = std::make_shared<Descriptor>(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY));
  if (file->get() < 0) fail("read", name);
  return {name, [=, total = Int{0}](std::span<char> buffer) mutable {
            ssize_t got = 0;
            while ((got = ::read(file->get(), buffer.data(), buffer.size())) < 0) {
              if (!may_retry(file->get(), POLLIN)) fail("read", name);
            }
            if (on_read) on_read(total += got);
            return static_cast<std::size_t>(got);
          }};
}

void write_all(int descriptor, std::string_view bytes, std::string const& name) {
  while (!bytes.empty()) {
    ssize_t const written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && !may_retry(descriptor, POLLOUT)) fail("write", name);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void write_file(std::string const& path, std::string_view bytes) {
  struct stat old {};
  bool const exists = ::stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail("write", path);  // as for links that go round in a circle
  if (exists && !S_ISREG(old.st_mode)) {                // a device or a pipe must not be replaced
    Descriptor const file{::open(path.c_str(), O_WRONLY)};
    if (file.get() < 0) fail("write", path);
    return write_all(file.get(), bytes, path);
  }

  // Renaming needs only the folder's permission, so the file's own is asked for here. Root is held to it too.
  if (exists && ((old.st_mode & 0222U) == 0 || ::access(path.c_str(), W_OK) != 0)) {
    errno = EACCES;
    fail("write", path);
  }
  auto const target = followed(path);  // a link stays a link
  std::string temporary = target.parent_path() / ".tabletop-XXXXXX";
  Undisturbed const undisturbed;
  Descriptor const file{::mkstemp(temporary.data())};
  if (file.get() < 0) fail("write", path);
  mode_t const mask = ::umask(0);  // it can only be read by setting it
  ::umask(mask);
  try {
    write_all(file.get(), bytes, path);
    // Only root may give a file away, and some file systems have no modes, so either of these may fail.
    if (exists) std::ignore = ::fchown(file.get(), old.st_uid, old.st_gid);
    std::ignore = ::fchmod(file.get(), exists ? old.st_mode & 07777U : 0666U & ~mask);
    if (::fsync(file.get()) != 0 || ::rename(temporary.c_str(), target.c_str()) != 0) fail("write", path);
  } catch (std::system_error const&) {
    ::unlink(temporary.c_str());
    throw;
  }
}

void while_locked(std::string const& path, std::function<void()> const& update) {
  // The file itself is replaced when it is written, so the lock is on its folder.
  Descriptor const folder{::open((followed(path).parent_path() / ".").c_str(), O_RDONLY)};
  if (folder.get() < 0 || ::flock(folder.get(), LOCK_EX) != 0) fail("lock", path);
  update();
}

bool has_redirected_input() {
  struct stat status {};
  if (::fstat(STDIN_FILENO, &status) != 0) return false;
  if (!S_ISFIFO(status.st_mode)) return S_ISREG(status.st_mode);
  pollfd pipe{STDIN_FILENO, POLLIN, 0};
  int waiting = 0;  // bytes, once the writer has either written or finished
  return ::poll(&pipe, 1, -1) > 0 && ::ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

bool is_standard_output(std::string const& path) {
  struct stat named {};
  struct stat output {};
  if (::stat(path.c_str(), &named) != 0 || ::fstat(STDOUT_FILENO, &output) != 0) return path == "-";
  bool const discarded = S_ISCHR(output.st_mode) && ::isatty(STDOUT_FILENO) == 0;  // /dev/null has room for both
  return path == "-" || (named.st_dev == output.st_dev && named.st_ino == output.st_ino && !discarded);
}

std::optional<Line> ReaderSource::next() {
  for (; !readers_.empty(); readers_.pop_front()) {
    try {
      auto line = readers_.front().next();
      if (line && hash_ != nullptr) hash_->add(line->text).add("\n");
      if (line) return line;
    } catch (InputError const&) {
      readers_.clear();  // the line that was too long might have been one that the rest depends on
      throw;
    }
  }
  return std::nullopt;
}

std::string_view ReaderSource::block(std::size_t at_least) {
  return readers_.empty() || hash_ != nullptr ? std::string_view{} : readers_.front().block(at_least);
}

}  // namespace tabletop
