// The formats in which answers can be shown. Each is a Report that writes through a function.
#pragma once

#include "day/answer.hpp"

namespace tabletop {

/// Whether a row of a distribution gives the chance of its outcome alone, or of all those on one side of it too.
enum class View : std::uint8_t { Exactly, AtLeast, AtMost };

std::unique_ptr<Report> text_report(Write write, View view);
std::unique_ptr<Report> json_report(Write write, View view, std::string_view day);
std::unique_ptr<Report> csv_report(Write write, View view);

/// Writes the whole picture at the end, and says through `note` what it left out.
std::unique_ptr<Report> svg_report(Write write, View view, Write note);

}  // namespace tabletop
