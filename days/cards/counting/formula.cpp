#include "formula.hpp"

#include <tabletop/text.hpp>
#include <variant>

namespace cards {

using namespace tabletop;
using Op = Cell::Op;

namespace {

constexpr Int uncapped = std::numeric_limits<Int>::max();

/// Points for cards, plus a constant. Sums and multiples of these are more of the same, and so need only one cell.
struct Linear {
  std::map<std::size_t, Int> points;
  Int constant = 0;

  void add(Linear const& other, Int factor) {
    cost::allocate(other.points.size() + 1);
    constant = checked_add(constant, checked_multiply(other.constant, factor));
    for (auto const& [kind, each] : other.points) {
      points[kind] = checked_add(points[kind], checked_multiply(each, factor));
      if (points[kind] == 0) points.erase(kind);
    }
  }
};

/// A part of an expression: a sum of points, a pattern, or the place of its cell. The first two get their cell late,
/// once it is known how finely they are looked at: `land >= 3` need not count past 3.
using Operand = std::variant<Linear, Pattern, std::size_t>;

std::optional<Int> constant_in(Operand const& operand) {
  auto const* const linear = std::get_if<Linear>(&operand);
  return linear != nullptr && linear->points.empty() ? std::optional{linear->constant} : std::nullopt;
}

/// The relation with its sides swapped: `3 <= land` is `land >= 3`.
Relation mirrored(Relation relation) {
  switch (relation) {
    case Relation::Less: return Relation::Greater;
    case Relation::AtMost: return Relation::AtLeast;
    case Relation::AtLeast: return Relation::AtMost;
    case Relation::Greater: return Relation::Less;
    default: return relation;
  }
}

/// The patterns that may stand anywhere in an expression.
constexpr auto patterns_by_word = std::to_array<std::pair<std::string_view, Pattern>>({
    {"largest_set", Pattern::LargestSet},
    {"longest_run", Pattern::LongestRun},
    {"longest_suit", Pattern::LongestSuit},
    {"straight", Pattern::Straight},
    {"flush", Pattern::Flush},
});

class Compiler {
 public:
  Compiler(Table const& table, Int smallest_hand, Formula& formula)
      : table_{&table}, smallest_hand_{smallest_hand}, formula_{&formula} {}

  void ask(Expr const& expr) {
    if (asks_for(expr, "shape")) {
      formula_->shows = Formula::Shows::Shape;
      for (auto const p : {Pattern::LongestSuit, Pattern::Suit2, Pattern::Suit3, Pattern::Suit4}) show(p);
    } else if (asks_for(expr, "poker")) {
      formula_->shows = Formula::Shows::Poker;
      show(poker(expr));
    } else {
      Operand const result = operand(expr);
      if (is_condition(result)) formula_->shows = Formula::Shows::Chance;
      show(result);
    }
  }

  void show(Operand const& result) { formula_->results.push_back(cell_for(result)); }

  std::size_t condition(Expr const& expr) {
    Operand const value = operand(expr);
    return is_condition(value) ? cell_for(value) : compare(value, Relation::AtLeast, Linear{{}, 1});
  }

  void require_playing_cards(Place place, std::string_view what) const {
    if (table_->standard()) return;
    place.fail(fmt::format(
        "{} is a question about playing cards; ask about this deck's names, or write 'deck standard' first", what));
  }

 private:
  /// A custom deck may have a card of any name.
  [[nodiscard]] bool asks_for(Expr const& expr, std::string_view word) const {
    if (!expr.is_word(word) || table_->knows(word)) return false;
    require_playing_cards(expr.name.place, quote(word));
    return true;
  }

  [[nodiscard]] Pattern poker(Expr const& expr) const {
    if (smallest_hand_ < 5) {
      expr.name.place.fail(
          fmt::format("poker takes five cards or more, and this hand has {}; draw or hold more", smallest_hand_));
    }
    return Pattern::Poker;
  }

