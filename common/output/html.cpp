// Answers as tables for a web page. Users' text is escaped, and nothing else comes from them.
#include <tabletop/text.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

void write_html(Sheet const& sheet, Write const& write) {
  std::string html = "<table>\n";
  if (!sheet.title.empty()) html += fmt::format("<caption>{}</caption>\n", markup_escaped(printable(sheet.title)));
  auto const heading = [](Cell const& cell, std::string_view scope) {
    return fmt::format(R"(<th scope="{}">{}</th>)", scope, markup_escaped(text_of(cell)));
  };
  html += "<thead><tr>";
  for (cell::Caption const& key : sheet.keys) html += heading(key, "col");
  for (Sheet::Column const& column : sheet.columns) html += heading(column.heading, "col");
  html += "</tr></thead>\n";
  for (Sheet::Row const& row : with_tails_folded(sheet.all_rows(), sheet)) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      html +=
          i < sheet.keys.size() ? heading(row[i], "row") : fmt::format("<td>{}</td>", markup_escaped(text_of(row[i])));
    }
    html += "</tr>\n";
  }
  write(html + "</table>\n");
}

/// Each question is a table of its own, or else its text.
class PlainHtmlReport : public Report {
 public:
  PlainHtmlReport(Write write, View view) : write_{std::move(write)}, view_{view} {}

  void add(Answer const& given) override {
    Answer const answer = as_read(given);
    if (!questions_.continues(answer)) end_question();
    if (axis_of(answer) != AnsweredQuestion::Axis::None || std::holds_alternative<Outcomes>(answer.value)) {
      return questions_.add(answer);
    }
    std::string text;
    text_report([&](std::string_view piece) { text += piece; }, view_)->add(answer);
    write_(fmt::format("<pre>{}</pre>\n", markup_escaped(text.substr(0, text.size() - 1))));
  }

  void end_question() override {
    Questions const ended = std::exchange(questions_, {});
    for (Sheet const& sheet : side_by_side(ended.list(), view_)) write_html(sheet, write_);
    for (AnsweredQuestion const& question : ended.list()) {
      if (!question.has_outcomes()) write_html(sheet_of(question), write_);
    }
  }
  void end() override { end_question(); }

 private:
  Write write_;
  View view_;
  Questions questions_;
};

}  // namespace

/// Without --summary it has the layout of --table.
std::unique_ptr<Report> html_report(Write write, Style const& style) {
  Style own = style;
  own.table = style.table || !style.summary;
  auto const open_plain = [view = style.view](Write to) {
    return std::make_unique<PlainHtmlReport>(std::move(to), view);
  };
  return table_report(std::move(write), own, {write_html, open_plain});
}

}  // namespace tabletop
