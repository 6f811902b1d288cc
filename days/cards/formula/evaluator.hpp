// Formulas for cards that have really been dealt, as code for a register machine.
//
// Each score has a register, which is kept up to date as cards come and go, so no hand is ever gone through. What two
// parts of a formula have in common is worked out once.
#pragma once

#include "faces.hpp"
#include "formula.hpp"

namespace cards {

class Evaluator {
 public:
  /// It starts with no cards. The formulas must outlive it.
  Evaluator(std::vector<Formula const*> const& formulas, Situation const& situation);

  /// The count may be negative.
  void add(Area area, std::size_t kind, Int count) { add(area, std::array{kind}, count); }

  /// So many of each of these kinds.
  template <std::ranges::range Kinds>
  [[gnu::always_inline]] void add(Area area, Kinds const& kinds, Int count) {
    if (area >= effects_.size()) return;
    Effects const& effects = effects_[area];
    std::size_t const width = effects.width;
    Int* const values = registers_.data();
    for (std::size_t const kind : kinds) {
      auto const* const row = effects.points.data() + kind * width;
      for (std::size_t i = 0; i < width; ++i) {
        auto const [target, each] = row[i];
        values[target] = tabletop::checked_add(values[target], tabletop::checked_multiply(each, count));
      }
    }
    for (std::size_t const watch : effects.watches) {
      for (std::size_t const kind : kinds) {
        if (cards_[kind]) {
          faces_[watch].add(*cards_[kind], count);
        } else {
          faces_[watch].add_wild(count);
        }
      }
    }
  }

  void set(Position const& position);

  /// Goes back to the position that was last set.
  void restore() {
    std::ranges::copy(saved_scores_, registers_.begin());
    std::ranges::copy(saved_faces_, faces_.begin());
  }

  // Unless it watches faces, the scores are all that it knows of the cards.
  [[nodiscard]] bool watches_faces() const { return !faces_.empty(); }
  [[nodiscard]] std::span<Int const> scores() const { return std::span{registers_}.first(empty_scores_.size()); }
  void set_scores(std::span<Int const> scores) { std::ranges::copy(scores, registers_.begin()); }

  /// The results of one of the formulas, settled as it says. They last until that formula is run again.
  std::span<Int const> run(std::size_t formula);

  /// As `run`, for the first result of a formula that has no conditions.
  [[gnu::always_inline]] Int value(std::size_t formula) {
    Program const& program = programs_[formula];
    if (program.has_faults) return run(formula).front();
    run_readings(program);
    run_instructions(program);
    return registers_[program.outputs.front()];
  }

  /// As `run`, for the position that was last set, with some changes.
  std::span<Int const> run_with(std::span<Lot const> changes, std::size_t formula);

  /// Roughly the steps that one run takes, and one card.
  [[nodiscard]] std::size_t work_of_run(std::size_t formula) const { return programs_[formula].work; }
  [[nodiscard]] std::size_t work_of_card(Area area) const {
    return area < effects_.size() ? 1 + effects_[area].width : 1;
  }

 private:
  using Register = std::uint32_t;
  class Assembler;

  /// What a card does when it comes to one area. Every kind has as many entries, padded with ones of no points.
  struct Effects {
    std::size_t width = 0;
    std::vector<std::pair<Register, Int>> points;
    std::vector<std::size_t> watches;
  };

  struct Reading {
    Pattern pattern;
    Register target;
    std::size_t watch, starter;
    Int wrong_size;
  };

  struct Instruction {
    bool chooses;
    Op op;
    Register target, a, b, otherwise;
    Formula::Action const* action;  // for its faults
  };

  struct Program {
    Formula const* formula;
    std::vector<Reading> readings;
    std::vector<Instruction> instructions;
    std::vector<Register> outputs;
    Values results;
    bool has_faults = false;
    std::size_t work = 0;
  };

  [[nodiscard]] Int read(Reading const& reading) const;

  [[gnu::always_inline]] void run_readings(Program const& program) {
    for (Reading const& reading : program.readings) registers_[reading.target] = read(reading);
  }

  /// For a program that has no faults.
  [[gnu::always_inline]] void run_instructions(Program const& program) {
    Int* const values = registers_.data();
    for (auto const& [chooses, op, target, a, b, otherwise, action] : program.instructions) {
      if (chooses) {
        Int const choice = Int{values[a] != 0};  // a product, unlike a branch, leaves the processor nothing to guess at
        values[target] = values[otherwise + choice * (Int{b} - Int{otherwise})];
      } else {
        values[target] = tabletop::apply(values[a], op, values[b]);
      }
    }
  }

  Ace ace_;
  Ranking ranking_;
  std::vector<std::optional<Card>> cards_;  // by kind, unless it is wild
  std::vector<Effects> effects_;            // by area
  std::vector<Program> programs_;
  Values registers_;  // the scores come first
  Values empty_scores_, saved_scores_;
  std::vector<Faces> faces_, saved_faces_;
};

}  // namespace cards
