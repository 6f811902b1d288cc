// Random rules with choices, sets of dice and tail calls, against plain recursion that lists every roll.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

#include <tabletop/plain.hpp>

#include <numeric>

namespace {

using support::Int;
using Roll = support::Odds<Int>;

/// The arguments of `f(n, a, s)`, and the latest number and dice that it has bound.
struct RuleState {
  Int n, a;
  std::multiset<Int> s;
  auto operator<=>(RuleState const&) const = default;
};

template <class T>
struct RulePart {
  std::string text;
  std::function<T(RuleState const&)> value;
};

mpq_class mean_of(Roll const& roll) {
  mpq_class mean;
  for (auto const& [outcome, chance] : roll) mean += chance * tabletop::big(outcome);
  return mean;
}

class RuleWriter {
 public:
  explicit RuleWriter(std::uint64_t seed) : pick_{seed}, end_{number(2, {"a", "s"})}, body_{tail(3, {"a", "s"})} {}

  [[nodiscard]] std::string text() const {
    return fmt::format("f(n, a, s) = if n == 0 then {} else {}\n", end_.text, body_.text);
  }

  Roll const& odds(RuleState const& state) {
    if (!known_.contains(state)) known_[state] = state.n == 0 ? naive::just(end_.value(state)) : body_.value(state);
    return known_.at(state);
  }

 private:
  struct Names {
    std::string number, dice;
  };
  using Set = std::multiset<Int>;

  RulePart<Int> number(int size, Names const& names) {
    Int const constant = pick_.between(0, 3);
    switch (pick_.between(0, size > 0 ? 8 : 2)) {
      case 0: return {std::to_string(constant), [=](RuleState const&) { return constant; }};
      case 1: return {names.number, &RuleState::a};
      case 2: return {fmt::format("size({})", names.dice), [](RuleState const& at) { return std::ssize(at.s); }};
      case 3:
        return {fmt::format("sum(x * x for x in {})", names.dice),
                [](RuleState const& at) { return std::inner_product(at.s.begin(), at.s.end(), at.s.begin(), Int{0}); }};
      case 4:
        return {fmt::format("highest({})", names.dice),
                [](RuleState const& at) { return at.s.empty() ? 0 : *at.s.rbegin(); }};
      default: return combination(size, names);
    }
  }

  RulePart<Int> combination(int size, Names const& names) {
    RulePart<Int> const a = number(size - 1, names);
    RulePart<Int> const b = number(size - 1, names);
    switch (pick_.between(0, 4)) {
      case 0:
        return {fmt::format("({} - {})", a.text, b.text), [=](auto const& at) { return a.value(at) - b.value(at); }};
      case 1:
        return {fmt::format("max({}, {})", a.text, b.text),
                [=](auto const& at) { return std::max(a.value(at), b.value(at)); }};
      case 2:
        return {fmt::format("({} <= {})", a.text, b.text),
                [=](auto const& at) { return Int{a.value(at) <= b.value(at)}; }};
      case 3:
        return {fmt::format("({} in {})", a.text, names.dice),
                [=](auto const& at) { return Int{at.s.contains(a.value(at))}; }};
      default:
        return {fmt::format("count({} > {})", names.dice, a.text),
                [=](auto const& at) { return std::distance(at.s.upper_bound(a.value(at)), at.s.end()); }};
    }
  }

  RulePart<Roll> call(Names const& names) {
    RulePart<Int> const a = number(1, names);
    RulePart<Int> const face = number(0, names);
    bool const adds = pick_.between(0, 1) == 0;
    std::string const dice =
        fmt::format(fmt::runtime(adds ? "{} ++ {{{}}}" : "without({}, {{{}}})"), names.dice, face.text);
    return {fmt::format("f(n - 1, {} + d2, {})", a.text, dice), [=, this](RuleState const& at) {
              Set next = at.s;
              if (adds) next.insert(face.value(at));
              if (!adds && next.contains(face.value(at))) next.erase(next.find(face.value(at)));
              return naive::then(Roll{{1, {1, 2}}, {2, {1, 2}}}, [&](Int more) {
                return odds({at.n - 1, a.value(at) + more, next});
              });
            }};
  }

