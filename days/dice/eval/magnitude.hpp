// How large the outcomes of an expression can grow, whatever its endless rolls show past their cut-off.
#pragma once

#include "evaluate.hpp"

namespace dice {

/// It goes by the expression alone, and so allows for branches that no roll has taken. The expression should have been
/// evaluated, since what a recursive call gave is all that is known of it.
tabletop::Magnitude magnitude_of(Expr const& expr, Env const& env);

}  // namespace dice
