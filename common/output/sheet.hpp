// Sheets of typed cells: the one model of a table. Text, CSV, HTML and charts each render these.
#pragma once

#include "number_text.hpp"
#include "question.hpp"

namespace tabletop {

namespace cell {

/// No value. A reader may be told why.
struct Blank {
  std::string_view note;
};

/// Text, which may be a user's. A spreadsheet has no title above it to lean on, and so gets it in full.
struct Caption {
  Caption(std::string text) : brief{text}, full{std::move(text)} {}
  Caption(std::string for_reader, std::string in_full) : brief{std::move(for_reader)}, full{std::move(in_full)} {}

  std::string brief, full;
};

/// The outcome that stands for all those that an endless roll does not list.
struct Rest {};

/// The chance of one row of a distribution.
struct Share {
  BigInt own;
  BigInt in_view;  // with the rows on one side of it, if the view is cumulative
  BigInt const* total;
  double within;
  bool is_listed = true;  // and not somewhere in an endless roll's rest
};

/// The answer's own value, or another that has its bound.
struct Single {  // NOLINT(bugprone-exception-escape): moving a variant of these types throws nothing
  Answer const* answer;
  AnswerValue value;
};

/// The fraction behind a Single.
struct Exactly {
  Rational const* value;
};

/// A mean or a standard deviation.
struct Statistic {
  Summary summary;
  bool is_mean;
  bool is_marked;  // its row says that it is approximate
};

}  // namespace cell

using Cell = std::variant<cell::Blank, cell::Caption, Int, cell::Rest, cell::Share, cell::Single, cell::Exactly,
                          cell::Statistic>;

/// For a reader. It is printable.
std::string text_of(Cell const& cell);

/// It points into the questions that it was made from.
struct Sheet {
  using Row = std::vector<Cell>;

  struct Column {
    cell::Caption heading;
    AnsweredQuestion const* question = nullptr;  // with the next, where the column is one answer
    Answer const* answer = nullptr;
  };

  [[nodiscard]] std::vector<Row> all_rows() const { return rows(0, columns.size()); }

  std::string title;
  std::vector<cell::Caption> keys;  // the headings of the columns on the left, which say what a row is about
  std::vector<Column> columns;      // the others
  bool keys_are_text = false;       // and not numbers
  std::optional<View> view;         // if the columns are distributions

  /// The rows that have a cell in the columns from one up to another, each with its keys and then just those.
  std::function<std::vector<Row>(std::size_t from, std::size_t to)> rows;

  /// No key or cell is wider. They are 0 for a sheet of a few columns, which must stay together.
  std::size_t key_width = 0, cell_width = 0;
};

// question_sheet.cpp

Cell key_cell(Sweep::Value const& value);

/// A row for each answer, under the question's title. The answers are single values.
Sheet sheet_of(AnsweredQuestion const& question);

// side_by_side.cpp

/// The distributions among the answers. Numbers go with numbers, ranked names with ranked names, and other names with
/// their sweep or with any that they share.
std::vector<Sheet> side_by_side(std::span<AnsweredQuestion const> questions, View view);

// grids.cpp

/// Sweeps of one name share a sheet, with a column each. Any other is a grid, whose last name runs across.
std::vector<Sheet> grids_of(std::span<AnsweredQuestion const> questions);

/// One row of figures for each distribution of numbers.
class SummarySheet {
 public:
  void add(Answer const& answer);
  [[nodiscard]] std::optional<Sheet> sheet() const;

 private:
  std::vector<Sheet::Row> rows_;
};

// tails.cpp

/// For a reader: these rows of a sheet of distributions, with each long tail of tiny chances as one row.
std::vector<Sheet::Row> with_tails_folded(std::vector<Sheet::Row> rows, Sheet const& sheet);

// page.cpp

/// As text in columns. Those that do not fit go into further blocks below, and long headings become numbers, with a
/// legend.
void write_page(Sheet const& sheet, std::size_t width, Write const& write);

// table_report.cpp

/// What a format must say, to have --table and --summary.
struct TableFormat {
  std::function<void(Sheet const&, Write const&)> write_sheet;
  std::function<std::unique_ptr<Report>(Write)> open_plain;  // for the answers that go into no table
  bool is_for_reader = true;
};

/// The tables are written at the end, after any other answers.
std::unique_ptr<Report> table_report(Write write, Style const& style, TableFormat format);

}  // namespace tabletop
