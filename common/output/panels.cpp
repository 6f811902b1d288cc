// Which sheets become which panels of a chart.
#include <tabletop/cost.hpp>

#include "curves.hpp"

namespace tabletop {
namespace {

constexpr std::size_t most_panels = 24;
constexpr std::size_t most_curves = 28;
constexpr std::size_t most_bars = 120;

std::string marked_title(AnsweredQuestion const& question, std::string const& title) {
  bool const is_exact = std::ranges::all_of(question.answers, [](Answer const& answer) { return answer.within == 0; });
  return is_exact ? title : title + " (≈)";
}

/// The names of its sweep that do not have one value throughout, as in `n = 3`.
std::string own_setting(Answer const& answer, AnsweredQuestion const& question, std::size_t names) {
  Sweep differing;
  for (std::size_t i = 0; i < names; ++i) {
    Sweep::Value const& own = answer.sweep->values[i];
    auto const differs = [&](Answer const& other) { return other.sweep->values[i] != own; };
    if (differs(question.answers.front()) || differs(question.answers.back()) ||
        std::ranges::any_of(question.answers, differs)) {
      differing.values.push_back(own);
    }
  }
  return differing.setting();
}

/// Within its own question.
std::string brief_name(Sheet::Column const& column) {
  if (column.question->answers.size() == 1) return column.heading.full;
  return own_setting(*column.answer, *column.question, column.answer->sweep->values.size());
}

double chance_in(Cell const& cell, BigInt cell::Share::*weight) {
  auto const& share = std::get<cell::Share>(cell);
  return approximate_ratio(share.*weight, *share.total);
}

class Panels {
 public:
  void add_distributions(Sheet const& sheet) {
    if (!sheet.keys_are_text) return add_numbers(sheet);
    for (std::size_t from = 0, to = 0; from < sheet.columns.size(); from = to) {
      while (to < sheet.columns.size() && sheet.columns[to].question == sheet.columns[from].question) ++to;
      if (to - from > 1 && add_stacks(sheet, from, to)) continue;
      for (std::size_t column = from; column < to; ++column) add_named(sheet, column);
    }
  }

  /// The answers are chances or other fractions.
  void add_values(AnsweredQuestion const& question) {
    Sheet const sheet = sheet_of(question);
    std::vector<Sheet::Row> const rows = sheet.rows(0, 1);
    bool const is_chance = std::holds_alternative<Chance>(question.answers.front().value);
    if (question.is_swept() && std::holds_alternative<Int>(rows.front()[sheet.keys.size() - 1])) {
      return add_sweep(question, sheet, rows, is_chance);
    }
    std::optional<std::size_t> own;
    bool const is_alone = question.axis == AnsweredQuestion::Axis::None;
    plot::Panel* const panel =
        panel_in(is_alone ? chances_ : own, is_alone ? "Chances" : marked_title(question, sheet.title));
    for (Sheet::Row const& row : rows) {
      auto const& [answer, value] = std::get<cell::Single>(row.back());
      std::string name = row.size() > 2 ? answer->sweep->setting() : text_of(row.front());
      if (answer->chosen) name += " (chosen)";
      if (!add_bar(panel, {std::move(name), fraction_in(value)->to_double(), text_of(row.back())})) ++left_out;
    }
    if (panel == nullptr) return;
    panel->percent = is_chance;
    if (!is_chance) panel->y_name = "value";
    if (question.axis == AnsweredQuestion::Axis::Players) panel->y_name = "share of the pot";
  }

  std::vector<plot::Panel> list;  // NOLINT(misc-non-private-member-variables-in-classes): the result
  std::size_t left_out = 0;  // NOLINT(misc-non-private-member-variables-in-classes): of the answers, whole or in part

 private:
  /// The panel in that slot, begun if the slot is empty and there is room.
  plot::Panel* panel_in(std::optional<std::size_t>& slot, std::string const& title, View view = View::Exactly) {
    if (!slot && list.size() == most_panels) return nullptr;
    if (!slot) {
      slot = list.size();
      list.emplace_back().title = title;
      list.back().y_name = view == View::Exactly ? "chance" : fmt::format("chance of {} this", name_of(view));
    }
    return &list[*slot];
  }

