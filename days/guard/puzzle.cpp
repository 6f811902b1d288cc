// A guard walks straight on across a map, turns right at each obstacle, and sooner or later leaves. Part 1 counts the
// cells that she walks on. Part 2 counts the cells in which one more obstacle would keep her walking for ever.
//
// A new obstacle can matter only on her old route, so on the example 26 cells are tried and not all 80. And only her
// turns matter, so each try jumps from one to the next, starting where she would first meet the new obstacle.
#include <bit>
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
  if (map.width() * map.height() > 10'000'000) map.fail({0, 0}, "this map is past the limit of 10,000,000 cells");
  return {map, {map.find_one('^')}};
}

/// A number for each place and direction that she can have.
struct Table : Grid<std::array<Int, 4>> {
  explicit Table(Lab const& lab) : Grid{lab.map.width(), lab.map.height()} {}
  Int& of(Guard guard) { return (*this)[guard.at][static_cast<std::size_t>(guard.facing)]; }
};

/// When she is there, counted in steps and turns from 1. It is 0 if she never is.
Table route(Lab const& lab) {
  Table times{lab};
  Int time = 0;
  for (Guard guard = lab.start; lab.map.contains(guard.at);) {
    if (std::exchange(times.of(guard), ++time) > 0) lab.map.fail(lab.start.at, "this guard never leaves the map");
    bool const blocked = lab.map.get(guard.at + guard.facing) == '#';
    guard = blocked ? Guard{guard.at, turn_right(guard.facing)} : Guard{guard.at + guard.facing, guard.facing};
  }
  return times;
}

/// How many steps she can take from there before an obstacle. She may be off the map by then.
Table strides_in(Lab const& lab) {
  Table strides{lab};
  for (Direction const way : all_directions) {
    std::vector<Point> cells = lab.map.points();
    if (way == Direction::Right || way == Direction::Down) std::ranges::reverse(cells);  // the cell ahead comes first
    for (Point const at : cells) {
      auto const ahead = lab.map.get(at + way);
      if (!ahead) {
        strides.of({at, way}) = 1;
      } else {
        strides.of({at, way}) = ahead == '#' ? 0 : strides.of({at + way, way}) + 1;
      }
    }
  }
  return strides;
}

bool traps(Point obstacle, Table& times, Table& strides) {
  auto const first_time = [&](Direction way) {
    return times.of({obstacle, way}) > 0 ? times.of({obstacle, way}) : INT64_MAX;
  };
  Direction const first = std::ranges::min(all_directions, {}, first_time);
  Guard guard{obstacle + opposite(first), first};
  Guard remembered = guard;
  for (std::uint64_t turns = 1;; ++turns) {
    Point const step = offset_of(guard.facing);
    Int const distance = manhattan(guard.at, obstacle);
    bool const meets_it = distance <= strides.of(guard) && guard.at + distance * step == obstacle;
    guard = {guard.at + (meets_it ? distance - 1 : strides.of(guard)) * step, turn_right(guard.facing)};
    // Back on her old route, she either comes to the obstacle again as she first did, or has passed it for good.
    if (!times.contains(guard.at) || times.of(guard) > std::ranges::max(times[obstacle])) return false;
    if (guard == remembered || (times.of(guard) > 0 && times.of(guard) < first_time(first))) return true;
    if (std::has_single_bit(turns)) remembered = guard;  // the 1st, 2nd, 4th, 8th... turn is enough to find any loop
  }
}

Int part1(Lab const& lab) {
  Table const times = route(lab);
  return std::ranges::count_if(times.points(), [&](Point at) { return std::ranges::max(times[at]) > 0; });
}

Int part2(Lab const& lab) {
  Table times = route(lab);
  Table strides = strides_in(lab);
  return std::ranges::count_if(times.points(), [&](Point at) {
    return at != lab.start.at && std::ranges::max(times[at]) > 0 && traps(at, times, strides);
  });
}

ExampleAnswers const example{.part1 = 26, .part2 = 6};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("guard", "Follows a guard round a map.", parse, part1, part2, example), argc, argv);
}
