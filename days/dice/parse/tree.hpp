// The syntax tree of the dice language.
#pragma once

#include <map>

#include "builtin.hpp"
#include "language/ambiguity.hpp"
#include "language/decimal.hpp"
#include "language/sweep.hpp"
#include "words.hpp"

namespace dice {

using tabletop::Int;
using tabletop::Op;
using tabletop::Place;

/// Beside each kind stands what its `args` are.
enum class NodeKind : std::uint8_t {
  Number,
  Decimal,  // or a percentage. No roll has one, but for a weight
  Quoted,   // a name that is an outcome, such as "hit"
  Tuple,    // its places
  Local,    // a parameter, or a name bound by `<-` or by a loop
  Global,   // a recipe or a name of a sweep
  Call,     // the arguments
  Builtin,  // the arguments
  Sum,      // the operands, with `ops` between them, as for the next four
  Product,  //
  Join,     //
  Compare,  //
  Logic,    //
  Prefix,   // these six are as language/expressions.hpp says
  In,
  If,
  Table,
  List,
  Range,
  Contains,   // a face, and the pool that may show it
  Let,        // the roll, the body
  Given,      // the `<-` rolls that are made again, with a Check as their body
  Check,      // the condition of a `given`, and the value where it holds
  Loop,       // its values as a List, a pool or a call of subsets; and its term, which may be a Loop or a Filter
  Filter,     // the condition of a loop's `if`, and the term
  Dice,       // the count, the die
  Sides,      // how many faces, from 1
  ZeroSides,  // the same, from 0
  Weighted,   // a weight, and the face or the Range that has it
  Members,    // the totals between braces
  Modified,   // the pool, then its modifiers
  Modifier,   // its number or its tests
  Test,       // the number that a die is held against, by `ops[0]`; or else a List
};

/// Local or swept names by their places, one bit each. The last bit stands for any name from the 64th on.
using NameSet = std::uint64_t;

inline constexpr NameSet late_names = NameSet{1} << 63U;

constexpr NameSet name_at(std::integral auto place) { return place < 63 ? NameSet{1} << place : late_names; }

/// What an expression may be, as far as can be told before anything is rolled.
struct Traits {
  bool random = false;  // even once every name around it has been rolled
  bool large = false;   // outside -1 to 1, unlike a condition
  bool tuple = false;
  bool pool = false;  // of several dice
  bool endless = false;
  bool recurs = false;  // it leads to a definition that leads to itself

  bool operator==(Traits const&) const = default;
};

struct Definition;

struct Expr {
  Expr(NodeKind what, Place where) : kind{what}, place{where} {}
  Expr(Int literal, Place where) : kind{NodeKind::Number}, place{where}, number{literal} {}

  static NodeKind kind_of(Op op) {
    if (is_logic(op)) return NodeKind::Logic;
    if (is_comparison(op)) return NodeKind::Compare;
    if (op == Op::Join) return NodeKind::Join;
    return op == Op::Add || op == Op::Subtract ? NodeKind::Sum : NodeKind::Product;
  }

  // Whether it is a call of a built-in function whose row says so.
  [[nodiscard]] bool is(Takes takes) const { return builtin != nullptr && builtin->takes == takes; }
  [[nodiscard]] bool is(Gives gives) const { return builtin != nullptr && builtin->gives == gives; }
  [[nodiscard]] bool is(Op op) const { return builtin != nullptr && builtin->op == op; }
  [[nodiscard]] bool is_question() const { return builtin != nullptr && builtin->is_question(); }
  [[nodiscard]] bool keeps_extremes() const { return is(Takes::Dice) && (is(Op::Max) || is(Op::Min)); }
  [[nodiscard]] bool looks_at_dice_of(std::size_t index) const {
    return builtin != nullptr && builtin->looks_at_dice_of(index);
  }

  [[nodiscard]] bool bracketed() const { return extent.bracketed(); }
  [[nodiscard]] bool is_loop_over() const { return args.size() == 1 && args[0].kind == NodeKind::Loop; }

