// Numbers as the formats show them.
#pragma once

#include <tabletop/cost.hpp>

#include "formats.hpp"

namespace tabletop {

/// A half is rounded up. A chance that is not 0 or 1 never shows as 0% or 100%.
std::string percentage(BigInt const& weight, BigInt const& total);

/// To two places, with a half rounded up.
std::string square_root(Rational const& value);

/// The ratio to about sixteen digits, even where it is too small for a double: `1e-400`.
std::string floating(BigInt const& numerator, BigInt const& denominator);

/// Trailing zeros line a column up.
enum class Zeros : std::uint8_t { Trim, Keep };

std::string decimal(Rational const& value, int places, Zeros zeros = Zeros::Trim);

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

/// Output that is held back until it is whole, and counts against the budget meanwhile.
class Draft {
 public:
  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    std::string const piece = fmt::format(format, std::forward<Args>(args)...);
    cost::print(piece.size());
    memory_.hold_bytes(2 * piece.size());  // a string grows by doubling
    text_ += piece;
  }

  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string text_;
  cost::Memory memory_;
};

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace tabletop
