// Answers for a spreadsheet. A fraction takes two columns, because a spreadsheet reads 1/6 as a date.
#include <cmath>

#include "sheet.hpp"

namespace tabletop {
namespace {

/// In quotes. Text that a spreadsheet would run as a formula gets the apostrophe that marks text.
std::string csv_cell(std::string_view text) {
  std::string const shown = printable_lines(text);
  std::size_t const first = shown.find_first_not_of(" \n");
  bool const formula =
      first != std::string::npos && std::string_view{"=+-@"}.find(shown[first]) != std::string_view::npos;
  std::string quoted = formula ? "\"'" : "\"";
  for (char const c : shown) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string about(Rational const& value) { return floating(value.numerator(), value.denominator()); }

/// A number is plain wherever nothing need be said of its bound.
std::string field_of(Cell const& cell) {
  using namespace cell;
  auto const single = [&](Single const& own) {
    if (own.answer->within > 0) return text_of(cell);
    if (auto const* const word = std::get_if<std::string>(&own.value)) return csv_cell(*word);
    return fraction_in(own.value) != nullptr ? about(*fraction_in(own.value)) : exact_text(own.value).value_or("");
  };
  auto const statistic = [&](Statistic const& own) {
    auto const& figure = own.is_mean ? own.summary.mean : own.summary.variance;
    if (!figure || figure->is_unknown() || (figure->within > 0 && !own.is_marked)) return text_of(cell);
    return own.is_mean ? about(figure->value) : fmt::format("{}", std::sqrt(figure->value.to_double()));
  };
  return std::visit(
      Overloaded{[](Blank const&) { return std::string{}; }, [](Caption const& own) { return csv_cell(own.full); },
                 [](Share const& own) { return own.is_listed ? floating(own.in_view, *own.total) : ""; }, single,
                 statistic, [&](auto const&) { return text_of(cell); }},
      cell);
}

/// The title is left out, and no tail is folded.
void write_csv(Sheet const& sheet, Write const& write) {
  Sheet::Row headings{sheet.keys.begin(), sheet.keys.end()};
  for (Sheet::Column const& column : sheet.columns) headings.emplace_back(column.heading);
  auto const write_row = [&](Sheet::Row const& row) {
    std::vector<std::string> fields(row.size());
    std::ranges::transform(row, fields.begin(), field_of);
    write(fmt::format("{}\n", fmt::join(fields, ",")));
  };
  write_row(headings);
  std::ranges::for_each(sheet.all_rows(), write_row);
}

std::string two_columns(Rational const& value) {
  std::string text = value.to_string();
  if (value.denominator() == 1) return text + ",1";
  text[text.find('/')] = ',';
  return text;
}

class CsvReport : public Report {
 public:
  CsvReport(Write write, View view) : write_{std::move(write)}, view_{view} {
    std::string_view const running = view == View::AtLeast ? ",at_least" : ",at_most";
    write_(fmt::format("label,outcome,probability,numerator,denominator{}\n", view == View::Exactly ? "" : running));
  }

  void add(Answer const& answer) override {
    Draft draft;
    std::string const label = csv_cell(answer.label);
    auto const row = [&](auto const& outcome, std::string_view figures = ",,", std::string_view running = "") {
      draft.print("{},{},{}{}{}\n", label, outcome, figures, view_ == View::Exactly ? "" : ",", running);
    };
    auto const rolled = [](Int outcome, auto const& named) {
      return named ? csv_cell(named->name_of(outcome)) : std::to_string(outcome);
    };
    auto const exactly = [&](Rational const& value) { return answer.within > 0 ? "," : two_columns(value); };
    auto const figures = [&](Rational const& p) { return fmt::format("{},{}", about(p), exactly(p)); };
    auto const distribution = [&](Outcomes const& outcomes) {
      View const view = view_for(outcomes, view_);
      for_each_row(outcomes, view, [&](Int outcome, BigInt const& weight, BigInt const& running) {
        std::string const name = outcomes.name_of(outcome);
        row(outcomes.names.empty() ? name : csv_cell(name), figures({weight, outcomes.dist.total()}),
            view == View::Exactly ? "" : floating(running, outcomes.dist.total()));
      });
    };
    std::visit(Overloaded{
                   [&](Int number) { row(number); },
                   [&](bool truth) { row(truth); },
                   [&](Rational const& fraction) { row(about(fraction), "," + exactly(fraction)); },
                   [&](Chance const& chance) { row("", figures(chance.value)); },
                   [&](std::string const& word) { row(csv_cell(word)); },
                   [&](Unsolved) { row(""); },
                   [&](Outcomes const& outcomes) { distribution(outcomes); },
                   [&](Samples const& rolls) {
                     for (Int const value : rolls.values) row(rolled(value, rolls.named));
                   },
                   [&](Tally const& tally) {
                     Int all = 0;
                     for (auto const& [outcome, count] : tally.counts) all += count;
                     for (auto const& [outcome, count] : tally.counts) {
                       row(rolled(outcome, tally.named), fmt::format(",{},{}", count, all));
                     }
                   },
               },
               answer.value);
    if (answer.player) {
      row(csv_cell("win"), figures(answer.player->win));
      row(csv_cell("tie"), figures(answer.player->tie));
    }
    if (answer.tie) {
      auto const& [chance, within] = answer.tie->chance;
      row(csv_cell("tie"), fmt::format("{},{}", about(chance), within > 0 ? "," : two_columns(chance)));
      if (within > 0) row(csv_cell("tie_within"), bound_text(within) + ",,");
    }
    if (answer.decision) {
      for (auto const& [name, value] : answer.decision->options) row(csv_cell(name), figures(value));
    }
    if (answer.within > 0) row(csv_cell("within"), bound_text(answer.within) + ",,");
    if (answer.chosen) row(csv_cell("chosen"));
    write_(draft.text());
  }

 private:
  Write write_;
  View view_;
};

}  // namespace

std::unique_ptr<Report> csv_report(Write write, Style const& style) {
  auto const open_plain = [view = style.view](Write to) { return std::make_unique<CsvReport>(std::move(to), view); };
  if (!style.table && !style.summary) return open_plain(std::move(write));
  return table_report(std::move(write), style,
                      {.write_sheet = write_csv, .open_plain = open_plain, .is_for_reader = false});
}

}  // namespace tabletop
