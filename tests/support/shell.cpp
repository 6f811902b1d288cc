#include "shell.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace support {

namespace fs = std::filesystem;

fs::path source_folder() { return TABLETOP_SOURCE; }

std::string read_file(fs::path const& path) {
  std::ifstream const file{path, std::ios::binary};
  if (!file) throw std::runtime_error{"cannot read " + path.string()};
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<fs::path> files_under(std::vector<std::string> const& folders, std::string const& ending) {
  std::vector<fs::path> found;
  for (auto const& folder : folders) {
    for (auto const& entry : fs::recursive_directory_iterator{source_folder() / folder}) {
      if (entry.path().string().ends_with(ending)) found.push_back(entry.path());
    }
  }
  std::ranges::sort(found);
  return found;
}

Shell::Shell() {
  std::string name = (fs::temp_directory_path() / "tabletop-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make a scratch folder"};
  folder_ = name;
}

Shell::~Shell() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Shell::write(std::string const& name, std::string const& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  if (!(std::ofstream{folder_ / name, std::ios::binary} << bytes << std::flush)) {
    throw std::runtime_error{"cannot write " + name};
  }
}

Exit Shell::run(std::string const& command) const {
  std::string const script =
      fmt::format("cd '{}' && PATH='{}':$PATH && unset TABLETOP_INPUT && ({}\n) </dev/null >.out 2>.err",
                  folder_.string(), TABLETOP_BIN, command);
  int const status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

}  // namespace support
