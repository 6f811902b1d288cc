// The parts of a rule that lead to its tail calls and choices, lowered to steps. Everything else in it is Code.
//
//   go(n) = r <- d6; if r == 1 then 0 else r + go(n - 1)
//
// becomes Entry -> Let(d6) -> Branch(r == 1), whose two ways on are Add(r) -> Call(n - 1), and End(0).
#pragma once

#include "code_lowering.hpp"

namespace dice {

struct Step {
  /// Beside each kind stand its `codes`, and then its `next` steps.
  enum class Kind : std::uint8_t {
    Entry,     // of a function; its body
    End,       // the result
    Call,      // the arguments; the callee's Entry
    Let,       // the value for the slots from `slot` on; the body
    Branch,    // a number from 0; the way on for each
    Add,       // the terms, with their signs in `ops`; what they are added to
    Multiply,  // the factor; what it multiplies
    Require,   // ; what must be 0 or 1
    Again,     // ; the first roll of a `given` whose condition has failed
    Choice,    // ; the options, each of which may be a Loop
    Loop,      // its values; a Loop or an option
  };

  Kind kind;
  Expr const* expr;  // that it came from
  Int scope;
  Demand demand;
  std::vector<Code> codes{};
  std::vector<Step const*> next{};
  std::vector<tabletop::Op> ops{};
  Int slot = 0;
  bool must_roll = true;                   // a Let's value. If not, it is used at most once, and is rolled there
  Definition const* function = nullptr;    // of an Entry
  std::vector<Int> live{};                 // the slots that matter from here on, rising. With them, it is a state
  Word number = 0;                         // among all the steps
  std::function<Step const*()> instead{};  // another way to take this step, should its codes fail

  /// The edge that RuleGame last made of an End.
  struct LatestEnd {
    Word result;
    std::uint32_t plain, label;
  };
  mutable LatestEnd latest_end{};
};

class StepLowering {
 public:
  explicit StepLowering(UsageAnalysis& analysis) : analysis_{&analysis}, codes_{analysis} {}

  Step const& entry_of(Definition const& function, Demand demand);
  /// For a call with pools that have yet to be rolled, in these slots. It is the body, with those bound as `<-` would
  /// bind them. It is null if that would list them, as the caller then can.
  Step const* rolling_pools(Step const& entry, std::vector<Int> const& slots);
  Step const& operator[](Word number) const { return steps_[static_cast<std::size_t>(number)]; }

 private:
  /// Where an expression stands.
  struct Around {
    Int scope;
    Demand demand;
    Step const* again = nullptr;  // inside a `given`

    [[nodiscard]] Around with_names(Expr const& binder) const {
      return {scope + std::ssize(binder.binds), demand, again};
    }
    [[nodiscard]] Around as_total() const { return {scope, Demand::Total, again}; }
  };

  Step& add(Step::Kind kind, Expr const& expr, Around around, std::vector<Code> codes, std::vector<Step const*> next);
  Step& declare(Definition const& function, Demand demand);
  void lower_bodies();
  Step const* lower(Expr const& expr, Around around);
  Step const* lower_call(Expr const& call, Around around);
  Step const* lower_let(Expr const& let, Around around);
  Step* lower_hoisted(Expr const& let, Around around);
  Step& lower_plain_let(Expr const& let, Around around, Code value);
  Step const* lower_if(Expr const& expr, Around around);
  Step const* lower_logic(Expr const& expr, Around around);
  Step const* lower_sum(Expr const& sum, Around around, std::size_t end);
  Step const* lower_given(Expr const& given, Around around);
  Step const* lower_operand_of_logic(Expr const& operand, Around around);
  Step const* negated(Expr const& expr, Around around, Step const* step);
  /// The step is lowered only if it is ever needed.
  std::function<Step const*()> lazily(std::function<Step const*()> make);

  UsageAnalysis* analysis_;
  CodeLowering codes_;
  std::deque<Step> steps_;
  std::map<std::pair<Definition const*, Demand>, Step*> entries_;
  std::vector<Step*> without_body_;  // entries
  std::map<std::pair<Step const*, std::vector<Int>>, Step const*> rolling_pools_;
  std::deque<Expr> rewritten_;  // trees that were made here
};

}  // namespace dice
