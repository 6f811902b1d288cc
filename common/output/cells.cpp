// Cells as a reader sees them.
#include <tabletop/text.hpp>

#include "sheet.hpp"

namespace tabletop {

std::string text_of(Cell const& cell) {
  using namespace cell;
  auto const share = [](Share const& own) {
    if (own.in_view == 0 && !own.is_listed) return std::string{"<0.0001%"};
    return own.in_view == 0 && own.within == 0 ? "-" : percentage(own.in_view, *own.total, own.within);
  };
  auto const single = [](Single const& own) {
    if (own.answer->within > 0) return marked(*own.answer, own.value);
    if (own.answer->tie) return tie_text(*own.answer);
    return fraction_in(own.value) != nullptr ? approximately(own.value, Zeros::Keep)
                                             : printable(exact_text(own.value).value_or(""));
  };
  auto const statistic = [](Statistic const& own) {
    return own.is_mean ? own.summary.mean_text(Zeros::Keep) : own.summary.deviation_text();
  };
  return std::visit(
      Overloaded{[](Blank const& own) { return std::string{own.note}; },
                 [](Caption const& own) { return printable(own.brief); },
                 [](Int number) { return std::to_string(number); },
                 [](Rest) { return std::string{Outcomes::rest_name}; },
                 [](Exactly const& own) { return short_fraction(*own.value).value_or(""); }, share, single, statistic},
      cell);
}

}  // namespace tabletop
