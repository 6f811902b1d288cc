#pragma once

#include "day/day.hpp"

namespace cards {

tabletop::Day day();

}  // namespace cards
