// Answers for a reader at a terminal.
#include <tabletop/text.hpp>

#include "figures.hpp"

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

std::string approximately(AnswerValue const& value, Zeros zeros = Zeros::Trim) {
  Rational const& fraction = *fraction_in(value);
  if (std::holds_alternative<Chance>(value)) return percentage(fraction.numerator(), fraction.denominator());
  return decimal(fraction, 4, zeros);
}

std::string single_value(AnswerValue const& value) {
  if (std::holds_alternative<Unsolved>(value)) return "not solved yet";
  Rational const* const fraction = fraction_in(value);
  if (fraction == nullptr) return printable(exact_text(value).value_or(""));
  auto const exact = fitting(*fraction, 2 * page_width);
  std::string const about = approximately(value);
  if (!exact) return fmt::format("about {} (--json has the fraction)", about);
  return *exact == about ? about : fmt::format("{} ({})", *exact, about);
}

/// A user's name for an outcome may be in any alphabet, so its width is not its length.
std::string padded(std::string_view name, std::size_t width) {
  std::string const shown = printable(name);
  return shown + std::string(width - display_width(shown), ' ');
}

void print_chart(Draft& draft, Outcomes const& outcomes, View view) {
  Dist<Int> const& dist = outcomes.dist;
  std::size_t name_width = 0;
  for (auto const& entry : dist) {
    name_width = std::max(name_width, display_width(printable(outcomes.name_of(entry.outcome))));
  }
  BigInt const& greatest =
      view == View::Exactly ? std::ranges::max_element(dist, {}, &Weighted<Int>::weight)->weight : dist.total();
  std::size_t const longest = bar_length(greatest, greatest, bar_width);
  bool const fractions =
      name_width + longest + percent_width + 7 + 2 * mpz_sizeinbase(dist.total().get_mpz_t(), 10) <= page_width;

  for_each_row(outcomes, view, [&](Int outcome, BigInt const&, BigInt const& weight) {
    draft.print("{}: {:<{}} {:>{}}{}\n", padded(outcomes.name_of(outcome), name_width),
                std::string(bar_length(weight, greatest, bar_width), '#'), longest, percentage(weight, dist.total()),
                percent_width, fractions ? "  " + Rational{weight, dist.total()}.to_string() : "");
  });
  if (!outcomes.names.empty()) return;
  if (auto const& figures = outcomes.endless) {
    return draft.print("mean {}, standard deviation {}, range {} and up\n", decimal(figures->first, 2),
                       square_root(figures->second), dist.min());
  }
  draft.print("mean {}, standard deviation {}, range {} to {}\n", decimal(mean(dist), 2), square_root(variance(dist)),
              dist.min(), dist.max());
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
    cost::row(big(count));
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
  TextReport(Write write, View view) : write_{std::move(write)}, view_{view} {}

  void add(Answer const& answer) override {
    std::string const label = printable(answer.label);
    auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
    auto const* const tally = std::get_if<Tally>(&answer.value);
    Draft draft;
    if (outcomes != nullptr) {
      View const view = view_for(*outcomes, view_);
      draft.print("{}\n", view == View::Exactly ? label : fmt::format("{} ({})", label, name_of(view)));
      print_chart(draft, *outcomes, view);
    } else if (tally != nullptr) {
      draft.print("{}\n", label);
      print_tally_chart(draft, *tally);
    } else if (auto const* rolls = std::get_if<Samples>(&answer.value)) {
      print_rolls(draft, label, *rolls);
    } else if (answer.sweep) {
      return add_row(*answer.sweep, answer.value);
    } else if (answer.player) {
      return add_row(*answer.player, answer.value);
    } else if (auto const* text = std::get_if<std::string>(&answer.value)) {
      draft.print("{}:{}\n", label, after_colon(*text));
    } else {
      draft.print("{}: {}\n", label, single_value(answer.value));
    }
    emit(draft.text(), outcomes != nullptr || tally != nullptr);
  }

  void end_question() override {
    if (table_.empty()) return;
    std::vector<std::size_t> widths(table_.back().size());
    for (auto const& row : table_) {
      for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
    }
    std::string text = title_ + "\n";
    for (auto const& row : std::exchange(table_, {})) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        text += std::string(widths[i] - display_width(row[i]) + (i > 0 ? 2 : 0), ' ') + row[i];
      }
      text.resize(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
    table_memory_ = {};
    emit(text, true);
  }

 private:
  void add_row(Sweep const& sweep, AnswerValue const& value) {
    Rational const* const fraction = fraction_in(value);
    std::vector<std::string> heading;
    std::vector<std::string> row;
    for (auto const& [name, number] : sweep.values) {
      heading.push_back(printable(name));
      row.push_back(std::to_string(number));
    }
    heading.emplace_back(std::holds_alternative<Chance>(value) ? "chance" : "value");
    row.push_back(fraction != nullptr ? approximately(value, Zeros::Keep) : single_value(value));
    if (fraction != nullptr) {
      heading.emplace_back("exactly");
      row.push_back(fitting(*fraction, page_width - 30).value_or("in --json"));
    }
    add_row(sweep.title, std::move(heading), std::move(row));
  }

  void add_row(Contender const& player, AnswerValue const& share) {
    add_row(player.title, {"player", "share", "win", "tie", "share exactly"},
            {printable(player.name), approximately(share), approximately(Chance{player.win}),
             approximately(Chance{player.tie}), fraction_in(share)->to_string()});
  }

  void add_row(std::string const& title, std::vector<std::string> heading, std::vector<std::string> row) {
    if (table_.empty()) {
      title_ = printable(title);
      table_.push_back(std::move(heading));
    }
    // Every row is as wide as the headings, and is held until the question ends.
    double const bytes = cost::bytes_of(table_.front(), row);
    cost::print(bytes);
    table_memory_.hold_bytes(2 * bytes);
    table_.push_back(std::move(row));
  }

  /// A blank line stands on each side of a chart or table.
  void emit(std::string_view text, bool block) {
    if (last_was_block_ && (*last_was_block_ || block)) write_("\n");
    last_was_block_ = block;
    write_(text);
  }

  Write write_;
  View view_;
  std::optional<bool> last_was_block_;
  std::string title_;
  std::vector<std::vector<std::string>> table_;
  cost::Memory table_memory_;
};

}  // namespace

std::unique_ptr<Report> text_report(Write write, View view) {
  return std::make_unique<TextReport>(std::move(write), view);
}

}  // namespace tabletop
