#include "fold_program.hpp"

#include <cmath>
#include <numeric>

namespace tabletop::detail {

namespace {

using Register = FoldProgram::Register;
using Instruction = FoldProgram::Instruction;

bool is_associative(Operator op) {
  return op == Operator::Add || op == Operator::Min || op == Operator::Max || op == Operator::And || op == Operator::Or;
}

class Scheduler {
 public:
  Scheduler(Formula const& formula, std::span<Formula::Id const> answers, FoldProgram& program)
      : formula_{&formula},
        program_{&program},
        uses_(formula.nodes().size()),
        terms_(formula.nodes().size()),
        is_merged_(formula.nodes().size()),
        registers_(formula.nodes().size()) {
    charge(price::allocate * real(uses_.size()));
    for (Formula::Id const answer : answers) ++uses_[answer];
    for (std::size_t node = uses_.size(); node-- > 0;) {
      for (Formula::Id const operand : formula.nodes()[node].operands) uses_[operand] += uses_[node] > 0 ? 1U : 0U;
    }
    for (std::size_t node = uses_.size(); node-- > 0;) {
      if (uses_[node] > 0 && !is_merged_[node]) find_terms(static_cast<Formula::Id>(node));
    }
  }

  void order_stages(Interleaving interleaving) {
    std::vector<Signature> signatures(uses_.size());
    for (std::size_t node = 0; node < uses_.size(); ++node) {
      auto const is_given = [&](Term term) { return formula_->nodes()[term.node].op <= Operator::Input; };
      bool const is_sum = formula_->nodes()[node].op == Operator::Add && std::ranges::all_of(terms_[node], is_given);
      for (auto const& [term, factor] : terms_[node]) {
        if (formula_->nodes()[term].op == Operator::Input) {
          signatures[term].emplace_back(node, is_sum ? factor : failed);
        }
      }
    }
    std::vector<Counted> all;
    for (std::size_t source = 0; source < formula_->sources().size(); ++source) {
      std::ranges::move(stages_of(source, signatures), std::back_inserter(all));
    }
    if (interleaving == Interleaving::ByFace) merge_by_face(all);
    for (auto& [stage, nodes, place] : all) {
      Interval bounds{0, 0};
      for (Formula::Id const node : nodes) bounds.high += formula_->nodes()[node].bounds.high;
      bounds.high = std::min(bounds.high, formula_->nodes()[formula_->sources()[stage.source].size].bounds.high);
      stage.count =
          emit({.op = Operator::Input, .number = 0, .operands = {}, .bounds = bounds}, program_->stages.size() + 1);
      // One face stands for all that are alike, and the others for none.
      for (Formula::Id const node : nodes) registers_[node] = node == nodes.front() ? stage.count : constant(0);
      program_->stages.push_back(std::move(stage));
    }
  }

  void emit_all() {
    for (std::size_t id = 0; id < uses_.size(); ++id) {
      Formula::Node const& node = formula_->nodes()[id];
      if (uses_[id] == 0 || is_merged_[id] || registers_[id]) continue;
      if (is_associative(node.op)) {
        registers_[id] = emit_chain(node.op, terms_[id]);
        continue;
      }
      Instruction instruction{.op = node.op, .number = node.number, .operands = {}, .bounds = node.bounds};
      for (Formula::Id const operand : node.operands) instruction.operands.push_back(register_of(operand));
      registers_[id] = emit(std::move(instruction));
      if (node.op == Operator::Input) program_->inputs.emplace(id, register_of(static_cast<Formula::Id>(id)));
    }
  }

  [[nodiscard]] Register register_of(Formula::Id node) const { return registers_[node].value(); }

 private:
  struct Term {
    Formula::Id node;
    Int factor;
  };
  /// The nodes that use a face's count, each with its factor if it is a sum of counts, and otherwise `failed`.
  using Signature = std::vector<std::pair<std::size_t, Int>>;
  struct Counted {
    FoldProgram::Stage stage;
    std::vector<Formula::Id> nodes;
    Int place;  // the face at which its turn comes
  };

  /// An operand of the same operator that nothing else uses is merged into this node.
  void find_terms(Formula::Id root) {
    Operator const op = formula_->nodes()[root].op;
    for (std::vector<Term> open{{root, 1}}; !open.empty();) {
      auto const [id, factor] = open.back();
      open.pop_back();
      Formula::Node const& node = formula_->nodes()[id];
      Int const scaled = op == Operator::Add ? value_of(Operator::Multiply, 0, factor, node.number, 0) : 1;
      bool const merges = is_associative(op) && node.op == op && uses_[id] == 1 && scaled != failed;
      if (id != root && !merges) {
        terms_[root].push_back({id, factor});
        continue;
      }
      is_merged_[id] = id != root;
      for (std::size_t at = 0; at < node.operands.size(); ++at) {
        open.push_back({node.operands[at], at == 1 ? scaled : factor});
      }
    }
  }

