// The table of formats. A new one is a file of its own, and a row here.
#include "formats.hpp"

#include <array>

namespace tabletop {

std::unique_ptr<Report> html_report(Write write, Style const& style);

std::span<Format const> formats() {
  static constexpr auto rows = std::to_array<Format>({
      {.flag = "", .help = "", .open = text_report, .is_for_odds = false},
      {.flag = "json",
       .help = "Print one JSON object, with exact fractions",
       .open = json_report,
       .has_layout = false,
       .is_for_odds = false},
      {.flag = "csv", .help = "Print rows for a spreadsheet", .open = csv_report},
      {.flag = "html", .help = "Print tables for a web page", .open = html_report},
  });
  return rows;
}

}  // namespace tabletop
