// Rolls as other tools and people write them. They are errors here, and this says what to write instead.
#pragma once

#include <string>
#include <string_view>

namespace dice {

/// For a statement, less its label, whose parser stopped at the offset. It is empty if there is nothing to add.
std::string advice_on_syntax(std::string_view body, std::size_t offset);

/// For a name that has no definition. It is empty likewise.
std::string advice_on_name(std::string_view name);

}  // namespace dice