  /// If a pool's counts are only added up, the order of its faces is free. Those that count alike are then one stage,
  /// and those that add to the most sums come last. A pool that nothing looks at has no stages.
  [[nodiscard]] std::vector<Counted> stages_of(std::size_t source, std::vector<Signature> const& signatures) const {
    auto counts = formula_->sources()[source].counts;
    if (std::ranges::all_of(counts, [&](auto const& count) { return uses_[count.second] == 0; })) return {};
    if (!formula_->is_from_top()) std::ranges::reverse(counts);
    bool const is_free = std::ranges::all_of(counts, [&](auto const& count) {
      Signature const& users = signatures[count.second];
      return users.size() == uses_[count.second] &&
             std::ranges::count(users, failed, &Signature::value_type::second) == 0;
    });
    std::vector<Counted> stages;
    std::map<Signature, std::size_t> alike;
    for (auto const& [face, node] : counts) {
      std::size_t const place =
          is_free ? alike.try_emplace(signatures[node], stages.size()).first->second : stages.size();
      if (place == stages.size()) stages.push_back({{source, {}, 0}, {}, face});
      stages[place].stage.faces.push_back(face);
      stages[place].nodes.push_back(node);
    }
    auto const sums = [&](Counted const& stage) { return signatures[stage.nodes.front()].size(); };
    if (is_free && !is_coupled()) std::ranges::stable_sort(stages, {}, sums);
    return stages;
  }

  /// With several pools, a face's counts may meet in one sum, and so are best kept near each other.
  [[nodiscard]] bool is_coupled() const { return formula_->sources().size() > 1; }

  void merge_by_face(std::vector<Counted>& all) const {
    if (!is_coupled()) return;
    bool const from_top = formula_->is_from_top();
    std::ranges::stable_sort(
        all, [&](auto const& a, auto const& b) { return from_top ? a.place > b.place : a.place < b.place; });
  }

  Register constant(Int value) {
    return emit({.op = Operator::Constant, .number = value, .operands = {}, .bounds = {value, value}});
  }

  Register emit(Instruction instruction, std::size_t stage = 0) {
    charge(price::allocate);
    auto& instructions = program_->instructions;
    instruction.stage = stage;
    for (Register const operand : instruction.operands) {
      instruction.stage = std::max(instruction.stage, instructions[operand].stage);
    }
    instructions.push_back(std::move(instruction));
    return static_cast<Register>(instructions.size() - 1);
  }

  Register emit_chain(Operator op, std::vector<Term> terms) {
    auto const& instructions = program_->instructions;
    std::ranges::stable_sort(terms, {}, [&](Term term) { return instructions[register_of(term.node)].stage; });
    std::optional<Register> so_far;
    if (op == Operator::Add && terms.front().factor != 1) so_far = constant(0);
    for (std::size_t next = 0; auto const& [node, factor] : terms) {
      ++next;
      Register const term = register_of(node);
      if (so_far && op == Operator::Add && instructions[term].bounds.low == 0 && instructions[term].bounds.high == 0) {
        continue;
      }
      if (!so_far) {
        so_far = term;
        continue;
      }
      Interval const bounds = interval_of(op, factor, instructions[*so_far].bounds, instructions[term].bounds, {});
      // A number that is only scaled or shifted would be live twice over if that were done ahead of the next term.
      bool const is_alone =
          instructions[*so_far].op == Operator::Constant && op == Operator::Add && next < terms.size();
      std::size_t const stage = is_alone ? instructions[register_of(terms[next].node)].stage : 0;
      so_far = emit({.op = op, .number = factor, .operands = {*so_far, term}, .bounds = bounds}, stage);
    }
    return so_far.value();
  }

