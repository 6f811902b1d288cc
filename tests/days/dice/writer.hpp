// Seeded random programs, each written twice: as text for the day, and as a function for the naive enumerator.
#pragma once

#include "support/naive.hpp"

namespace naive {

constexpr int depth = 2;

using Scope = std::vector<Dice>;  // a bound number is one die

template <class T>
struct Written {
  std::string text;
  std::function<Odds<T>(Scope const&)> odds;
};
using Number = Written<Int>;
using Pool = Written<Dice>;

class Writer {
 public:
  explicit Writer(std::uint64_t seed) : pick_{seed} {}

  // These two, and the + before some numbers, keep the text from being ambiguous.
  std::string definitions = "same(x) = x\ntimes(a, die b) = pool(a, b) + 0\n";

  Number number(int size) {
    switch (size <= 0 ? pick_.between(0, 2) : pick_.between(2, 17)) {
      case 0: return constant(pick_.between(0, 3));
      case 1:
        return name_or<Int>(
            false, [](Dice const& dice) { return sum(dice); }, constant(2));
      case 2: return of_pool("({})", pool(size - 1), sum);
      case 3:
      case 4: return question(pool(size - 1));
      case 5: return choice(size, &Writer::number);
      case 6:
      case 7: return binding(size, &Writer::number);
      case 8: return counted(size);
      case 9:
      case 10:
      case 11: return arithmetic(size);
      default: return number_by_rule(size);
    }
  }

 private:
  static Number constant(Int value) {
    return {fmt::format("(+{})", value), [=](Scope const&) { return just(value); }};
  }

  static Number of_pool(std::string const& format, Pool const& pool, std::function<Int(Dice const&)> const& f) {
    return {fmt::format(fmt::runtime(format), pool.text), [=](Scope const& scope) { return map(pool.odds(scope), f); }};
  }

  template <class T>
  Written<T> name_or(bool pools_only, std::function<T(Dice const&)> const& read, Written<T> otherwise) {
    std::vector<std::size_t> names;
    for (std::size_t i = 0; i < is_pool_.size(); ++i) {
      if (is_pool_[i] || !pools_only) names.push_back(i);
    }
    if (names.empty()) return otherwise;
    std::size_t const i = pick_.one_of(names);
    return {fmt::format("(v{})", i), [=](Scope const& scope) { return just(read(scope[i])); }};
  }

  Number question(Pool const& pool) {
    Int const n = pick_.between(1, 3);
    switch (pick_.between(0, 5)) {
      case 0:
        return of_pool(fmt::format("highest({{}}, +{})", n), pool,
                       [=](Dice const& d) { return sum(keep(d, n, true)); });
      case 1:
        return of_pool(fmt::format("lowest({{}}, +{})", n), pool,
                       [=](Dice const& d) { return sum(keep(d, n, false)); });
      case 2: return of_pool(fmt::format("nth({{}}, {})", n), pool, [=](Dice const& d) { return nth(d, n); });
      case 3: return of_pool("largest_set({})", pool, largest_set);
      case 4: return of_pool("longest_run({})", pool, longest_run);
      default:
        return of_pool(fmt::format("({{}})cs>={}f1", n), pool, [=](Dice const& d) {
          return count(d, [=](Int v) { return v >= n; }) - count(d, [](Int v) { return v == 1; });
        });
    }
  }

  Number counted(int size) {
    Pool const dice = pool(size - 1);
    Number const target = number(size - 2);
    auto const misses = [](Dice const& d, Int t) { return count(d, [=](Int v) { return v < t; }); };
    return {fmt::format("count({} < {})", dice.text, target.text),
            [=](Scope const& scope) { return both(dice.odds(scope), target.odds(scope), misses); }};
  }

