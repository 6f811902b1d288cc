// Where a day's lines come from: a file, the prompt, or memory.
#pragma once

#include <functional>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/parse.hpp>

namespace tabletop {

class Source {
 public:
  Source() = default;
  Source(Source const&) = delete;
  Source& operator=(Source const&) = delete;
  virtual ~Source() = default;

  virtual std::optional<Line> next() = 0;

  std::vector<Line> read_all();

  /// For a line that may carry on a statement, which a prompt shows differently.
  virtual std::optional<Line> next_part() { return next(); }

  /// As LineReader's. A source may have no block to offer, and then the day reads on by lines.
  virtual std::string_view block(std::size_t /*at_least*/) { return {}; }
  virtual void skip(std::size_t /*bytes*/, Int /*lines*/) {}

  /// For a prompt to complete. The function must last for as long as lines are read.
  virtual void offer_names(std::function<std::vector<std::string>()> const& /*names*/) {}

  /// Someone is waiting: do not look ahead, and let a failed line change nothing.
  [[nodiscard]] virtual bool interactive() const { return false; }
};

}  // namespace tabletop
