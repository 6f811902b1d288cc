// Reading one line from the terminal: with editing, history and completion if libedit was there to build with.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tabletop {

/// It shows the prompt, and gives nothing at the end of input or after Ctrl-C.
using Editor = std::function<std::optional<std::string>(std::string const& prompt)>;

/// Tab completes the names that the function gives at the time.
Editor open_editor(std::function<std::vector<std::string>()> names);

}  // namespace tabletop
