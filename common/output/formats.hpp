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
  bool at_prompt = false;    // where the question has just been typed
  std::size_t width = 100;   // in columns
  int chart_width = 860;     // in pixels
  std::string_view day;      // its name
};

/// One row of the table in formats.cpp.
struct Format {
  std::string_view flag;  // empty for the default
  std::string_view help;
  std::unique_ptr<Report> (*open)(Write write, Style const& style);
  bool has_layout = true;   // and so takes --table
  bool is_for_odds = true;  // so that other days do not offer it
};

/// The default comes first.
std::span<Format const> formats();

std::unique_ptr<Report> text_report(Write write, Style const& style);
std::unique_ptr<Report> json_report(Write write, Style const& style);
std::unique_ptr<Report> csv_report(Write write, Style const& style);

/// A chart goes beside any of those. It is written at the end, and says through `note` what it left out.
std::unique_ptr<Report> svg_report(Write write, Style const& style, Write note);

}  // namespace tabletop
