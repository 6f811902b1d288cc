#include "pool_fold.hpp"

#include <tabletop/plain.hpp>

#include "operations.hpp"
#include "translator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Case by case, a pool is split only as finely as each branch needs, which may be far less than all of them together
/// do. So unless that would list the rolls, the fold leaves it most of the budget.
constexpr double effort_beside_cases = 0.2;

class PoolFold {
 public:
  PoolFold(Expr const& expr, Env const& env, std::span<Int const> slots, Demand demand)
      : expr_{&expr}, env_{&env}, slots_{slots}, demand_{demand} {}

  std::optional<Dist<std::vector<Int>>> odds_of_answers() {
    std::optional<double> effort;
    joint_odds([&](JointRoll& roll) {
      Translator translator{roll, *env_};
      auto const answers = translate(translator);
      if (answers && !translator.has_closed_form(answers->size() - 1)) {
        effort = translator.is_compound() ? HUGE_VAL : effort_beside_cases;
      }
      return std::vector<JointNumber>{};
    });
    if (!effort) return std::nullopt;
    auto const describe = [&](JointRoll& roll) {
      Translator translator{roll, *env_};
      return translate(translator).value();
    };
    auto odds = if_affordable([&] { return joint_odds(describe); }, *effort);
    if (!odds) env_->calls.unfolded.insert(expr_);
    return odds;
  }

  Value mixed(Dist<std::vector<Int>> const& odds) {
    auto const cases = std::make_unique<Cases>(demand_);
    for (auto const& [numbers, weight] : odds) {
      AnswerSheet& sheet = sheets_[static_cast<std::size_t>(numbers.back())];
      sheet.fill_in(numbers);
      cases->add(evaluate(*expr_, {env_->calls, env_->locals, &sheet}, demand_), weight, odds.total());
    }
    return cases->finish();
  }

 private:
  /// The questions may depend on the end that the fold starts from, so the last answer says whose sheet it is.
  std::optional<std::vector<JointNumber>> translate(Translator& translator) {
    cutoff->risk = 0;
    auto questions = translator.bind_pools(slots_) ? translator.questions_in(*expr_, demand_) : std::nullopt;
    if (!questions) return std::nullopt;
    questions->numbers.emplace_back(sheets_.size());
    sheets_.push_back(std::move(questions->sheet));
    return questions->numbers;
  }

  Expr const* expr_;
  Env const* env_;
  std::span<Int const> slots_;
  Demand demand_;
  std::vector<AnswerSheet> sheets_;
};

}  // namespace

bool is_unrolled_pool(Value const& value) {
  return value.endless_pool() != nullptr || (value.pool() != nullptr && !is_rolled(*value.pool()));
}

std::optional<Value> by_one_fold(Expr const& expr, Env const& env, std::span<Int const> slots, Demand demand) {
  if (PlainMethods::only() || env.answers != nullptr || env.calls.unfolded.contains(&expr)) return std::nullopt;
  auto const fold = std::make_unique<PoolFold>(expr, env, slots, demand);  // off the stack, which recursion needs
  std::optional<Dist<std::vector<Int>>> odds;
  {
    OwnRisk const of_fold;
    // The fold looks at branches that no roll may take. Case by case, only the errors that are real come to light.
    try {
      odds = fold->odds_of_answers();
    } catch (std::runtime_error const&) {
      env.calls.unfolded.insert(&expr);
    } catch (std::domain_error const&) {
      env.calls.unfolded.insert(&expr);
    }
    if (!odds) cutoff->risk = 0;
  }
  return odds ? std::optional{fold->mixed(*odds)} : std::nullopt;
}

}  // namespace dice
