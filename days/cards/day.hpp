#pragma once

#include "runner/day.hpp"

namespace cards {

tabletop::Day day();

}  // namespace cards
