#pragma once

#include "runner/day.hpp"

namespace dice {

tabletop::Day day();

}  // namespace dice
