// Reading one line from the terminal, with editing, history and completion.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tabletop {

/// An editor shows the prompt, and gives nothing at the end of input or after Ctrl-C.
using Editor = std::function<std::optional<std::string>(std::string const& prompt)>;

/// The names that Tab may complete, given the line as far as the cursor.
using NamesAfter = std::function<std::vector<std::string>(std::string_view typed)>;

Editor open_editor(NamesAfter names);

}  // namespace tabletop