  static Linear category(Expr const& expr) {
    std::vector<std::string> const names{poker_names.begin(), poker_names.end()};
    auto const found = std::ranges::find(names, key_of(expr.name.text), key_of);
    if (expr.form == Expr::Form::Quoted && found != names.end()) return {{}, found - names.begin()};
    expr.name.place.fail(
        fmt::format("poker compares with a category in quotes, such as \"{}\"", nearest(expr.name.text, names)));
  }

  [[nodiscard]] bool is_condition(Operand const& operand) const {
    if (auto const* pattern = std::get_if<Pattern>(&operand)) {
      return *pattern == Pattern::Straight || *pattern == Pattern::Flush;
    }
    auto const* const cell = std::get_if<std::size_t>(&operand);
    if (cell == nullptr) return false;
    Op const op = formula_->cells[*cell].op;
    return op == Op::Test || op == Op::Compare || op == Op::And || op == Op::Or;
  }

  Operand operand(Expr const& expr) {
    cost::allocate(2);
    if (expr.form == Expr::Form::Number) return Linear{{}, expr.number};
    if (expr.args.empty()) return named(expr);
    std::string_view const symbol = expr.ops.front().symbol;
    if (symbol == "not") return compare(condition(expr.args[0]), Relation::Equal, Linear{});
    if (expr.form == Expr::Form::Prefix) return arithmetic(Linear{}, symbol, operand(expr.args[0]));

    bool const logical = symbol == "and" || symbol == "or";
    if (!logical && symbol != "+" && symbol != "-" && symbol != "*") return comparisons(expr);
    Operand result = logical ? condition(expr.args[0]) : operand(expr.args[0]);
    for (std::size_t i = 1; i < expr.args.size(); ++i) {
      result = logical ? add(Cell{symbol == "and" ? Op::And : Op::Or, {cell_for(result), condition(expr.args[i])}})
                       : arithmetic(std::move(result), expr.ops[i - 1].symbol, operand(expr.args[i]));
    }
    return result;
  }

  [[nodiscard]] Operand named(Expr const& expr) const {
    for (auto const& [word, pattern] : patterns_by_word) {
      if (asks_for(expr, word)) return pattern;
    }
    if (asks_for(expr, "shape")) {
      expr.name.place.fail("shape is not part of expressions; ask for it alone, or use longest_suit or a suit's name");
    }
    if (asks_for(expr, "poker")) {
      expr.name.place.fail("poker stands alone, or compares with a category, as in poker >= \"two pair\"");
    }
    Linear linear;
    auto const words = table_->standard() ? pattern_words() : std::vector<std::string>{};
    for (auto const kind : table_->members(expr.name, words)) linear.points[kind] = 1;
    return linear;
  }

  Operand arithmetic(Operand a, std::string_view symbol, Operand const& b) {
    auto* const left = std::get_if<Linear>(&a);
    auto const* const right = std::get_if<Linear>(&b);
    if (left != nullptr && right != nullptr && symbol != "*") {
      left->add(*right, symbol == "+" ? 1 : -1);
      return a;
    }
    if (left != nullptr && right != nullptr && (left->points.empty() || right->points.empty())) {
      Linear scaled;
      left->points.empty() ? scaled.add(*right, left->constant) : scaled.add(*left, right->constant);
      return scaled;
    }
    return add(
        Cell{symbol == "*" ? Op::Multiply : (symbol == "+" ? Op::Add : Op::Subtract), {cell_for(a), cell_for(b)}});
  }

  std::size_t comparisons(Expr const& expr) {
    std::optional<std::size_t> all;
    for (std::size_t i = 0; i < expr.ops.size(); ++i) {
      auto const side = [&](Expr const& own, Expr const& other) -> Operand {
        if (asks_for(other, "poker")) return category(own);
        return asks_for(own, "poker") ? poker(own) : operand(own);
      };
      Operand left = side(expr.args[i], expr.args[i + 1]);
      std::size_t const link =
          compare(std::move(left), relation_of(expr.ops[i].symbol), side(expr.args[i + 1], expr.args[i]));
      all = all ? add(Cell{Op::And, {*all, link}}) : link;
    }
    return all.value_or(0);
  }

