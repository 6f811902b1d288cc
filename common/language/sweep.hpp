// What stands around a question in both languages: a label before it, and a sweep after it.
#pragma once

#include "day/job.hpp"
#include "expressions.hpp"

namespace tabletop {

/// The colon that ends a label, or `npos`. A name holds no colon. So in `5" gun: d{"hit", "miss"}`, the first quote
/// means inches.
inline std::size_t end_of_label(Passage const& passage) {
  constexpr auto none = std::string_view::npos;
  std::string_view const text = passage.text();
  std::size_t const colon = passage.find_unquoted(':');
  if (colon != none || text.find(':') == none) return colon;
  return std::ranges::count(text.substr(text.find(':')), '"') % 2 == 0 ? text.find(':') : none;
}

/// `n in 1..6`, after a `for`.
template <class Expr>
struct SweptName {
  std::string name;
  Extent declared;
  std::string label;  // the name as answers show it
  Expr values;        // of the kind List

  /// If there are any, the values are places in this list, and answers show these.
  std::vector<std::string> texts{};
};

/// The value of each swept name.
using Swept = std::vector<std::pair<std::string, Int>>;

/// Reads any `for` that comes next. `new_name` reads one name, and gives it as the language compares names.
template <class Expr>
std::vector<SweptName<Expr>> parse_sweep(ExpressionParser<Expr>& in, std::function<std::string()> const& new_name) {
  std::vector<SweptName<Expr>> names;
  for (bool more = in.scanner.accept("for"); more; more = in.scanner.accept(",")) {
    Place const start = in.scanner.place();
    if (names.size() == limits::nesting) {
      start.fail(fmt::format("this is past the limit of {} names in a sweep", limits::nesting));
    }
    std::string name = new_name();
    Extent const declared{start, in.scanner.here()};
    in.expect("in");
    bool const is_listed = in.scanner.sees("{");
    Expr values = in.members();
    if (!is_listed && values.args[0].kind != decltype(Expr::kind)::Range) {
      values.place.fail("a sweep takes a range such as 1..6, or a list such as {2, 5}");
    }
    if (std::ranges::count(names, name, &SweptName<Expr>::name) > 0) start.fail("this name is swept twice; rename one");
    names.push_back({std::move(name), declared, declared.bare(), std::move(values)});
  }
  return names;
}

/// Every setting of the names, the last name fastest. A later list may use an earlier name, so `ranges_of(values,
/// setting)` is asked for its ends at each setting of those.
template <class Expr, class Ranges>
std::vector<Swept> settings_of(std::vector<SweptName<Expr>> const& names, Job const& job, Ranges ranges_of) {
  std::vector<Swept> settings(1);
  for (SweptName<Expr> const& swept : names) {
    std::vector<Swept> longer;
    swept.values.place.blame([&] {
      for (Swept const& setting : settings) {
        for (auto const& [low, high] : ranges_of(swept.values, setting)) {
          job.make_room(static_cast<double>(longer.size()) + Rational{big(high) - big(low) + 1, 1}.to_double());
          for (Int i = 0; i <= high - low; ++i) longer.emplace_back(setting).emplace_back(swept.name, low + i);
        }
      }
    });
    settings = std::move(longer);
  }
  return settings;
}

/// Adds one setting to those that an answer shows.
template <class Expr>
void add_setting(Sweep& sweep, std::vector<SweptName<Expr>> const& names, Swept const& setting) {
  for (std::size_t i = 0; i < setting.size(); ++i) {
    Int const value = setting[i].second;
    auto const& texts = names[i].texts;
    sweep.values.push_back({names[i].label, value, texts.empty() ? "" : texts[static_cast<std::size_t>(value)]});
  }
}

}  // namespace tabletop
