// Which answers go into which table, under --table and --summary.
#include <deque>
#include <tabletop/text.hpp>

#include "side_by_side.hpp"

namespace tabletop {
namespace {

/// Cells that are known as soon as their answers are, by row and column. Both stay in the order of their first use.
class CellGrid {
 public:
  CellGrid(std::string title, Sheet::Row keys, bool keys_are_text) {
    sheet_.title = std::move(title);
    sheet_.keys = keys.size();
    sheet_.headings = std::move(keys);
    sheet_.keys_are_text = keys_are_text;
  }

  /// A second answer for one cell, as from a repeated label, takes a row of its own.
  void put(Sheet::Row const& keys, std::string const& heading, std::string cell) {
    auto const [column, is_new] = columns_.try_emplace(heading, columns_.size());
    if (is_new) sheet_.headings.push_back(heading);
    std::size_t& row = latest_row_.try_emplace(keys, rows_.size()).first->second;
    if (row < rows_.size() && rows_[row].cells.contains(column->second)) row = rows_.size();
    if (row == rows_.size()) rows_.push_back({keys, {}});
    for (auto const& key : keys) sheet_.key_width = std::max(sheet_.key_width, display_width(printable(key)));
    sheet_.cell_width = std::max(sheet_.cell_width, cell.size());
    rows_[row].cells[column->second] = std::move(cell);
  }

  [[nodiscard]] bool empty() const { return rows_.empty(); }

  /// The sheet lasts as long as this object does.
  [[nodiscard]] Sheet sheet() const {
    Sheet sheet = sheet_;
    sheet.rows = [this](std::size_t from, std::size_t to) {
      std::vector<Sheet::Row> block;
      for (auto const& [keys, cells] : rows_) {
        if (cells.lower_bound(from) == cells.lower_bound(to)) continue;
        Sheet::Row& row = block.emplace_back(keys);
        for (std::size_t column = from; column < to; ++column) {
          row.push_back(cells.contains(column) ? cells.at(column) : "");
        }
      }
      return block;
    };
    return sheet;
  }

 private:
  struct SparseRow {
    Sheet::Row keys;
    std::map<std::size_t, std::string> cells;
  };

  Sheet sheet_;
  std::vector<SparseRow> rows_;
  std::map<Sheet::Row, std::size_t> latest_row_;
  std::map<std::string, std::size_t> columns_;
};

class TableReport : public Report {
 public:
  TableReport(Write write, Style const& style, bool as_csv) : write_{std::move(write)}, style_{style}, as_csv_{as_csv} {
    auto const write_other = [this](std::string_view text) {
      has_written_ = true;
      write_(text);
    };
    open_others_ = [=] { return as_csv ? csv_report(write_other, style.view) : text_report(write_other, style); };
  }

  void add(Answer const& answer) override {
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    bool const is_summed_up = style_.summary && outcomes != nullptr && outcomes->names.empty();
    if (is_summed_up) add_summary(as_csv_ ? marked_label(answer) : answer.label, *outcomes, answer.within);
    if (style_.table && outcomes != nullptr) return add_distribution(answer);
    if (style_.table && answer.sweep && exact_text(answer.value)) return add_swept(*answer.sweep, answer);
    if (is_summed_up) return;
    if (!others_) others_ = open_others_();
    others_->add(answer);
  }

  void end_question() override {
    if (others_) others_->end_question();
    grid_ = nullptr;
    heading_.reset();
  }

  void end() override {
    for (SideBySide const& table : distributions_) write_sheet(table.sheet(style_.view, as_csv_));
    for (CellGrid const& table : sweeps_) write_sheet(table.sheet());
    if (summary_.empty()) return;
    Sheet summary = summary_.sheet();
    summary.key_width = 10;  // its labels wrap, so that its figures stay together
    write_sheet(summary);
  }

 private:
  void write_sheet(Sheet const& sheet) {
    if (std::exchange(has_written_, true)) write_("\n");
    if (as_csv_) {
      write_csv(sheet, write_);
    } else {
      write_page(sheet, style_.width, write_);
    }
  }