  [[nodiscard]] bool compares() const { return kind == NodeKind::Compare || kind == NodeKind::In; }

  /// Whether it means something only as a part of what is around it, as a modifier or the `d6` of `2d6` does.
  [[nodiscard]] bool is_piece() const {
    switch (kind) {
      case NodeKind::List:
      case NodeKind::Range:
      case NodeKind::Check:
      case NodeKind::Loop:
      case NodeKind::Filter:
      case NodeKind::Sides:
      case NodeKind::ZeroSides:
      case NodeKind::Weighted:
      case NodeKind::Modifier:
      case NodeKind::Test: return true;
      default: return is(Gives::Subsets);
    }
  }
  /// Whether it is one of the operations that a question may apply to figures.
  [[nodiscard]] bool can_join_figures() const {
    return kind == NodeKind::Sum || kind == NodeKind::Product || kind == NodeKind::Prefix || kind == NodeKind::Compare;
  }

  /// Whether it is a figure, or such arithmetic on one.
  [[nodiscard]] bool has_figure() const {
    return is(Gives::Figure) || (can_join_figures() && std::ranges::any_of(args, &Expr::has_figure));
  }

  /// Whether it is a decimal, or such arithmetic on one.
  [[nodiscard]] bool has_decimal() const {
    return kind == NodeKind::Decimal || (can_join_figures() && std::ranges::any_of(args, &Expr::has_decimal));
  }

  /// Whether this argument is a result of an `if` or a table, of which only one is rolled.
  [[nodiscard]] bool is_branch(std::size_t index) const {
    if (kind == NodeKind::Table) return index > 0 && index % 2 == 0;
    return kind == NodeKind::If && (index % 2 == 1 || index + 1 == args.size());
  }

  /// Of a table. Rows are counted from 0.
  [[nodiscard]] Expr const& result_of_row(Int row) const { return args[static_cast<std::size_t>(2 * row + 2)]; }
  /// Whether the expression's value is that of this argument, at most negated, multiplied and added to.
  [[nodiscard]] bool passes_on(std::size_t index) const {
    switch (kind) {
      case NodeKind::Let:
      case NodeKind::Given:
      case NodeKind::Check:
      case NodeKind::Loop:
      case NodeKind::Filter:
      case NodeKind::Logic: return index + 1 == args.size();
      case NodeKind::Sum:
      case NodeKind::Prefix: return true;
      case NodeKind::Product:
        return index == 0 && ops.size() == 1 && ops[0] == Op::Multiply && !args[1].traits.random &&
               !args[1].traits.tuple;
      default: return is_branch(index) || is(Takes::Options);
    }
  }
  /// `3` or `-3`.
  [[nodiscard]] std::optional<Int> written_number() const {
    if (kind == NodeKind::Prefix && ops[0] == Op::Subtract && args[0].kind == NodeKind::Number) return -args[0].number;
    return kind == NodeKind::Number ? std::optional{number} : std::nullopt;
  }

  /// `1/6 + 2`.
  [[nodiscard]] bool is_written_arithmetic() const {
    return kind == NodeKind::Number || kind == NodeKind::Decimal ||
           (can_join_figures() && kind != NodeKind::Compare && std::ranges::all_of(args, &Expr::is_written_arithmetic));
  }

  /// From the lowest face of a die to its highest, if they are written as numbers.
  [[nodiscard]] std::optional<tabletop::Condition> written_faces() const {
    if (auto const face = written_number()) return tabletop::exactly(*face);
    if (kind == NodeKind::Sides || kind == NodeKind::ZeroSides) {
      Int const low = kind == NodeKind::Sides ? 1 : 0;
      return args[0].kind == NodeKind::Number ? std::optional{tabletop::between(low, args[0].number - 1 + low)}
                                              : std::nullopt;
    }
    if (kind == NodeKind::Weighted) return args[1].written_faces();
    if (kind != NodeKind::List && kind != NodeKind::Range) return std::nullopt;
    auto all = args[0].written_faces();
    for (Expr const& arg : args) {
      auto const some = arg.written_faces();
      if (!some || !all) return std::nullopt;
      all = tabletop::between(std::min(all->low, some->low), std::max(all->high, some->high));
    }
    return all;
  }

