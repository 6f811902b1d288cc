// The fold of a joint roll: a walk whose step is a FoldProgram.
#include <tabletop/numbers/interner.hpp>

#include "fold_machine.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// The walk over one list of dice for each pool.
struct StagedPlan {
  Plan plan;
  std::vector<std::size_t> stage_of_kind;  // counted from 1
};

/// The dice are given the numbers of their stages as faces, and negated, so that a walk from the top takes them in order.
StagedPlan plan_of(FoldProgram const& program, std::span<DiceGroups const* const> dice) {
  std::vector<std::map<Int, Int>> stage_of(dice.size());
  for (Int stage = 1; auto const& [source, faces, count] : program.stages) {
    for (Int const face : faces) stage_of[source][face] = stage;
    ++stage;
  }
  std::vector<std::pair<std::size_t, Plan::Kind>> kinds;
  StagedPlan staged;
  for (std::size_t source = 0; source < dice.size(); ++source) {
    if (stage_of[source].empty()) continue;
    DiceGroups groups = *dice[source];
    for (LikeDice& group : groups) group.showing = group.showing.transform([&](Int face) { return -stage_of[source].at(face); });
    auto const nested = nested_faces(groups, true);
    auto const [plan, of_kind] = nested ? *nested : faces_of(groups, true);
    for (std::size_t kind = 0; kind < of_kind.size(); ++kind) {
      kinds.emplace_back(-of_kind[kind], plan.kinds[kind]).second.heap += staged.plan.heaps.size();
    }
    staged.plan.heaps.insert(staged.plan.heaps.end(), plan.heaps.begin(), plan.heaps.end());
  }
  std::ranges::stable_sort(kinds, {}, [](auto const& kind) { return kind.first; });
  for (auto& [stage, kind] : kinds) {
    staged.stage_of_kind.push_back(stage);
    staged.plan.kinds.push_back(std::move(kind));
  }
  return staged;
}

/// The states that a walk has reached at one kind. Each ends with the dice that the present stage has counted so far.
class FoldStates {
 public:
  /// With a machine, each new state is simplified by looking ahead.
  FoldStates(std::size_t stages, FoldMachine* looking_ahead) : stages_{stages}, machine_{looking_ahead} {}

  std::size_t number_of(std::vector<Int>& state) {
    charge(price::visit + price::scan * real(state.size()) + (states_.size() > 16'384 ? price::allocate : 0));
    std::size_t const number = states_.number_of(state);
    if (machine_ == nullptr) return number;
    if (number < simplest_.size()) return simplest_[number];
    simplest_.push_back(number);
    if (auto outputs = machine_->look_ahead(stages_, state)) {
      auto const [entry, is_new] = by_outputs_.try_emplace(std::move(*outputs), number);
      if (is_new) decided_[number] = &entry->first;
      return simplest_[number] = entry->second;
    }
    std::size_t const simpler = states_.number_of(state);
    if (simpler == simplest_.size()) simplest_.push_back(simpler);
    return simplest_[number] = simplest_[simpler];
  }

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] std::size_t stages() const { return stages_; }
  std::span<Int const> operator[](std::size_t number) const { return states_[static_cast<Interner::Number>(number)]; }
  /// Null unless no later stage can change the outputs.
  [[nodiscard]] std::vector<Int> const* decided(std::size_t number) const {
    auto const found = decided_.find(number);
    return found != decided_.end() ? found->second : nullptr;
  }

 private:
  std::size_t stages_;  // that have run
  FoldMachine* machine_;
  Interner states_;
  std::vector<std::size_t> simplest_;  // for each state, the one that stands for it
  std::map<std::vector<Int>, std::size_t> by_outputs_;
  FlatMap<std::size_t, std::vector<Int> const*> decided_;
};

class JointFold {
 public:
  JointFold(Formula& formula, FoldProgram const& program) : formula_{&formula}, program_{&program}, machine_{formula, program} {}

  Dist<std::vector<Int>> odds() {
    choose_dice(1, 1);
    return result_.finish();
  }

 private:
  /// Goes through the lists of dice that the pools can be.
  void choose_dice(BigInt const& weight, BigInt const& total) {
    check_stack();
    if (dice_.size() == formula_->sources().size()) return result_.add(walk_dice(), weight, total);
    Formula::Source const& source = formula_->sources()[dice_.size()];
    bool const is_needed = program_->inputs.contains(source.size) ||
                           std::ranges::count(program_->stages, dice_.size(), &FoldProgram::Stage::source) > 0;
    for (auto const& [dice, ways] : source.cases) {
      set_input(source.size, size_of(dice));
      dice_.push_back(&dice);
      choose_dice(is_needed ? times(weight, ways) : weight, is_needed ? times(total, source.cases.total()) : total);
      dice_.pop_back();
      if (!is_needed) break;
    }
  }

  void set_input(Formula::Id node, Int value) {
    if (auto const input = program_->inputs.find(node); input != program_->inputs.end()) known_from_start_[input->second] = value;
  }