  std::size_t compare(Operand a, Relation relation, Operand b) {
    if (constant_in(a) && !constant_in(b)) {
      std::swap(a, b);
      relation = mirrored(relation);
    }
    if (!constant_in(b) && std::holds_alternative<Linear>(a) && std::holds_alternative<Linear>(b)) {
      a = arithmetic(std::move(a), "-", std::exchange(b, Linear{}));
    }
    if (auto const target = constant_in(b)) {
      bool const settled_at_target = relation == Relation::AtLeast || relation == Relation::Less || *target == uncapped;
      Cell cell{Op::Test, {cell_for(a, *target + (settled_at_target ? 0 : 1))}};
      cell.test = where(relation, *target);
      return add(std::move(cell));
    }
    Cell cell{Op::Compare, {cell_for(a), cell_for(b)}};
    cell.relation = relation;
    return add(std::move(cell));
  }

  /// Values from `cap` up need not be told apart.
  std::size_t cell_for(Operand const& operand, Int cap = uncapped) {
    if (auto const* cell = std::get_if<std::size_t>(&operand)) return *cell;
    if (auto const* pattern = std::get_if<Pattern>(&operand)) {
      need(*pattern, cap);
      Cell cell{Op::Pattern};
      cell.pattern = *pattern;
      return add(std::move(cell));
    }
    auto const& [points, constant] = std::get<Linear>(operand);
    Cell cell{Op::Tally};
    cell.points = points;
    cell.start = constant;
    if (std::ranges::all_of(points, [](auto const& entry) { return entry.second > 0; })) cell.cap = cap;
    return add(std::move(cell));
  }

  void need(Pattern pattern, Int cap) {
    formula_->patterns.insert(pattern);
    Needs& needs = formula_->needs;
    auto const raise = [](Int& known, Int wanted) { known = std::max(known, wanted); };
    switch (pattern) {
      case Pattern::LargestSet: return raise(needs.set_cap, cap);
      case Pattern::LongestRun: return raise(needs.run_cap, cap);
      case Pattern::Straight: return raise(needs.run_cap, smallest_hand_ <= needs.ranks ? needs.ranks : 0);
      case Pattern::Flush: return raise(needs.suit_cap, 1);
      case Pattern::Poker: needs.poker = PokerWalk::First; return;
      default: return raise(needs.suit_cap, cap);
    }
  }

  std::size_t add(Cell cell) {
    formula_->memory.hold(cell, cell.points, cell.points);  // counting makes its own list of the points
    formula_->cells.push_back(std::move(cell));
    return formula_->cells.size() - 1;
  }

  Table const* table_;
  Int smallest_hand_;
  Formula* formula_;
};

}  // namespace

std::vector<std::string> pattern_words() {
  std::vector<std::string> words(patterns_by_word.size());
  std::ranges::transform(patterns_by_word, words.begin(), [](auto const& entry) { return entry.first; });
  words.insert(words.end(), {"poker", "shape"});
  return words;
}

Formula compile(std::optional<Question> const& question, Place place, Table const& table, Ace ace, Int smallest_hand) {
  Formula formula;
  formula.needs = {.ace = ace, .ranks = table.ranks()};
  Compiler compiler{table, smallest_hand, formula};
  if (!question) {
    compiler.require_playing_cards(place, "a draw with no ': question'");
    formula.shows = Formula::Shows::Result;
    compiler.show(Pattern::Straight);
    compiler.show(Pattern::Flush);
    return formula;
  }
  compiler.ask(question->asked);
  formula.conditional = question->given.has_value();
  if (question->given) compiler.show(compiler.condition(*question->given));
  return formula;
}

}  // namespace cards
