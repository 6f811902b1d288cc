#include "evaluator.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

/// Gives equal values the same register (value numbering).
class Evaluator::Assembler {
 public:
  explicit Assembler(Evaluator& machine) : machine_{&machine} {}

  /// All of these come before any program, so that the scores stand side by side.
  void add_scores(Formula const& formula) {
    for (Formula::Score const& cell : formula.cells) register_of(points_of(cell, formula), cell.start);
  }

  void add_program(Formula const& formula) {
    Program program{&formula, {}, {}, {}, Values(formula.results.size()), !formula.faults.empty()};
    std::vector<Register> cells;
    cells.reserve(formula.cells.size());
    for (Formula::Score const& cell : formula.cells) cells.push_back(register_of(points_of(cell, formula), cell.start));
    read_.clear();
    computed_.clear();
    for (Formula::Reading const& reading : formula.readings) cells[reading.cell] = read(reading, program);
    for (Formula::Action const& action : formula.actions) {
      Register const a = cells[action.cell];
      Register const b = action.others.empty() ? register_of({}, action.constant) : cells[action.others.front()];
      if (action.kind == Formula::Action::Kind::Order) {
        cells[action.cell] = compute({false, Op::Max, 0, a, b, b, &greater}, program);
        cells[action.others.front()] = compute({false, Op::Min, 0, a, b, b, &lesser}, program);
      } else {
        bool const chooses = action.kind == Formula::Action::Kind::Choose;
        cells[action.cell] =
            compute({chooses, action.op, 0, a, b, chooses ? cells[action.others.back()] : b, &action}, program);
      }
    }
    for (std::size_t const cell : formula.results) program.outputs.push_back(cells[cell]);
    program.work += 1 + program.instructions.size() + program.outputs.size();
    machine_->programs_.push_back(std::move(program));
  }

  void add_effects() {
    std::map<Area, std::vector<std::vector<std::pair<Register, Int>>>> entries;  // by area, and then by kind
    for (auto const& [score, target] : scores_) {
      for (auto const& [where, each] : score.first) {
        entries.try_emplace(where.first, machine_->cards_.size())
            .first->second[where.second]
            .emplace_back(target, each);
      }
    }
    Register const spare = fresh(0);
    for (auto& [area, by_kind] : entries) {
      Effects& effects = effects_of(area);
      for (auto const& own : by_kind) effects.width = std::max(effects.width, own.size());
      cost::scan(4 * effects.width * by_kind.size());
      for (auto& own : by_kind) {
        own.resize(effects.width, {spare, 0});
        effects.points.insert(effects.points.end(), own.begin(), own.end());
      }
    }
  }

 private:
  using Points = std::map<std::pair<Area, std::size_t>, Int>;

  inline static Formula::Action const greater{Formula::Action::Kind::Apply, Op::Max};
  inline static Formula::Action const lesser{Formula::Action::Kind::Apply, Op::Min};

  [[nodiscard]] Points points_of(Formula::Score const& cell, Formula const& formula) const {
    Points points;
    auto const add = [&](std::size_t holding, std::size_t kind, Int each) {
      for (Area const area : formula.holdings[holding].areas) {
        points[{area, kind}] = checked_add(points[{area, kind}], each);
      }
    };
    for (auto const& [where, each] : cell.points) add(where.first, where.second, each);
    for (auto const& [holding, each] : cell.for_any_card) {
      for (std::size_t kind = 0; kind < machine_->cards_.size(); ++kind) add(holding, kind, each);
    }
    cost::allocate(1 + points.size());
    return points;
  }

  Register fresh(Int value) {
    machine_->registers_.push_back(value);
    return static_cast<Register>(machine_->registers_.size() - 1);
  }

  Register register_of(Points points, Int start) {
    auto const [known, is_new] = scores_.try_emplace({std::move(points), start});
    if (is_new) known->second = fresh(start);
    return known->second;
  }

  Effects& effects_of(Area area) {
    if (area >= machine_->effects_.size()) machine_->effects_.resize(area + 1);
    return machine_->effects_[area];
  }

  std::size_t watch_of(Formula const& formula, std::size_t watch) {
    auto const& areas = formula.holdings[formula.watches[watch].holding].areas;
    auto const [known, is_new] = watches_.try_emplace(areas, watches_.size());
    if (is_new) {
      machine_->faces_.emplace_back();
      for (Area const area : areas) effects_of(area).watches.push_back(known->second);
    }
    return known->second;
  }

