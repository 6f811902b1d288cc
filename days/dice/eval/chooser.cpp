#include "chooser.hpp"

#include <set>
#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Whether the expression's mean depends on nothing of this argument but its mean.
bool passes_mean_on(Expr const& expr, std::size_t index) {
  if (expr.kind != NodeKind::Product) return expr.passes_on(index) || expr.is(Op::Add);
  return std::ranges::all_of(expr.ops, [](OpToken const& op) { return op == Op::Multiply; });
}

/// Whether it leads to a choice of which more than the mean matters.
bool looks_into_choice(Expr const& expr, bool only_mean, std::set<std::pair<Definition const*, bool>>& seen) {
  cost::descend();
  if (expr.is(Takes::Options) && !only_mean) return true;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (looks_into_choice(expr.args[i], only_mean && passes_mean_on(expr, i), seen)) return true;
  }
  return expr.definition != nullptr && seen.emplace(expr.definition, only_mean).second &&
         looks_into_choice(expr.definition->body, only_mean, seen);
}

}  // namespace

std::size_t Chooser::best_of(Expr const& choice, Values const& options) {
  bool const lowest = choice.is(Op::Min);
  std::vector<Approximation> means;
  means.reserve(options.size());
  double uncounted = 0;  // the errors that are not part of any risk
  for (Value const& option : options) {
    Approximation& worth = means.emplace_back(option.mean());
    if (lowest) worth.value = -worth.value;
    uncounted += worth.within;
    worth.within += Magnitude::any().error_of_mean(option.risk);
  }
  if (auto const best = sure_greatest(means)) return *best;
  note_guess();
  cutoff->risk += uncounted;  // which moves a mean by at least as much
  return static_cast<std::size_t>(std::ranges::max_element(means, {}, &Approximation::value) - means.begin());
}

bool Chooser::guess_matters_to_mean(Expr const& roll) const {
  std::set<std::pair<Definition const*, bool>> seen;
  return has_guessed_ && looks_into_choice(roll, true, seen);
}

}  // namespace dice
