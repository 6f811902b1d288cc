// Answers for a reader at a terminal.
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t bar_width = 50;
constexpr std::size_t percent_width = 8;

/// A user's name for an outcome may be in any alphabet, so its width is not its length.
std::string padded(std::string_view name, std::size_t width) {
  std::string const shown = printable(name);
  return shown + std::string(width - display_width(shown), ' ');
}

/// The rows of a chart: a name, a bar, a percentage and perhaps a fraction.
class Chart {
 public:
  /// `greatest` is the weight of the longest bar.
  Chart(BigInt const& total, BigInt const& greatest, double within, std::size_t name_width, std::size_t width)
      : total_{&total}, greatest_{&greatest}, within_{within}, name_width_{name_width} {
    constexpr std::size_t longest_total = 11;  // so that no fraction is too long to read
    std::size_t const beside_bar = name_width + percent_width + 3;
    if (width < page_width) room_ = std::clamp(width, beside_bar + 10, beside_bar + bar_width) - beside_bar;
    longest_ = bar_length(greatest, greatest, room_);
    std::size_t const digits = mpz_sizeinbase(total.get_mpz_t(), 10);
    has_fractions_ = within == 0 && digits <= longest_total && beside_bar + longest_ + 4 + 2 * digits <= width;
  }

  /// The name is printable.
  void print_row(Draft& draft, std::string_view name, BigInt const& weight) {
    if (weight != weight_) {  // long charts have many like rows
      weight_ = weight;
      figures_ = fmt::format("{:<{}} {:>{}}{}", std::string(bar_length(weight, *greatest_, room_), '#'), longest_,
                             percentage(weight, *total_, within_), percent_width,
                             has_fractions_ ? "  " + Rational{weight, *total_}.to_string() : "");
    }
    draft.print("{}{}: {}\n", name, std::string(name_width_ - display_width(name), ' '), figures_);
  }

 private:
  BigInt const* total_;
  BigInt const* greatest_;
  double within_;
  std::size_t name_width_;
  std::size_t room_ = bar_width;
  std::size_t longest_ = 0;
  bool has_fractions_ = false;
  BigInt weight_ = -1;  // of the latest row
  std::string figures_;
};

void print_whole_chart(Draft& draft, Outcomes const& outcomes, View view, std::size_t width) {
  Dist<Int> const& dist = outcomes.dist;
  BigInt const& greatest =
      view == View::Exactly ? std::ranges::max_element(dist, {}, &Weighted<Int>::weight)->weight : dist.total();
  Chart chart{dist.total(), greatest, 0, widest_outcome(outcomes), width};
  for_each_row(outcomes, view, [&](Int outcome, BigInt const&, BigInt const& weight) {
    std::string const name = outcomes.name_of(outcome);
    chart.print_row(draft, outcomes.names.empty() ? name : printable(name), weight);
  });
}

void print_folded_chart(Draft& draft, Answer const& answer, View view, std::size_t width) {
  Dist<Int> const& dist = std::get<Outcomes>(answer.value).dist;
  for (auto const& entry : dist) cost::row(entry.weight);
  Questions alone;
  alone.add(answer);
  Sheet const sheet = side_by_side(alone.list(), view).front();
  std::vector<Sheet::Row> const rows = with_tails_folded(sheet.all_rows(), sheet);
  auto const weight_of = [](Sheet::Row const& row) -> BigInt const& {
    return std::get<cell::Share>(row.back()).in_view;
  };
  std::size_t name_width = 0;
  for (Sheet::Row const& row : rows) name_width = std::max(name_width, display_width(text_of(row.front())));
  Chart chart{dist.total(), weight_of(*std::ranges::max_element(rows, {}, weight_of)), answer.within, name_width,
              width};
  for (Sheet::Row const& row : rows) chart.print_row(draft, text_of(row.front()), weight_of(row));
}

void print_summary(Draft& draft, Summary const& summary) {
  draft.print("mean {}, standard deviation {}", summary.mean_text(Zeros::Trim), summary.deviation_text());
  if (summary.least) {
    draft.print(", range {} {}", *summary.least, summary.greatest ? fmt::format("to {}", *summary.greatest) : "and up");
  }
  draft.print("\n");
}

void print_tally_chart(Draft& draft, Tally const& tally) {
  std::size_t name_width = 0;
  Int greatest = 0;
  for (auto const& [outcome, count] : tally.counts) {
    name_width = std::max(name_width, display_width(printable(name_of(outcome, tally.named))));
    greatest = std::max(greatest, count);
  }
  auto const length = [&](Int count) { return bar_length(big(count), big(greatest), bar_width); };
  for (auto const& [outcome, count] : tally.counts) {
    draft.print("{}: {:<{}}  {}\n", padded(name_of(outcome, tally.named), name_width), std::string(length(count), '#'),
                length(greatest), count);
  }
}

