#pragma once

#include "day/day.hpp"

namespace dice {

tabletop::Day day();

}  // namespace dice
