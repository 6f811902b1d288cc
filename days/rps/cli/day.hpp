#pragma once

#include "day/day.hpp"

namespace rps {

tabletop::Day day();

}  // namespace rps
