// Names for expressions. They are kept as they were written, and mean something only once a question uses them.
#pragma once

#include "expressions.hpp"

namespace cards {

struct Let {
  std::shared_ptr<tabletop::Passage const> line;  // into which the places point
  std::vector<std::string> parameters;            // as keys
  Expr body;
  std::optional<Int> failed_on{};  // the line of a later definition, which failed
};

class Lets {
 public:
  /// Reads `NAME = EXPR` or `NAME(A, B) = EXPR`, from this place to the end of its line.
  void define(Place start);

  /// Makes any use of the name an error that names the line on which it failed.
  void withdraw(std::string_view name, Int line);

  /// From now on these names stand for those values, in place of any earlier sweep's. They hide lets.
  void sweep_to(std::span<SweptName const> names, tabletop::Swept const& setting);

  [[nodiscard]] bool has(std::string const& key) const { return defined_.contains(key) || swept_.contains(key); }

  /// Null if there is none.
  [[nodiscard]] Let const* find(Name const& name) const;

  [[nodiscard]] std::vector<std::string> names_near(std::string_view name) const;

 private:
  std::map<std::string, Let> defined_, swept_;
};

}  // namespace cards
