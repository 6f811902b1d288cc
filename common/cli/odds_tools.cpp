#include "odds_tools.hpp"

namespace tabletop {

OddsTools const& odds_tools() {
  static constexpr OddsTools tools{csv_report, table_report, svg_report, open_prompt, check_interrupt};
  return tools;
}

}  // namespace tabletop
