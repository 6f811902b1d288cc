#include "number_text.hpp"

#include <array>
#include <cmath>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

/// To so many digits, however small or large the ratio is.
std::string scientific(BigInt const& numerator, BigInt const& denominator, int digits) {
  constexpr mp_bitcnt_t bits = 128;
  mpf_class const wide{mpf_class{numerator, bits} / mpf_class{denominator, bits}, bits};
  std::array<char, 64> text{};
  gmp_snprintf(text.data(), text.size(), "%.*Fg", digits, wide.get_mpf_t());
  return text.data();
}

/// `1 in 4,165`, or `about 1 in 5,496,925`.
std::optional<std::string> odds_against(Rational const& chance) {
  BigInt const rounded = (2 * chance.denominator() + chance.numerator()) / (2 * chance.numerator());
  if (rounded >= 1e15) return "about 1 in " + scientific(chance.denominator(), chance.numerator(), 3);
  std::string digits = rounded.get_str();
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{}1 in {}", chance.numerator() == 1 ? "" : "about ", digits);
}

}  // namespace

bool is_tiny(BigInt const& weight, BigInt const& total) { return weight * 1'000'000 < total; }

std::string percentage(BigInt const& weight, BigInt const& total) {
  if (weight == 0) return "0%";
  if (weight == total) return "100%";
  if (is_tiny(weight, total)) return "<0.0001%";
  BigInt const ten_thousandths = weight * 10'000;
  if (ten_thousandths > total * 9999) return ">99.99%";
  // This is Rational::to_decimal, less the reduction to lowest terms that every row of a long table would pay for.
  bool const small = ten_thousandths < total;
  unsigned long const units = BigInt{(ten_thousandths * (small ? 200 : 2) + total) / (2 * total)}.get_ui();
  return small ? fmt::format("0.{:04}%", units) : fmt::format("{}.{:02}%", units / 100, units % 100);
}

std::string decimal(Approximation const& number, int places) {
  Rational const margin = fraction_of(number.within);
  auto const rounded = [&](Rational const& value, int to) {
    std::string const digits = value.to_decimal(to);
    return digits.find_first_not_of("-0.") == std::string::npos && digits.starts_with('-') ? digits.substr(1) : digits;
  };
  // One that lies on the edge between two roundings, as 0.125 does, is sure to one place more.
  for (int const tried : {places, places + 1, places - 1, places - 2, 0}) {
    std::string const low = rounded(number.value - margin, std::max(tried, 0));
    if (low == rounded(number.value + margin, std::max(tried, 0))) return "≈" + low;
  }
  return "≈" + rounded(number.value, 0);
}