std::string rolls_text(Samples const& rolls) {
  Draft draft;
  std::string_view separator;
  for (Int const value : rolls.values) {
    draft.print("{}{}", std::exchange(separator, rolls.named ? ", " : " "), printable(name_of(value, rolls.named)));
  }
  return std::string{draft.text()};
}

class TextReport : public Report {
 public:
  TextReport(Write write, Style const& style)
      : write_{std::move(write)},
        style_{style},
        width_{style.on_terminal ? std::min(style.width, page_width) : page_width} {}

  void add(Answer const& given) override {
    Answer const answer = as_read(given);
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    auto const* const tally = std::get_if<Tally>(&answer.value);
    if (!table_.continues(answer)) end_question();
    if (outcomes == nullptr && axis_of(answer) != AnsweredQuestion::Axis::None) return table_.add(answer);

    Draft draft;
    if (outcomes != nullptr) {
      print_distribution(draft, answer, *outcomes);
    } else if (tally != nullptr) {
      print_heading(draft, label_of(answer));
      print_tally_chart(draft, *tally);
    } else {
      print_line(draft, answer);
    }
    emit(draft.text(), outcomes != nullptr || tally != nullptr);
  }

  void end_question() override {
    Questions const ended = std::exchange(table_, {});
    for (AnsweredQuestion const& question : ended.list()) {
      Sheet sheet = sheet_of(question);
      if (is_just_typed(question.answers.front())) sheet.title = question.setting;
      std::string text;
      write_page(sheet, width_, [&](std::string_view piece) { text += piece; });
      emit(text, true);
    }
  }
  void end() override { end_question(); }

 private:
  [[nodiscard]] bool is_just_typed(Answer const& answer) const { return style_.at_prompt && answer.echoes_question; }

  [[nodiscard]] std::string label_of(Answer const& answer) const {
    if (!is_just_typed(answer)) return answer.label;
    return answer.sweep ? answer.sweep->setting() : "";
  }

  static void print_heading(Draft& draft, std::string_view heading) {
    heading.remove_prefix(heading.starts_with(' ') ? 1 : 0);
    if (!heading.empty()) draft.print("{}\n", printable(heading));
  }

  void print_distribution(Draft& draft, Answer const& answer, Outcomes const& outcomes) const {
    View const view = view_for(outcomes, style_.view);
    std::string const bound = marked_label(answer).substr(answer.label.size());
    print_heading(draft, label_of(answer) + bound + (view == View::Exactly ? "" : fmt::format(" ({})", name_of(view))));
    auto const is_tiny_at = [&](Weighted<Int> const& end) { return is_tiny(end.weight, outcomes.dist.total()); };
    bool const may_fold = is_tiny_at(*outcomes.dist.begin()) || is_tiny_at(*std::prev(outcomes.dist.end()));
    if (answer.within > 0 || (style_.on_terminal && may_fold)) {
      print_folded_chart(draft, answer, view, width_);
    } else {
      print_whole_chart(draft, outcomes, view, width_);
    }
    if (outcomes.names.empty()) print_summary(draft, Summary{outcomes, answer.within});
  }

  void print_line(Draft& draft, Answer const& answer) const {
    std::string const label = printable(label_of(answer));
    auto const* const rolls = std::get_if<Samples>(&answer.value);
    auto const* const text = std::get_if<std::string>(&answer.value);
    std::string const value =
        text != nullptr ? after_colon(*text) : " " + (rolls != nullptr ? rolls_text(*rolls) : single_text(answer));
    if (label.empty() && is_just_typed(answer)) {
      draft.print("{}\n", value.substr(1));
    } else {
      draft.print("{}:{}\n", label, value);
    }
    if (answer.decision) draft.print("  best: {}\n", decision_text(answer));
  }

  /// A blank line stands on each side of a chart or table.
  void emit(std::string_view text, bool block) {
    if (last_was_block_ && (*last_was_block_ || block)) write_("\n");
    last_was_block_ = block;
    write_(text);
  }

  Write write_;
  Style style_;
  std::size_t width_;
  std::optional<bool> last_was_block_;
  Questions table_;  // the present question, if its answers are rows
};

}  // namespace

std::unique_ptr<Report> text_report(Write write, Style const& style) {
  auto const open_plain = [style](Write to) { return std::make_unique<TextReport>(std::move(to), style); };
  if (!style.table && !style.summary) return open_plain(std::move(write));
  auto const write_sheet = [width = style.width](Sheet const& sheet, Write const& to) { write_page(sheet, width, to); };
  return table_report(std::move(write), style, {write_sheet, open_plain});
}

}  // namespace tabletop