  Number arithmetic(int size) {
    using Rule = std::pair<std::string, std::function<Int(Int, Int)>>;
    auto const rule = pick_.one_of<Rule>(
        {{"({} + {})", std::plus{}},
         {"({} - {})", std::minus{}},
         {"product({}, {})", std::multiplies{}},
         {"max({}, {})", std::ranges::max},
         {"(1 < {} <= {})", [](Int a, Int b) { return 1 < a && a <= b; }},
         {"({} != +2 and not {} > +1)", [](Int a, Int b) { return a != 2 && b <= 1; }},
         {"ceil({} / (abs({}) + 1))",
          [](Int a, Int b) {
            return static_cast<Int>(std::ceil(static_cast<double>(a) / static_cast<double>(std::abs(b) + 1)));
          }},
         {"times({} % 4 - 1, {})", nullptr}});
    Number const a = number(size - 1);
    Number const b = number(size - 1);
    return {fmt::format(fmt::runtime(rule.first), a.text, b.text), [=](Scope const& scope) {
              Odds<Int> const right = b.odds(scope);
              if (rule.second) return both(a.odds(scope), right, rule.second);
              return then(a.odds(scope), [&](Int left) {
                Int const times = (left % 4 + 4) % 4 - 1;
                if (times == 2) return both(right, right, std::plus{});
                return map(right, [&](Int value) { return times * value; });
              });
            }};
  }

  template <class T>
  Written<T> choice(int size, Written<T> (Writer::*make)(int)) {
    Number const test = number(size - 2);
    Written<T> const yes = (this->*make)(size - 1);
    Written<T> const no = (this->*make)(size - 1);
    return {fmt::format("(if {} >= +2 then {} else {})", test.text, yes.text, no.text), [=](Scope const& scope) {
              auto const holds = map(test.odds(scope), [](Int value) { return value >= 2; });
              return then(holds, [&](bool held) { return (held ? yes : no).odds(scope); });
            }};
  }

  /// By `<-` or by a call, which must mean the same.
  template <class T>
  Written<T> binding(int size, Written<T> (Writer::*make)(int)) {
    bool const is_pool = pick_.between(0, 2) > 0;
    Pool value;
    if (is_pool) {
      value = pool(size - 2);
    } else {
      Number const total = number(size - 2);
      value = {total.text, [=](Scope const& scope) {
                 return map(total.odds(scope), [](Int v) { return Dice{{{}, v}}; });
               }};
    }
    std::string outer;
    for (std::size_t i = 0; i < is_pool_.size(); ++i) outer += fmt::format("v{}, ", i);
    std::string const name = fmt::format("v{}", is_pool_.size());
    is_pool_.push_back(is_pool);
    Written<T> const body = (this->*make)(size);
    is_pool_.pop_back();

    std::string text = fmt::format("({} <- {}; {})", name, value.text, body.text);
    if (pick_.between(0, 2) == 0) {
      text = fmt::format("f{}({}{})", definitions.size(), outer, value.text);
      definitions += fmt::format("f{}({}{}) = {}\n", definitions.size(), outer, name, body.text);
    }
    return {text, [=](Scope const& scope) {
              return then(value.odds(scope), [&](Dice const& dice) {
                Scope inner = scope;
                inner.push_back(dice);
                return body.odds(inner);
              });
            }};
  }

  // Every die here has the faces 1 and 2, so no test matches all faces or none.
  Pool like_dice() {
    using Kind = std::pair<std::string, std::vector<Int>>;
    auto const kind = pick_.one_of<Kind>(
        {{"d2", sides(2)}, {"d3", sides(3)}, {"d4", sides(4)}, {"z3", {0, 1, 2}}, {"d{-1,1,1,2,4}", {-1, 1, 1, 2, 4}}});
    Int const count = pick_.between(0, 3);
    if (count > 0) {
      return {fmt::format("{}{}", count, kind.first), [=](Scope const&) { return roll(count, kind.second); }};
    }
    return {"(z3)" + kind.first, [=](Scope const&) {
              return then(roll(1, {0, 1, 2}), [&](Dice const& n) { return roll(sum(n), kind.second); });
            }};
  }

