#include "ambiguity.hpp"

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

/// The two numbers of `6-8`, with no spaces or brackets.
std::optional<std::pair<Int, Int>> hyphenated(Extent const& difference) {
  std::string_view const text = difference.empty() || difference.bracketed() ? "" : normalised_text(difference);
  auto const low = whole_number(text.substr(0, text.find('-')));
  auto const high = whole_number(text.substr(text.find('-') + 1));
  return low && high && *low < *high ? std::optional{std::pair{*low, *high}} : std::nullopt;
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

std::string ambiguity_message(Extent const& text, Offers const& offers, std::string_view problem) {
  std::string message = fmt::format("`{}` {}", text.bare(), problem);
  for (Offer const& offer : offers) {
    auto const& [spelling, meaning, line_before] = offer;
    if (&offer == &offers.front()) {
      message += "; write ";
    } else {
      message += &offer == &offers.back() ? ", or " : ", ";
    }
    if (!line_before.empty()) message += fmt::format("`{}` on an earlier line ", line_before);
    if (!spelling.empty()) message += fmt::format("{}`{}` ", line_before.empty() ? "" : "and then ", spelling);
    message += meaning;
  }
  return printable(message);
}

void refuse_ambiguous(Extent const& text, Offers const& offers, std::string_view problem) {
  text.start().fail(ambiguity_message(text, offers, problem));
}

Offer offer_membership(Extent const& x, Op symbol, std::string const& set, bool counted) {
  std::string const test = fmt::format("{} in {}", x.text(), set);
  if (symbol != Op::Unequal) return {test, "for any of those"};
  return counted ? Offer{test, "to count those, which you can then take from the number of dice"}
                 : Offer{"not " + test, "for none of those"};
}

void refuse_false_ranges(Extent const& whole, std::vector<Extent> const& sides, std::span<OpToken const> ops,
                         bool counted) {
  for (Extent const& side : sides) {
    auto const ends = hyphenated(side);
    if (!ends) continue;
    std::string const range = fmt::format("{}..{}", ends->first, ends->second);
    std::string const difference = fmt::format("{} - {}", ends->first, ends->second);
    if (ops.empty()) refuse_ambiguous(side, {{range, "for the range"}, {difference, "to subtract"}});
    Offers offers;
    if (sides.size() == 2) {
      offers = {offer_membership(sides[&side == sides.data() ? 1 : 0], ops[0].kind, range, counted)};
    }
    offers.push_back({whole.replacing({{side, difference}}), "to subtract"});
    refuse_ambiguous(whole, offers);
  }
  if (ops.size() < 2) return;
  auto const is_number = [](Extent const& side) { return whole_number(normalised_text(side)).has_value(); };
  auto const both = [&](Extent const& a, Extent const& b) { return is_number(a) && is_number(b); };
  if (std::ranges::adjacent_find(sides, both) == sides.end() || std::ranges::all_of(sides, is_number)) return;
  Offers offers;
  if (sides.size() == 3) {
    bool const first = !is_number(sides[0]);
    offers.push_back({fmt::format("{} {} {} {} {}", sides[first ? 1 : 0].text(),
                                  first ? mirrored(ops[0].kind) : ops[0].kind, sides[first ? 0 : 2].text(),
                                  first ? ops[1].kind : mirrored(ops[1].kind), sides[first ? 2 : 1].text()),
                      "to compare one value with both"});
  }
  refuse_ambiguous(whole, offers, "compares two written numbers with each other");
}

}  // namespace tabletop
