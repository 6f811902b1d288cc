#include "query.hpp"

#include "lazy_roll.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Asks a roll for each term of a score on its own, so that a later question about the same count is already answered.
Int ask(Known& known, Measure const& what) {
  if (what.of != Measure::Of::Score) return known.answer(what);
  Int total = 0;
  for (auto const& [counted, factor] : what.terms) {
    Int const answer = known.answer({.terms = {{counted}}, .keeps = what.keeps});
    total = checked_add(total, checked_multiply(answer, factor));
  }
  return total;
}

/// Scores that add up can be the digits of one larger score, which the fast sums then find in one go. Among 9d6, the
/// ones and the sixes are the two digits of a sum in which each 1 scores 1 and each 6 scores 10.
std::optional<Dist<std::vector<Int>>> measure_as_digits(Pool const& pool, std::span<Measure const> measures) {
  if (!std::ranges::all_of(measures, &Measure::adds_up)) return std::nullopt;
  try {
    Measure packed;
    std::vector<std::pair<Int, Int>> digits;  // the least value of each, and how many values it spans
    Int place = 1;
    Int least = 0;
    for (auto const& what : measures) {
      DieRoll const alone = measure(pool, what);
      for (auto const& [counted, factor] : what.terms) {
        packed.terms.push_back({counted, checked_multiply(factor, place)});
      }
      digits.emplace_back(alone.min(), checked_add(checked_subtract(alone.max(), alone.min()), 1));
      least = checked_add(least, checked_multiply(alone.min(), place));
      place = checked_multiply(place, digits.back().second);
    }
    return measure(pool, packed).transform([&](Int number) {
      std::vector<Int> answers;
      answers.reserve(digits.size());
      number -= least;
      for (auto const& [low, span] : digits) {
        answers.push_back(low + number % span);
        number /= span;
      }
      return answers;
    });
  } catch (std::overflow_error const&) {
    return std::nullopt;  // the digits do not fit one number, though each alone may
  }
}

/// The outermost keeps of a pool, and then these.
std::vector<Keep> keeps_of(Pool const& pool, std::vector<Keep> later = {}) {
  std::ranges::reverse(later);
  for (auto const* kept = as<Kept>(pool); kept != nullptr; kept = as<Kept>(kept->pool)) later.push_back(kept->keep);
  return {later.rbegin(), later.rend()};
}

}  // namespace

Int Measure::score(Int face) const {
  Int total = 0;
  for (auto const& [counted, factor] : terms) {
    total = checked_add(total, checked_multiply(factor, counted ? Int{(*counted)(face)} : face));
  }
  return total;
}

DieRoll detail::measure(Pool const& pool, Measure const& what) {
  Operation const operation;
  check_stack();
  if (as<Kept>(pool) != nullptr) {
    Measure inner = what;
    inner.keeps = keeps_of(pool, what.keeps);
    return measure(unkept(pool), inner);
  }
  if (auto const* dice = as<CaseDice>(pool)) return DieRoll{ask(known_of(*dice), what)};
  if (auto const* mixed = as<Mixed>(pool)) {
    return mixed->cases.and_then([&](Pool const& p) { return measure(p, what); });
  }
  return by_first_method(pool, what);
}

Dist<std::vector<Int>> detail::measure_together(Pool const& pool, std::span<Measure const> measures) {
  if (measures.size() == 1) return measure(pool, measures.front()).transform([](Int n) { return std::vector{n}; });
  if (PlainMethods::only()) return by_listing(pool, measures);
  if (auto fast = measure_as_digits(pool, measures)) return *fast;

  Pool const& inner = unkept(pool);
  std::vector<Measure> kept{measures.begin(), measures.end()};
  for (auto& what : kept) what.keeps = keeps_of(pool, what.keeps);
  if (auto folded = fold_measures(inner, kept)) return *folded;
  return handfuls_of(inner).and_then([&](Handful const& handful) { return walk_measures(handful, kept); });
}

void detail::for_each_mix(Pool const& pool,
                          std::function<void(Mix const&, BigInt const&, BigInt const&)> const& visit) {
  std::vector<Keep> const keeps = keeps_of(pool);
  auto const handfuls = handfuls_of(unkept(pool));
  for (auto const& [handful, weight] : handfuls) {
    Int const size = size_of(handful);
    Window const window = reversed(window_of(keeps, size), size);
    auto const nested = PlainMethods::only() ? std::nullopt : nested_faces(handful, false);
    visit({nested ? *nested : faces_of(handful, false), window, window.horizon(size)}, weight, handfuls.total());
  }
}

DieRoll sum(Pool const& pool) { return measure(pool, {.terms = {Scoring{}}}); }
DieRoll count(Pool const& pool, NumberSet const& faces) { return measure(pool, {.terms = {{faces}}}); }
DieRoll largest_set(Pool const& pool) { return measure(pool, {Measure::Of::LargestSet}); }
DieRoll longest_run(Pool const& pool) { return measure(pool, {Measure::Of::LongestRun}); }

DieRoll net_successes(Pool const& pool, NumberSet const& success, NumberSet const& failure) {
  return measure(pool, {.terms = {{success, 1}, {failure, -1}}});
}

DieRoll nth_highest(Pool const& pool, Int rank) {
  if (rank < 1) throw std::domain_error{"dice are ranked from 1, the highest"};
  return sum(pool.drop_highest(rank - 1).keep_highest());
}

}  // namespace tabletop
