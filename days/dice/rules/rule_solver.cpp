#include "rule_solver.hpp"

#include "distributions.hpp"

namespace dice {

using namespace tabletop;

namespace {

DieRoll holding_with(Rational const& chance) {
  Rational const share = std::clamp<Rational>(chance, 0, 1);
  return DieRoll::from_sorted({{0, share.denominator() - share.numerator()}, {1, share.numerator()}});
}

}  // namespace

/// The states that have been solved so far, for all the calls of one question.
class RuleSolver::Solved {
 public:
  Solved(Calls& calls, DiceIdentity identity)
      : calls_{&calls}, setting_{&calls.memo.setting()}, game_{calls, identity} {}

  [[nodiscard]] bool is_stale() const { return !calls_->memo.agrees_with(*setting_, game_.reads()); }

  Value solve(Call const& call, Place place, bool is_outermost) {
    // What has been read so far holds at the present setting too, and what is read from now on holds only there.
    setting_ = &calls_->memo.setting();
    ranges::scope_exit const depend{[this] { calls_->memo.read_again(game_.reads()); }};
    if (is_outermost) game_.forget_likenesses();
    Game::Index const start = game_.state_of(call);
    Worth const worth = explore(start, call, place);
    if (is_outermost) check_conditions();  // only now are all their states solved
    cutoff->risk += std::min(worth.toll, 1.0);
    bool const is_condition = (worth.marks & RuleGame::not_condition) == 0;
    bool const has_mean = (worth.marks & RuleGame::not_number) == 0 && (is_condition || call.demand == Demand::Mean);
    if (Approximation const mean = has_mean ? solver_.mean(start) : Approximation::unknown(); !mean.is_unknown()) {
      if (call.demand == Demand::Mean) return Endless::with_mean(mean);
      cutoff->risk += mean.within;
      return holding_with(mean.value);
    }
    return distribution_of(start, call.demand);
  }

 private:
  void check_conditions() {
    for (auto const& [state, operand] : game_.take_conditions()) {
      if ((solver_.estimate(state).marks & RuleGame::not_condition) == 0) continue;
      OwnRisk const looking;
      require_condition(distribution_of(state, Demand::Total).cut(), *operand);
      cutoff->risk = 0;
    }
  }

  Worth explore(Game::Index start, Call const& call, Place place) {
    try {
      return place.blame([&] {
        try {
          return solver_.estimate(start);
        } catch (NeverEnds const& trap) {
          refuse_trap(static_cast<Game::Index>(trap.state), place);
        }
      });
    } catch (StillOpen const& open) {
      throw ComesBack{place, calls_->text_of(is_call(open.state) ? call_at(open.state) : call)};
    } catch (InputPastLimit const& error) {
      auto const counter = growing_function();
      if (!counter || std::exchange(has_hinted_, true)) throw;
      throw InputPastLimit{InputError{
          error, fmt::format("an argument of {0} kept growing; if it counts something up, leave that to the result, as "
                             "in 1 + {0}()",
                             *counter)}};
    }
  }

  Value distribution_of(Game::Index start, Demand demand) {
    Worth const worth = solver_.estimate(start);
    GamePart chain = solver_.best_chain(start, [&](Game::Index state) { return distributions_.knows(state); });
    if ((worth.marks & Game::has_choice) != 0) {
      if ((worth.marks & RuleGame::not_number) != 0) refuse_changed_result(game_.type_of_results());
      // What was cut off could make another option the best.
      bool const is_inexact = (worth.marks & Game::has_inexact_gain) != 0;
      if ((is_inexact || worth.toll > 0) && chain.lead <= 2 * Magnitude::any().error_of_mean(worth.toll)) {
        calls_->chooser.note_guess();
        if (is_inexact) cutoff->risk += 2 * worth.error;  // which moves a mean by at least as much
      }
    }
    return distributions_.of(std::move(chain), demand == Demand::Dice ? demand : Demand::Total);
  }

  [[nodiscard]] bool is_call(Game::Index state) const { return game_.step_of(state).kind == Step::Kind::Entry; }

  Call call_at(Game::Index state) {
    Call call{nullptr, Demand::Total, {}, game_.step_of(state).function};
    for (Word const word : game_.words_of(state)) call.arguments.push_back(game_.value_of(word));
    return call;
  }

  /// A cycle with no call on it is that of a `given`.
  [[noreturn]] void refuse_trap(Game::Index state, Place place) {
    std::vector<Game::Edge> edges{{state, 0}};
    Set<Game::Index> seen;
    std::optional<Game::Index> call;
    bool is_cut_off = false;
    for (std::size_t at = 0; at < edges.size(); ++at) {
      Game::Index const next = edges[at].to;
      is_cut_off |= game_.label(edges[at]).toll > 0;
      if (!seen.insert(next).second) continue;
      if (!call && is_call(next)) call = next;
      game_.expand(next, edges);
    }
    if (!call) refuse_impossible(*game_.step_of(state).expr, is_cut_off);
    place.fail(fmt::format("this never ends once it reaches {}; give it a way out{}", calls_->text_of(call_at(*call)),
                           is_cut_off ? ", or if that is a very rare endless roll, cap the roll with min" : ""));
  }

  /// The name of a function of which some argument has kept reaching new sizes, right up to the latest states.
  std::optional<std::string> growing_function() {
    struct Growth {
      Word largest = 0;
      std::size_t records = 0, latest = 0;
    };
    Map<std::pair<Word, std::size_t>, Growth> growths;  // by step and argument
    for (Game::Index state = 0; state < game_.size(); ++state) {
      if (!is_call(state)) continue;
      for (std::size_t argument = 0; Word const word : game_.words_of(state)) {
        Growth& growth = growths[{game_.step_of(state).number, argument++}];
        if (is_number(word) && std::abs(word) > growth.largest) growth = {std::abs(word), growth.records + 1, state};
      }
    }
    constexpr std::size_t many_records = 100;  // more than any argument sets by chance
    for (auto const& [where, growth] : growths) {
      if (growth.records < many_records || growth.latest < game_.size() / 2) continue;
      return game_.step_of(static_cast<Game::Index>(growth.latest)).function->name;
    }
    return std::nullopt;
  }

  Calls* calls_;
  Swept const* setting_;
  RuleGame game_;
  Solver solver_{game_};
  Distributions distributions_{game_};
  bool has_hinted_ = false;
};

RuleSolver::RuleSolver(Calls& calls, DiceIdentity identity) : calls_{&calls}, identity_{identity} {}

RuleSolver::~RuleSolver() = default;

Value RuleSolver::solve(Call const& call, Place place) {
  bool const is_outermost = depth_ == 0;
  if (is_outermost && (!solved_ || solved_->is_stale())) solved_ = std::make_unique<Solved>(*calls_, identity_);
  ++depth_;
  ranges::scope_exit const undo{[this] { --depth_; }};
  return solved_->solve(call, place, is_outermost);
}

}  // namespace dice
