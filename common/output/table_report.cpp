// Which answers go into tables, under --table and --summary.
#include <set>
#include <tabletop/cost.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

class TableReport : public Report {
 public:
  TableReport(Write write, Style const& style, TableFormat format)
      : write_{std::move(write)}, style_{style}, format_{std::move(format)} {}

  void add(Answer const& given) override {
    Answer const answer = format_.is_for_reader ? as_read(given) : given;
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    bool const is_summed_up = style_.summary && outcomes != nullptr && outcomes->names.empty();
    if (style_.table && outcomes != nullptr) pay_for_column(*outcomes);
    if (is_summed_up) summary_.add(answer);
    if (style_.table && (outcomes != nullptr || axis_of(answer) == AnsweredQuestion::Axis::Sweep)) {
      return questions_.add(answer);
    }
    if (is_summed_up) return;
    if (!others_) {
      others_ = format_.open_plain([this](std::string_view text) {
        has_written_ = true;
        write_(text);
      });
    }
    others_->add(answer);
  }

  void end_question() override {
    if (others_) others_->end_question();
    questions_.end_question();
  }

  void end() override {
    if (others_) others_->end();
    for (Sheet const& sheet : side_by_side(questions_.list(), style_.view)) write_sheet(sheet);
    for (Sheet const& sheet : grids_of(questions_.list())) write_sheet(sheet);
    if (auto const sheet = summary_.sheet()) write_sheet(*sheet);
  }

 private:
  /// The tables are written after the last question, so their cells are paid for here.
  void pay_for_column(Outcomes const& outcomes) {
    auto& [rows, columns] = outcomes.names.empty() ? numbers_ : names_;
    cost::outcomes(static_cast<double>(std::max(rows.size(), outcomes.dist.size())) * static_cast<double>(columns + 1));
    for (auto const& [outcome, weight] : outcomes.dist) {
      cost::row(weight);
      rows.insert(outcomes.names.empty() ? static_cast<std::size_t>(outcome)
                                         : std::hash<std::string>{}(outcomes.name_of(outcome)));
    }
    ++columns;
  }

  void write_sheet(Sheet const& sheet) {
    if (std::exchange(has_written_, true)) write_("\n");
    format_.write_sheet(sheet, write_);
  }

  Write write_;
  Style style_;
  TableFormat format_;
  bool has_written_ = false;
  std::unique_ptr<Report> others_;  // for the answers that go into no table
  Questions questions_;
  SummarySheet summary_;
  std::pair<std::set<std::size_t>, std::size_t> numbers_, names_;  // the rows so far, and how many columns
};

}  // namespace

std::unique_ptr<Report> table_report(Write write, Style const& style, TableFormat format) {
  return std::make_unique<TableReport>(std::move(write), style, std::move(format));
}

}  // namespace tabletop