  /// `d1`, which after a bracket is easily meant as "drop one".
  [[nodiscard]] bool is_d1() const {
    return kind == NodeKind::Sides && args[0].kind == NodeKind::Number && args[0].number == 1 && !args[0].bracketed();
  }

  /// `2d6`, whether or not modifiers follow it. Otherwise null.
  [[nodiscard]] Expr const* plain_dice() const {
    Expr const& pool = kind == NodeKind::Modified ? args.front() : *this;
    return pool.kind == NodeKind::Dice ? &pool : nullptr;
  }

  [[nodiscard]] bool counts_successes() const {
    return kind == NodeKind::Modified && args.back().modifier == Modifier::Successes;
  }

  /// As a whole question, this compares distributions.
  [[nodiscard]] bool is_equality() const {
    return kind == NodeKind::Compare && !bracketed() && ops.size() == 1 &&
           (ops[0] == Op::Equal || ops[0] == Op::Unequal);
  }

  NodeKind kind;
  Traits traits;
  bool reusable = false;    // it is evaluated more often than the names that it needs change
  bool is_hoisted = false;  // it is part of a copy that hoisting.hpp has made
  bool is_recipe = false;   // a Local that is a `die` parameter
  bool is_step = false;     // it gives its definition's result, and is or leads on to a choice or a rule's tail call
  bool leads_back = false;  // it is a step, and such a call can come back to its definition
  NameSet needs = 0;        // if it is reusable, the local names from around it that it mentions
  NameSet places_read = ~NameSet{0};  // of a tuple that a Let takes apart, those that the rest mentions
  Place place;
  tabletop::Extent extent;      // empty for what is only implied, as the count of d6 is
  Int number = 0;               // of a Number
  tabletop::Decimal decimal{};  // of a Decimal
  Int code = 0;                 // of a Quoted: its place among the names of the present question
  Int slot = 0;  // of a Local, Let or Loop: the place of its first name among the local names, the outermost first
  Definition const* definition = nullptr;  // of a Call or Global, as the names now stand, if it suits that use
  Builtin const* builtin = nullptr;        // of a Builtin
  Modifier modifier{};                     // of a Modifier
  std::string name;
  std::vector<std::string> binds;          // of a Let or a Loop: the names that its last argument may use
  std::vector<tabletop::Extent> declared;  // where each of those is written
  std::vector<Expr> args;
  std::vector<tabletop::OpToken> ops;
};

struct Parameter {
  std::string name;
  bool recipe;  // marked `die`, so not rolled at the call
  tabletop::Extent declared{};
};

struct Definition {
  std::string name;
  tabletop::Extent declared;
  std::optional<std::vector<Parameter>> parameters;  // a recipe has no list
  Expr body;
  bool recurs = false;   // it leads to a definition that leads to itself, as the names now stand
  bool chooses = false;  // it leads to a choice
  bool is_rule = false;  // it is a function with a tail call that can lead back to it
};

using Loop = tabletop::SweptName<Expr>;

struct Question {
  std::string label;
  Expr body;
  std::vector<Loop> loops;
  bool has_own_label = false;  // and not just its text
  bool is_figure = false;      // its answer is one fraction, or a comparison of two
  bool rerolls_named_dice =
      false;  // so a die that has been rolled is more than its face: it is rolled anew as its kind
};

/// What a name stands for, with the text that its tree points into. A line that failed leaves no definition.
struct Meaning {
  std::shared_ptr<tabletop::Passage const> text;
  std::optional<Definition> definition;
  Int order = 0;             // how many definitions came before it
  bool is_function = false;  // or was meant to be
};

using Names = std::map<std::string, Meaning, std::less<>>;

}  // namespace dice
