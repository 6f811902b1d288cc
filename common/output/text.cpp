// Answers for a reader at a terminal.
#include <tabletop/text.hpp>

#include "number_text.hpp"
#include "sheet.hpp"

namespace tabletop {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t bar_width = 50;
constexpr std::size_t percent_width = 8;

/// The fraction if it fits. A longer one is left to --json, and its digits are never worked out.
std::optional<std::string> fitting(Rational const& value, std::size_t room) {
  auto const digits = [](BigInt const& number) { return mpz_sizeinbase(number.get_mpz_t(), 10); };
  if (digits(value.numerator()) + digits(value.denominator()) >= room) return std::nullopt;
  return value.to_string();
}

std::string single_value(Answer const& answer) {
  AnswerValue const& value = answer.value;
  if (answer.within > 0) return marked(answer, value);
  if (answer.tie) {
    auto const& [chance, within] = answer.tie->chance;
    return fmt::format("{} ({} odds; two such rolls tie in {})", std::get<bool>(value),
                       answer.tie->same_odds ? "same" : "other",
                       percentage(chance.numerator(), chance.denominator(), within));
  }
  if (std::holds_alternative<Unsolved>(value)) return "not solved yet";
  Rational const* const fraction = fraction_in(value);
  if (fraction == nullptr) return printable(exact_text(value).value_or(""));
  auto const exact = fitting(*fraction, 2 * page_width);
  std::string const about = approximately(value);
  if (!exact) return fmt::format("{} (--json has the fraction)", about);
  return *exact == about ? about : fmt::format("{} ({})", *exact, about);
}

/// `draw (stop -0.2523, draw -0.2314)`.
std::string decision_text(Answer const& answer) {
  std::vector<std::string> options;
  for (auto const& [name, value] : answer.decision->options) {
    bool const is_chance = std::holds_alternative<Chance>(answer.value);
    options.push_back(fmt::format("{} {}", name, approximately(is_chance ? AnswerValue{Chance{value}} : value)));
  }
  return fmt::format("{} ({})", answer.decision->best().name, fmt::join(options, ", "));
}

/// A user's name for an outcome may be in any alphabet, so its width is not its length.
std::string padded(std::string_view name, std::size_t width) {
  std::string const shown = printable(name);
  return shown + std::string(width - display_width(shown), ' ');
}

/// The outcomes, with each long tail as one outcome.
Outcomes folded(Outcomes const& outcomes) {
  Dist<Int> const& dist = outcomes.dist;
  auto const at = [&](std::size_t row) -> auto const& { return dist.begin()[static_cast<std::ptrdiff_t>(row)]; };
  Unfolded const shown =
      without_tails(dist.size(), [&](std::size_t row) { return is_tiny(at(row).weight, dist.total()); });
  if (shown.last - shown.first == dist.size()) return outcomes;
  using Rows = std::pair<std::size_t, std::size_t>;  // from one, up to another
  auto const rows_with = [&, row = std::size_t{0}](Int) mutable {
    Rows const own{row, row + 1};
    ++row;
    if (own.first < shown.first) return Rows{0, shown.first};
    return own.first < shown.last ? own : Rows{shown.last, dist.size()};
  };
  auto const name = [&](Rows rows) {
    std::string first = outcomes.name_of(at(rows.first).outcome);
    if (rows.second == rows.first + 1) return first;
    return name_of_tail(first, outcomes.name_of(at(rows.second - 1).outcome), rows.second - rows.first,
                        !outcomes.names.empty());
  };
  return {dist.transform(rows_with), name, outcomes.ranked};
}

void print_chart(Draft& draft, Outcomes const& outcomes, View view, std::size_t width, double within) {
  Dist<Int> const& dist = outcomes.dist;
  std::size_t name_width = 0;
  for (auto const& entry : dist) {
    name_width = std::max(name_width, display_width(printable(outcomes.name_of(entry.outcome))));
  }
  BigInt const& greatest =
      view == View::Exactly ? std::ranges::max_element(dist, {}, &Weighted<Int>::weight)->weight : dist.total();
  std::size_t const beside_bar = name_width + percent_width + 3;
  std::size_t const room =
      width < page_width ? std::clamp(width, beside_bar + 10, beside_bar + bar_width) - beside_bar : bar_width;
  std::size_t const longest = bar_length(greatest, greatest, room);
  bool const fractions =
      within == 0 && beside_bar + longest + 4 + 2 * mpz_sizeinbase(dist.total().get_mpz_t(), 10) <= width;

  for_each_row(outcomes, view, [&](Int outcome, BigInt const&, BigInt const& weight) {
    draft.print("{}: {:<{}} {:>{}}{}\n", padded(outcomes.name_of(outcome), name_width),
                std::string(bar_length(weight, greatest, room), '#'), longest, percentage(weight, dist.total(), within),
                percent_width, fractions ? "  " + Rational{weight, dist.total()}.to_string() : "");
  });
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

void print_rolls(Draft& draft, std::string const& label, Samples const& rolls) {
  draft.print("{}:", label);
  std::string_view separator = " ";
  for (Int const value : rolls.values) {
    draft.print("{}{}", std::exchange(separator, rolls.named ? ", " : " "), printable(name_of(value, rolls.named)));
  }
  draft.print("\n");
}

class TextReport : public Report {
 public:
  TextReport(Write write, Style const& style)
      : write_{std::move(write)},
        style_{style},
        width_{style.on_terminal ? std::min(style.width, page_width) : page_width} {}

  void add(Answer const& answer) override {
    std::string const label = printable(answer.label);
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    auto const* const tally = std::get_if<Tally>(&answer.value);
    Draft draft;
    if (outcomes != nullptr) {
      View const view = view_for(*outcomes, style_.view);
      draft.print("{}{}\n", printable(marked_label(answer)),
                  view == View::Exactly ? "" : fmt::format(" ({})", name_of(view)));
      print_chart(draft, style_.on_terminal || answer.within > 0 ? folded(*outcomes) : *outcomes, view, width_,
                  answer.within);
      if (outcomes->names.empty()) print_summary(draft, Summary{*outcomes, answer.within});
    } else if (tally != nullptr) {
      draft.print("{}\n", label);
      print_tally_chart(draft, *tally);
    } else if (auto const* rolls = std::get_if<Samples>(&answer.value)) {
      print_rolls(draft, label, *rolls);
    } else if (answer.sweep) {
      return add_row(*answer.sweep, answer);
    } else if (answer.player) {
      return add_row(*answer.player, answer);
    } else if (auto const* text = std::get_if<std::string>(&answer.value)) {
      draft.print("{}:{}\n", label, after_colon(*text));
    } else {
      draft.print("{}: {}{}\n", label, single_value(answer), answer.chosen ? "  <- chosen" : "");
      if (answer.decision) draft.print("  best: {}\n", decision_text(answer));
    }
    emit(draft.text(), outcomes != nullptr || tally != nullptr);
  }

  void end_question() override {
    if (table_.empty()) return;
    emit(title_ + "\n" + aligned(std::exchange(table_, {}), false, 0), true);
  }

 private:
  void add_row(Sweep const& sweep, Answer const& answer) {
    AnswerValue const& value = answer.value;
    Rational const* const fraction = fraction_in(value);
    std::vector<std::string> heading;
    std::vector<std::string> row;
    for (auto const& own : sweep.values) {
      heading.push_back(printable(own.name));
      row.push_back(printable(own.shown()));
    }
    heading.emplace_back(std::holds_alternative<Chance>(value) ? "chance" : "value");
    row.push_back(fraction != nullptr && answer.within == 0 ? approximately(value, Zeros::Keep) : single_value(answer));
    if (fraction != nullptr && answer.trials == 0) {
      heading.emplace_back("exactly");
      row.push_back(
          answer.within > 0 ? "" : fitting(*fraction, std::max<std::size_t>(width_, 40) - 30).value_or("in --json"));
    }
    if (answer.decision) {
      heading.emplace_back("best");
      row.push_back(decision_text(answer));
    }
    add_row(sweep.title, std::move(heading), std::move(row));
  }

  void add_row(Contender const& player, Answer const& answer) {
    AnswerValue const& share = answer.value;
    if (answer.within > 0) {
      return add_row(player.title, {"player", "share", "win", "tie"},
                     {printable(player.name), marked(answer, share), marked(answer, Chance{player.win}),
                      marked(answer, Chance{player.tie})});
    }
    add_row(player.title, {"player", "share", "win", "tie", "share exactly"},
            {printable(player.name), approximately(share), approximately(Chance{player.win}),
             approximately(Chance{player.tie}), fraction_in(share)->to_string()});
  }

  void add_row(std::string const& title, std::vector<std::string> heading, std::vector<std::string> row) {
    if (table_.empty()) {
      title_ = printable(title);
      table_.push_back(std::move(heading));
    }
    table_.push_back(std::move(row));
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
  std::string title_;
  std::vector<std::vector<std::string>> table_;
};

}  // namespace

std::unique_ptr<Report> text_report(Write write, Style const& style) {
  return std::make_unique<TextReport>(std::move(write), style);
}

}  // namespace tabletop
