// Distributions as the columns of one sheet, with their outcomes down its side.
#include <tabletop/text.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

Outcomes const& outcomes_in(Answer const& answer) { return std::get<Outcomes>(answer.value); }

/// Answers that have one of these in common share a sheet.
std::vector<std::string> ties_of(Answer const& answer) {
  Outcomes const& outcomes = outcomes_in(answer);
  if (outcomes.names.empty()) return {"numbers"};
  std::string const kind = outcomes.tuples.empty() ? "names" : "tuples";
  if (outcomes.ranked) return outcomes.ranks.empty() ? std::vector<std::string>{} : std::vector{"ranked " + kind};
  std::vector<std::string> ties;
  if (answer.sweep) ties.push_back(fmt::format("{} of {}", kind, answer.sweep->title));
  for (auto const& name : outcomes.names) ties.push_back(fmt::format("{} with {}", kind, normalised(name)));
  return ties;
}

/// The rows of some distributions.
class OutcomeRows {
 public:
  OutcomeRows(std::vector<Sheet::Column> const& columns, View view) : view_{view} {
    for (Sheet::Column const& column : columns) {
      answers_.push_back(column.answer);
      for (auto const& name : outcomes_in(*column.answer).names) {
        first_seen_.try_emplace(normalised(name), std::ssize(first_seen_), name);
      }
    }
  }

  std::vector<Sheet::Row> operator()(std::size_t from, std::size_t to) const {
    std::vector<Entry> entries;
    for (std::size_t column = from; column < to; ++column) {
      Outcomes const& outcomes = outcomes_in(*answers_[column]);
      for (auto const& entry : outcomes.dist) {
        entries.push_back({key_of(outcomes, entry.outcome), column - from, &entry});
      }
    }
    if (!std::ranges::is_sorted(entries, {}, &Entry::key)) std::ranges::stable_sort(entries, {}, &Entry::key);

    std::vector<Sheet::Row> rows;
    std::vector<std::size_t> listed(to -
                                    from);  // the rows that each column has reached, but for an endless roll's rest
    for (std::size_t i = 0; i < entries.size(); ++i) {
      auto const& [key, column, entry] = entries[i];
      Answer const& answer = *answers_[from + column];
      if (i == 0 || key != entries[i - 1].key) {
        rows.emplace_back(1 + to - from).front() = name_of(outcomes_in(answer), entry->outcome);
      }
      rows.back()[1 + column] = cell::Share{entry->weight, {}, &outcomes_in(answer).dist.total(), answer.within};
      if (!key.is_rest) listed[column] = rows.size();
    }
    for (std::size_t column = 0; column < listed.size(); ++column) {
      fill(rows, 1 + column, *answers_[from + column], listed[column]);
    }
    return rows;
  }

 private:
  /// Where an outcome stands among the rows. An endless roll's rest stands last.
  struct Key {
    bool is_rest;
    Int number;
    std::vector<std::variant<Int, std::string>> tuple;

    auto operator<=>(Key const&) const = default;
  };

  struct Entry {
    Key key;
    std::size_t column;
    Weighted<Int> const* entry;
  };

  [[nodiscard]] Key key_of(Outcomes const& outcomes, Int outcome) const {
    auto const place = static_cast<std::size_t>(outcome);
    if (outcomes.is_rest(outcome)) return {true, 0, {}};
    if (outcomes.names.empty()) return {false, outcome, {}};
    if (!outcomes.tuples.empty()) return {false, 0, outcomes.tuples[place]};
    bool const has_rank = outcomes.ranked && !outcomes.ranks.empty();
    return {false, has_rank ? outcomes.ranks[place] : first_seen_.at(normalised(outcomes.names[place])).first, {}};
  }

  [[nodiscard]] Cell name_of(Outcomes const& outcomes, Int outcome) const {
    if (outcomes.is_rest(outcome)) return cell::Rest{};
    if (outcomes.names.empty()) return outcome;
    return cell::Caption{first_seen_.at(normalised(outcomes.name_of(outcome))).second};
  }

  /// Gives a column its chances in the view, in the rows that it lacks too.
  void fill(std::vector<Sheet::Row>& rows, std::size_t column, Answer const& answer, std::size_t listed) const {
    BigInt const& total = outcomes_in(answer).dist.total();
    BigInt before;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Cell& own = rows[i][column];
      if (std::holds_alternative<cell::Blank>(own)) own = cell::Share{{}, {}, &total, answer.within};
      auto& share = std::get<cell::Share>(own);
      share.in_view = share.own;
      if (view_ == View::AtLeast) share.in_view = total - before;
      if (view_ == View::AtMost) share.in_view += before;
      before += share.own;
      share.is_listed = !outcomes_in(answer).endless || i < listed || i + 1 == rows.size();
    }
  }

  View view_;
  std::vector<Answer const*> answers_;
  std::map<std::string, std::pair<Int, std::string>> first_seen_;  // the order and the spelling of each name
};

Sheet sheet_of_columns(std::vector<Sheet::Column> columns, View view) {
  Answer const& first = *columns.front().answer;
  bool const is_one_sweep = std::ranges::all_of(columns, [&](Sheet::Column const& column) {
    return column.answer->sweep && column.answer->sweep->title == first.sweep->title;
  });
  Sheet sheet;
  sheet.view = view_for(outcomes_in(first), view);
  sheet.title = is_one_sweep ? first.sweep->title : "";
  sheet.keys.emplace_back(sheet.view == View::Exactly ? "outcome" : std::string{name_of(view)});
  sheet.keys_are_text = !outcomes_in(first).names.empty();
  std::size_t width = 0;
  for (Sheet::Column& column : columns) {
    if (is_one_sweep) column.heading.brief = column.answer->sweep->setting();
    width = std::max(width, widest_outcome(outcomes_in(*column.answer)));
  }
  // A tail that is folded has a longer name.
  sheet.key_width = sheet.keys_are_text ? std::max<std::size_t>(width, 12) : std::max(2 * width + 2, width + 7);
  sheet.cell_width = std::string_view{"<0.0001%"}.size();
  sheet.rows = OutcomeRows{columns, *sheet.view};
  sheet.columns = std::move(columns);
  return sheet;
}

}  // namespace

std::vector<Sheet> side_by_side(std::span<AnsweredQuestion const> questions, View view) {
  std::vector<std::vector<Sheet::Column>> groups;
  std::map<std::string, std::size_t> group_with;  // the first that has this tie
  for (AnsweredQuestion const& question : questions) {
    if (!question.has_outcomes()) continue;
    for (Answer const& answer : question.answers) {
      std::vector<std::string> const ties = ties_of(answer);
      std::size_t group = groups.size();
      for (auto const& tie : ties) group = std::min(group, group_with.contains(tie) ? group_with[tie] : group);
      if (group == groups.size()) groups.emplace_back();
      groups[group].push_back({marked_label(answer), &question, &answer});
      for (auto const& tie : ties) group_with.try_emplace(tie, group);
    }
  }
  std::vector<Sheet> sheets;
  sheets.reserve(groups.size());
  for (auto& columns : groups) sheets.push_back(sheet_of_columns(std::move(columns), view));
  return sheets;
}

}  // namespace tabletop
