// Random questions that use two bound pools in several ways, against listing every roll of both.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

#include <numeric>

namespace {

using support::Int;
using Faces = std::vector<Int>;  // from the highest

struct BoundPools {
  Faces p, q;
};

template <class T>
struct PoolPart {
  std::string text;
  std::function<T(BoundPools const&)> value;
};

Faces from_highest(Faces faces) {
  std::ranges::sort(faces, std::greater{});
  return faces;
}

Faces faces_of(naive::Dice const& dice) {
  Faces faces(dice.size());
  std::ranges::transform(dice, faces.begin(), &naive::Die::value);
  return from_highest(faces);
}

Int total_of(Faces const& faces) { return std::reduce(faces.begin(), faces.end()); }

Int rounded_shares(Int a, Int b) { return (std::abs(a) + 2) / 3 + std::abs(b) / 2; }

class PoolQuestionWriter {
 public:
  explicit PoolQuestionWriter(std::uint64_t seed) : pick_{seed} {}

  PoolPart<Int> number(int size) {
    if (size == 0) return query();
    PoolPart<Int> const a = number(size - 1);
    PoolPart<Int> const b = number(size - 1);
    PoolPart<Int> const c = query();
    switch (pick_.between(0, 5)) {
      case 0: return of_two("({} - {})", a, b, std::minus{});
      case 4: return of_two("(ceil(abs({}) / 3) + floor(abs({}) / 1 / 2))", a, b, rounded_shares);
      case 1: return of_two("min({}, {})", a, b, [](Int x, Int y) { return std::min(x, y); });
      case 2: return of_two("({} >= {})", a, b, std::greater_equal{});
      case 3: return of_two("({} > 2 and {} < 5)", a, b, [](Int x, Int y) { return x > 2 && y < 5; });
      default:
        return {fmt::format("(if {} > 1 then {} else {})", c.text, a.text, b.text),
                [=](BoundPools const& at) { return (c.value(at) > 1 ? a : b).value(at); }};
    }
  }

 private:
  template <class T, class F>
  static PoolPart<Int> of_two(char const* form, PoolPart<T> const& a, PoolPart<T> const& b, F f) {
    return {fmt::format(fmt::runtime(form), a.text, b.text),
            [=](BoundPools const& at) { return Int{f(a.value(at), b.value(at))}; }};
  }

  PoolPart<Faces> bound() {
    return pick_.between(0, 1) == 0 ? PoolPart<Faces>{"p", &BoundPools::p} : PoolPart<Faces>{"q", &BoundPools::q};
  }

  PoolPart<Faces> pool(int size) {
    if (size == 0) return bound();
    PoolPart<Faces> a = pool(size - 1);
    PoolPart<Faces> const b = bound();
    auto const changed = [&](char const* form, std::function<void(Faces&, Faces const&)> const& change) {
      return PoolPart<Faces>{fmt::format(fmt::runtime(form), a.text, b.text), [=](BoundPools const& at) {
                               Faces faces = a.value(at);
                               change(faces, b.value(at));
                               return from_highest(faces);
                             }};
    };
    switch (pick_.between(0, 6)) {
      case 0:
        return changed("({})kh2",
                       [](Faces& x, Faces const&) { x.erase(x.begin() + std::min<Int>(std::ssize(x), 2), x.end()); });
      case 1:
        return changed("({})dl1", [](Faces& x, Faces const&) { x.erase(x.end() - (x.empty() ? 0 : 1), x.end()); });
      case 2: return changed("({} ++ {})", [](Faces& x, Faces const& y) { x.insert(x.end(), y.begin(), y.end()); });
      case 3:
        return changed("without({}, {})", [](Faces& x, Faces const& y) {
          Faces left;
          std::ranges::set_difference(x, y, std::back_inserter(left), std::greater{});
          x = left;
        });
      case 4:
        return changed("pool(x * x % 5 for x in {1})", [](Faces& x, Faces const& y) {
          x = y;
          for (Int& face : x) face = face * face % 5;
        });
      default: return a;
    }
  }

  PoolPart<Int> query() {
    PoolPart<Faces> const a = pool(2);
    PoolPart<Faces> const b = bound();
    switch (pick_.between(0, 7)) {
      case 6:
        return of_two("count({1} > highest({0}))", a, b, [](Faces const& x, Faces const& y) {
          return std::ranges::count_if(y, [&](Int face) { return face > (x.empty() ? 0 : x.front()); });
        });
      case 7:
        return of_two("sum(x - 1 == lowest({}) for x in {})", a, b, [](Faces const& x, Faces const& y) {
          return std::ranges::count(y, 1 + (x.empty() ? 0 : x.back()));
        });
      case 0: return of_two("sum({})", a, b, [](Faces const& x, Faces const&) { return total_of(x); });
      case 1:
        return of_two("count({} == 2)", a, b, [](auto const& x, auto const&) { return std::ranges::count(x, 2); });
      case 2:
        return of_two("largest_set({})", a, b, [](Faces const& x, Faces const&) {
          Int most = 0;
          for (Int const face : x) most = std::max<Int>(most, std::ranges::count(x, face));
          return most;
        });
      case 3:
        return of_two("sum(x * count({} == x) for x in {})", a, b, [](Faces const& x, Faces const& y) {
          Int total = 0;
          for (Int const face : y) total += face * std::ranges::count(x, face);
          return total;
        });
      case 4: return of_two("size({})", a, b, [](Faces const& x, Faces const&) { return std::ssize(x); });
      default:
        return of_two("((won, _, _) <- duel({}, {}); won)", a, b, [](Faces const& x, Faces const& y) {
          Int won = 0;
          for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) won += x[i] > y[i] ? 1 : 0;
          return won;
        });
    }
  }

  support::Picker pick_;
};

}  // namespace

TEST_CASE("dice: random questions about two bound pools agree with listing every roll") {
  auto const p = naive::map(naive::roll(4, naive::sides(3)), faces_of);
  auto const q = naive::map(naive::join(naive::roll(2, naive::sides(4)), naive::roll(1, {1, 1, 2})), faces_of);
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    PoolPart<Int> const question = PoolQuestionWriter{seed}.number(1 + static_cast<int>(seed % 2));
    std::string const text = fmt::format("p <- 4d3; q <- 2d4 ++ 1d{{1, 1, 2}}; {} + 0", question.text);
    CAPTURE(seed, text);
    auto const reply = support::ask(dice::day(), text);
    REQUIRE(reply.ok);
    CHECK(reply.odds() == support::named(naive::both(p, q, [&](Faces const& x, Faces const& y) {
            return question.value({x, y});
          })));
  }
}

TEST_CASE("dice: a large bound pool may be looped over, mapped and joined") {
  auto const value = [](std::string const& text) { return support::ask(dice::day(), text).values().at(0); };
  CHECK(value("mean(p <- 12d10; sum(x * x for x in p))") == "462");  // 12 times 385/10
  CHECK(value("mean(p <- 40d6; count(p == 6) + sum(pool(7 - x for x in p)) + sum(p ++ 2d6))") == "881/3");
  // One die beats all of nine others if they all show one of the faces below it.
  mpq_class beats;
  for (long below = 0; below < 20; ++below) {
    mpq_class chance{1, 20};
    for (int die = 0; die < 9; ++die) chance = chance * below / 20;
    beats += chance;
  }
  CHECK(value("mean(a <- 12d20; b <- 9d20; sum(1 for x in a if x > highest(b)))") == mpq_class{12 * beats}.get_str());
}