std::string percentage(BigInt const& weight, BigInt const& total, double within) {
  if (within == 0) return percentage(weight, total);
  // An estimate may have no digit that is sure, so it is shown down to the first digit of its bound.
  if (within > 1e-5) {
    int const places = int{within < 1e-2} + int{within < 1e-3};
    return fmt::format("≈{}%", Rational{100 * weight, total}.to_decimal(places));
  }
  return decimal({{100 * weight, total}, 100 * within}, weight * 10'000 < total ? 4 : 2) + "%";
}

std::string number_text(Rational const& value, double within) {
  return within == 0 ? value.to_string() : decimal(value, 12);
}

std::string bound_text(double within) {
  int const places = std::max(1 - static_cast<int>(std::floor(std::log10(within + 1e-12))), 0);  // for two digits
  double const unit = std::pow(10.0, -places);
  return fmt::format("{:.{}f}", std::ceil((within + 1e-12) / unit) * unit, places);
}

std::string marked(Answer const& answer, AnswerValue const& value) {
  Rational const* const fraction = fraction_in(value);
  bool const is_chance = std::holds_alternative<Chance>(value);
  if (fraction == nullptr) return "≈" + exact_text(value).value_or("");
  Approximation const shown{is_chance ? *fraction * 100 : *fraction, is_chance ? 100 * answer.within : answer.within};
  std::string_view const unit = is_chance ? "%" : "";
  if (answer.trials == 0) return fmt::format("{}{}", decimal(shown, is_chance ? 2 : 4), unit);
  std::string const bound = bound_text(shown.within);
  int const places = bound.find('.') == std::string::npos ? 0 : static_cast<int>(bound.size() - bound.find('.')) - 1;
  return fmt::format("≈{0}{2} ± {1}{2}", shown.value.to_decimal(places), bound, unit);
}

std::string marked_label(Answer const& answer) {
  if (answer.within == 0) return answer.label;
  if (answer.trials == 0) return fmt::format("{} (≈, within {})", answer.label, bound_text(answer.within));
  bool const is_chance = !std::holds_alternative<Rational>(answer.value);
  return fmt::format("{} (≈, ± {}{})", answer.label, bound_text(answer.within * (is_chance ? 100 : 1)),
                     is_chance ? "%" : "");
}

std::string square_root(Rational const& value) {
  // Twice the root in hundredths, rounded down, is odd just when the root should be rounded up.
  BigInt const doubled = sqrt(BigInt{value.numerator() * 40'000 / value.denominator()});
  return Rational{(doubled + 1) / 2, 100}.to_decimal(2);
}

std::string floating(BigInt const& numerator, BigInt const& denominator) {
  double const ratio = approximate_ratio(numerator, denominator);
  if (numerator == 0 || std::isnormal(ratio)) return fmt::format("{}", ratio);
  return scientific(numerator, denominator, 16);
}

std::string decimal(Rational const& value, int places, Zeros zeros) {
  std::string digits = value.to_decimal(places);
  if (zeros == Zeros::Keep || places == 0) return digits;
  digits.resize(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

Rational const* fraction_in(AnswerValue const& value) {
  auto const* const chance = std::get_if<Chance>(&value);
  return chance != nullptr ? &chance->value : std::get_if<Rational>(&value);
}

std::string approximately(AnswerValue const& value, Zeros zeros) {
  Rational const& fraction = *fraction_in(value);
  if (std::holds_alternative<Chance>(value)) return percentage(fraction.numerator(), fraction.denominator());
  if (zeros == Zeros::Keep || fraction.denominator() == 1) return decimal(fraction, 4, zeros);
  auto const rounded = [&](int places) {
    std::string const digits = decimal(fraction, places);
    bool const looks_whole = digits.find('.') == std::string::npos;
    return looks_whole ? decimal(fraction, places, Zeros::Keep) : digits;  // 9.99999 must not pass for 10
  };
  if (abs(fraction.numerator()) >= fraction.denominator()) return rounded(4);
  constexpr int most_places = 20;
  BigInt scaled = abs(fraction.numerator()) * 10;
  for (int places = 5; places <= most_places; ++places) {
    if (scaled >= fraction.denominator()) return rounded(places);
    scaled *= 10;
  }
  return scientific(fraction.numerator(), fraction.denominator(), 5);
}

std::optional<std::string> short_fraction(Rational const& value) {
  constexpr std::size_t longest = 24;
  auto const digits = [](BigInt const& number) { return mpz_sizeinbase(number.get_mpz_t(), 10); };  // or one more
  if (digits(value.numerator()) + digits(value.denominator()) > longest + 2) return std::nullopt;
  std::string text = value.to_string();
  return text.size() <= longest ? std::optional{std::move(text)} : std::nullopt;
}

std::string single_text(Answer const& answer) {
  AnswerValue const& value = answer.value;
  if (answer.within > 0) return marked(answer, value);
  if (answer.tie) return tie_text(answer);
  if (std::holds_alternative<Unsolved>(value)) return "not solved yet";
  Rational const* const fraction = fraction_in(value);
  if (fraction == nullptr) return printable(exact_text(value).value_or(""));
  std::string const about = approximately(value);
  bool const is_rare = std::holds_alternative<Chance>(value) && *fraction > 0 && *fraction < Rational{1, 100};
  auto const exact = is_rare ? odds_against(*fraction) : short_fraction(*fraction);
  return exact && fraction->denominator() != 1 ? fmt::format("{} ({})", about, *exact) : about;
}

std::string tie_text(Answer const& answer) {
  auto const& [chance, within] = answer.tie->chance;
  return fmt::format("{} ({} odds; two such rolls tie in {})", std::get<bool>(answer.value),
                     answer.tie->same_odds ? "same" : "other",
                     percentage(chance.numerator(), chance.denominator(), within));
}

std::string decision_text(Answer const& answer) {
  std::vector<std::string> options;
  for (auto const& [name, value] : answer.decision->options) {
    bool const is_chance = std::holds_alternative<Chance>(answer.value);
    options.push_back(fmt::format("{} {}", name, approximately(is_chance ? AnswerValue{Chance{value}} : value)));
  }
  return fmt::format("{} ({})", answer.decision->best().name, fmt::join(options, ", "));
}

std::string markup_escaped(std::string_view text) {
  std::string result;
  for (char const c : text) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      default: result += c;
    }
  }
  return result;
}

std::optional<std::string> exact_text(AnswerValue const& value) {
  if (auto const* fraction = fraction_in(value)) return fraction->to_string();
  if (auto const* number = std::get_if<Int>(&value)) return std::to_string(*number);
  if (auto const* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (auto const* word = std::get_if<std::string>(&value)) return *word;
  return std::nullopt;
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t begin = 0, end = 0; end < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines += (begin == 0 ? "" : "\n") + printable(text.substr(begin, end - begin));
  }
  return lines;
}

std::string after_colon(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
  return (text.find('\n') == std::string_view::npos ? " " : "\n") + printable_lines(text);
}

std::string_view name_of(View view) {
  if (view == View::Exactly) return "";
  return view == View::AtLeast ? "at least" : "at most";
}

Summary::Summary(Outcomes const& outcomes, double within)
    : mean{outcomes.figures ? outcomes.figures->first : Approximation{tabletop::mean(outcomes.dist)}},
      variance{outcomes.figures ? outcomes.figures->second : Approximation{tabletop::variance(outcomes.dist)}},
      least{within > 0 ? std::nullopt : std::optional{outcomes.dist.min()}},
      median{sure_quantile(outcomes.dist, Rational{1, 2}, within)},
      greatest{outcomes.endless || within > 0 ? std::nullopt : std::optional{outcomes.dist.max()}} {}

std::string Summary::mean_text(Zeros zeros) const {
  if (!mean || mean->is_unknown()) return mean ? "unknown" : "infinite";
  return mean->within > 0 ? decimal(*mean, 2) : decimal(mean->value, 2, zeros);
}

std::string Summary::deviation_text() const {
  if (!variance || variance->is_unknown()) return variance ? "unknown" : "infinite";
  if (variance->within == 0) return square_root(variance->value);
  double const square = std::max(variance->value.to_double(), 0.0);
  return decimal(Approximation{fraction_of(std::sqrt(square)), std::sqrt(square + variance->within) -
                                                                   std::sqrt(std::max(square - variance->within, 0.0))},
                 2);
}

std::size_t widest_outcome(Outcomes const& outcomes) {
  std::size_t width = 0;
  for (auto const& name : outcomes.names) width = std::max(width, display_width(printable(name)));
  Int const last_listed = std::prev(outcomes.dist.end(), outcomes.dist.is_certain() ? 1 : 2)->outcome;
  for (Int const end : {outcomes.dist.min(), last_listed, outcomes.dist.max()}) {
    width = std::max(width, display_width(printable(outcomes.name_of(end))));
  }
  return width;
}

void Draft::pay(std::size_t bytes) { cost::print(bytes); }

void for_each_row(Outcomes const& outcomes, View view,
                  std::function<void(Int, BigInt const&, BigInt const&)> const& visit) {
  BigInt running = view == View::AtLeast ? outcomes.dist.total() : 0;
  for (auto const& [outcome, weight] : outcomes.dist) {
    cost::row(weight);
    if (view == View::AtMost) running += weight;
    visit(outcome, weight, view == View::Exactly ? weight : running);
    if (view == View::AtLeast) running -= weight;
  }
}

}  // namespace tabletop