  Register read(Formula::Reading const& reading, Program& program) {
    std::size_t const watch = watch_of(*program.formula, reading.watch);
    std::size_t const starter =
        reading.pattern == Pattern::Cribbage ? watch_of(*program.formula, reading.starter) : watch;
    auto const [known, is_new] = read_.try_emplace({reading.pattern, watch, starter, reading.wrong_size});
    if (!is_new) return known->second;
    bool const goes_through_cards = reading.pattern == Pattern::Poker || reading.pattern == Pattern::Strength ||
                                    reading.pattern == Pattern::Cribbage;
    program.work += goes_through_cards ? 30 : 3;
    known->second = fresh(0);
    program.readings.push_back({reading.pattern, known->second, watch, starter, reading.wrong_size});
    return known->second;
  }

  Register compute(Instruction next, Program& program) {
    cost::allocate();
    auto const [known, is_new] =
        computed_.try_emplace({next.chooses, next.op, next.a, next.b, next.otherwise, next.action->by_zero});
    if (is_new) {
      known->second = next.target = fresh(0);
      program.instructions.push_back(next);
    }
    return known->second;
  }

  Evaluator* machine_;
  std::map<std::pair<Points, Int>, Register> scores_;  // by their points and their start
  std::map<std::vector<Area>, std::size_t> watches_;

  // Of the present program.
  std::map<std::tuple<Pattern, std::size_t, std::size_t, Int>, Register> read_;
  std::map<std::tuple<bool, Op, Register, Register, Register, Int>, Register> computed_;
};

Evaluator::Evaluator(std::vector<Formula const*> const& formulas, Situation const& situation)
    : ace_{situation.ace}, ranking_{ranking_of(*situation.deck)} {
  for (DeckState::Stock const& kind : situation.deck->kinds()) {
    bool const has_face = situation.deck->is_playing_card(cards_.size()) && !kind.is_wild;
    cards_.push_back(has_face ? std::optional{kind.card} : std::nullopt);
  }
  Assembler assembler{*this};
  for (Formula const* const formula : formulas) assembler.add_scores(*formula);
  empty_scores_ = registers_;
  for (Formula const* const formula : formulas) assembler.add_program(*formula);
  assembler.add_effects();
}

void Evaluator::set(Position const& position) {
  std::ranges::copy(empty_scores_, registers_.begin());
  std::ranges::fill(faces_, Faces{});
  std::size_t work = empty_scores_.size() + 20 * faces_.size();
  for (auto const& [area, kind, count] : position) {
    if (area != area::deck) add(area, kind, count);
    work += work_of_card(area);
  }
  cost::scan(work);
  saved_scores_.assign(registers_.begin(), registers_.begin() + std::ssize(empty_scores_));
  saved_faces_ = faces_;
}

Int Evaluator::read(Reading const& reading) const {
  Faces const& hand = faces_[reading.watch];
  if (reading.pattern == Pattern::Cribbage) {
    Faces const& starter = faces_[reading.starter];
    return hand.size() == 4 && starter.size() == 1 ? hand.cribbage(starter) : reading.wrong_size;
  }
  return reading.wrong_size != 0 && hand.size() < 5 ? reading.wrong_size
                                                    : hand.value_of(reading.pattern, ace_, ranking_);
}

std::span<Int const> Evaluator::run(std::size_t formula) {
  Program& program = programs_[formula];
  Int* const values = registers_.data();
  run_readings(program);
  if (program.has_faults) {
    for (auto const& [chooses, op, target, a, b, otherwise, action] : program.instructions) {
      values[target] = program.formula->result_of(*action, values[a], values[b], values[otherwise]);
    }
  } else {
    run_instructions(program);
  }
  std::ranges::transform(program.outputs, program.results.begin(), [&](Register output) { return values[output]; });
  if (program.has_faults || program.formula->conditions > 0) program.formula->settle(program.results);
  return program.results;
}

std::span<Int const> Evaluator::run_with(std::span<Lot const> changes, std::size_t formula) {
  restore();
  for (auto const& [area, kind, count] : changes) {
    if (area != area::deck) add(area, kind, count);  // no question looks at the deck
  }
  return run(formula);
}

}  // namespace cards
