// A guard walks straight on across a map, turns right at each obstacle, and sooner or later leaves. Part 1 counts the
// cells that she walks on. Part 2 counts the cells in which one more obstacle would keep her walking for ever.
//
// She is in a loop once she makes the same turn twice. And a new obstacle can matter only on her old route, so on the
// example 26 cells are tried and not all 80.
#include <set>
#include <tabletop/grid.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

struct Guard {
  Point at;
  Direction facing = Direction::Up;

  auto operator<=>(Guard const&) const = default;
};

struct Lab {
  TextGrid map;
  Guard start;
};

Lab parse(Lines lines) {
  TextGrid const map{lines, ".#^"};
  return {map, {map.find_one('^')}};
}

/// Calls `visit` with each cell that she walks on, and says whether she leaves the map.
bool leaves(Grid<char> const& map, Guard guard, auto visit) {
  std::set<Guard> turns;
  while (map.contains(guard.at)) {
    visit(guard.at);
    if (map.get(guard.at + guard.facing) != '#') {
      guard.at += guard.facing;
    } else if (turns.insert(guard).second) {
      guard.facing = turn_right(guard.facing);
    } else {
      return false;
    }
  }
  return true;
}

std::set<Point> route(Lab const& lab) {
  std::set<Point> cells;
  if (!leaves(lab.map, lab.start, [&](Point at) { cells.insert(at); })) {
    lab.map.fail(lab.start.at, "this guard never leaves the map");
  }
  return cells;
}

Int part1(Lab const& lab) { return std::ssize(route(lab)); }

Int part2(Lab const& lab) {
  return std::ranges::count_if(route(lab), [&](Point obstacle) {
    Grid<char> map = lab.map;
    map[obstacle] = '#';
    return obstacle != lab.start.at && !leaves(map, lab.start, [](Point) {});
  });
}

ExampleAnswers const example{.part1 = 26, .part2 = 6};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("guard", "Follows a guard round a map.", parse, part1, part2, example), argc, argv);
}
