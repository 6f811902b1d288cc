// Sheets whose cells come from many questions: sweeps side by side, and the summary.
#include <deque>
#include <tabletop/text.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

/// Cells by row and column. Both stay in the order of their first use.
class CellGrid {
 public:
  CellGrid(std::string title, std::span<Sweep::Value const> keys) {
    sheet_.title = std::move(title);
    for (Sweep::Value const& key : keys) sheet_.keys.emplace_back(key.name);
    sheet_.keys_are_text = !keys.front().text.empty();
  }

  /// A second answer for one cell, as from a value that is swept twice, takes a row of its own.
  void put(std::span<Sweep::Value const> keys, std::string const& heading, Answer const& answer) {
    auto const [column, is_new] = columns_.try_emplace(heading, columns_.size());
    if (is_new) sheet_.columns.push_back({heading});
    Sheet::Row cells;
    std::vector<std::string> texts;
    for (Sweep::Value const& key : keys) {
      texts.push_back(text_of(cells.emplace_back(key_cell(key))));
      sheet_.key_width = std::max(sheet_.key_width, display_width(texts.back()));
    }
    std::size_t& row = latest_row_.try_emplace(texts, rows_.size()).first->second;
    if (row < rows_.size() && rows_[row].answers.contains(column->second)) row = rows_.size();
    if (row == rows_.size()) rows_.push_back({std::move(cells), {}});
    sheet_.cell_width = std::max(sheet_.cell_width, text_of(cell::Single{&answer, answer.value}).size());
    rows_[row].answers[column->second] = &answer;
  }

  Sheet finish() {
    sheet_.rows = [rows = std::move(rows_)](std::size_t from, std::size_t to) {
      std::vector<Sheet::Row> block;
      for (auto const& [keys, answers] : rows) {
        if (answers.lower_bound(from) == answers.lower_bound(to)) continue;
        Sheet::Row& row = block.emplace_back(keys);
        row.resize(keys.size() + to - from);
        for (auto at = answers.lower_bound(from); at != answers.lower_bound(to); ++at) {
          row[keys.size() + at->first - from] = cell::Single{at->second, at->second->value};
        }
      }
      return block;
    };
    return std::move(sheet_);
  }

 private:
  struct SparseRow {
    Sheet::Row keys;
    std::map<std::size_t, Answer const*> answers;  // by column
  };

  Sheet sheet_;
  std::vector<SparseRow> rows_;
  std::map<std::vector<std::string>, std::size_t> latest_row_;
  std::map<std::string, std::size_t> columns_;
};

Cell number_or(std::optional<Int> number, std::string_view note) {
  return number ? Cell{*number} : Cell{cell::Blank{note}};
}

}  // namespace

std::vector<Sheet> grids_of(std::span<AnsweredQuestion const> questions) {
  std::deque<CellGrid> grids;
  std::map<std::string, CellGrid*> by_name;
  std::map<std::string, Int> uses_of_title;
  for (AnsweredQuestion const& question : questions) {
    if (!question.is_swept()) continue;
    std::span const names{question.answers.front().sweep->values};
    if (names.size() > 1) {
      CellGrid& grid = grids.emplace_back(question.title, names.first(names.size() - 1));
      for (Answer const& answer : question.answers) {
        std::span const values{answer.sweep->values};
        grid.put(values.first(values.size() - 1), fmt::format("{} = {}", values.back().name, values.back().shown()),
                 answer);
      }
      continue;
    }
    CellGrid*& grid = by_name[names.front().name];
    if (grid == nullptr) grid = &grids.emplace_back("", names);
    Int const uses = ++uses_of_title[question.title];
    std::string const heading = uses == 1 ? question.title : fmt::format("{} ({})", question.title, uses);
    for (Answer const& answer : question.answers) grid->put(answer.sweep->values, heading, answer);
  }
  std::vector<Sheet> sheets(grids.size());
  std::ranges::transform(grids, sheets.begin(), &CellGrid::finish);
  return sheets;
}

void SummarySheet::add(Answer const& answer) {
  Summary const summary{std::get<Outcomes>(answer.value), answer.within};
  bool const is_marked = answer.within > 0;
  rows_.push_back({cell::Caption{answer.label, marked_label(answer)},
                   cell::Statistic{.summary = summary, .is_mean = true, .is_marked = is_marked},
                   cell::Statistic{.summary = summary, .is_mean = false, .is_marked = is_marked},
                   number_or(summary.least, ""), number_or(summary.median, ""),
                   number_or(summary.greatest, is_marked ? "" : "endless")});
}

std::optional<Sheet> SummarySheet::sheet() const {
  if (rows_.empty()) return std::nullopt;
  Sheet sheet;
  sheet.keys = {{"answer"}};
  sheet.columns = {{{"mean"}}, {{"std dev", "standard deviation"}}, {{"least"}}, {{"median"}}, {{"greatest"}}};
  sheet.keys_are_text = true;
  sheet.key_width = 10;  // its labels wrap, so that its figures stay together
  for (Sheet::Row const& row : rows_) {
    for (Cell const& cell : std::span{row}.subspan(1)) {
      sheet.cell_width = std::max(sheet.cell_width, text_of(cell).size());
    }
  }
  sheet.rows = [this](std::size_t from, std::size_t to) {
    std::vector<Sheet::Row> block;
    for (Sheet::Row const& row : rows_) {
      std::ranges::copy(std::span{row}.subspan(1 + from, to - from),
                        std::back_inserter(block.emplace_back(1, row.front())));
    }
    return block;
  };
  return sheet;
}

}  // namespace tabletop
