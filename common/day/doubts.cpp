#include "doubts.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

std::optional<Int> whole_number(std::string_view text) {
  Int number = 0;
  auto const [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

std::string_view normalised_text(Extent const& extent) {
  auto const [passage, from] = extent.start();
  return passage->text().substr(from, extent.end().offset - from);
}

}  // namespace

Extent::Extent(Place start, Place end) : passage_{start.passage} {
  while (end.offset > start.offset && passage_->text()[end.offset - 1] == ' ') --end.offset;
  from_ = outer_from_ = static_cast<std::uint32_t>(start.offset);
  to_ = outer_to_ = static_cast<std::uint32_t>(end.offset);
}

Extent Extent::within(Extent const& outer) const {
  Extent both = *this;
  both.outer_from_ = outer.from_;
  both.outer_to_ = outer.to_;
  return both;
}

std::string Extent::replacing(std::vector<std::pair<Extent, std::string>> const& parts) const {
  std::string result;
  auto const keep = [&](std::size_t from, std::size_t to) {
    if (from == to) return;
    if (passage_->text()[from] == ' ') result += ' ';
    std::size_t const first = std::min(passage_->text().find_first_not_of(' ', from), to);
    result += passage_->written(first, to);
    if (first < to && passage_->text()[to - 1] == ' ') result += ' ';
  };
  std::size_t kept = from_;
  for (auto const& [part, other] : parts) {
    keep(std::exchange(kept, part.to_), part.from_);
    result += other;
  }
  keep(kept, to_);
  return result;
}

void refuse_doubtful(Extent const& text, Offers const& offers, std::string_view problem) {
  std::string message = fmt::format("`{}` {}", text.bare(), problem);
  for (Offer const& offer : offers) {
    auto const& [spelling, meaning, line_before] = offer;
    message += &offer == &offers.front() ? "; write " : &offer == &offers.back() ? ", or " : ", ";
    if (!line_before.empty()) message += fmt::format("`{}` on an earlier line ", line_before);
    if (!spelling.empty()) message += fmt::format("{}`{}` ", line_before.empty() ? "" : "and then ", spelling);
    message += meaning;
  }
  text.start().fail(printable(message));
}

std::string_view mirrored(std::string_view symbol) {
  if (symbol.starts_with('<')) return symbol == "<" ? ">" : ">=";
  if (symbol.starts_with('>')) return symbol == ">" ? "<" : "<=";
  return symbol;
}

std::optional<std::string> as_range(Extent const& difference) {
  if (difference.empty() || difference.bracketed()) return std::nullopt;
  std::string_view const text = normalised_text(difference);
  std::size_t const minus = text.find('-');
  if (minus == std::string_view::npos) return std::nullopt;
  auto const low = whole_number(text.substr(0, minus));
  auto const high = whole_number(text.substr(minus + 1));
  return low && high && *low < *high ? std::optional{fmt::format("{}..{}", *low, *high)} : std::nullopt;
}

void refuse_numbers_in_chain(Extent const& chain, std::span<Extent const> sides, std::span<Operator const> ops) {
  auto const is_number = [](Extent const& side) { return whole_number(normalised_text(side)).has_value(); };
  auto const both = [&](Extent const& a, Extent const& b) { return is_number(a) && is_number(b); };
  if (std::ranges::adjacent_find(sides, both) == sides.end() || std::ranges::all_of(sides, is_number)) return;
  Offers offers;
  if (sides.size() == 3) {
    bool const first = !is_number(sides[0]);
    offers.push_back({fmt::format("{} {} {} {} {}", sides[first ? 1 : 0].text(),
                                  first ? mirrored(ops[0].symbol) : ops[0].symbol, sides[first ? 0 : 2].text(),
                                  first ? ops[1].symbol : mirrored(ops[1].symbol), sides[first ? 2 : 1].text()),
                      "to compare one value with both"});
  }
  refuse_doubtful(chain, offers, "compares two written numbers with each other");
}

}  // namespace tabletop