  /// Goes through the outcomes of the totals, from this one on.
  void add_starts(std::size_t total, BigInt const& weight, FoldStates& states, std::vector<BigInt>& weights) {
    check_stack();
    if (total < formula_->totals().size()) {
      auto const& [node, roll] = formula_->totals()[total];
      if (!program_->inputs.contains(node)) return add_starts(total + 1, weight, states, weights);
      for (auto const& [outcome, ways] : roll) {
        set_input(node, outcome);
        add_starts(total + 1, times(weight, ways), states, weights);
      }
      return;
    }
    for (auto const& [input, value] : known_from_start_) machine_.set(input, value);
    machine_.run(0, 0);
    std::size_t const state = states.number_of(saved(0));
    weights.resize(states.size());
    add(weights[state], weight);
  }

  std::vector<Int>& saved(std::size_t stages) {
    state_.clear();
    machine_.save(stages, state_);
    state_.push_back(0);
    return state_;
  }

  /// Stages at which none of these dice can show a face count none.
  void skip(std::size_t from, std::size_t to) {
    for (std::size_t stage = from; stage < to; ++stage) machine_.set(program_->stages[stage].count, 0);
  }

  Dist<std::vector<Int>> walk_dice() {
    auto const [plan, stage_of_kind] = plan_of(*program_, dice_);
    auto reached = std::make_unique<FoldStates>(0, nullptr);
    std::vector<BigInt> weights;
    add_starts(0, 1, *reached, weights);
    Walk walk{plan, std::move(weights)};
    Builder<std::vector<Int>> ends;
    double unlooked = 0;  // the work for each state since the last look ahead
    for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
      std::size_t const stage = stage_of_kind[kind];
      bool const ends_stage = kind + 1 == plan.kinds.size() || stage_of_kind[kind + 1] != stage;
      // Looking ahead may gain nothing, so it is allowed no more work than the steps themselves have taken.
      unlooked += price::allocate * real(plan.heaps[plan.kinds[kind].heap] + 1);
      bool const looks = ends_stage && kind + 1 < plan.kinds.size() &&
                         unlooked >= 4 * real(program_->instructions.size() - program_->stage_ends[stage]);
      if (looks) unlooked = 0;
      auto next = std::make_unique<FoldStates>(ends_stage ? stage : reached->stages(), looks ? &machine_ : nullptr);
      walk.visit(kind);
      for (std::size_t state = 0; state < walk.size(); ++state) {
        if (auto const* const outputs = reached->decided(state)) {
          if (BigInt const weight = walk.finish(state); weight != 0) ends.add(*outputs, weight);
        } else {
          extend(walk, state, *reached, *next);
        }
      }
      reached = std::move(next);
    }
    for (std::size_t state = 0; BigInt const& weight : walk.weights()) {
      if (weight != 0) ends.add(outputs_of((*reached)[state], reached->stages()), weight);
      ++state;
    }
    return ends.finish();
  }

  void extend(Walk& walk, std::size_t state, FoldStates const& reached, FoldStates& next) {
    std::span<Int const> const values = reached[state];
    if (next.stages() == reached.stages()) {
      return walk.extend(state, [&](Int count) {
        state_.assign(values.begin(), values.end());
        state_.back() += count;
        return next.number_of(state_);
      });
    }
    machine_.load(reached.stages(), values);
    skip(reached.stages(), next.stages() - 1);
    double const work = 3 * real(program_->stage_ends[next.stages()] - program_->stage_ends[reached.stages()]);
    walk.extend(state, [&](Int count) {
      charge(work);
      machine_.set(program_->stages[next.stages() - 1].count, values.back() + count);
      machine_.run(reached.stages() + 1, next.stages());
      return next.number_of(saved(next.stages()));
    });
  }

  std::vector<Int> outputs_of(std::span<Int const> state, std::size_t stages) {
    machine_.load(stages, state);
    skip(stages, program_->stages.size());
    machine_.run(stages + 1, program_->stages.size());
    std::vector<Int> outputs = machine_.outputs();
    if (std::ranges::count(outputs, failed) > 0) throw std::domain_error{"an answer rests on arithmetic that fails"};
    return outputs;
  }

  Formula* formula_;
  FoldProgram const* program_;
  FoldMachine machine_;
  std::vector<DiceGroups const*> dice_;
  std::map<FoldProgram::Register, Int> known_from_start_;
  std::vector<Int> state_;  // kept, to save allocating it
  Mixture<std::vector<Int>> result_;
};

}  // namespace

Dist<std::vector<Int>> joint_odds(std::function<std::vector<JointNumber>(JointRoll&)> const& describe) {
  Operation const operation;
  std::deque<Formula> formulas;
  std::optional<FoldProgram> best;
  Formula* best_formula = nullptr;
  double least = HUGE_VAL;
  for (bool const from_top : {true, false}) {
    Formula& formula = formulas.emplace_back(from_top);
    JointRoll roll{formula};
    auto const node_of = [&](JointNumber answer) { return formula.node_of(answer); };
    std::vector<JointNumber> const numbers = describe(roll);
    if (numbers.empty()) return certain(std::vector<Int>{});
    auto const answers = numbers | ranges::views::transform(node_of) | ranges::to_vector;
    for (Interleaving const interleaving : {Interleaving::ByFace, Interleaving::ByPool}) {
      FoldProgram program{formula, answers, interleaving};
      double const work = program.work(formula);
      if (!best || work < least) {
        least = work;
        best = std::move(program);
        best_formula = &formula;
      }
      if (formula.sources().size() < 2) break;
    }
    if (least < price::allocate * real(formula.nodes().size())) break;  // no other order could repay describing it
  }
  return JointFold{*best_formula, best.value()}.odds();
}

}  // namespace tabletop