  plot::Panel* new_panel(std::string const& title, View view = View::Exactly) {
    std::optional<std::size_t> slot;
    return panel_in(slot, title, view);
  }

  static bool add_bar(plot::Panel* panel, plot::Bar bar) {
    if (panel == nullptr || panel->bars.size() == most_bars) return false;
    panel->bars.push_back(std::move(bar));
    return true;
  }

  /// One distribution is bars, and several are curves.
  void add_numbers(Sheet const& sheet) {
    auto const& columns = sheet.columns;
    bool const is_one_question = columns.front().question == columns.back().question;
    std::string title = is_one_question ? marked_title(*columns.front().question, sheet.title) : "Distributions";
    plot::Panel* const panel = new_panel(columns.size() == 1 ? columns.front().heading.full : title, *sheet.view);
    if (panel == nullptr) {
      left_out += columns.size();
      return;
    }
    panel->x_name = "outcome";
    for (std::size_t i = 0; i < columns.size(); ++i) {
      auto const& outcomes = std::get<Outcomes>(columns[i].answer->value);
      auto [points, spacing, is_trimmed] = curve_of(sheet.rows(i, i + 1), outcomes, *sheet.view);
      if (is_trimmed || outcomes.endless || columns[i].answer->within > 0) {
        panel->x_name = "outcome (tails too flat to see are left off)";
      }
      if (columns.size() == 1) panel->column_width = spacing;
      panel->curves.push_back({is_one_question ? brief_name(columns[i]) : columns[i].heading.full, std::move(points)});
    }
  }

  void add_named(Sheet const& sheet, std::size_t column) {
    plot::Panel* const panel = new_panel(sheet.columns[column].heading.full, *sheet.view);
    bool is_whole = panel != nullptr;
    for (Sheet::Row const& row : is_whole ? sheet.rows(column, column + 1) : std::vector<Sheet::Row>{}) {
      is_whole =
          add_bar(panel, {text_of(row.front()), chance_in(row.back(), &cell::Share::in_view), text_of(row.back())});
    }
    left_out += is_whole ? 0 : 1;
  }

  /// One stacked bar for each setting of a sweep, unless it has too many names.
  bool add_stacks(Sheet const& sheet, std::size_t from, std::size_t to) {
    auto const is_long = [](Sheet::Column const& column) {
      return std::get<Outcomes>(column.answer->value).dist.size() > plot::most_parts;
    };
    if (std::ranges::any_of(std::span{sheet.columns}.subspan(from, to - from), is_long)) return false;
    std::size_t const end = std::min(to, from + most_bars);
    std::vector<Sheet::Row> const rows = sheet.rows(from, end);
    AnsweredQuestion const& question = *sheet.columns[from].question;
    plot::Panel* const panel =
        rows.size() > plot::most_parts ? nullptr : new_panel(marked_title(question, question.title));
    if (panel == nullptr) return false;
    left_out += to - end;
    for (Sheet::Row const& row : rows) panel->parts.push_back(text_of(row.front()));
    for (std::size_t column = from; column < end; ++column) {
      plot::Stack& stack = panel->stacks.emplace_back(plot::Stack{brief_name(sheet.columns[column]), {}});
      for (Sheet::Row const& row : rows) stack.parts.push_back(chance_in(row[1 + column - from], &cell::Share::own));
    }
    return true;
  }