  Pool pool(int size) {
    switch (size <= 0 ? pick_.between(0, 3) : pick_.between(1, 13)) {
      case 0: return like_dice();
      case 1:
      case 2: return name_or<Dice>(true, std::identity{}, like_dice());
      case 3:
        return {"{d2, 2d2 - 1, d2}", [](Scope const&) {
                  return join(join(roll(1, {1, 2}), roll(1, {1, 2, 2, 3})), roll(1, {1, 2}));
                }};
      case 4: return choice(size, &Writer::pool);
      case 5: return binding(size, &Writer::pool);
      case 6:
      case 7: {
        Pool const a = pool(size - 1);
        Pool const b = pool(size - 2);
        return {fmt::format("({} ++ {})", a.text, b.text),
                [=](Scope const& scope) { return join(a.odds(scope), b.odds(scope)); }};
      }
      case 12:
      case 13: return pool_by_rule(size);
      default: return pick_.between(0, 2) == 0 ? kept(pool(size - 1)) : changed(pool(size - 1));
    }
  }

  Pool kept(Pool const& inner) {
    Int const n = pick_.between(0, 3);
    auto const how = pick_.one_of<std::string>({"kh", "kl", "dl", "dh"});
    auto const apply = [=](Dice const& d) {
      return keep(d, how[0] == 'k' ? n : std::ssize(d) - n, how == "kh" || how == "dl");
    };
    return {fmt::format("{}{}{}", inner.text, how, n),
            [=](Scope const& scope) { return map(inner.odds(scope), apply); }};
  }

  Pool changed(Pool const& inner) {
    using Condition = std::pair<std::string, Test>;
    auto const condition = pick_.one_of<Condition>({{"1", [](Int v) { return v == 1; }},
                                                    {">=2", [](Int v) { return v >= 2; }},
                                                    {"<=1", [](Int v) { return v < 2; }}});
    Test const test = condition.second;
    using Change = std::pair<std::string, std::function<Odds<Dice>(Die const&)>>;
    auto const change = pick_.one_of<Change>({
        {"ro" + condition.first, [=](Die const& d) { return reroll(d, test, false); }},
        {"rr" + condition.first, [=](Die const& d) { return reroll(d, test, true); }},
        {"!" + condition.first, [=](Die const& d) { return explode(d, test, depth); }},
        {"!!" + condition.first, [=](Die const& d) { return compound(d, test, depth); }},
        {"!dl0", [](Die const& d) { return explode(d, {}, depth); }},
        {"!!", [](Die const& d) { return compound(d, {}, depth); }},
        {"min2",
         [](Die const& d) {
           return just(Dice{{d.faces, std::max<Int>(d.value, 2)}});
         }},
        {"max2",
         [](Die const& d) {
           return just(Dice{{d.faces, std::min<Int>(d.value, 2)}});
         }},
    });
    // Straight after a bracket these modifiers are refused as ambiguous, and after their like they would be merged with
    // it. Dropping none settles both.
    bool const apart =
        inner.text.ends_with(')') ||
        inner.text.find(change.first[0], inner.text.size() - std::min<std::size_t>(inner.text.size(), 5)) !=
            std::string::npos;
    return {inner.text + (apart ? "dl0" : "") + change.first,
            [=](Scope const& scope) { return each(inner.odds(scope), change.second); }};
  }

  // writer.cpp has the forms that choose, repeat, condition, loop and oppose.
  Number number_by_rule(int size);
  Pool pool_by_rule(int size);
  Number opposed(int size);
  Number folded(int size);
  Number symbols(int size);
  Number loop(int size);
  Number loop_over_subsets(int size);
  Number endless(int size);
  template <class T>
  Written<T> chosen(int size, Written<T> (Writer::*make)(int));
  template <class T>
  Written<T> conditioned(int size, Written<T> (Writer::*make)(int));

  /// Writes something in which one more name is bound.
  template <class Make>
  auto with_name(bool is_pool, Make make) {
    is_pool_.push_back(is_pool);
    auto written = make();
    is_pool_.pop_back();
    return written;
  }

  [[nodiscard]] std::string next_name() const { return fmt::format("v{}", is_pool_.size()); }

  /// A call of a function that is yet to be defined, with every name that is bound by now.
  [[nodiscard]] std::string new_function() const;

  support::Picker pick_;
  std::vector<bool> is_pool_;
};

}  // namespace naive
