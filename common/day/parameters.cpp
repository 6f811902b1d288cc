#include "parameters.hpp"

#include <fmt/format.h>

namespace tabletop {
namespace {

struct ParameterState {
  bool is_set = false;
  Parameters given, read_early;
};

/// In a function, since a day's global may ask before this file's globals exist.
ParameterState& parameter_state() {
  static ParameterState state;
  return state;
}

}  // namespace

Int parameter(std::string_view name, Int usual) {
  auto& [is_set, given, read_early] = parameter_state();
  if (!is_set) read_early.emplace(name, usual);
  auto const found = given.find(name);
  return found == given.end() ? usual : found->second;
}

void set_parameters(Parameters const& parameters) {
  auto& [is_set, given, read_early] = parameter_state();
  for (auto const& [name, value] : parameters) {
    if (!read_early.contains(name)) continue;
    throw std::logic_error{
        fmt::format("the parameter '{}' was read before the example began; read it in parse or in a part", name)};
  }
  is_set = true;
  given = parameters;
}

}  // namespace tabletop
