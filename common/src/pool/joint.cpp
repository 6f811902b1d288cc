// The fold of a joint roll: a walk whose step is a FoldProgram.
#include <tabletop/numbers/interner.hpp>

#include "fold_machine.hpp"
#include "fold_shortcuts.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// The walk over one list of dice for each pool.
struct StagedPlan {
  Plan plan;
  std::vector<std::size_t> stage_of_kind;  // counted from 1
};

/// The dice are given the numbers of their stages as faces, and negated, so that a walk from the top takes them
/// in order.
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
    for (LikeDice& group : groups) {
      group.showing = group.showing.transform([&](Int face) { return -stage_of[source].at(face); });
    }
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
  FoldStates(std::size_t stages, std::span<Shortcut const> shortcuts) : stages_{stages}, shortcuts_{shortcuts} {}

  std::size_t number_of(std::vector<Int>& state) {
    charge(price::visit + price::scan * real(state.size()) + (states_.size() > 16'384 ? price::allocate : 0));
    ++arrivals_;
    if (Shortcut const* const shortcut = shortcut_for(state)) {
      for (auto const& [place, value] : shortcut->resets) state[place] = value;
    }
    return states_.number_of(state);
  }

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] std::size_t arrivals() const { return arrivals_; }
  [[nodiscard]] std::size_t stages() const { return stages_; }
  std::span<Int const> operator[](std::size_t number) const { return states_[static_cast<Interner::Number>(number)]; }

  /// Whether no later stage can change the outputs.
  [[nodiscard]] bool is_final(std::size_t number) const {
    Shortcut const* const shortcut = shortcut_for((*this)[number]);
    return shortcut != nullptr && shortcut->is_final;
  }

 private:
  [[nodiscard]] Shortcut const* shortcut_for(std::span<Int const> state) const {
    auto const found =
        std::ranges::find_if(shortcuts_, [&](Shortcut const& each) { return state[each.place] == each.value; });
    return found != shortcuts_.end() ? &*found : nullptr;
  }

  std::size_t stages_;  // that have run
  std::span<Shortcut const> shortcuts_;
  std::size_t arrivals_ = 0;
  Interner states_;
};

class JointFold {
 public:
  JointFold(Formula& formula, FoldProgram const& program)
      : formula_{&formula}, program_{&program}, machine_{formula, program} {}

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
    if (auto const input = program_->inputs.find(node); input != program_->inputs.end()) {
      known_from_start_[input->second] = value;
    }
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

  /// There may be none, so finding them is allowed no more work than the steps themselves have taken.
  std::span<Shortcut const> shortcuts(std::size_t stage) {
    if (auto const known = shortcuts_.find(stage); known != shortcuts_.end()) return known->second;
    if (credit_ < price_of_shortcuts(*program_, stage)) return {};
    credit_ -= price_of_shortcuts(*program_, stage);
    return shortcuts_[stage] = shortcuts_after(*program_, stage);
  }

  Dist<std::vector<Int>> walk_dice() {
    auto const [plan, stage_of_kind] = plan_of(*program_, dice_);
    auto reached = std::make_unique<FoldStates>(0, std::span<Shortcut const>{});
    std::vector<BigInt> weights;
    add_starts(0, 1, *reached, weights);
    Walk walk{plan, std::move(weights)};
    Builder<std::vector<Int>> ends;
    for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
      std::size_t const stage = stage_of_kind[kind];
      bool const ends_stage = kind + 1 == plan.kinds.size() || stage_of_kind[kind + 1] != stage;
      auto next = ends_stage ? std::make_unique<FoldStates>(stage, shortcuts(stage))
                             : std::make_unique<FoldStates>(reached->stages(), std::span<Shortcut const>{});
      walk.visit(kind);
      for (std::size_t state = 0; state < walk.size(); ++state) {
        if (!reached->is_final(state)) {
          extend(walk, state, *reached, *next);
        } else if (BigInt const weight = walk.finish(state); weight != 0) {
          ends.add(outputs_of((*reached)[state], reached->stages()), weight);
        }
      }
      credit_ += 2 * price::allocate * real(next->arrivals());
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
    charge(3 * real(program_->instructions.size() - program_->stage_ends[stages]));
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
  std::vector<Int> state_;                                  // kept, to save allocating it
  std::map<std::size_t, std::vector<Shortcut>> shortcuts_;  // by stage
  double credit_ = 0;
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
    std::vector<JointNumber> numbers = describe(roll);
    if (numbers.empty()) return certain(std::vector<Int>{});
    for (JointNumber& number : numbers) number = select(roll.are_guesses_right_, number, 0);
    numbers.push_back(roll.are_guesses_right_);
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
  auto const without_last = [](std::vector<Int> answers) {
    answers.pop_back();
    return answers;
  };
  auto const is_guessed_right = [](std::vector<Int> const& answers) { return answers.back() == 1; };
  return JointFold{*best_formula, best.value()}.odds().given(is_guessed_right).transform(without_last);
}

}  // namespace tabletop
