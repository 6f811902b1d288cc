// Running the built executables as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace support {

struct Exit {
  int status;
  std::string out, err;
};

std::filesystem::path source_folder();
std::string read_file(std::filesystem::path const& path);

/// Those under these folders of the project whose names end so, in order.
std::vector<std::filesystem::path> files_under(std::vector<std::string> const& folders, std::string const& ending);

/// A scratch folder in which `sh` runs, with the days on its path.
class Shell {
 public:
  Shell();
  ~Shell();
  Shell(Shell const&) = delete;
  Shell& operator=(Shell const&) = delete;

  void write(std::string const& name, std::string const& bytes) const;
  [[nodiscard]] std::string read(std::string const& name) const { return read_file(folder_ / name); }
  [[nodiscard]] Exit run(std::string const& command) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace support
