#include "figures.hpp"

#include <tabletop/text.hpp>

namespace tabletop {

std::string percentage(BigInt const& weight, BigInt const& total) {
  if (weight == 0) return "0%";
  if (weight == total) return "100%";
  double const percent = 100 * approximate_ratio(weight, total);
  if (percent < 0.0001) return "<0.0001%";
  if (percent > 99.99) return ">99.99%";
  return fmt::format("{:.{}f}%", percent, percent < 0.01 ? 4 : 2);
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

std::optional<std::string> exact_text(AnswerValue const& value) {
  if (auto const* fraction = fraction_in(value)) return fraction->to_string();
  if (auto const* number = std::get_if<Int>(&value)) return std::to_string(*number);
  if (auto const* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (auto const* word = std::get_if<std::string>(&value)) return *word;
  return std::nullopt;
}

std::string after_colon(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
  if (text.find('\n') == std::string_view::npos) return " " + printable(text);
  std::string lines;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines += "\n" + printable(text.substr(begin, end - begin));
  }
  return lines;
}

std::string_view name_of(View view) {
  if (view == View::Exactly) return "";
  return view == View::AtLeast ? "at least" : "at most";
}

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