  /// The last name runs along the axis, and each setting of the others is a curve. Sweeps of chances over one name
  /// share a panel while it has room, and so do sweeps of other values.
  void add_sweep(AnsweredQuestion const& question, Sheet const& sheet, std::vector<Sheet::Row> const& rows,
                 bool is_chance) {
    std::string const& x_name = sheet.keys.back().brief;
    std::string const title = marked_title(question, question.title);
    auto& [slot, full_names] = sweeps_[{x_name, is_chance}];
    if (full_names.size() > most_curves / 2) sweeps_[{x_name, is_chance}] = {};
    plot::Panel* const panel = panel_in(slot, title);
    if (panel == nullptr) {
      left_out += rows.size();
      return;
    }
    bool const is_shared = !panel->curves.empty();
    std::size_t const outer = sheet.keys.size() - 1;
    std::optional<std::string> latest;
    for (Sheet::Row const& row : rows) {
      auto const& [answer, value] = std::get<cell::Single>(row.back());
      if (std::string const setting = answer->sweep->setting(outer); setting != latest) {
        if (panel->curves.size() == most_curves) {
          ++left_out;
          continue;
        }
        latest = setting;
        panel->curves.push_back({own_setting(*answer, question, outer), {}});
        full_names.push_back(setting.empty() ? title : fmt::format("{} for {}", title, setting));
      }
      panel->curves.back().points.push_back(
          {static_cast<double>(std::get<Int>(row[outer])), fraction_in(value)->to_double()});
    }
    for (std::size_t i = 0; plot::Curve & curve : panel->curves) {
      std::ranges::stable_sort(curve.points, {}, &plot::PlotPoint::x);
      if (is_shared) curve.name = full_names[i++];  // since the title no longer says which question it is of
    }
    if (is_shared) panel->title = fmt::format("{} by {}", is_chance ? "Chances" : "Values", x_name);
    panel->x_name = x_name;
    panel->percent = is_chance;
    if (!is_chance) panel->y_name = "value";
  }

  struct SharedPanel {
    std::optional<std::size_t> slot;
    std::vector<std::string> full_names;  // of its curves
  };

  std::optional<std::size_t> chances_;
  std::map<std::pair<std::string, bool>, SharedPanel> sweeps_;  // by their last name, and whether of chances
};

class SvgReport : public Report {
 public:
  SvgReport(Write write, Style const& style, Write note)
      : write_{std::move(write)}, note_{std::move(note)}, style_{style} {}

  void add(Answer const& given) override {
    Answer const answer = as_read(given);
    bool const is_in_series = axis_of(answer) != AnsweredQuestion::Axis::None && fraction_in(answer.value) != nullptr;
    bool is_drawn = is_in_series || std::holds_alternative<Chance>(answer.value);
    if (auto const* const outcomes = std::get_if<Outcomes>(&answer.value)) {
      is_drawn = outcomes->names.empty() ? ++curves_ <= most_curves : ++named_ <= most_panels * most_bars;
      if (is_drawn) std::ranges::for_each(outcomes->dist, cost::row, &Weighted<Int>::weight);
    }
    if (is_drawn) return questions_.add(answer);
    ++left_out_;
  }

  void end_question() override { questions_.end_question(); }

  void end() override {
    Panels panels;
    for (Sheet const& sheet : side_by_side(questions_.list(), style_.view)) panels.add_distributions(sheet);
    for (AnsweredQuestion const& question : questions_.list()) {
      if (!question.has_outcomes()) panels.add_values(question);
    }
    if (panels.list.empty()) {
      throw std::runtime_error{"there is nothing to draw; --svg shows distributions, chances and sweeps"};
    }
    if (left_out_ + panels.left_out > 0) {
      note_(
          fmt::format("the chart leaves out {} of the answers, whole or in part; it shows distributions, chances and "
                      "sweeps, in up to {} panels of {} curves or {} bars",
                      left_out_ + panels.left_out, most_panels, most_curves, most_bars));
    }
    write_(plot::draw(panels.list, style_.chart_width));
  }

 private:
  Write write_;
  Write note_;
  Style style_;
  Questions questions_;
  std::size_t curves_ = 0, named_ = 0;  // the distributions so far, of numbers and of names
  std::size_t left_out_ = 0;
};

}  // namespace

std::unique_ptr<Report> svg_report(Write write, Style const& style, Write note) {
  return std::make_unique<SvgReport>(std::move(write), style, std::move(note));
}

}  // namespace tabletop
