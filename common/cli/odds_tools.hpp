// The runner reaches the prompt, CSV, tables and charts only through this, so that a day without them need not build
// them.
#pragma once

#include "output/formats.hpp"
#include "prompt.hpp"

namespace tabletop {

struct OddsTools {
  decltype(&tabletop::csv_report) csv_report;
  decltype(&tabletop::table_report) table_report;
  decltype(&tabletop::svg_report) svg_report;
  decltype(&tabletop::open_prompt) open_prompt;
  decltype(&tabletop::check_interrupt) check_interrupt;
};

}  // namespace tabletop
