// Why a name cannot be used as it is. That is an error only once it is reached, since a branch may never be taken.
#pragma once

#include <set>

#include "dice/parse/tree.hpp"

namespace dice {

/// Labels that could have been names.
using Labels = std::set<std::string, std::less<>>;

/// For a Call or a Global that has no definition to suit it.
[[noreturn]] void refuse_use(Expr const& use, Names const& names, Labels const& labels);

}  // namespace dice
