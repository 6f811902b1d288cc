// Distributions as the columns of one table, with their outcomes down its side.
#pragma once

#include "number_text.hpp"
#include "sheet.hpp"

namespace tabletop {

class SideBySide {
 public:
  explicit SideBySide(Answer const& first) { add(first); }

  /// Answers that have one of these in common share a table. Numbers go with numbers, ranked names with ranked names,
  /// and other names with their sweep or with any that they share.
  static std::vector<std::string> ties_of(Answer const& answer);

  /// The answer's value is a distribution.
  void add(Answer const& answer);

  /// The sheet lasts as long as this object does. For a spreadsheet, chances are fractions of 1 and tails do not fold.
  [[nodiscard]] Sheet sheet(View view, bool as_csv) const;

 private:
  /// Where an outcome stands among the rows. An endless roll's rest stands last.
  using Key = std::pair<bool, std::vector<std::variant<Int, std::string>>>;

  struct Column {
    std::string label;
    std::optional<Sweep> sweep;
    Outcomes outcomes;
    std::vector<Key const*> keys;  // of its outcomes
    double within;
  };

  [[nodiscard]] Key key_of(Outcomes const& outcomes, Int outcome) const;
  [[nodiscard]] std::vector<Sheet::Row> rows_of(std::span<Column const> columns, View view, bool as_csv) const;

  std::vector<Column> columns_;
  std::map<Key, std::string> names_;
  std::map<std::string, Int> first_seen_;  // the order of names that have no other
};

}  // namespace tabletop
