// Where one statement ends and the next begins.
#pragma once

#include <tabletop/passage.hpp>

#include "day/source.hpp"

namespace dice {

struct Statement {
  std::shared_ptr<tabletop::Passage> text;
  std::size_t body = 0;             // past the label and its colon
  std::vector<std::size_t> starts;  // of the body, and of each further line
  bool indented = false;            // further than the statement before it
};

class StatementReader {
 public:
  explicit StatementReader(tabletop::Source& source) : source_{&source} {}

  std::optional<Statement> next();

 private:
  /// Reads up to a line that is not blank, which then waits in `ahead_`. Says whether there was one.
  bool look_ahead(bool continuing);

  tabletop::Source* source_;
  std::size_t indent_ = std::string::npos;  // of the last statement
  std::optional<tabletop::Passage> ahead_;
  std::optional<tabletop::InputError> failure_;  // met while looking ahead, and due after the present statement
};

}  // namespace dice
