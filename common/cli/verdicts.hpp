// What --check and --record do once the answers are in. Neither shows an answer.
#pragma once

#include "arguments.hpp"
#include "redacted.hpp"

namespace tabletop {

std::string answers_path(Arguments const& arguments);

/// Throws if there are none.
Record recorded_answers(Arguments const& arguments);

/// Says whether all passed. Like `record_answers`, it gives the report a word about each answer.
bool check_answers(Arguments const& arguments, Record const& recorded, Record const& now, Report& report);
void record_answers(Arguments const& arguments, Record const& now, Report& report);

}  // namespace tabletop
