#pragma once

#include "runner/day.hpp"

namespace rps {

tabletop::Day day();

}  // namespace rps
