// Numbers as the formats show them.
#pragma once

#include "formats.hpp"

namespace tabletop {

/// A half is rounded up. A chance that is not 0 or 1 never shows as 0% or 100%.
std::string percentage(BigInt const& weight, BigInt const& total);

/// With a bound, it starts with ≈, and has no digit that is not sure.
std::string percentage(BigInt const& weight, BigInt const& total, double within);
std::string decimal(Approximation const& number, int places);

/// For programs: the fraction if it is exact, and otherwise a decimal whose rounding `bound_text` allows for.
std::string number_text(Rational const& value, double within);
std::string bound_text(double within);

/// To two places, with a half rounded up.
std::string square_root(Rational const& value);

/// The ratio to about sixteen digits, even where it is too small for a double: `1e-400`.
std::string floating(BigInt const& numerator, BigInt const& denominator);

/// Trailing zeros line a column up.
enum class Zeros : std::uint8_t { Trim, Keep };

std::string decimal(Rational const& value, int places, Zeros zeros = Zeros::Trim);

/// A chance as a percentage, or any other fraction to four places or, below 1, to five digits.
std::string approximately(AnswerValue const& value, Zeros zeros = Zeros::Trim);

/// The fraction, unless it is too long to read. That is left to JSON, and its digits are never worked out.
std::optional<std::string> short_fraction(Rational const& value);

/// The value of an answer that stands alone: `55.00% (11/20)`, `0.02% (1 in 4,165)` or `3.5 (7/2)`.
std::string single_text(Answer const& answer);

/// `true (same odds; two such rolls tie in 11.27%)`.
std::string tie_text(Answer const& answer);

/// `draw (stop -0.25446, draw -0.23135)`.
std::string decision_text(Answer const& answer);

/// For HTML and SVG, outside any tag.
std::string markup_escaped(std::string_view text);

/// The text of a value of an answer that has a bound. An estimate shows that after ±.
std::string marked(Answer const& answer, AnswerValue const& value);

/// The answer's label, with a word on its bound if it has one.
std::string marked_label(Answer const& answer);

/// The exact text of a value that is a single number, word or truth.
std::optional<std::string> exact_text(AnswerValue const& value);

/// Printable, but for the breaks between its lines.
std::string printable_lines(std::string_view text);

/// Printable text as it follows a colon: after a space or, if it has several lines, on lines of its own. Empty lines at
/// either end are left out.
std::string after_colon(std::string_view text);

/// An outcome that was really rolled.
inline std::string name_of(Int outcome, std::optional<Outcomes> const& named) {
  return named ? named->name_of(outcome) : std::to_string(outcome);
}

/// The value of a fraction or a chance.
Rational const* fraction_in(AnswerValue const& value);

inline View view_for(Outcomes const& outcomes, View wanted) { return outcomes.ranked ? wanted : View::Exactly; }

/// `at least`, `at most` or nothing.
std::string_view name_of(View view);

/// Calls `visit(outcome, weight, weight in this view)` for each outcome.
void for_each_row(Outcomes const& outcomes, View view,
                  std::function<void(Int, BigInt const&, BigInt const&)> const& visit);

/// In columns, of its printable name.
std::size_t widest_outcome(Outcomes const& outcomes);

/// Of a distribution of numbers.
struct Summary {
  Summary(Outcomes const& outcomes, double within);

  [[nodiscard]] std::string mean_text(Zeros zeros) const;
  [[nodiscard]] std::string deviation_text() const;

  std::optional<Approximation> mean, variance;  // unless they are infinite
  std::optional<Int> least;                     // a roll that was cut off may have neither
  std::optional<Int> median;                    // unless it is too close to tell
  std::optional<Int> greatest;                  // an endless roll has none
};

/// Whether it shows as <0.0001%.
bool is_tiny(BigInt const& weight, BigInt const& total);

/// Output that is held back until it is whole, and is paid for.
class Draft {
 public:
  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    std::size_t const before = text_.size();
    fmt::format_to(fmt::appender{text_}, format, std::forward<Args>(args)...);
    pay(text_.size() - before);
  }

  [[nodiscard]] std::string_view text() const { return {text_.data(), text_.size()}; }

 private:
  static void pay(std::size_t bytes);

  fmt::memory_buffer text_;
};

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace tabletop
