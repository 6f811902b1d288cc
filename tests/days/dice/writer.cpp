#include "writer.hpp"

#include <fmt/ranges.h>

#include <set>

namespace naive {
namespace {

Scope with_dice(Scope scope, Dice dice) {
  scope.push_back(std::move(dice));
  return scope;
}

Scope with_number(Scope const& scope, Int number) { return with_dice(scope, {{{}, number}}); }

Int worth_of(Int number) { return number; }
Int worth_of(Dice const& dice) { return sum(dice); }

template <class T>
Odds<T> best_option(std::vector<Odds<T>> const& options, bool highest) {
  auto const mean = [&](Odds<T> const& odds) {
    mpq_class total;
    for (auto const& [outcome, chance] : odds) total += chance * tabletop::big(worth_of(outcome));
    return highest ? total : mpq_class{-total};
  };
  return *std::ranges::max_element(options, {}, mean);
}

/// The outcomes that are there, scaled up to 1. A program in which there are none is not compared.
template <class T>
Odds<T> those_present(Odds<std::optional<T>> odds) {
  mpq_class const share = 1 - odds[std::nullopt];
  if (share == 0) throw TooMany{};
  Odds<T> present;
  for (auto const& [outcome, chance] : odds) {
    if (outcome) present[*outcome] = chance / share;
  }
  return present;
}

Odds<Int> gathered(std::string const& how, std::vector<Odds<Int>> const& terms) {
  if (how.starts_with("choose")) return best_option(terms, how == "choose_max");
  Odds<Int> result = terms.front();
  for (auto const& term : std::span{terms}.subspan(1)) {
    result = both(result, term, [&](Int a, Int b) {
      if (how == "sum") return a + b;
      return how == "max" ? std::max(a, b) : std::min(a, b);
    });
  }
  return result;
}

Int showing(Dice const& dice, Int face) { return std::ranges::count(dice, face, &Die::value); }

}  // namespace

std::string Writer::new_function() const {
  std::vector<std::string> names;
  while (names.size() < is_pool_.size()) names.push_back(fmt::format("v{}", names.size()));
  return fmt::format("g{}({})", definitions.size(), fmt::join(names, ", "));
}

template <class T>
Written<T> Writer::chosen(int size, Written<T> (Writer::*make)(int)) {
  bool const highest = pick_.between(0, 1) == 0;
  Written<T> const a = (this->*make)(size - 1);
  Written<T> const b = (this->*make)(size - 1);
  return {fmt::format("same(choose_{}({}, {}))", highest ? "max" : "min", a.text, b.text), [=](Scope const& scope) {
            return best_option<T>({a.odds(scope), b.odds(scope)}, highest);
          }};
}

/// By `given` or by trying again, which must mean the same.
template <class T>
Written<T> Writer::conditioned(int size, Written<T> (Writer::*make)(int)) {
  std::string const name = next_name();
  Pool const rolled = pool(size - 2);
  Written<T> const value = with_name(true, [&] { return (this->*make)(size - 1); });
  Number const bar = with_name(true, [&] { return number(size - 2); });
  std::string const call = new_function();
  std::string const holds = fmt::format("{} + 1 != {}", name, bar.text);
  definitions += fmt::format("{} = {} <- {}; ", call, name, rolled.text) +
                 (pick_.between(0, 1) == 0 ? fmt::format("{} given {}\n", value.text, holds)
                                           : fmt::format("if {} then {} else {}\n", holds, value.text, call));
  return {"(" + call + ")", [=](Scope const& outer) {
            return those_present(then(rolled.odds(outer), [&](Dice const& dice) {
              Scope const scope = with_dice(outer, dice);
              auto const held = map(bar.odds(scope), [&](Int number) { return sum(dice) + 1 != number; });
              return then(held, [&](bool yes) {
                if (!yes) return just(std::optional<T>{});
                return map(value.odds(scope), [](T const& outcome) { return std::optional{outcome}; });
              });
            }));
          }};
}

Pool Writer::pool_by_rule(int size) {
  switch (pick_.between(0, 3)) {
    case 0: return chosen(size, &Writer::pool);
    case 1: return conditioned(size, &Writer::pool);
    default: break;
  }
  Pool const a = pool(size - 1);
  Pool const b = pool(size - 2);
  return {fmt::format("(without({}, {}))", a.text, b.text),
          [=](Scope const& scope) { return both(a.odds(scope), b.odds(scope), without); }};
}

Number Writer::number_by_rule(int size) {
  switch (pick_.between(0, 10)) {
    case 0: return chosen(size, &Writer::number);
    case 1: return conditioned(size, &Writer::number);
    case 2: return opposed(size);
    case 3: return folded(size);
    case 4: return symbols(size);
    case 5: return loop_over_subsets(size);
    case 6: return endless(size);
    case 7: return of_pool("size({})", pool(size - 1), [](Dice const& dice) { return std::ssize(dice); });
    case 8:
      return of_pool("count({} in {{-1, 2..3}})", pool(size - 1),
                     [](Dice const& dice) { return count(dice, [](Int v) { return v == -1 || v == 2 || v == 3; }); });
    default: return loop(size);
  }
}

Number Writer::opposed(int size) {
  Pool const a = pool(size - 1);
  Pool const b = pool(size - 1);
  auto const score = [](Dice const& ours, Dice const& theirs) {
    Int digits = 0;
    for (Int rank = 1; rank <= std::min(std::ssize(ours), std::ssize(theirs)); ++rank) {
      Int const lead = nth(ours, rank) - nth(theirs, rank);
      digits += Int{lead > 0} * 16 + Int{lead < 0} * 4 + Int{lead == 0};
    }
    return digits;
  };
  return {fmt::format("((w, l, t) <- duel({}, {}); w * 16 + l * 4 + t)", a.text, b.text),
          [=](Scope const& scope) { return both(a.odds(scope), b.odds(scope), score); }};
}

Number Writer::folded(int size) {
  bool const down = pick_.between(0, 1) == 0;
  Pool const a = pool(size - 1);
  Pool const b = pool(size - 2);
  auto const fold = [=](Dice const& x, Dice const& y) {
    std::set<Int> faces;
    for (Dice const& dice : {x, y}) {
      for (Die const& die : dice) faces.insert(down ? -die.value : die.value);
    }
    Int state = 1;
    for (Int const signed_face : faces) {
      Int const face = down ? -signed_face : signed_face;
      state = std::abs(state * 2 + face + showing(x, face) * 3 - showing(y, face)) % 7;
    }
    return state;
  };
  definitions += "step(s, face, x, y) = abs(s * 2 + face + x * 3 - y) % 7\n";
  return {fmt::format("fold_{}(step, 1, {}, {})", down ? "down" : "up", a.text, b.text),
          [=](Scope const& scope) { return both(a.odds(scope), b.odds(scope), fold); }};
}

Number Writer::symbols(int size) {
  Number const a = number(size - 1);
  Number const b = number(size - 2);
  if (pick_.between(0, 1) == 0) {
    auto const same = [](Int x, Int y) { return Int{(x > 1) == (y > 2)}; };
    return {
        fmt::format(R"(((if {} > +1 then "Up" else "down") == (if {} > +2 then "up" else "DOWN")))", a.text, b.text),
        [=](Scope const& scope) { return both(a.odds(scope), b.odds(scope), same); }};
  }
  return {fmt::format("((x, y) <- 2 * ({}, {}) - d{{(1, 0), (0, 2)}}; x * 3 - y)", a.text, b.text),
          [=](Scope const& scope) {
            auto const one = both(a.odds(scope), b.odds(scope), [](Int x, Int y) { return x * 3 - y; });
            return both(both(one, one, std::plus{}), map(roll(1, {3, -2}), sum), std::minus{});
          }};
}

Number Writer::loop(int size) {
  auto const how = pick_.one_of<std::string>({"sum", "sum", "max", "min", "choose_max"});
  std::size_t const place = is_pool_.size();
  std::string const dice = next_name();
  Pool const rolled = pool(size - 1);
  Number const other = with_name(true, [&] { return with_name(false, [&] { return number(size - 2); }); });
  auto const terms = [=](Scope const& scope) {
    std::vector<Odds<Int>> all;
    for (Int const face : {2, 0, 1, 2, 3}) {
      Int const count = showing(scope[place], face);
      all.push_back(map(other.odds(with_number(scope, face)), [&](Int value) { return count * value + count / 2; }));
    }
    return gathered(how, all);
  };
  return {
      fmt::format(
          "same({0} <- {1}; {2}(product(count({0} == v{3}), {4}) + count({0} == v{3}) / 2 for v{3} in {{2, 0..3}}))",
          dice, rolled.text, how, place + 1, other.text),
      [=](Scope const& scope) {
        return then(rolled.odds(scope), [&](Dice const& roll) { return terms(with_dice(scope, roll)); });
      }};
}

Number Writer::loop_over_subsets(int size) {
  auto const how = pick_.one_of<std::string>({"sum", "choose_max", "choose_min"});
  std::string const part = next_name();
  Pool const rolled = pool(size - 2);
  Number const term = with_name(true, [&] { return number(size - 2); });
  return {fmt::format("same(whole <- {}; {}({} for {} in subsets(whole)))", rolled.text, how, term.text, part),
          [=](Scope const& scope) {
            return then(rolled.odds(scope), [&](Dice const& dice) {
              std::vector<Odds<Int>> terms;
              for (Dice const& subset : subsets(dice)) terms.push_back(term.odds(with_dice(scope, subset)));
              return gathered(how, terms);
            });
          }};
}

/// Each round adds at least 1, so a cap of 4 is reached within four rounds.
Number Writer::endless(int size) {
  Number const gain = number(size - 2);
  Number const last = number(size - 2);
  std::string const call = new_function();
  definitions += fmt::format("{0} = if d3 == 1 then abs({1}) else abs({2}) + {0} + 1\n", call, last.text, gain.text);
  return {fmt::format("min({}, 4)", call), [=](Scope const& scope) {
            auto const ending = map(last.odds(scope), [](Int value) { return std::min<Int>(std::abs(value), 4); });
            auto const gains = gain.odds(scope);
            auto result = just(Int{4});
            for (int round = 0; round < 4; ++round) {
              auto const longer =
                  both(gains, result, [](Int a, Int b) { return std::min<Int>(std::abs(a) + b + 1, 4); });
              result = then(roll(1, sides(3)), [&](Dice const& d) { return sum(d) == 1 ? ending : longer; });
            }
            return result;
          }};
}

}  // namespace naive