  RulePart<Roll> tail(int size, Names const& names) {
    if (size == 0) return call(names);
    std::string const fresh = fmt::format("v{}", size);
    switch (pick_.between(0, 6)) {
      case 0: return rolled(tail(size - 1, {fresh, names.dice}), fresh);
      case 1: return thrown(tail(size - 1, {names.number, fresh}), fresh);
      case 2: return best_subset(tail(size - 1, {names.number, fresh}), fresh, names);
      default: return of_two(tail(size - 1, names), size, names);
    }
  }

  static RulePart<Roll> rolled(RulePart<Roll> const& rest, std::string const& name) {
    return {fmt::format("({} <- d3; {})", name, rest.text), [=](RuleState const& at) {
              return naive::then(naive::roll(1, naive::sides(3)), [&](naive::Dice const& die) {
                return rest.value({at.n, naive::sum(die), at.s});
              });
            }};
  }

  static RulePart<Roll> thrown(RulePart<Roll> const& rest, std::string const& name) {
    return {fmt::format("({} <- 2d3; {})", name, rest.text), [=](RuleState const& at) {
              return naive::then(naive::roll(2, naive::sides(3)), [&](naive::Dice const& dice) {
                return rest.value({at.n, at.a, {dice[0].value, dice[1].value}});
              });
            }};
  }

  /// By size, and then with the highest dice first.
  static RulePart<Roll> best_subset(RulePart<Roll> const& rest, std::string const& name, Names const& names) {
    return {fmt::format("choose_max({} for {} in subsets({}))", rest.text, name, names.dice), [=](RuleState const& at) {
              std::set<std::vector<Int>, std::greater<>> parts{{}};
              for (Int const face : std::views::reverse(at.s)) {
                for (std::vector<Int> part : std::set{parts}) {
                  part.push_back(face);
                  parts.insert(part);
                }
              }
              std::vector<std::vector<Int>> in_order{parts.begin(), parts.end()};
              std::ranges::stable_sort(in_order, {}, std::ranges::size);
              std::vector<Roll> options;
              options.reserve(in_order.size());
              for (auto const& part : in_order) options.push_back(rest.value({at.n, at.a, {part.begin(), part.end()}}));
              return *std::ranges::max_element(options, {}, mean_of);
            }};
  }

  RulePart<Roll> of_two(RulePart<Roll> const& rest, int size, Names const& names) {
    RulePart<Int> const a = number(2, names);
    RulePart<Roll> const other = tail(size - 1, names);
    auto const changed = [=](Int factor) {
      return [=](RuleState const& at) {
        return naive::map(rest.value(at), [&](Int n) { return a.value(at) + factor * n; });
      };
    };
    switch (pick_.between(0, 3)) {
      case 0: return {fmt::format("({} - {})", a.text, rest.text), changed(-1)};
      case 1: return {fmt::format("({} * 2 + {})", rest.text, a.text), changed(2)};
      case 2:
        return {fmt::format("(if {} > 1 then {} else {})", a.text, rest.text, other.text),
                [=](RuleState const& at) { return (a.value(at) > 1 ? rest : other).value(at); }};
      default:
        return {fmt::format("choose_min({}, {}, {})", rest.text, a.text, other.text), [=](RuleState const& at) {
                  return std::ranges::min({rest.value(at), naive::just(a.value(at)), other.value(at)}, {}, mean_of);
                }};
    }
  }

  support::Picker pick_;
  RulePart<Int> end_;
  RulePart<Roll> body_;
  std::map<RuleState, Roll> known_;
};

}  // namespace

TEST_CASE("dice: random rules agree with plain recursion, and with the plain methods") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    RuleWriter rule{seed};
    std::string const text = rule.text() + "f(3, 1, {1, 3})\nmean(f(3, 1, {3, 1}))";
    CAPTURE(seed, text);
    Roll const expected = rule.odds({3, 1, {1, 3}});
    auto const reply = support::ask(dice::day(), text);
    REQUIRE(reply.ok);
    CHECK(reply.odds() == support::named(expected));
    CHECK(reply.values().back() == mean_of(expected).get_str());
    if (seed % 5 != 0) continue;
    tabletop::PlainMethods const plain;
    CHECK(support::ask(dice::day(), text).odds() == support::named(expected));
  }
}
