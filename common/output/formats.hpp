// The formats in which answers can be shown. Each is a Report that writes through a function.
#pragma once

#include "day/answer.hpp"

namespace tabletop {

/// Whether a row of a distribution gives the chance of its outcome alone, or of all those on one side of it too.
enum class View : std::uint8_t { Exactly, AtLeast, AtMost };

struct Style {
  Style(View chosen = View::Exactly) : view{chosen} {}

  View view;
  bool table = false;        // answers stand side by side
  bool summary = false;      // each distribution of numbers gets one row of figures
  bool on_terminal = false;  // so that a chart need not stay as programs know it
  std::size_t width = 100;   // in columns
};

std::unique_ptr<Report> text_report(Write write, Style const& style);
std::unique_ptr<Report> json_report(Write write, Style const& style, std::string_view day);
std::unique_ptr<Report> csv_report(Write write, View view);

/// For a style with a table or a summary. Those are written at the end, after any other answers.
std::unique_ptr<Report> table_report(Write write, Style const& style, bool as_csv);

/// Writes the whole picture at the end, and says through `note` what it left out.
std::unique_ptr<Report> svg_report(Write write, View view, Write note);

}  // namespace tabletop
