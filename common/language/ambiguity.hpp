// Text that people mean in more than one way is an error, which offers a spelling for each meaning:
//
//   `10*4d4` is ambiguous; write `4d4 * 10` for one roll multiplied, or `pool(10, 4d4)` for so many rolls added up
//
// The spellings are made from the user's own text, and each can be pasted over the text that the error quotes first.
#pragma once

#include <span>
#include <vector>

#include "operators.hpp"

namespace tabletop {

/// The stretch of a passage that an expression was written in.
class Extent {
 public:
  Extent() = default;

  /// Spaces before `end` are left out.
  Extent(Place start, Place end);

  /// From the start of one to the end of another, with their brackets.
  Extent(Extent const& first, Extent const& last) : Extent{first.outer().start(), last.outer().end()} {}

  /// This extent, inside brackets that take up `outer`.
  [[nodiscard]] Extent within(Extent const& outer) const;
  [[nodiscard]] Extent outer() const { return {Place{passage_, outer_from_}, Place{passage_, outer_to_}}; }

  [[nodiscard]] bool empty() const { return from_ == to_; }
  [[nodiscard]] bool bracketed() const { return outer_from_ != from_; }
  [[nodiscard]] Place start() const { return {passage_, from_}; }
  [[nodiscard]] Place end() const { return {passage_, to_}; }

  /// As it was written, with and without any brackets around it all.
  [[nodiscard]] std::string text() const { return passage_->written(outer_from_, outer_to_); }
  [[nodiscard]] std::string bare() const { return passage_->written(from_, to_); }

  /// `bare`, with other text in place of some of its parts, which are given from left to right.
  [[nodiscard]] std::string replacing(std::vector<std::pair<Extent, std::string>> const& parts) const;

 private:
  Passage const* passage_ = nullptr;
  std::uint32_t from_ = 0, to_ = 0, outer_from_ = 0, outer_to_ = 0;
};

struct Offer {
  std::string spelling;
  std::string meaning;
  std::string line_before{};  // a setting or definition that the spelling needs
};

using Offers = std::vector<Offer>;

std::string ambiguity_message(Extent const& text, Offers const& offers, std::string_view problem);
[[noreturn]] void refuse_ambiguous(Extent const& text, Offers const& offers, std::string_view problem = "is ambiguous");

/// Runs every check on every node of a tree. A context is a node with what is around it, and `at` gives that of an
/// argument. The parts come before the whole, so that no spelling that is offered has ambiguous text inside it.
template <class Context, class Checks>
void check_each_node(Context const& node, Checks const& checks) {
  for (auto const& arg : node.expr.args) check_each_node(node.at(arg), checks);
  for (auto const check : checks) check(node);
}

/// The sign of a comparison of two sides, as it reads with this side first.
template <class Expr>
Op sign_from(Expr const& side, Expr const& comparison) {
  Op const written = comparison.ops.front().kind;
  return &side == comparison.args.data() ? written : mirrored(written);
}

/// `x in SET` for `x == ...` or its like, and the opposite for `!=`. A test that is `counted` takes no `not`.
Offer offer_membership(Extent const& x, Op symbol, std::string const& set, bool counted);

/// For the sides of a comparison or, with no operators, the members of a list. It fails at `6-8`, which looks like a
/// range, and at `x >= 9 <= 12`, whose second comparison is between the two numbers and not about `x`.
void refuse_false_ranges(Extent const& whole, std::vector<Extent> const& sides, std::span<OpToken const> ops,
                         bool counted = false);

}  // namespace tabletop