  Formula const* formula_;
  FoldProgram* program_;
  std::vector<std::size_t> uses_;
  std::vector<std::vector<Term>> terms_;  // the operands of each node, with those of the nodes that were merged into it
  std::vector<bool> is_merged_;
  std::vector<std::optional<Register>> registers_;
};

void sort_by_stage(FoldProgram& program) {
  std::vector<Register> order(program.instructions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Register at) { return program.instructions[at].stage; });
  std::vector<Register> places(order.size());
  std::vector<Instruction> sorted;
  sorted.reserve(order.size());
  program.stage_ends.resize(program.stages.size() + 1);
  for (Register const at : order) {
    places[at] = static_cast<Register>(sorted.size());
    Instruction& instruction = sorted.emplace_back(std::move(program.instructions[at]));
    for (Register& operand : instruction.operands) operand = places[operand];
    program.stage_ends[instruction.stage] = sorted.size();
  }
  program.instructions = std::move(sorted);
  for (Register& output : program.outputs) output = places[output];
  for (auto& stage : program.stages) stage.count = places[stage.count];
  for (auto& [node, input] : program.inputs) input = places[input];
}

/// The values of an operand that can be told apart, given those of the result. `x < 0` needs only -1 and 0, and a sum
/// that is past a threshold by more than its later terms can take away need not be known any better.
Interval what_matters(Instruction const& user, std::size_t operand, std::span<Instruction const> all) {
  Interval const result = user.matters;
  Interval const other = all[user.operands[operand == 0 ? user.operands.size() - 1 : 0]].bounds;
  auto const less = [](Int a, Int b, Int otherwise) {
    return a == failed || __builtin_sub_overflow(a, b, &a) ? otherwise : a;
  };
  switch (user.op) {
    case Operator::IsNegative: return {-1, 0};
    case Operator::IsZero: return {-1, 1};
    case Operator::Min: return {std::min(result.low, other.high), std::min(result.high, other.high)};
    case Operator::Max: return {std::max(result.low, other.low), std::max(result.high, other.low)};
    case Operator::Select: return operand == 0 ? Interval{} : result;
    case Operator::Add: {
      Interval const rest = operand == 0 ? interval_of(Operator::Add, user.number, {0, 0}, other, {}) : other;
      if (rest.low == failed || result.low == failed) return {};
      Interval const own{less(result.low, rest.high, failed), less(result.high, rest.low, failed)};
      if (own.low == failed || own.high == failed || user.number == 0) return {};
      if (operand == 0) return own;
      auto const [low, high] = user.number > 0 ? own : Interval{own.high, own.low};
      return {floor_divide(low, user.number), ceil_divide(high, user.number)};
    }
    default: return {};
  }
}

void find_what_matters(FoldProgram& program) {
  for (Register const output : program.outputs) program.instructions[output].matters = {};
  for (Instruction& user : std::views::reverse(program.instructions)) {
    auto const [low, high] = user.bounds;
    if (user.matters.low > user.matters.high) user.matters = {low, low};  // nothing uses it
    user.matters = {std::clamp(user.matters.low, low, high), std::clamp(user.matters.high, low, high)};
    for (std::size_t operand = 0; operand < user.operands.size(); ++operand) {
      Interval const more = what_matters(user, operand, program.instructions);
      Interval& matters = program.instructions[user.operands[operand]].matters;
      matters = {std::min(matters.low, more.low), std::max(matters.high, more.high)};
    }
  }
}

/// A walk from the top counts dice that differ only in size as one heap, and any others each as a heap of their own.
double ways_to_be_left(Formula::Source const& source, bool from_top) {
  DiceGroups const& groups = source.cases.max();
  if (from_top && are_nested(groups)) return real(size_of(groups)) + 1;
  double ways = 1;
  for (LikeDice const& group : groups) ways *= group.showing.is_certain() ? 1 : real(group.count) + 1;
  return ways;
}

void find_live(FoldProgram& program) {
  std::vector<std::size_t> needed_until(program.instructions.size());
  for (Instruction const& user : program.instructions) {
    for (Register const operand : user.operands) needed_until[operand] = user.stage;
  }
  for (Register const output : program.outputs) needed_until[output] = program.stages.size() + 1;
  program.live.resize(program.stages.size() + 1);
  for (Register at = 0; at < program.instructions.size(); ++at) {
    Instruction const& instruction = program.instructions[at];
    if (instruction.op == Operator::Constant) continue;
    for (std::size_t stage = instruction.stage; stage < needed_until[at]; ++stage) {
      charge(price::scan);
      program.live[stage].push_back(at);
    }
  }
}

}  // namespace

FoldProgram::FoldProgram(Formula const& formula, std::span<Formula::Id const> answers, Interleaving interleaving) {
  Scheduler scheduler{formula, answers, *this};
  scheduler.order_stages(interleaving);
  scheduler.emit_all();
  for (Formula::Id const answer : answers) outputs.push_back(scheduler.register_of(answer));
  sort_by_stage(*this);
  find_what_matters(*this);
  find_live(*this);
}

/// Each stage has its states, times the numbers of dice that the pools which are under way may have left. Both come
/// from bounds, and so only their logarithms mean much.
double FoldProgram::work(Formula const& formula) const {
  std::vector<std::size_t> stages_left(formula.sources().size());
  for (Stage const& stage : stages) ++stages_left[stage.source];
  std::vector<double> ways;
  for (Formula::Source const& source : formula.sources()) {
    ways.push_back(ways_to_be_left(source, formula.is_from_top()));
  }
  std::vector<double> dice_left(stages_left.size(), 1);
  double work = 0;
  for (std::size_t at = 0; at < stages.size(); ++at) {
    std::size_t const source = stages[at].source;
    double const dice = ways[source];
    double states = dice * std::reduce(dice_left.begin(), dice_left.end(), 1.0, std::multiplies{});
    for (Register const slot : live[at]) {
      auto const [low, high] = instructions[slot].matters;
      states *= low == failed ? dice : real(high) - real(low) + 1;
    }
    work += states;
    dice_left[source] = --stages_left[source] > 0 ? dice : 1;
  }
  return work;
}

}  // namespace tabletop::detail