  void add_distribution(Answer const& answer) {
    std::vector<std::string> const ties = SideBySide::ties_of(answer);
    std::size_t table = distributions_.size();
    for (auto const& tie : ties) table = std::min(table, table_with_.contains(tie) ? table_with_[tie] : table);
    if (table < distributions_.size()) {
      distributions_[table].add(answer);
    } else {
      distributions_.emplace_back(answer);
    }
    for (auto const& tie : ties) table_with_.try_emplace(tie, table);
  }

  void add_summary(std::string const& label, Outcomes const& outcomes, double within) {
    Summary const summary{outcomes, within};
    Sheet::Row const keys{label};
    auto const& [mean, variance, least, median, greatest] = summary;
    auto const is_plain = [&](std::optional<Approximation> const& figure) {  // if not, its cell has to say so
      return as_csv_ && figure && !figure->is_unknown() && (figure->within == 0 || within > 0);
    };
    summary_.put(
        keys, "mean",
        is_plain(mean) ? floating(mean->value.numerator(), mean->value.denominator()) : summary.mean_text(Zeros::Keep));
    summary_.put(
        keys, as_csv_ ? "standard deviation" : "std dev",
        is_plain(variance) ? fmt::format("{}", std::sqrt(variance->value.to_double())) : summary.deviation_text());
    summary_.put(keys, "least", least ? std::to_string(*least) : "");
    summary_.put(keys, "median", median ? std::to_string(*median) : "");
    std::string const no_greatest = as_csv_ || within > 0 ? "" : "endless";
    summary_.put(keys, "greatest", greatest ? std::to_string(*greatest) : no_greatest);
  }

  /// Sweeps of one name share a table, with a column each. Any other is a grid, whose last name runs across.
  void add_swept(Sweep const& sweep, Answer const& answer) {
    AnswerValue const& value = answer.value;
    bool const is_grid = sweep.values.size() > 1;
    Sheet::Row names;
    Sheet::Row keys;
    for (auto const& own : std::span{sweep.values}.first(sweep.values.size() - (is_grid ? 1 : 0))) {
      names.push_back(own.name);
      keys.push_back(own.shown());
    }
    Rational const* const fraction = fraction_in(value);
    std::string cell = [&] {
      if (answer.within > 0) return marked(answer, value);
      if (fraction == nullptr) return *exact_text(value);
      return as_csv_ ? floating(fraction->numerator(), fraction->denominator()) : approximately(value, Zeros::Keep);
    }();
    if (is_grid) {
      if (grid_ == nullptr) grid_ = &sweeps_.emplace_back(sweep.title, names, false);
      auto const& own = sweep.values.back();
      return grid_->put(keys, fmt::format("{} = {}", own.name, own.shown()), std::move(cell));
    }
    CellGrid*& table = by_name_[names.front()];
    if (table == nullptr) table = &sweeps_.emplace_back("", names, false);
    if (!heading_) {
      Int const uses = ++uses_of_title_[sweep.title];
      heading_ = uses == 1 ? sweep.title : fmt::format("{} ({})", sweep.title, uses);
    }
    table->put(keys, *heading_, std::move(cell));
  }

  Write write_;
  Style style_;
  bool as_csv_;
  bool has_written_ = false;
  std::function<std::unique_ptr<Report>()> open_others_;
  std::unique_ptr<Report> others_;  // for the answers that go into no table

  std::deque<SideBySide> distributions_;
  std::map<std::string, std::size_t> table_with_;  // the first of those that has this tie
  std::deque<CellGrid> sweeps_;
  std::map<std::string, CellGrid*> by_name_;
  std::map<std::string, Int> uses_of_title_;
  CellGrid* grid_ = nullptr;            // of the present question
  std::optional<std::string> heading_;  // the same
  CellGrid summary_{"", {"answer"}, true};
};

}  // namespace

std::unique_ptr<Report> table_report(Write write, Style const& style, bool as_csv) {
  return std::make_unique<TableReport>(std::move(write), style, as_csv);
}

}  // namespace tabletop
